"""How each kind of row looks."""

from collections.abc import Sequence
from functools import partial

from typein._draw.scene import Box
from typein._toolkit.form import Form
from typein._toolkit.node import Align, Drag, Look, Node, Role
from typein._toolkit.row_fit import ARROW, GAP, PAD, FittedRow, fit_row
from typein._toolkit.rows import Row
from typein._toolkit.text_edit import TextEdit
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import button, group, shape, text, text_lines

INSET = 3  # from a text box's edge to its text


def row_node(
    form: Form,
    view: Viewport,
    fitted: FittedRow,
    box: Box,
    focus: int | None,
    has_focus: bool,
    ground: str,
) -> Node:
    """`focus` is its place among the rows that take the focus, if it is one."""
    row = fitted.row
    if row.layout:
        return row.layout(view, box, has_focus)
    label, control = _places(fitted, box)
    if focus is not None and row.chips:
        parts = _chips(form, fitted, control, focus, has_focus)
    elif focus is not None and (row.step or row.edit):
        parts = _field(form, view, fitted, control, focus, has_focus)
    else:
        parts = [text_lines(control, fitted.value, "dim" if row.act else row.ink, "right")]
    ink = "accent" if has_focus and row.ink == "ink" else row.ink
    align: Align = "centre" if row.centred else "left"
    parts.append(text_lines(label, fitted.label, ink, align, bold=row.bold))
    node = Node(Role.ROW, box, row.label, row.value, parts)
    if focus is None:
        return node
    lit = "panel" if ground == "paper" else "paper"
    click = partial(form.click, focus, None if row.edit or row.step else row.act)
    if not has_focus:
        return node._replace(hovered=Look(lit), act=click)
    # In one colour of phosphor, the panel alone is hard to see.
    children = [shape(box._replace(w=2), "accent"), *parts]
    return node._replace(children=children, look=Look(lit, "wall"), has_focus=True, act=click)


def plain_rows(view: Viewport, rows: Sequence[Row], box: Box, value_ink: str = "") -> Node:
    """Rows that are only read, outside any form. It is as high as they turn out to be."""
    nodes, line = [], box._replace(h=0)
    for row in rows:
        fitted = fit_row(view, row, box.w)
        line = line.below(fitted.height)
        label, control = _places(fitted, line)
        parts = (
            text_lines(label, fitted.label, row.ink, bold=row.bold),
            text_lines(control, fitted.value, value_ink or row.ink, "right"),
        )
        nodes.append(Node(Role.ROW, line, row.label, row.value, parts))
    return group(box._replace(h=line.bottom - box.y), nodes)


def _places(fitted: FittedRow, box: Box) -> tuple[Box, Box]:
    """Of the label, and of the control."""
    inner = Box(box.x + PAD, box.y, box.w - 2 * PAD, box.h)
    used, top = fitted.control_width, fitted.control_top
    control = Box(inner.right - used, box.y + top, used, box.h - top)
    if top:
        return inner._replace(y=inner.y + 2, h=top - 2), control
    if len(fitted.label) > 1:
        control = control.centred(used, fitted.row.height)
    return inner._replace(w=inner.w - used - GAP) if used else inner, control


def _field(
    form: Form, view: Viewport, fitted: FittedRow, inner: Box, focus: int, has_focus: bool
) -> list[Node]:
    row, field = fitted.row, Box(inner.x, inner.y + 1, inner.w, inner.h - 3)
    edit = form.edits.get(focus)
    edge = "accent" if has_focus else "danger" if edit else "wall"
    if row.is_text_box:
        return [_text_box(form, view, row, field, focus, has_focus, edge)]
    assert row.step
    nodes = [
        Node(
            Role.BUTTON,
            Box(x, inner.y, ARROW, inner.h),
            arrow,
            look=Look(ink="accent" if has_focus else "dim", align="centre"),
            hovered=Look(ink="accent", align="centre"),
            act=partial(form.click, focus, partial(row.step, by)),
        )
        for arrow, by, x in (("◀", -1, field.x), ("▶", 1, field.right - ARROW))
    ]
    middle = Box(field.x + ARROW, field.y, field.w - 2 * ARROW, field.h)
    if not edit:
        return [*nodes, text_lines(middle, fitted.value, "ink", "centre")]
    typed = edit.layout(view, middle, has_focus)
    # A number needs no input method, so its caret is a plain shape.
    typed = [one._replace(role=Role.SHAPE) if one.role is Role.CARET else one for one in typed]
    return [*nodes, shape(middle.inset(-1), "paper", edge), *typed]


def _text_box(
    form: Form, view: Viewport, row: Row, field: Box, focus: int, has_focus: bool, edge: str
) -> Node:
    room = Box(field.x + INSET, field.y, field.w - 2 * INSET, field.h)
    edit = form.edits.get(focus)
    if edit or has_focus:
        content = (edit or TextEdit.all_of(row.value)).layout(view, room, has_focus)
    else:
        content = [text(room, row.value)]

    def drag(to: Drag) -> None:
        form.drag_in_text_box(focus, row, view, to._replace(x=to.x - INSET - 1))

    return Node(
        Role.TEXT_BOX,
        field.inset(-1),
        row.label,
        edit.text if edit else row.value,
        content,
        Look("paper", edge),
        has_focus=has_focus,
        drag=drag,
        paste=partial(form.paste_selection, focus, row),
    )


def _chips(form: Form, fitted: FittedRow, area: Box, focus: int, is_in_focus: bool) -> list[Node]:
    row, nodes = fitted.row, []
    current, is_one_line = min(form.chip, len(row.chips) - 1), area.h == row.height
    for number, (chip, place) in enumerate(zip(row.chips, fitted.chips, strict=True)):
        height = area.h if is_one_line else place.h
        box = Box(area.x + place.x, area.y + place.y + 1, place.w, height - 3)
        has_focus = is_in_focus and number == current and not row.step
        click = partial(form.click, focus, chip.act, number)
        if chip.color:
            lit = Look(chip.color, "ink", 2)
            look = lit if has_focus else Look(chip.color, "wall")
            swatch = Node(Role.BUTTON, box.inset(-1), chip.color, look=look, hovered=lit, act=click)
            nodes.append(swatch._replace(has_focus=has_focus))
        else:
            shown = button(box, chip.label, click, has_focus or chip.is_chosen, lines=place.lines)
            nodes.append(shown._replace(has_focus=has_focus))
    return nodes
