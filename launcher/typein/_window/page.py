"""A form that fills the window."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._window.form import Form
from typein._window.key_bar import Hint, draw_key_bar
from typein._window.pen import Pen
from typein._window.rows import Row
from typein._window.sheet import PAD, Sheet

HEADER = 36


class Page(Form):
    has_aside = False

    def draw_aside(self, pen: Pen, box: Box) -> None:
        """What stands beside the rows, such as a preview."""

    def hints(self, row: Row | None) -> Sequence[Hint]:
        verb = "Change" if row and row.step else "Pick" if row and row.chips else ""
        return [Hint("↑↓", "Move"), Hint("←→" * bool(verb), verb), Hint("Enter", "Choose")]

    def draw(self, pen: Pen) -> None:
        area, column = _layout(pen, self.has_aside)
        width = area.w
        pen.text(Box(area.x + PAD, 8, width, 22), self.title, "title", bold=True, size=2)
        pen.fill(Box(area.x, HEADER - 2, width, 1), "wall")

        sheet, foot = Sheet(self, pen, column.w, "paper"), Sheet(self, pen, width, "paper")
        note_height = sheet.note_height(width)
        room = area.h - foot.buttons_height - note_height - 8
        sheet.draw_rows(column._replace(h=room))
        if self.has_aside:
            self.draw_aside(pen, Box(column.right + 12, area.y, width - column.w - 12, room))
        noted = Box(area.x + PAD, area.y + room + 4, width - 2 * PAD, note_height)
        pen.paragraph(noted, sheet.note, "danger" if self.error else "dim")
        foot.draw_buttons(area.x, area.bottom - foot.buttons_height, centred=False)
        draw_key_bar(pen, self.hints(sheet.focused), [Hint("Esc", "Back", self.cancel)])


def aside_begins(pen: Pen) -> int:
    return _layout(pen, has_aside=True)[1].right + 8


def _layout(pen: Pen, has_aside: bool) -> tuple[Box, Box]:
    """All that is under the title, and the part of it that holds the rows."""
    width = min(pen.page.w - 28, 680 if has_aside else 440)
    area = Box((pen.page.w - width) // 2, HEADER + 6, width, pen.page.h - HEADER - 8)
    return area, area._replace(w=width * 11 // 20 if has_aside else width)
