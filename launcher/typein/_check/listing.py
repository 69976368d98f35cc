"""Checking the listing that a game supplies: it must load, and play as it stands."""

from pathlib import Path

from typein._api.engine import Rng
from typein._base.errors import naming_part
from typein._check.random_play import RandomPlay
from typein._check.views import ViewChecker
from typein._graphics.theme_library import ThemeLibrary
from typein._play.round import Round
from typein._plugins.assembly import build_on
from typein._plugins.guard import Guard
from typein._plugins.listing_plugin import RULES, listing_game, listing_plugin
from typein._plugins.loaded_game import LoadedGame

BUDGET = 6_000  # in the units of `random_play`


def check_listing(game: LoadedGame, parent: LoadedGame | None, library: ThemeLibrary) -> None:
    """Load a game's listing, if it supplies one, and play a round of it at random."""
    if game.listing is None:
        return
    games = {other.id: other for other in (game, parent) if other}
    folder = Path(str(game.listing))
    plugin = listing_plugin(game.plugin, folder)
    with naming_part(f"{game.id}: listing"):
        with Guard(RULES):
            plugin.offered = [listing_game(folder)]
        typed_in = build_on(games, plugin)
        round_ = Round.deal(typed_in, {}, seed=0)
        play = RandomPlay(round_, ViewChecker.load(typed_in, library), Rng(0), [])
        play.run(BUDGET, round_.players)
