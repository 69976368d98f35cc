"""Drawing a form's rows and buttons."""

from collections.abc import Iterator, Sequence
from functools import partial

from typein._draw.scene import Box
from typein._window.draft import Draft
from typein._window.form import Form
from typein._window.pen import BUTTON, LINE, Pen
from typein._window.rows import Button, Row

PAD = 5


class Sheet:
    """One form laid out at one width, on a ground of one colour role."""

    def __init__(self, form: Form, pen: Pen, width: int, ground: str) -> None:
        self._form, self._pen, self._width, self._ground = form, pen, width, ground
        self._lines = list(self._break_into_lines(form.rows()))
        self._buttons = form.buttons()
        self._stops = [n for n, line in enumerate(self._lines) if line.takes_focus]
        form.focus = max(0, min(form.focus, len(self._stops) + len(self._buttons) - 1))
        on_row = form.focus < len(self._stops)
        self.focused: Row | None = self._lines[self._stops[form.focus]] if on_row else None
        self.rows_height = sum(line.height for line in self._lines)
        self._button_lines = self._arrange(self._buttons)
        self.buttons_height = len(self._button_lines) * (BUTTON + 4)
        self.note = form.error or (self.focused.help if self.focused else "")
        form.takes_text = bool(self.focused and self.focused.edit and not self.focused.step)

    def note_height(self, width: int) -> int:
        """Where any row has help, two lines are kept for it, so that nothing jumps."""
        needed = len(self._pen.wrap(self.note, width - 2 * PAD)) if self.note else 0
        return LINE * max(2 * any(line.help for line in self._lines), min(needed, 6))

    def draw_rows(self, box: Box) -> None:
        form, lines = self._form, self._lines
        form.text_boxes = {}
        last_start = self._start_showing(len(lines) - 1, box.h)
        if form.follow_focus and self.focused:
            line = self._stops[form.focus]
            wanted = line if form.focus else 0  # what stands above the first row belongs to it
            form.first_line = max(min(form.first_line, wanted), self._start_showing(line, box.h))
        form.first_line = max(0, min(form.first_line, last_start))
        y, focus_of = box.y, {line: focus for focus, line in enumerate(self._stops)}
        for number in range(form.first_line, len(lines)):
            place = Box(box.x, y, box.w, lines[number].height)
            if place.bottom > box.bottom:
                break
            self._draw_row(lines[number], place, focus_of.get(number))
            y = place.bottom
        if last_start:
            share = 1 - last_start / len(lines)
            track = Box(box.right + 2, box.y, 3, box.h)
            self._pen.scrollbar(track, form.first_line / len(lines), share, self._jump)

    def draw_buttons(self, x: int, y: int, *, centred: bool, enabled: bool = True) -> None:
        focus = len(self._stops)
        edge = "wall" if self._ground in ("paper", "panel") else "ink"
        for line in self._button_lines:
            left = x + centred * (self._width + 6 - sum(self._span(one) + 6 for one in line)) // 2
            for button in line:
                box = Box(left, y, self._span(button), BUTTON)
                click = self._form.clicked(focus, button.act)
                focused = enabled and self._form.focus == focus
                self._pen.button(box, button.label, click, focused, edge)
                left, focus = box.right + 6, focus + 1
            y += BUTTON + 4

    def _span(self, button: Button) -> int:
        return min(self._width, max(44, self._pen.width(button.label) + 16))

    def _arrange(self, buttons: Sequence[Button]) -> list[list[Button]]:
        lines: list[list[Button]] = []
        room = 0
        for button in buttons:
            if self._span(button) > room:
                lines.append([])
                room = self._width
            lines[-1].append(button)
            room -= self._span(button) + 6
        return lines

    def _break_into_lines(self, rows: Sequence[Row]) -> Iterator[Row]:
        for row in rows:
            if row.takes_focus or row.value or row.paint or row.bold:
                yield row
            else:
                for line in self._pen.wrap(row.label, self._width - 2 * PAD):
                    yield row._replace(label=line, height=LINE if line else 6)

    def _start_showing(self, line: int, height: int) -> int:
        """The lowest first line from which this one is still in view."""
        for start in range(line, -1, -1):
            height -= self._lines[start].height
            if height < 0:
                return min(start + 1, line)
        return 0

    def _jump(self, start: float) -> None:
        self._form.first_line, self._form.follow_focus = round(start * len(self._lines)), False

    def _draw_row(self, row: Row, box: Box, focus: int | None) -> None:
        pen, form = self._pen, self._form
        focused = focus == form.focus
        if focus is not None and not row.paint:
            hovered = pen.spot(box, form.clicked(focus, None if row.edit or row.step else row.act))
            if focused or hovered:
                pen.fill(box, "panel" if self._ground == "paper" else "paper")
            if focused:  # in one colour of phosphor, the panel alone is hard to see
                pen.border(box, "wall")
                pen.fill(box._replace(w=2), "accent")
        if row.paint:
            row.paint(pen, box, focused)
            return
        inner = Box(box.x + PAD, box.y, box.w - 2 * PAD, box.h)
        if row.chips:
            used = self._draw_chips(row, inner, focus or 0)
        elif row.step or row.edit:
            used = self._draw_field(row, inner, focus or 0)
        else:
            room = max(inner.w // 2, inner.w - pen.width(row.label[:200]) - 8)
            faint = "dim" if row.act else row.ink
            used = pen.text(Box(inner.right - room, box.y, room, box.h), row.value, faint, "right")
        ink = "accent" if focused and row.ink == "ink" else row.ink
        label = inner._replace(w=inner.w - used - 4 * bool(used))
        pen.text(label, row.label, ink, "centre" if row.centred else "left", bold=row.bold)

    def _draw_field(self, row: Row, inner: Box, focus: int) -> int:
        pen, form = self._pen, self._form
        focused = focus == form.focus
        width = max(min(120, inner.w * 3 // 5), min(inner.w * 2 // 3, inner.w - 150))
        field = Box(inner.right - width, inner.y + 1, width, inner.h - 3)
        text = Box(field.x + 3, field.y, field.w - 6, field.h)
        if row.step:
            for arrow, by, x in (("◀", -1, field.x), ("▶", 1, field.right - 14)):
                end = Box(x, inner.y, 14, inner.h)
                lit = pen.spot(end, form.clicked(focus, partial(row.step, by))) or focused
                pen.text(end, arrow, "accent" if lit else "dim", "centre")
            text = Box(field.x + 14, field.y, field.w - 28, field.h)
        if row.edit and (not row.step or (focused and form.draft) or focus in form.unmended):
            pen.fill(text.inset(-1) if row.step else field, "paper")
            pen.border(
                (text if row.step else field).inset(-1),
                "danger" if focus in form.unmended else "accent" if focused else "wall",
            )
        if not row.step:
            form.text_boxes[focus] = field
            pen.sweep(
                field,
                lambda x, is_drag: form.place_caret(
                    focus, lambda draft: draft.place_at(pen, x - 3), is_drag
                ),
            )
        if draft := form.draft if focused else form.unmended.get(focus):
            draft.draw(pen, text, focused)
        elif row.step:
            pen.text(text, row.value, "ink", "centre")
        elif focused and row.value:  # shown as selected, since typing will replace it
            selected = min(text.w, pen.width(row.value[:200]) + 2)
            pen.fill(Box(text.x - 1, text.y + 1, selected, text.h - 2), "accent")
            pen.text(text, row.value, "paper")
        elif focused:
            Draft().draw(pen, text)
        else:
            pen.text(text, row.value)
        return width

    def _draw_chips(self, row: Row, inner: Box, focus: int) -> int:
        pen, form = self._pen, self._form
        widths = [14 if chip.color else pen.width(chip.label) + 10 for chip in row.chips]
        room = inner.w - min(pen.width(row.label) + 4, inner.w // 3) * bool(row.label)
        while sum(widths) + 3 * len(widths) > room + 3 and max(widths) > 4:
            widths[widths.index(max(widths))] -= 1
        used = sum(widths) + 3 * len(widths) - 3
        x, current = inner.right - used, min(form.chip, len(widths) - 1)
        for number, (chip, width) in enumerate(zip(row.chips, widths, strict=True)):
            box, x = Box(x, inner.y + 1, width, inner.h - 3), x + width + 3
            lit = chip.chosen if row.step else focus == form.focus and number == current
            click = form.clicked(focus, chip.act, number)
            if chip.color:
                pen.fill(box, chip.color)
                is_lit = pen.spot(box, click) or lit
                pen.border(box.inset(-1), "ink" if is_lit else "wall", 1 + is_lit)
            else:
                pen.button(box, chip.label, click, lit)
        return used
