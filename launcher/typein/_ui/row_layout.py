"""Laying out one row of a form: `fit_row` measures it, and `row_node` draws it.

A row is a label and a control, which is a value, a field or some chips. They stand side by side if
they can. Otherwise the label wraps, or the control goes under it.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from typein._graphics.scene import Box
from typein._ui.form import Form
from typein._ui.node import Align, Callback, Drag, Node, Role, Style
from typein._ui.rows import ROW_HEIGHT, Row
from typein._ui.text_edit import TextEdit
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import button, group, shape, text, text_lines

ROW_PADDING = 5
TEXT_INSET = 3  # from a text box's edge to its text
LABEL_GAP = 4
CHIP_GAP = 3
ARROW_WIDTH = 14
SWATCH_WIDTH = 14
MAX_LETTER_WIDTH = 9
MIN_VALUE_WIDTH = 30  # between the arrows of a field
MIN_TEXT_BOX_WIDTH = 90


class FittedChip(NamedTuple):
    """A chip's place, from the top left corner of its row's control, and its wrapped label."""

    x: int
    y: int
    w: int
    lines: Sequence[str]

    @property
    def h(self) -> int:
        return ROW_HEIGHT + LINE_HEIGHT * (len(self.lines) - 1)


class FittedRow(NamedTuple):
    """A row that has been measured for a width."""

    row: Row
    height: int
    label_lines: Sequence[str]
    value_lines: Sequence[str] = ()
    control_width: int = 0
    control_top: int = 0  # more than 0 if the control stands under the label
    chips: Sequence[FittedChip] = ()

    def control_bottom(self, focused_chip: int) -> int:
        """Return how far down the row the part that the keys work on ends."""
        if not self.chips:
            return self.height if self.row.step or self.row.edit else 1
        if self.row.step:
            index = next((index for index, chip in enumerate(self.row.chips) if chip.is_chosen), 0)
        else:
            index = min(focused_chip, len(self.chips) - 1)
        return self.control_top + self.chips[index].y + self.chips[index].h


def fit_row(view: Viewport, row: Row, width: int) -> FittedRow:
    room = width - 2 * ROW_PADDING
    if row.layout:
        return FittedRow(row, row.height, ())
    if row.chips:
        return _fit_chips(view, row, room)
    if row.step or row.edit:
        return _fit_field(view, row, room)
    return _fit_value(view, row, room)


def _fit_value(view: Viewport, row: Row, room: int) -> FittedRow:
    value_width = view.width(row.value) if row.value else 0
    label_room = room - value_width - LABEL_GAP if value_width else room
    if len(row.label) * MAX_LETTER_WIDTH <= label_room:  # a long list is spared its measuring
        return FittedRow(row, row.height, [row.label], [row.value], value_width)
    if not value_width or _label_fits(view, row, label_room):
        return _side_by_side(view, row, label_room, value_width)
    return _stacked(view, row, room, view.wrap(row.value, room))


def _fit_field(view: Viewport, row: Row, room: int) -> FittedRow:
    if row.is_text_box:
        min_width = MIN_TEXT_BOX_WIDTH
    else:
        # It is measured for the widest of its values, so that it holds still as they change.
        widest_value = max(view.width(value) for value in (row.value, *row.values))
        min_width = 2 * ARROW_WIDTH + max(MIN_VALUE_WIDTH, widest_value)
    usual_width = max(min(120, room * 3 // 5), min(room * 2 // 3, room - 150))
    beside_label = room - view.width(row.label, row.bold) - LABEL_GAP
    width = max(min_width, min(usual_width, beside_label))
    label_room = room - width - LABEL_GAP
    if _label_fits(view, row, label_room):
        return _side_by_side(view, row, label_room, width)
    value_lines = [row.value] if row.is_text_box else view.wrap(row.value, room - 2 * ARROW_WIDTH)
    return _stacked(view, row, room, value_lines)


def _fit_chips(view: Viewport, row: Row, room: int) -> FittedRow:
    beside_label = room - view.width(row.label, row.bold) - LABEL_GAP if row.label else room
    widths = [SWATCH_WIDTH if chip.color else view.width(chip.label) + 10 for chip in row.chips]
    if row.spreads:
        widths = _spread(widths, beside_label)
    elif all(chip.color for chip in row.chips):
        widths = _spread(widths, min(beside_label, _total_width(widths)))
    total_width = _total_width(widths)
    if total_width <= beside_label:
        chips = _flow_chips(view, row, widths, beside_label)
        return FittedRow(row, row.height, [row.label], control_width=total_width, chips=chips)
    chips = _flow_chips(view, row, widths, room)
    fitted = _stacked(view, row, room, ())
    height = fitted.control_top + chips[-1].y + chips[-1].h + 1
    return fitted._replace(height=height, chips=chips)


def _side_by_side(view: Viewport, row: Row, label_room: int, control_width: int) -> FittedRow:
    label_lines = view.wrap(row.label, label_room, row.bold)
    height = row.height + LINE_HEIGHT * (len(label_lines) - 1)
    return FittedRow(row, height, label_lines, [row.value], control_width)


def _stacked(view: Viewport, row: Row, room: int, value_lines: Sequence[str]) -> FittedRow:
    """Return a row whose control stands under its label, and takes the whole width."""
    label_lines = view.wrap(row.label, room, row.bold) if row.label else ()
    top = LINE_HEIGHT * len(label_lines) + 2 if label_lines else 0
    control_height = min(row.height, ROW_HEIGHT) + LINE_HEIGHT * (len(value_lines) - 1)
    return FittedRow(row, top + control_height, label_lines, value_lines, room, top)


def _label_fits(view: Viewport, row: Row, room: int) -> bool:
    """Return whether a row's label fits the room in two lines at most, with no word broken."""
    if room < 0:
        return False
    if view.width(row.label, row.bold) <= room:
        return True
    if not view.keeps_words_whole(row.label, room, row.bold):
        return False
    return len(view.wrap(row.label, room, row.bold)) <= 2


def _total_width(chip_widths: Sequence[int]) -> int:
    return sum(chip_widths) + CHIP_GAP * (len(chip_widths) - 1)


def _spread(widths: Sequence[int], room: int) -> list[int]:
    """Return widths that fill the room: all alike if each label then fits, or all changed alike."""
    max_squeeze = 8  # which a chip's padding can give up
    even = (room + CHIP_GAP) // len(widths) - CHIP_GAP
    if even >= max(widths) - max_squeeze:
        return [even] * len(widths)
    change = max(-max_squeeze, (room - _total_width(widths)) // len(widths))
    return [width + change for width in widths]


def _flow_chips(view: Viewport, row: Row, widths: Sequence[int], room: int) -> list[FittedChip]:
    """Place a row's chips from left to right, on as many lines as they need."""
    chips: list[FittedChip] = []
    x = 0
    y = 0
    for chip, width in zip(row.chips, widths, strict=True):
        if x and x + width > room:
            x = 0
            y += chips[-1].h
        lines = view.wrap(chip.label, room - 4) if width > room else [chip.label]
        chips.append(FittedChip(x, y, min(width, room), lines))
        x += width + CHIP_GAP
    return chips


def row_node(
    form: Form,
    view: Viewport,
    fitted: FittedRow,
    box: Box,
    focus: int | None,
    has_focus: bool,
    background: str,
) -> Node:
    """Return a form's row. `focus` is its index among those that take the focus, if it is one."""
    row = fitted.row
    if row.layout and not row.callback:
        return row.layout(view, box, has_focus)
    if row.layout:
        parts = [row.layout(view, box, has_focus)]
    else:
        parts = _row_parts(form, view, fitted, box, focus, has_focus)
    node = Node(Role.ROW, box, row.label, row.value, parts)
    if focus is None:
        return node

    highlight = "panel" if background == "paper" else "paper"
    click = partial(form.click, focus, None if row.edit or row.step else row.callback)
    if not has_focus:
        return node._replace(hover_style=Style(highlight), callback=click)
    # In a theme of one colour, the highlight alone is hard to see.
    marker = shape(box._replace(w=2), "accent")
    return node._replace(
        children=[marker, *parts], style=Style(highlight, "wall"), has_focus=True, callback=click
    )


def _row_parts(
    form: Form, view: Viewport, fitted: FittedRow, box: Box, focus: int | None, has_focus: bool
) -> list[Node]:
    """Return a row's control, and then its label."""
    row = fitted.row
    label_box, control_box = _label_and_control_boxes(fitted, box)
    if focus is not None and row.chips:
        parts = _chip_nodes(form, fitted, control_box, focus, has_focus)
    elif focus is not None and (row.step or row.edit):
        parts = _field_nodes(form, view, fitted, control_box, focus, has_focus)
    else:
        value_ink = "dim" if row.callback else row.ink
        parts = [text_lines(control_box, fitted.value_lines, value_ink, "right")]
    ink = "accent" if has_focus and row.ink == "ink" else row.ink
    align: Align = "centre" if row.centred else "left"
    return [*parts, text_lines(label_box, fitted.label_lines, ink, align, bold=row.bold)]


def plain_rows(view: Viewport, rows: Sequence[Row], box: Box, value_ink: str = "") -> Node:
    """Return rows that are only read, outside any form. The node is as high as they need."""
    nodes = []
    row_box = box._replace(h=0)
    for row in rows:
        fitted = fit_row(view, row, box.w)
        row_box = row_box.below(fitted.height)
        label_box, control_box = _label_and_control_boxes(fitted, row_box)
        parts = (
            text_lines(label_box, fitted.label_lines, row.ink, bold=row.bold),
            text_lines(control_box, fitted.value_lines, value_ink or row.ink, "right"),
        )
        nodes.append(Node(Role.ROW, row_box, row.label, row.value, parts))
    return group(box._replace(h=row_box.bottom - box.y), nodes)


def _label_and_control_boxes(fitted: FittedRow, box: Box) -> tuple[Box, Box]:
    label = Box(box.x + ROW_PADDING, box.y, box.w - 2 * ROW_PADDING, box.h)
    width = fitted.control_width
    top = fitted.control_top
    control = Box(label.right - width, box.y + top, width, box.h - top)
    if top:
        return label._replace(y=label.y + 2, h=top - 2), control
    if width:
        label = label._replace(w=label.w - width - LABEL_GAP)
    if len(fitted.label_lines) > 1:
        control = control.centred(width, fitted.row.height)
    return label, control


def _field_nodes(
    form: Form, view: Viewport, fitted: FittedRow, box: Box, focus: int, has_focus: bool
) -> list[Node]:
    """Return a text box, or a value between two arrows."""
    row = fitted.row
    field = Box(box.x, box.y + 1, box.w, box.h - 3)
    if row.is_text_box:
        return [_text_box_node(form, view, row, field, focus, has_focus)]

    def arrow(label: str, x: int, step: int) -> Node:
        assert row.step
        return Node(
            Role.BUTTON,
            box._replace(x=x, w=ARROW_WIDTH),
            label,
            style=Style(ink="accent" if has_focus else "dim", align="centre"),
            hover_style=Style(ink="accent", align="centre"),
            callback=partial(form.click, focus, partial(row.step, step)),
        )

    middle = field._replace(x=field.x + ARROW_WIDTH, w=field.w - 2 * ARROW_WIDTH)
    nodes = [arrow("◀", field.x, step=-1), arrow("▶", middle.right, step=1)]
    edit = form.edits.get(focus)
    if not edit:
        return [*nodes, text_lines(middle, fitted.value_lines, "ink", "centre")]
    nodes.append(shape(middle.inset(-1), "paper", _field_edge(edit, has_focus)))
    for node in edit.layout(view, middle, has_focus):
        # A number needs no input method, so its caret is a plain shape.
        nodes.append(node._replace(role=Role.SHAPE) if node.role is Role.CARET else node)
    return nodes


def _text_box_node(
    form: Form, view: Viewport, row: Row, field: Box, focus: int, has_focus: bool
) -> Node:
    inside = field._replace(x=field.x + TEXT_INSET, w=field.w - 2 * TEXT_INSET)
    edit = form.edits.get(focus)
    if edit or has_focus:
        children = (edit or TextEdit.all_of(row.value)).layout(view, inside, has_focus)
    else:
        children = [text(inside, row.value)]

    def on_drag(drag: Drag) -> None:
        form.drag_in_text_box(focus, row, view, drag._replace(x=drag.x - TEXT_INSET - 1))

    return Node(
        Role.TEXT_BOX,
        field.inset(-1),
        label=row.label,
        value=edit.text if edit else row.value,
        children=children,
        style=Style("paper", _field_edge(edit, has_focus)),
        has_focus=has_focus,
        on_drag=on_drag,
        on_middle_click=partial(form.paste_selection, focus, row),
    )


def _field_edge(edit: TextEdit | None, has_focus: bool) -> str:
    """Return the paint of a field's edge. An edit that outlasts the focus has been refused."""
    if has_focus:
        return "accent"
    return "danger" if edit else "wall"


def _chip_nodes(
    form: Form, fitted: FittedRow, area: Box, focus: int, row_has_focus: bool
) -> list[Node]:
    row = fitted.row
    focused_chip = min(form.chip, len(row.chips) - 1) if row_has_focus and not row.step else None
    is_one_line = area.h == row.height
    nodes = []
    for index, (chip, place) in enumerate(zip(row.chips, fitted.chips, strict=True)):
        height = area.h if is_one_line else place.h
        box = Box(area.x + place.x, area.y + place.y + 1, place.w, height - 3)
        has_focus = index == focused_chip
        click = partial(form.click, focus, chip.callback, index)
        if chip.color:
            node = _swatch(box.inset(-1), chip.color, click, has_focus)
        else:
            node = button(box, chip.label, click, has_focus or chip.is_chosen, lines=place.lines)
        nodes.append(node._replace(has_focus=has_focus))
    return nodes


def _swatch(box: Box, color: str, click: Callback, has_focus: bool) -> Node:
    outlined = Style(color, "ink", thickness=2)
    style = outlined if has_focus else Style(color, "wall")
    return Node(Role.BUTTON, box, color, style=style, hover_style=outlined, callback=click)
