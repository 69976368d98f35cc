"""Laying out a form's rows, note and buttons in the room that they have.

The note is the form's error or, if it has none, the help of the focused row. What scrolls is a
list of lines, in which a paragraph counts as many and any other row as one.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from typein._graphics.scene import Box
from typein._ui.form import Form, InView
from typein._ui.node import Node, Style
from typein._ui.row_layout import ROW_PADDING, TEXT_INSET, FittedRow, fit_row, row_node
from typein._ui.rows import Button, Row, gap
from typein._ui.viewport import BUTTON_HEIGHT, LINE_HEIGHT, Viewport
from typein._ui.widgets import button, cropped, group, scroll_bar

FORM_BUTTON_GAP = 6
TIGHT_WIDTH = 150  # in no more room than this, buttons have less padding
AMPLE_HEIGHT = 170  # in this much room, help has a place of its own under the rows
ENOUGH_ROWS_HEIGHT = 90  # the most room that the rows claim from the buttons


class _FittedButton(NamedTuple):
    button: Button
    focus: int
    width: int
    label_lines: Sequence[str]
    is_main: bool = False


class _Line(NamedTuple):
    """A row, a slice of a row that is too tall to be seen at once, or some buttons."""

    height: int
    fitted: FittedRow | None = None
    focus: int | None = None  # of the row
    offset: int = 0  # of the slice, from the top of its row
    buttons: Sequence[_FittedButton] = ()


class FormLayout:
    """A form, measured for one layout.

    The footer, which is the note and the buttons, may be wider than the rows. Where either would
    crowd out the rows, it scrolls with them, and has no height of its own.
    """

    def __init__(
        self,
        form: Form,
        rows: Sequence[Row],
        view: Viewport,
        width: int,
        footer_width: int,
        background: str,
        *,
        is_active: bool = True,
        height: int,
    ) -> None:
        """`height` is for the rows and the footer. Unless `is_active`, no focus is shown."""
        self._form = form
        self._view = view
        self._width = width
        self._footer_width = footer_width
        self._background = background
        self._is_active = is_active

        buttons = form.buttons()
        focusable_rows = [row for row in rows if row.takes_focus]
        row_count = len(focusable_rows)
        self._focus = min(form.focus, row_count + len(buttons) - 1)
        self.focused_row = focusable_rows[self._focus] if 0 <= self._focus < row_count else None
        shown_rows = rows if height >= AMPLE_HEIGHT else self._with_earlier_help(rows)
        self._lines = _row_lines(view, shown_rows, width)

        # Room is kept for help, so that nothing jumps as the focus moves.
        help_height = 2 * LINE_HEIGHT if any(row.help for row in rows) else 0
        self.note = form.error or (self.focused_row.help if self.focused_row else "")
        self.note_height = 0
        self._inline_note: list[_Line] = []
        self._place_note(height, help_height)

        button_lines = _even_button_lines if form.has_main_button else _button_lines
        self._footer_buttons = button_lines(view, buttons, row_count, footer_width)
        wanted_by_rows = min(_height(self._lines), height * 3 // 5, ENOUGH_ROWS_HEIGHT)
        left_for_rows = height - self.note_height - _height(self._footer_buttons)
        self._buttons_scroll = left_for_rows < wanted_by_rows
        if self._buttons_scroll:
            self._lines += _row_lines(view, [gap(4)], width)
            self._lines += button_lines(view, buttons, row_count, width)
            self._footer_buttons = []

        self.buttons_height = _height(self._footer_buttons)
        self.rows_height = _height(self._lines)
        if not self.note_height:
            self.rows_height += max(help_height, _height(self._inline_note))

    @property
    def note_ink(self) -> str:
        if not self._is_on_plain_background:
            return "ink"
        return "danger" if self._form.error else "dim"

    def prepare_form(self, height: int) -> None:
        """Keep the form's focus on something that exists, and scroll it into view."""
        form = self._form
        lines = self._lines_for(height)
        form.focus = max(0, self._focus)
        focused = [index for index, line in enumerate(lines) if self._has_focus(line)]
        if form.follows_focus and (self.focused_row or self._inline_note or form.has_moved_focus):
            self._scroll_to_focus(lines, focused, height)
        form.first_line = max(0, min(form.first_line, _max_scroll(lines, height)))
        form.in_view = self._in_view(lines, focused, height)

        edit = form.edits.get(form.focus)
        fitted = lines[focused[0]].fitted if focused else None
        if edit and fitted:
            edit.scroll_to_caret(self._view, fitted.control_width - 2 * TEXT_INSET)

    def rows(self, box: Box) -> Node:
        """Return the lines that are in view, with a scroll bar if there are more."""
        lines = self._lines_for(box.h)
        first = self._form.first_line
        nodes = []
        y = box.y
        for line in lines[first : _end_of_view(lines, first, box.h)]:
            if not line.fitted:
                nodes += self._button_nodes(line, box._replace(y=y), centred=self._form.is_floating)
            elif not line.offset or y == box.y:  # a sliced row is drawn by its first slice in view
                row_box = Box(box.x, y - line.offset, box.w, line.fitted.height)
                node = self._row_node(line.fitted, row_box, line.focus)
                nodes.append(node if row_box.h == line.height else cropped(node, box))
            y += line.height
        if max_scroll := _max_scroll(lines, box.h):
            track = Box(box.right + 2, box.y, 3, box.h)
            share = 1 - max_scroll / len(lines)
            jump = partial(self._jump, len(lines))
            nodes.append(scroll_bar(track, first / len(lines), share, jump))
        return group(box, nodes)

    def buttons(self, x: int, y: int, *, centred: bool) -> Node:
        """Return the buttons under the rows. There are none here if they scroll with the rows."""
        box = Box(x, y, self._footer_width, self.buttons_height)
        nodes = []
        for line in self._footer_buttons:
            nodes += self._button_nodes(line, box._replace(y=y), centred=centred)
            y += line.height
        return group(box, nodes)

    @property
    def _is_on_plain_background(self) -> bool:
        """Whether every ink is legible here. On other backgrounds, only "ink" is sure to be."""
        return self._background in ("paper", "panel")

    def _row_node(self, fitted: FittedRow, box: Box, focus: int | None) -> Node:
        has_focus = self._is_active and focus == self._form.focus
        return row_node(self._form, self._view, fitted, box, focus, has_focus, self._background)

    def _button_nodes(self, line: _Line, room: Box, *, centred: bool) -> list[Node]:
        edge = "wall" if self._is_on_plain_background else "ink"
        total_width = (
            sum(fitted.width + FORM_BUTTON_GAP for fitted in line.buttons) - FORM_BUTTON_GAP
        )
        left = room.x + (room.w - total_width) // 2 if centred else room.x
        nodes = []
        for fitted in line.buttons:
            box = Box(left, room.y, fitted.width, line.height - 4)
            click = partial(self._form.click, fitted.focus, fitted.button.callback)
            has_focus = self._is_active and fitted.focus == self._focus
            label = fitted.button.label
            node = button(box, label, click, has_focus, edge, fitted.label_lines)
            if fitted.is_main and not has_focus:
                node = node._replace(style=Style(edge=edge, thickness=2))
            nodes.append(node)
            left = box.right + FORM_BUTTON_GAP
        return nodes

    def _place_note(self, height: int, help_height: int) -> None:
        """Put the note under all the rows if there is room, or else under the focused one."""
        needed = self._view.height(self.note, self._footer_width - 2 * ROW_PADDING)
        if height >= AMPLE_HEIGHT and needed <= height // 3:
            self.note_height = max(help_height, needed)
        elif self._form.error and needed <= height // 2:
            self.note_height = needed
        else:
            rows = _note_rows(self.note, self.note_ink)
            self._inline_note = _row_lines(self._view, rows, self._width)
            self.note = ""

    def _with_earlier_help(self, rows: Sequence[Row]) -> list[Row]:
        """Return the rows, with the help that stays under those which the mouse has left."""
        shown = []
        focus = 0
        for row in rows:
            shown.append(row)
            if row.takes_focus:
                if focus in self._form.rows_keeping_help:
                    shown += _note_rows(row.help, "dim")
                focus += 1
        return shown

    def _lines_for(self, height: int) -> list[_Line]:
        """Return all that scrolls in a box of this height, with the note if it is among them."""
        lines = self._lines
        if self._inline_note:
            focused = (index for index, line in enumerate(lines) if self._has_focus(line))
            after = next(focused, len(lines)) + 1
            lines = [*lines[:after], *self._inline_note, *lines[after:]]
        return list(_sliced(lines, max(LINE_HEIGHT, height)))

    def _has_focus(self, line: _Line) -> bool:
        if line.focus == self._focus:
            return True
        return any(fitted.focus == self._focus for fitted in line.buttons)

    def _scroll_to_focus(self, lines: Sequence[_Line], focused: Sequence[int], height: int) -> None:
        """Show the focused control, and as much of its label and its note as will go with it.

        `focused` holds the indexes of the lines that have the focus.
        """
        form = self._form
        note_length = len(self._inline_note)
        if not focused:
            if note_length:
                form.first_line = len(lines) - note_length
            return
        top = focused[0]
        bottom = focused[-1]
        control = top
        max_first = top
        if fitted := lines[top].fitted:
            control = min(bottom, top + (fitted.control_bottom(form.chip) - 1) // LINE_HEIGHT)
            if form.focus == 0:
                max_first = 0  # the text above the first row comes into view with it
        first_with_note = min(top, _first_to_show(lines, bottom + note_length, height))
        min_first = max(first_with_note, _first_to_show(lines, control, height))
        form.first_line = max(min(form.first_line, max_first), min_first)

    def _in_view(self, lines: Sequence[_Line], focused: Sequence[int], height: int) -> InView:
        """Work out whether moving the focus up or down would pass over text that is unseen."""
        first = self._form.first_line
        end = _end_of_view(lines, first, height)
        top = min(focused, default=len(lines))
        bottom = max(focused, default=len(lines))
        controls = [
            index for index, line in enumerate(lines) if line.focus is not None or line.buttons
        ]
        above = [index for index in controls if index < top]
        below = [index for index in controls if index > bottom]
        # These are the edges of what would be in view, were the focus on the next control.
        end_after_up = _end_of_view(lines, above[-1], height) if above else 0
        first_after_down = _first_to_show(lines, below[0], height) if below else len(lines)
        if focused and self._inline_note:  # the note will be gone once the focus has moved
            first_after_down = max(first_after_down, bottom + 1 + len(self._inline_note))
        seen_down_to = max(end, top) if focused else end
        return InView(
            lines=end - first,
            has_more_above=end_after_up < min(first, bottom),
            has_more_below=seen_down_to < first_after_down,
            buttons_scroll=self._buttons_scroll,
        )

    def _jump(self, line_count: int, start: float) -> None:
        self._form.first_line = round(start * line_count)
        self._form.follows_focus = False


def _row_lines(view: Viewport, rows: Sequence[Row], width: int) -> list[_Line]:
    lines = []
    focus = 0
    for row in rows:
        if row.takes_focus:
            fitted = fit_row(view, row, width)
            lines.append(_Line(fitted.height, fitted, focus))
            focus += 1
        elif row.value or row.layout or row.bold:
            fitted = fit_row(view, row, width)
            lines.append(_Line(fitted.height, fitted))
        else:
            for words in view.wrap(row.label, width - 2 * ROW_PADDING):
                height = LINE_HEIGHT if words else 6
                lines.append(_Line(height, FittedRow(row._replace(label=words), height, [words])))
    return lines


def _button_lines(
    view: Viewport, buttons: Sequence[Button], first_focus: int, width: int
) -> list[_Line]:
    """Return the buttons side by side, on as many lines as they need."""
    padding = 16 if width > TIGHT_WIDTH else 8
    buttons_by_line: list[list[_FittedButton]] = []
    room = 0
    for focus, form_button in enumerate(buttons, first_focus):
        button_width = min(width, max(44, view.width(form_button.label) + padding))
        if button_width > room:
            buttons_by_line.append([])
            room = width
        label_lines = view.wrap(form_button.label, button_width - 4)
        buttons_by_line[-1].append(_FittedButton(form_button, focus, button_width, label_lines))
        room -= button_width + FORM_BUTTON_GAP
    return [_line_of_buttons(line_buttons) for line_buttons in buttons_by_line]


def _even_button_lines(
    view: Viewport, buttons: Sequence[Button], first_focus: int, width: int
) -> list[_Line]:
    """Return the first button on a line of its own, and the rest two by two where they fit."""
    width -= 2 * ROW_PADDING
    half = (width - FORM_BUTTON_GAP) // 2
    waiting = list(enumerate(buttons, first_focus))
    lines: list[_Line] = []
    while waiting:
        is_main = not lines
        is_pair = not is_main and all(view.width(one.label) + 8 <= half for _, one in waiting[:2])
        count = 2 if is_pair else 1
        button_width = half if is_pair and len(waiting) > 1 else width
        fitted = [
            _FittedButton(one, focus, button_width, view.wrap(one.label, button_width - 6), is_main)
            for focus, one in waiting[:count]
        ]
        lines.append(_line_of_buttons(fitted))
        del waiting[:count]
    return lines


def _line_of_buttons(buttons: Sequence[_FittedButton]) -> _Line:
    extra_lines = len(buttons[0].label_lines) - 1  # a button that wraps is alone
    return _Line(BUTTON_HEIGHT + 4 + LINE_HEIGHT * extra_lines, buttons=buttons)


def _note_rows(note: str, ink: str) -> list[Row]:
    return [gap(2), Row(note, ink=ink), gap(2)] if note else []


def _sliced(lines: Sequence[_Line], room: int) -> Iterator[_Line]:
    """Yield the lines, slicing any row taller than the room. One that draws itself is squeezed."""
    for line in lines:
        if line.height <= room or not line.fitted:
            yield line
        elif line.fitted.row.layout:
            yield line._replace(height=room, fitted=line.fitted._replace(height=room))
        else:
            for offset in range(0, line.height, LINE_HEIGHT):
                yield line._replace(height=min(LINE_HEIGHT, line.height - offset), offset=offset)


def _first_to_show(lines: Sequence[_Line], index: int, room: int) -> int:
    """Return the earliest line that can be at the top while the line at `index` is in view."""
    for first in range(index, -1, -1):
        room -= lines[first].height
        if room < 0:
            return min(first + 1, index)
    return 0


def _max_scroll(lines: Sequence[_Line], room: int) -> int:
    """Return the line that is at the top when the form is scrolled to its end."""
    return _first_to_show(lines, len(lines) - 1, room)


def _end_of_view(lines: Sequence[_Line], first: int, room: int) -> int:
    """Return the index of the first line that is out of view below, when `first` is at the top."""
    for end in range(first, len(lines)):
        room -= lines[end].height
        if room < 0:
            return end
    return len(lines)


def _height(lines: Sequence[_Line]) -> int:
    return sum(line.height for line in lines)
