"""The Settings page: the launcher's own settings, and its icons on this computer."""

from collections.abc import Sequence
from functools import partial

from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._base.paths import TITLE, Paths
from typein._desktop import shortcut
from typein._desktop.shortcut_paths import is_mac_bundle
from typein._desktop.sound import COUNTDOWN_TUNE
from typein._net.addresses import read_server
from typein._plugins.languages import SYSTEM
from typein._plugins.loaded_game import LoadedGame
from typein._screens.navigator import Navigator
from typein._screens.option_row import setting_row
from typein._screens.services import Beep
from typein._store.arcade import Arcade
from typein._store.settings_tree import GENERAL
from typein._ui.dialogs import confirm, show_message
from typein._ui.page import Page
from typein._ui.rows import Row, choice_row, gap, heading
from typein._ui.screen import Ui


class SettingsPage(Page):
    """A page with the language, a row for each setting in GENERAL, and the desktop icon."""

    title = untranslated("Settings")

    def __init__(self, ui: Ui, arcade: Arcade, beep: Beep, navigator: Navigator) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._beep = beep
        self._navigator = navigator

    def rows(self) -> Sequence[Row]:
        arcade = self._arcade
        languages = {SYSTEM: tr("As the system"), **arcade.registry.languages.names}
        set_language = partial(self._change, "language")
        rows = [
            choice_row(tr("Language"), languages, arcade.settings.get("language"), set_language),
            *[self._setting_row(name) for name in GENERAL],
            Row(tr("Full screen"), self.ui.key_for("fullscreen"), self.ui.toggle_full_screen),
            gap(),
            heading(tr("This computer")),
            Row(tr("All saves and replays"), callback=self._navigator.open_replays),
            self._server_row(),
        ]
        if not is_mac_bundle():
            add = partial(add_icon, self.ui, arcade.paths, None)
            rows.append(Row(tr("Put an icon on the desktop and in the menu"), callback=add))
        rows.append(Row(tr("Take the icons away"), callback=self._ask_to_remove_icons))
        home = arcade.paths.home
        note = tr("Your settings, themes, saves and scores are in {folder}", folder=home)
        return [*rows, gap(), Row(note, ink="dim")]

    def _setting_row(self, name: str) -> Row:
        row = setting_row(name, self._arcade.settings.get(name), partial(self._change, name))
        if name == "text_size":
            return row._replace(step=self._arcade.step_text_size)
        return row

    def _server_row(self) -> Row:
        def change(typed: str) -> None:
            self._arcade.store({("network", "server"): read_server(typed)})

        advice = tr(
            "For playing with a friend elsewhere. Type a club's server, such as "
            "club.example.org:4000, or leave it empty for the usual one."
        )
        server = self._arcade.settings.get("network", "server")
        return Row(tr("Server"), server, edit=change, help=advice)

    def _change(self, name: str, value: object) -> None:
        self._arcade.store({(name,): value})
        if name in ("volume", "mute"):
            self._beep(COUNTDOWN_TUNE)  # so that the player hears the new loudness

    def _ask_to_remove_icons(self) -> None:
        title = tr("Take the icons away")
        warning = tr(
            "The one in the menu goes too, so you will need another way to open the arcade."
        )
        confirm(self.ui, title, warning, tr("Remove"), self._remove_icons)

    def _remove_icons(self) -> None:
        if not shortcut.remove():
            raise UserError(tr("There is no icon to take away."))
        self.ui.toast(tr("The icons are gone."))


def add_icon(ui: Ui, paths: Paths, game: LoadedGame | None) -> None:
    """Make the icons that open a game or, with None, the arcade, and say how that went."""
    icons, problems = shortcut.install(paths, game)
    title = game.title if game else TITLE
    if problems:
        show_message(ui, tr("One icon could not be made"), problems[0])
    elif len(icons) > 1:
        ui.toast(tr("{title} now has an icon on the desktop and in the menu.", title=title))
    else:
        ui.toast(tr("{title} now has an icon in the menu.", title=title))
