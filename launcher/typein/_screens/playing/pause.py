"""The menu of a paused game."""

from collections.abc import Mapping, Sequence

from typein._language.words import tr
from typein._toolkit.dialog import Dialog
from typein._toolkit.intent import Action, Intent
from typein._toolkit.rows import Button, Row
from typein._toolkit.screen import Ui
from typein._user.controls import LEAVE


class Pause(Dialog):
    width = 200

    def __init__(self, ui: Ui, commands: Mapping[str, Button], more: Sequence[Row]) -> None:
        super().__init__(ui, tr("Paused"))
        self._commands, self._more = commands, more

    def rows(self) -> Sequence[Row]:
        key_for = self.ui.key_for
        return [
            Row(tr("Resume"), key_for("pause"), self.close),
            *(
                Row(command.label, key_for(name), self.then(command.act))
                for name, command in self._commands.items()
                if name not in ("pause", LEAVE)
            ),
            Row(tr("Full screen"), key_for("fullscreen"), self.ui.toggle_full_screen),
            *self._more,
        ]

    def buttons(self) -> Sequence[Button]:
        return ()

    def act(self, intent: Intent) -> None:
        works_the_menu = intent.action in (Action.ACCEPT, Action.UP, Action.DOWN)
        if works_the_menu or intent.command not in ("pause", "help", "new"):
            super().act(intent)
        elif not intent.is_repeat:
            self.close()
            if intent.command != "pause":
                self._commands[intent.command].act()
