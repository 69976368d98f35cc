"""A form that fills the window."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._window.form import Form
from typein._window.pen import LINE, Hint, Pen
from typein._window.rows import Row
from typein._window.sheet import PAD, Sheet

HEADER = 36


class Page(Form):
    has_aside = False

    def draw_aside(self, pen: Pen, box: Box) -> None:
        """What stands beside the rows, such as a preview."""

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [
            Hint("↑↓", "Move"),
            *(
                [Hint("←→", "Change" if row.step else "Pick")]
                if row and (row.step or row.chips)
                else []
            ),
            Hint("Enter", "Choose"),
        ]

    def draw(self, pen: Pen) -> None:
        width = min(pen.page.w - 28, 680 if self.has_aside else 440)
        area = Box((pen.page.w - width) // 2, HEADER + 6, width, pen.page.h - HEADER - 8)
        pen.text(Box(area.x + PAD, 8, width, 22), self.title, "title", bold=True, size=2)
        pen.fill(Box(area.x, HEADER - 2, width, 1), "wall")

        column = area._replace(w=width * 11 // 20 if self.has_aside else width)
        sheet, foot = Sheet(self, pen, column.w, "paper"), Sheet(self, pen, width, "paper")
        note = self.error or (sheet.focused.help if sheet.focused else "")
        lines = max(2 * sheet.has_help, min(5, len(pen.wrap(note, width - 2 * PAD))) * bool(note))
        room = area.h - foot.buttons_height - lines * LINE - 8
        sheet.draw_rows(column._replace(h=room))
        if self.has_aside:
            self.draw_aside(pen, Box(column.right + 12, area.y, width - column.w - 12, room))
        noted = Box(area.x + PAD, area.y + room + 4, width - 2 * PAD, lines * LINE)
        pen.paragraph(noted, note, "danger" if self.error else "dim")
        foot.draw_buttons(area.x, area.bottom - foot.buttons_height, centred=False)
        pen.key_bar(self.hints(sheet.focused), [Hint("Esc", "Back", self.cancel)])
