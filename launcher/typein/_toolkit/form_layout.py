"""A form's rows and buttons, measured for one width."""

from collections.abc import Iterator, Sequence
from functools import partial

from typein._draw.scene import Box
from typein._toolkit.form import Form
from typein._toolkit.node import Node
from typein._toolkit.row_layout import PAD, row_node, text_width
from typein._toolkit.rows import Button, Row
from typein._toolkit.sizes import BUTTON, LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import button, group, scroll_bar

NARROW = 150  # in less room than this, buttons are set closely


class FormLayout:
    """The buttons, and the note above them, may be wider than the rows."""

    def __init__(
        self,
        form: Form,
        view: Viewport,
        width: int,
        foot_width: int,
        ground: str,
        *,
        is_active: bool = True,
    ) -> None:
        """Unless it `is_active`, nothing in it shows as having the focus."""
        self._is_active = is_active
        self._form, self._view, self._ground = form, view, ground
        self._width, self._foot_width = width, foot_width
        self._padding = 16 if foot_width > NARROW else 8
        self._lines = list(self._break_into_lines(form.rows()))
        self._stops = [place for place, line in enumerate(self._lines) if line.takes_focus]
        self._button_lines = self._arrange(form.buttons())
        self._focus = min(form.focus, len(self._stops) + sum(map(len, self._button_lines)) - 1)
        is_on_a_row = 0 <= self._focus < len(self._stops)
        self.focused_row = self._lines[self._stops[self._focus]] if is_on_a_row else None
        self.note = form.error or (self.focused_row.help if self.focused_row else "")
        self.rows_height = sum(line.height for line in self._lines)
        self.buttons_height = len(self._button_lines) * (BUTTON + 4)

    @property
    def note_height(self) -> int:
        """Where any row has help, two lines are kept for it, so that nothing jumps."""
        needed = len(self._view.wrap(self.note, self._foot_width - 2 * PAD)) if self.note else 0
        kept = 2 if any(line.help for line in self._lines) else 0
        return LINE * max(kept, min(needed, 6))

    def fit_form(self, height: int) -> None:
        """Keep the form's focus on something that exists, and scroll it into view."""
        form = self._form
        form.focus = max(0, self._focus)
        if form.follows_focus and self.focused_row:
            line = self._stops[form.focus]
            wanted = line if form.focus else 0  # what stands above the first row belongs to it
            form.first_line = max(min(form.first_line, wanted), self._start_showing(line, height))
        last_start = self._start_showing(len(self._lines) - 1, height)
        form.first_line = max(0, min(form.first_line, last_start))
        if edit := form.edits.get(form.focus):
            edit.scroll_to_caret(self._view, text_width(self._width))

    def rows(self, box: Box) -> Node:
        form, lines, nodes = self._form, self._lines, []
        y, focus_of = box.y, {line: focus for focus, line in enumerate(self._stops)}
        for number in range(form.first_line, len(lines)):
            place = Box(box.x, y, box.w, lines[number].height)
            if place.bottom > box.bottom:
                break
            focus = focus_of.get(number)
            has_focus = self._is_active and focus == form.focus
            nodes.append(
                row_node(form, self._view, lines[number], place, focus, has_focus, self._ground)
            )
            y = place.bottom
        if last_start := self._start_showing(len(lines) - 1, box.h):
            track, share = Box(box.right + 2, box.y, 3, box.h), 1 - last_start / len(lines)
            nodes.append(scroll_bar(track, form.first_line / len(lines), share, self._jump))
        return group(box, nodes)

    def buttons(self, x: int, y: int, *, centred: bool) -> Node:
        whole, focus, nodes = Box(x, y, self._foot_width, self.buttons_height), len(self._stops), []
        edge = "wall" if self._ground in ("paper", "panel") else "ink"
        for line in self._button_lines:
            spare = whole.w + 6 - sum(self._span(one) + 6 for one in line)
            left = x + spare // 2 if centred else x
            for one in line:
                box = Box(left, y, self._span(one), BUTTON)
                click = partial(self._form.click, focus, one.act)
                nodes.append(
                    button(box, one.label, click, self._is_active and focus == self._focus, edge)
                )
                left, focus = box.right + 6, focus + 1
            y += BUTTON + 4
        return group(whole, nodes)

    def _span(self, button: Button) -> int:
        return min(self._foot_width, max(44, self._view.width(button.label) + self._padding))

    def _arrange(self, buttons: Sequence[Button]) -> list[list[Button]]:
        lines: list[list[Button]] = []
        room = 0
        for one in buttons:
            if self._span(one) > room:
                lines.append([])
                room = self._foot_width
            lines[-1].append(one)
            room -= self._span(one) + 6
        return lines

    def _break_into_lines(self, rows: Sequence[Row]) -> Iterator[Row]:
        for row in rows:
            if row.takes_focus or row.value or row.layout or row.bold:
                yield row
            else:
                for line in self._view.wrap(row.label, self._width - 2 * PAD):
                    yield row._replace(label=line, height=LINE if line else 6)

    def _start_showing(self, line: int, height: int) -> int:
        """The lowest first line from which this one is still in view."""
        for start in range(line, -1, -1):
            height -= self._lines[start].height
            if height < 0:
                return min(start + 1, line)
        return 0

    def _jump(self, start: float) -> None:
        self._form.first_line, self._form.follows_focus = round(start * len(self._lines)), False
