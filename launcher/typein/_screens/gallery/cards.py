"""The gallery's cards: one for each game, and one for each plugin that failed to load."""

import re
from collections.abc import Sequence
from datetime import date
from functools import partial

from typein._base.i18n import tr
from typein._graphics.frame import Frame
from typein._graphics.scene import Box
from typein._plugins.config import Config
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._screens.card import MIN_TEXT_WIDTH, Card, card_width_for
from typein._screens.navigator import Navigator
from typein._screens.preview import Preview
from typein._store.arcade import Arcade
from typein._store.storage import Storage, StorageEntry
from typein._ui.node import Node, Role, Style
from typein._ui.rows import Button
from typein._ui.viewport import Viewport
from typein._ui.widgets import paragraph, text


class GameCard(Card):
    """A card that starts its game, or continues the latest save."""

    def __init__(
        self, arcade: Arcade, storage: Storage, game: LoadedGame, navigator: Navigator
    ) -> None:
        self.game = game
        self.name = game.id
        self.title = game.title
        self.facts = game_facts(game.config)
        self.short_facts = _player_count(game.config)
        self.blurb = game.config.summary
        self.aliases = " ".join(game.config.aliases)
        self.save: StorageEntry | None = None
        self.preview: Preview | None = None  # until the card has been in view
        self.daily_read_on: date | None = None  # None while it is out of date
        self._arcade = arcade
        self._storage = storage
        self._navigator = navigator

    def buttons(self) -> Sequence[Button]:
        # Translators: this stands beside Continue on a narrow card, so keep it short.
        page = Button(tr("Game page"), partial(self._navigator.open_game_page, self.game))
        return [main_button(self._navigator, self.game, self.save), page]

    def read_daily(self) -> None:
        """Show today's challenge, if the game has one."""
        # The first picture must not wait for the database's modules.
        from typein._screens.gallery.daily_words import describe_daily  # noqa: PLC0415

        self.daily_read_on = date.today()
        if self.game.has_daily:
            goal, streaks = describe_daily(self._storage, self.game)
            self.highlights = (tr("Today: {goal}", goal=goal), streaks)

    def play(self) -> None:
        self._navigator.play(self.game)

    def picture(self, view: Viewport, box: Box, demo_frame: Frame | None) -> Node:
        if self.preview is None:
            return Node(Role.PICTURE, box, self.title, style=Style("paper"))
        return self.preview.layout(view, box, self._arcade.theme(self.game), demo_frame)


class FailedCard(Card):
    """A card that says why a plugin did not load, in the place of a picture."""

    def __init__(self, plugin: Plugin, navigator: Navigator) -> None:
        self.name = plugin.name
        self.title = plugin.name
        self.facts = tr("This plugin did not load")
        self.short_facts = self.facts
        self._plugin = plugin
        self._navigator = navigator

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Remove or mend…"), partial(self._navigator.open_plugin, self._plugin))]

    def picture(self, view: Viewport, box: Box, demo_frame: Frame | None) -> Node:
        if box.w < MIN_TEXT_WIDTH:  # the button leads to the whole reason
            message = text(box, "!", "ink", "centre", bold=True, size=2)
        else:
            # The card has no room for a file's whole path.
            reason = re.sub(r"^.*[/\\](?=[^/\\]+\.toml: )", "", self._plugin.error or "")
            message = paragraph(view, box.inset(6), reason)
        return Node(Role.GROUP, box, children=[message], style=Style("loss"))


def main_button(navigator: Navigator, game: LoadedGame, save: StorageEntry | None) -> Button:
    """Return the button that continues a game's save or, if there is none, starts a round."""
    if save:
        return Button(tr("Continue"), partial(navigator.resume, save))
    return Button(tr("▶ Play"), partial(navigator.play, game))


def min_game_card_width(view: Viewport) -> int:
    """Return the width that a game's buttons need in the player's language."""
    wider_label = max(tr("Continue"), tr("▶ Play"), key=view.width)
    return card_width_for(view, [wider_label, tr("Game page")])


def game_facts(config: Config) -> str:
    """Return a game's year, machine and number of players."""
    return " · ".join(filter(None, [config.year, config.machine, _player_count(config)]))


def _player_count(config: Config) -> str:
    seats = len(config.seats)
    return tr("1 player") if seats == 1 else tr.plural("1-{n} player", "1-{n} players", seats)
