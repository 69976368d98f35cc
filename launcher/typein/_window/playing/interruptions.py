"""What a player can call up in mid-round: the pause menu, help and the way out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from typein._user.controls import LEAVE, main_key
from typein._window.dialogs import Dialog, Message
from typein._window.help import Help
from typein._window.keyboard import Press
from typein._window.rows import Button, Row

if TYPE_CHECKING:
    from typein._window.playing.game import GameScreen


def show_help(screen: GameScreen) -> None:
    Help(screen.app, screen.game, screen.commands()).open()


def ask_to_leave(screen: GameScreen) -> None:
    if screen.session.has_begun:
        answers = (
            Button("Save and leave", partial(leave, screen), "y"),
            Button("Keep playing", letter="n"),
        )
        text = "It will be saved, and you can continue it later."
        Message(screen.app, "Leave the game?", text, *answers).open()
    else:
        screen.close()


def leave(screen: GameScreen) -> None:
    screen.close()
    screen.app.storage.backlog.flush()
    if problems := screen.app.storage.backlog.at_risk:
        advice = "It is kept, and will be tried again for as long as the arcade stays open."
        screen.app.tell("The game is not saved yet", "\n".join([*problems, "", advice]))


class Pause(Dialog):
    width = 200

    def __init__(self, screen: GameScreen) -> None:
        super().__init__(screen.app, "Paused")
        self._screen = screen

    def rows(self) -> Sequence[Row]:
        from typein._window.customising.keys import KeysPage
        from typein._window.customising.options import OptionsPage
        from typein._window.customising.themes import ThemesPage

        app, game = self.app, self._screen.round.game
        keys, commands = self._screen.keymap.launcher, self._screen.commands()

        def entry(name: str) -> Row:
            return Row(self._screen.label(name), main_key(keys[name]), self.then(commands[name]))

        return [
            Row("Resume", main_key(keys["pause"]), self.close),
            *(entry(name) for name in commands if name not in ("pause", LEAVE)),
            Row("Full screen", main_key(keys["fullscreen"]), app.window.toggle_full_screen),
            Row("Options", act=lambda: OptionsPage(app, game, in_play=True).open()),
            Row("Keys", act=lambda: KeysPage(app, game).open()),
            Row("Theme", act=lambda: ThemesPage(app, game).open()),
            Row("Save and leave", act=partial(leave, self._screen)),
        ]

    def buttons(self) -> Sequence[Button]:
        return ()

    def press(self, press: Press) -> None:
        _, command = self._screen.keymap.meaning(press.names)
        if command not in ("pause", "help", "new") or press.is_("enter", "up", "down"):
            super().press(press)
        elif not press.repeat:
            self.then(None if command == "pause" else self._screen.commands()[command])()
