"""F1: the instructions, and the keys in force."""

from collections.abc import Collection, Sequence

from typein._draw.scene import Box
from typein._files.product import TITLE
from typein._games.config import Config
from typein._games.loaded_game import LoadedGame
from typein._screens.board import DIRECTIONS
from typein._toolkit.intent import Action, Intent
from typein._toolkit.key_bar import Hint
from typein._toolkit.node import Callback, Look, Node, Role
from typein._toolkit.page import Page
from typein._toolkit.rows import Button, Row, gap
from typein._toolkit.screen import Ui
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import pair, text
from typein._user.arcade import Arcade
from typein._user.controls import LAUNCHER, LEAVE, Keymap, all_keys, main_key

ABOUT = """\
Pick a game with the arrows or the mouse, and press Enter or click to play. Typing finds a game by \
its name.

More, on a card, leads to that game's options, keys, scores and championship. Tab reaches the \
buttons above the cards.

A game that you leave is saved, and its card then offers Continue.

To add a game that someone has sent you, open Plugins and choose its file."""
TYPING = "Type, and press Enter. Meanwhile a letter does its usual work only with Ctrl."
CREDITS = (
    "The games were first printed in magazines, for readers to type in. "
    "Each game's instructions credit its author."
)


class Help(Page):
    has_aside = True

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        game: LoadedGame | None,
        commands: Collection[str],
        change_keys: Callback,
        is_typing: bool = False,
    ) -> None:
        super().__init__(ui)
        self._is_typing = is_typing
        self.title = game.title if game else TITLE
        self._arcade, self._game, self._change_keys = arcade, game, change_keys
        commands = commands or (_commands_of(game.config) if game else LAUNCHER)
        self._commands = [name for name in LAUNCHER if name in (*commands, "fullscreen")]

    def rows(self) -> Sequence[Row]:
        config = self._game and self._game.config
        words = (config.instructions or config.summary) if config else ABOUT
        typing = [gap(), Row(TYPING, ink="accent")] if self._is_typing else []
        return [
            Row(words.strip()),
            *typing,
            gap(8),
            Row(config.credits if config else CREDITS, ink="dim"),
        ]

    def buttons(self) -> Sequence[Button]:
        return [*super().buttons(), Button("Change keys", self._change_keys)]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [Hint("↑↓", "Scroll"), Hint("←→", "Pick"), Hint(Action.ACCEPT, "Choose")]

    def act(self, intent: Intent) -> None:
        if intent.command == "help" and not intent.is_repeat:
            self.close()
        else:
            super().act(intent)

    def aside(self, view: Viewport, box: Box) -> Node:
        keymap = self._arcade.settings.keymap(self._game)
        own = self._game_keys(self._game.config, keymap) if self._game else []
        usual = [name for name in self._commands if name not in DIRECTIONS]
        lines = own + [(LAUNCHER[name].label, all_keys(keymap.launcher[name])) for name in usual]
        step = max(8, min(LINE + 2, (box.h - 26) // len(lines)))
        children = [text(Box(box.x + 6, box.y + 3, box.w, 14), "KEYS", "title", bold=True)]
        for number, (label, keys) in enumerate(lines):
            line = Box(box.x + 6, box.y + 20 + number * step, box.w - 12, step)
            ink = "ink" if number < len(own) else "dim"
            children.append(pair(view, line, label, keys, ink, "accent"))
        panel = box._replace(h=26 + step * len(lines))
        return Node(Role.GROUP, panel, "Keys", children=children, look=Look("panel"))

    def _game_keys(self, config: Config, keymap: Keymap) -> list[tuple[str, str]]:
        lines = [(config.controls[name].label, all_keys(own)) for name, own in keymap.game.items()]
        if config.uses_cursor:
            arrows = " ".join(main_key(keymap.launcher[way]) for way in DIRECTIONS)
            lines.append(("Move the cursor", arrows))
        if config.coordinates:
            lines.append(("Name a cell", "row, column"))
        return lines


def _commands_of(config: Config) -> list[str]:
    """Those of the launcher's controls that can apply to this game."""
    advice = [job for job in ("hint", "overlay") if job in config.bots]
    travel = ["undo", "redo"] if config.undo else []
    return ["help", "new", LEAVE, "pause", "mute", *advice, *travel]
