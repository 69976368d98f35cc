"""What a card and a game's page say about today's challenge."""

from typing import NamedTuple

from typein._base.i18n import tr
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import display_name
from typein._store.daily import Streak, daily_summary
from typein._store.storage import Storage


class DailyWords(NamedTuple):
    goal: str
    streaks: str  # empty if nobody has one


def describe_daily(storage: Storage, game: LoadedGame) -> DailyWords:
    summary = daily_summary(storage, game)
    streaks = [_describe_streak(game, streak) for streak in summary.streaks]
    return DailyWords(summary.goal, " · ".join(streaks))


def _describe_streak(game: LoadedGame, streak: Streak) -> str:
    name = display_name(game, streak.name)
    # Translators: for how many days in a row a person has won the daily challenge.
    words = tr.plural("{name}: {n} day", "{name}: {n} days", streak.days, name=name)
    return f"★ {words}" if streak.has_star else words
