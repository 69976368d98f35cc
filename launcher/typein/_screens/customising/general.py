"""The launcher's own settings, and its desktop icon."""

from collections.abc import Sequence
from functools import partial

from typein._desktop import shortcut
from typein._desktop.sound import COUNT
from typein._files.errors import Refusal
from typein._files.folders import home
from typein._files.product import TITLE
from typein._games.languages import SYSTEM
from typein._games.loaded_game import LoadedGame
from typein._screens.option_row import option_row
from typein._screens.services import Beep
from typein._toolkit.dialogs import tell
from typein._toolkit.page import Page
from typein._toolkit.rows import Row, choice_row, gap, heading
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade
from typein._user.schema import GENERAL


class SettingsPage(Page):
    title = "Settings"

    def __init__(self, ui: Ui, arcade: Arcade, beep: Beep) -> None:
        super().__init__(ui)
        self._arcade, self._beep = arcade, beep

    def rows(self) -> Sequence[Row]:
        settings = self._arcade.settings
        options = [
            option_row(option, settings.get(name), partial(self._change, name))
            for name, option in GENERAL.items()
        ]
        add_icons = partial(add_icon, self.ui, None)
        languages = {SYSTEM: "As the system", **self._arcade.registry.languages.names}
        choose = partial(self._change, "language")
        return [
            choice_row("Language", languages, settings.get("language"), choose),
            *options,
            Row("Full screen", self.ui.key_for("fullscreen"), self.ui.toggle_full_screen),
            gap(),
            heading("This computer"),
            Row("Put an icon on the desktop and in the menu", act=add_icons),
            Row("Take the icons away", act=self._remove_shortcuts),
            gap(),
            Row(f"Your settings, themes, saves and scores are in {home()}", ink="dim"),
        ]

    def _change(self, name: str, value: object) -> None:
        self._arcade.store({(name,): value})
        if name in ("volume", "mute"):
            self._beep(COUNT)

    def _remove_shortcuts(self) -> None:
        if not shortcut.remove():
            raise Refusal("There is no icon to take away.")
        self.ui.toast("The icons are gone.")


def add_icon(ui: Ui, game: LoadedGame | None) -> None:
    made, problems = shortcut.install(game)
    title = game.title if game else TITLE
    if problems:
        tell(ui, "One icon could not be made", problems[0])
    elif len(made) > 1:
        ui.toast(f"{title} now has an icon on the desktop and in the menu.")
    else:
        ui.toast(f"{title} now has an icon in the menu.")
