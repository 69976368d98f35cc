"""Forms that float over another screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._files.errors import Refusal
from typein._window.form import Form
from typein._window.key_bar import Hint, draw_key_bar
from typein._window.pen import Action, Pen
from typein._window.rows import Button, Row, gap
from typein._window.sheet import PAD, Sheet

if TYPE_CHECKING:
    from typein._window.app import App

MARGIN = 10
SHORT = 110  # characters; a longer message reads better flush left
HEAD, FOOT = 34, 8  # above the rows, and under the buttons


class Dialog(Form):
    floats = True
    width = 300
    ground = "panel"
    area = Box(0, 0, 0, 0)  # where it stands, in screen pixels
    ready = True  # whether it takes input yet

    def __init__(self, app: App, title: str) -> None:
        super().__init__(app, app.top.game if app.screens else None)
        self.title = title

    def then(self, action: Action | None) -> Action:
        """Close first, so that whatever the action opens stays open."""

        def act() -> None:
            self.close()
            if action:
                action()

        return act

    def stage(self, pen: Pen) -> Box:
        """Where it may stand."""
        return dimmed(pen, pen.page)

    def hints(self) -> Sequence[Hint]:
        return [Hint("↑↓←→", "Move"), Hint("Enter", "Choose")]

    def draw(self, pen: Pen) -> None:
        stage = self.stage(pen)
        width = min(self.width, stage.w - 8) - 2 * MARGIN
        sheet = Sheet(self, pen, width, self.ground)
        note_height = sheet.note_height(width)
        fixed = HEAD + note_height + 8 * bool(sheet.buttons_height) + sheet.buttons_height + FOOT
        box = stage.centred(width + 2 * MARGIN, min(fixed + sheet.rows_height, stage.h - 8))
        self.area = box.scaled(pen.scale)
        plain = self.ground == "panel"
        pen.fill(box, self.ground)
        pen.border(box, "wall" if plain else "ink")
        pen.border(box.inset(2), "wall" if plain else "ink")
        size = 2 if 2 * pen.width(self.title, bold=True) <= width else 1
        heading = Box(box.x + MARGIN, box.y + 9, width, 20)
        pen.text(heading, self.title, "title" if plain else "ink", "centre", bold=True, size=size)
        rows = Box(heading.x, box.y + HEAD, width, box.h - fixed)
        sheet.draw_rows(rows)
        noted = Box(rows.x + PAD, rows.bottom + 3, width - 2 * PAD, note_height)
        pen.paragraph(noted, sheet.note, "ink" if not plain else "danger" if self.error else "dim")
        top = box.bottom - sheet.buttons_height - FOOT
        sheet.draw_buttons(rows.x, top, centred=True, enabled=self.ready)
        self.draw_bar(pen)

    def draw_bar(self, pen: Pen) -> None:
        draw_key_bar(pen, self.hints(), [Hint("Esc", "Back", self.cancel)])


def dimmed(pen: Pen, box: Box) -> Box:
    pen.veil(box.scaled(pen.scale), pen.rgb("paper"), b"\xc8")
    return box


class Message(Dialog):
    """Words, and the answers to them. Escape gives no answer."""

    width = 340

    def __init__(self, app: App, title: str, text: str, *answers: Button, focus: int = 0) -> None:
        super().__init__(app, title)
        self.text = text
        self._answers = answers or [Button("OK")]
        self.focus = focus

    def rows(self) -> Sequence[Row]:
        return [Row(self.text, centred=len(self.text) < SHORT)]

    def buttons(self) -> Sequence[Button]:
        return [answer._replace(act=self.then(answer.act)) for answer in self._answers]


def confirm(
    app: App, title: str, text: str, verb: str, action: Action, otherwise: str = "Cancel"
) -> None:
    """The harmless answer has the focus, so that a stray Enter does nothing."""
    yes, no = Button(verb, action, "y"), Button(otherwise, letter="n")
    Message(app, title, text, yes, no, focus=1).open()


class Prompt(Dialog):
    """Asks for one line. If `accept` refuses it, the reason shows and the line stays."""

    width = 360

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        label: str,
        value: str,
        accept: Callable[[str], object],
    ) -> None:
        super().__init__(app, title)
        self._text, self._label, self._value, self._accept = text, label, value, accept

    def rows(self) -> Sequence[Row]:
        line = Row(self._label, self._value, act=self._done, edit=self._set)
        return [Row(self._text), gap(), line]

    def buttons(self) -> Sequence[Button]:
        return [Button("OK", self._done), Button("Cancel", self.cancel)]

    def _set(self, value: str) -> None:
        self._value = value

    def _done(self) -> None:
        self.close()
        try:
            self._accept(self._value)
        except Refusal:
            self.open()
            raise


class Menu(Dialog):
    width = 230

    def __init__(self, app: App, title: str, entries: Sequence[Row]) -> None:
        super().__init__(app, title)
        self._entries = entries

    def rows(self) -> Sequence[Row]:
        return [row._replace(act=row.act and self.then(row.act)) for row in self._entries]
