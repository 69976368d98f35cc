"""Where the gallery leads. Imported at the first need, so that the gallery opens sooner."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from typein._window.browsing.replays import ReplaysPage
from typein._window.browsing.scores import ScoresPage
from typein._window.customising.general import SettingsPage, add_shortcut
from typein._window.customising.keys import KeysPage
from typein._window.customising.options import OptionsPage
from typein._window.customising.themes import ThemesPage
from typein._window.dialogs import Menu
from typein._window.help import Help
from typein._window.playing.championship import open_championship
from typein._window.rows import Row

if TYPE_CHECKING:
    from typein._window.app import App
    from typein._window.browsing.cards import GameCard


def open_place(app: App, name: str) -> None:
    if name == "Plugins":  # it brings the installer with it
        from typein._window.customising.plugins import PluginsPage

        PluginsPage(app).open()
    else:
        pages = {
            "Themes": ThemesPage,
            "Keys": KeysPage,
            "Replays": ReplaysPage,
            "Settings": SettingsPage,
            "Help": Help,
        }
        pages[name](app, None).open()


def game_menu(card: GameCard) -> Menu:
    app, game = card.app, card.game
    pages = {
        "Instructions": Help,
        "Options": OptionsPage,
        "Keys": KeysPage,
        "Theme": ThemesPage,
        "Scores": ScoresPage,
        "Saves and replays": ReplaysPage,
    }

    def page(label: str) -> Row:
        return Row(label, act=lambda: pages[label](app, game).open())

    championship = Row("Championship", act=partial(open_championship, app, game))
    entries = [
        Row("New game", act=card.play),
        *[championship] * (len(game.config.seats) == 2),
        *map(page, pages),
        Row("Put an icon on the desktop", act=partial(add_shortcut, app, game)),
    ]
    return Menu(app, game.title, entries)
