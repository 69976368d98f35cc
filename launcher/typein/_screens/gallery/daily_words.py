"""What a card and a game's page say about today's challenge."""

from datetime import date

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import display_name
from typein._store.daily import daily_goal
from typein._store.daily_results import DayResult, days_done, streak
from typein._store.storage import Storage


def describe_daily(storage: Storage, game: LoadedGame) -> tuple[str, str]:
    """Return a game's goal, and a line of its streaks, the longest first, which may be empty."""
    try:
        by_person = storage.scores.daily.by_person(game)
    except UserError:  # the goal needs no scores
        by_person = {}
    today = date.today()
    streaks = []
    for name, results in by_person.items():
        if days := streak(days_done(results), today):
            shown = display_name(game, name)
            # Translators: for how many days in a row a person has won the daily challenge.
            words = tr.plural("{name}: {n} day", "{name}: {n} days", days, name=shown)
            has_star = results.get(today, DayResult()).has_star
            streaks.append((days, f"★ {words}" if has_star else words))
    streaks.sort(key=lambda pair: -pair[0])
    return daily_goal(game), " · ".join(words for _, words in streaks)
