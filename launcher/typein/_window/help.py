"""F1: the instructions, and the keys in force."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._files.product import TITLE
from typein._games.loaded_game import LoadedGame
from typein._user.controls import LAUNCHER, all_keys, main_key
from typein._window.board import DIRECTIONS
from typein._window.key_bar import Hint
from typein._window.keyboard import Press
from typein._window.page import Page
from typein._window.pen import LINE, Pen
from typein._window.rows import Button, Row, gap

if TYPE_CHECKING:
    from typein._window.app import App

ABOUT = """\
Pick a game with the arrows or the mouse, and press Enter or click to play. Typing finds a game by \
its name.

More, on a card, leads to that game's options, keys, scores and championship. Tab reaches the \
buttons above the cards.

A game that you leave is saved, and its card then offers Continue.

To add a game that someone has sent you, open Plugins and choose its file."""
CREDITS = (
    "The games were first printed in magazines, for readers to type in. "
    "Each game's instructions credit its author."
)


class Help(Page):
    has_aside = True

    def __init__(
        self, app: App, game: LoadedGame | None, commands: Collection[str] = LAUNCHER
    ) -> None:
        super().__init__(app, game)
        self.title = game.title if game else TITLE
        self._commands = [name for name in LAUNCHER if name in (*commands, "fullscreen")]

    def rows(self) -> Sequence[Row]:
        config = self.game and self.game.config
        text = (config.instructions or config.summary) if config else ABOUT
        return [Row(text.strip()), gap(8), Row(config.credits if config else CREDITS, ink="dim")]

    def buttons(self) -> Sequence[Button]:
        from typein._window.customising.keys import KeysPage

        return [
            *super().buttons(),
            Button("Change keys", lambda: KeysPage(self.app, self.game).open()),
        ]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [Hint("↑↓", "Scroll"), Hint("←→", "Pick"), Hint("Enter", "Choose")]

    def press(self, press: Press) -> None:
        if press.is_(*self.app.arcade.settings.keys(None)["help"]) and not press.repeat:
            self.close()
        else:
            super().press(press)

    def draw_aside(self, pen: Pen, box: Box) -> None:
        keymap = self.app.arcade.settings.keymap(self.game)
        controls = self.game.config.controls if self.game else {}
        lines = [(control.label, all_keys(keymap.game[name])) for name, control in controls.items()]
        if self.game and self.game.config.uses_cursor:
            arrows = " ".join(main_key(keymap.launcher[way]) for way in DIRECTIONS)
            lines.append(("Move the cursor", arrows))
        if self.game and self.game.config.coordinates:
            lines.append(("Name a cell", "row, column"))
        own = len(lines)
        usual = [name for name in self._commands if name not in DIRECTIONS]
        lines += [(LAUNCHER[name].label, all_keys(keymap.launcher[name])) for name in usual]
        step = max(8, min(LINE + 2, (box.h - 26) // len(lines)))
        panel = box._replace(h=26 + step * len(lines))
        pen.fill(panel, "panel")
        pen.text(Box(box.x + 6, box.y + 3, box.w, 14), "KEYS", "title", bold=True)
        for number, (label, keys) in enumerate(lines):
            line = Box(box.x + 6, box.y + 20 + number * step, box.w - 12, step)
            pen.pair(line, label, keys, "ink" if number < own else "dim", "accent")
