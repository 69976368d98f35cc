"""The help page, which gives the instructions beside the keys in force."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from typein._base.i18n import tr, untranslated
from typein._base.paths import TITLE
from typein._graphics.scene import Box
from typein._play.round import Round
from typein._plugins.config import Config
from typein._plugins.loaded_game import LoadedGame
from typein._screens.board_view import CURSOR_STEPS
from typein._screens.navigator import Navigator
from typein._store.arcade import Arcade
from typein._store.controls import LAUNCHER_CONTROLS, LEAVE, Keymap, all_keys, main_key
from typein._ui.events import GLOBAL_COMMANDS, Action, Intent
from typein._ui.key_bar import Hint
from typein._ui.node import Node, Role, Style
from typein._ui.page import Page
from typein._ui.row_layout import plain_rows
from typein._ui.rows import Button, Row, gap, heading
from typein._ui.screen import Ui
from typein._ui.viewport import LINE_HEIGHT, Viewport

ABOUT = (
    untranslated(
        "Pick a game with the arrows or the mouse, and press Enter or click to play. "
        "Typing finds a game by its name."
    ),
    untranslated(
        "Game page, on a card, leads to that game's levels, scores, options and keys. "
        "Tab reaches the buttons above the cards."
    ),
    untranslated("A game that you leave is saved, and its card then offers Continue."),
    untranslated(
        "To open what a friend has sent you, drop its file on this window, or paste its code."
    ),
)
TYPING_ADVICE = untranslated(
    "Type, and press Enter. Meanwhile a letter does its usual work only with Ctrl."
)
CREDITS = untranslated(
    "The games were first printed in magazines, for readers to type in. "
    "Each game's instructions credit its author."
)
ROOM_FOR_BUTTONS = 28
KEY_ROW_HEIGHT = LINE_HEIGHT + 1


class HelpPage(Page):
    """Help for a game or, if none is given, for the gallery.

    In play, `commands` are the launcher's controls that apply to the current round, and
    `is_typing` says that the game is waiting for a typed answer.
    """

    has_aside = True

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        game: LoadedGame | None,
        navigator: Navigator,
        *,
        commands: Collection[str],
        is_typing: bool,
        current_round: Round | None,
    ) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._game = game
        self._navigator = navigator
        self._is_typing = is_typing
        self._round = current_round
        if not commands:
            commands = _possible_commands(game.config) if game else LAUNCHER_CONTROLS
        self._commands = {*commands, *GLOBAL_COMMANDS} - CURSOR_STEPS.keys()

    @property
    def heading(self) -> str:
        return self._game.title if self._game else TITLE

    def rows(self) -> Sequence[Row]:
        if self._game:
            config = self._game.config
            instructions = config.instructions or config.summary
            credits = config.credits
        else:
            instructions = "\n\n".join(map(tr, ABOUT))
            credits = tr(CREDITS)
        rows = [Row(instructions.strip())]
        if self._is_typing:
            rows += [gap(), Row(tr(TYPING_ADVICE), ink="accent")]
        return [*rows, gap(8), Row(credits, ink="dim")]

    def buttons(self) -> Sequence[Button]:
        change_keys = partial(self._navigator.open_keys, self._game)
        return [*super().buttons(), Button(tr("Change keys"), change_keys)]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [Hint("↑↓", tr("Scroll")), Hint("←→", tr("Pick")), Hint(Action.ACCEPT, tr("Choose"))]

    def on_intent(self, intent: Intent) -> None:
        if intent.command == "help" and not intent.is_repeat:
            self.close()
        else:
            super().on_intent(intent)

    def aside(self, view: Viewport, box: Box) -> Node:
        """Return the list of keys, with its lines set as closely as their number requires."""
        _, title, *keys = self.aside_rows()
        inner = box.inset(1)._replace(y=box.y + 2)
        for height in range(LINE_HEIGHT + 2, 8, -1):
            rows = [title, *(row._replace(height=height) for row in keys)]
            key_list = plain_rows(view, rows, inner, "accent")
            if key_list.box.h + 6 <= box.h:
                break
        panel = box._replace(h=key_list.box.h + 6)
        return Node(Role.GROUP, panel, tr("Keys"), children=[key_list], style=Style("panel"))

    def aside_fits(self, view: Viewport, box: Box) -> bool:
        room = box._replace(h=box.h - ROOM_FOR_BUTTONS)
        return self.aside(view, room).box.h <= room.h

    def aside_rows(self) -> Sequence[Row]:
        keymap = self._arcade.settings.keymap(self._game, self._round, on_pad=self.ui.on_pad)
        rows = [gap(), heading(tr("Buttons") if self.ui.on_pad else tr("Keys"))]
        if self._game:
            for label, keys in self._game_keys(self._game.config, keymap):
                rows.append(Row(label, keys, height=KEY_ROW_HEIGHT))
        for label, keys in self._launcher_keys(keymap):
            rows.append(Row(label, keys, ink="dim", height=KEY_ROW_HEIGHT))
        return rows

    def _game_keys(self, config: Config, keymap: Keymap) -> Iterator[tuple[str, str]]:
        for name, keys in keymap.game.items():
            yield config.controls[name].label, all_keys(keys)
        if config.uses_cursor:
            arrows = " ".join(main_key(keymap.launcher[direction]) for direction in CURSOR_STEPS)
            yield tr("Move the cursor"), arrows
        if config.coordinates and not self.ui.on_pad:
            yield tr("Name a cell"), tr("row, column")

    def _launcher_keys(self, keymap: Keymap) -> Iterator[tuple[str, str]]:
        for name, control in LAUNCHER_CONTROLS.items():
            if name not in self._commands:
                continue
            keys = keymap.launcher[name]
            if keys or not self.ui.on_pad:
                yield tr(control.label), all_keys(keys[:1] if name in GLOBAL_COMMANDS else keys)


def _possible_commands(config: Config) -> list[str]:
    """Return the launcher's controls that can apply to a game."""
    commands = ["help", "new", LEAVE, "pause", "mute"]
    commands += [job for job in ("hint", "overlay") if job in config.bots]
    if config.undo:
        commands += ["undo", "redo"]
    return commands
