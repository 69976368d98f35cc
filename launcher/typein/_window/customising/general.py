"""The launcher's own settings, and its desktop icon."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from typein._desktop.sound import COUNT
from typein._files.errors import Refusal
from typein._files.folders import home
from typein._files.product import TITLE
from typein._games.loaded_game import LoadedGame
from typein._user.controls import main_key
from typein._user.schema import GENERAL
from typein._window.page import Page
from typein._window.rows import Row, gap, heading, option_row

if TYPE_CHECKING:
    from typein._window.app import App


class SettingsPage(Page):
    title = "Settings"

    def rows(self) -> Sequence[Row]:
        settings = self.app.arcade.settings
        options = [
            option_row(option, settings.get(name), partial(self._change, name))
            for name, option in GENERAL.items()
        ]
        full_screen = main_key(settings.keys(None)["fullscreen"])
        add_icons = partial(add_shortcut, self.app, None)
        return [
            *options,
            Row("Full screen", full_screen, self.app.window.toggle_full_screen),
            gap(),
            heading("This computer"),
            Row("Put an icon on the desktop and in the menu", act=add_icons),
            Row("Take the icons away", act=self._remove_shortcuts),
            gap(),
            Row(f"Your settings, themes, saves and scores are in {home()}", ink="dim"),
        ]

    def _change(self, name: str, value: object) -> None:
        self.app.store({(name,): value})
        if name in ("volume", "mute"):
            self.app.beep(COUNT)

    def _remove_shortcuts(self) -> None:
        from typein._desktop import shortcut

        if not shortcut.remove():
            raise Refusal("There is no icon to take away.")
        self.app.notices.toast("The icons are gone.")


def add_shortcut(app: App, game: LoadedGame | None) -> None:
    from typein._desktop import shortcut

    made, problems = shortcut.install(game)
    title = game.title if game else TITLE
    if problems:
        app.tell("One icon could not be made", problems[0])
    elif len(made) > 1:
        app.notices.toast(f"{title} now has an icon on the desktop and in the menu.")
    else:
        app.notices.toast(f"{title} now has an icon in the menu.")
