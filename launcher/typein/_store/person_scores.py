"""All that the scores hold of one person, in every game."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Self

from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import REMOVED
from typein._store import ranking
from typein._store.daily_results import (
    ONE_DAY,
    DailyResults,
    DayResult,
    StoredAttempt,
    days_done,
    streak,
)
from typein._store.database import Database
from typein._store.leaderboard import BestScore

# Each of these selects the ids of some rounds.
_PLAYED = "SELECT round FROM seats WHERE name = :name AND bot IS NULL"
_PLAYED_ALONE = f"""
SELECT round FROM seats WHERE round IN ({_PLAYED}) AND bot IS NULL
GROUP BY round HAVING min(name IN (:name, :removed))"""

# The standings tell a bot only by its name, which `stored_bot_name` gives and a number may follow.
_IS_BOT = "(name || ' ' GLOB '* computer *' OR name || ' ' GLOB 'Random mover *')"

_REMOVAL = (
    f"CREATE TEMP TABLE gone AS {_PLAYED_ALONE}",
    "DELETE FROM rounds WHERE id IN gone",
    "DELETE FROM details WHERE round IN gone",
    f"DELETE FROM days WHERE round IN ({_PLAYED})",
    "DELETE FROM seats WHERE round IN gone",
    "UPDATE seats SET name = :removed WHERE name = :name AND bot IS NULL",
    "UPDATE rounds SET signed = :removed, merit = NULL WHERE signed = :name",
    "UPDATE standings SET name = :removed WHERE name = :name",
    f"""DELETE FROM standings WHERE championship IN (
           SELECT championship FROM standings GROUP BY championship
           HAVING max(name = :removed) AND min(name = :removed OR {_IS_BOT}))""",
    "DELETE FROM looks WHERE name = :name",
    "DELETE FROM people WHERE name = :name",
)


class GameTally(NamedTuple):
    """How one person has done at one game."""

    game: str  # its id
    played: int
    won: int


class DailyTally(NamedTuple):
    """How one person has done in one game's daily challenges."""

    stars: int
    streak: int
    best_streak: int

    @classmethod
    def of(cls, results: Mapping[date, DayResult]) -> Self:
        done = days_done(results)
        last_days = [day for day in done if day + ONE_DAY not in done]  # of each streak
        return cls(
            stars=sum(result.has_star for result in results.values()),
            streak=streak(done, date.today()),
            best_streak=max((streak(done, day) for day in last_days), default=0),
        )


class PlayedRound(NamedTuple):
    """One round in a person's history."""

    game: str  # its id
    round: str  # its id
    finished: str
    outcome: str  # "won", "drawn" or "lost"


class PersonalBest(NamedTuple):
    """A person's best result with one setup."""

    game: str  # its id
    score: BestScore


class Title(NamedTuple):
    """A championship that a person has won."""

    finished: str
    games: list[str]  # their ids


def count_rounds_by_name(database: Database) -> dict[str, int]:
    """Return how many rounds each name in the scores has played, the most recent player first."""
    names = database.query("SELECT name FROM people ORDER BY rowid DESC")
    names += database.query(f"SELECT DISTINCT name FROM standings WHERE NOT {_IS_BOT}")
    sql = "SELECT name, count(DISTINCT round) FROM seats WHERE bot IS NULL GROUP BY name"
    return {name: 0 for (name,) in names} | dict(database.query(sql))


@dataclass(frozen=True)
class PersonScores:
    """The queries and changes for one person, whose name is spelled as it is stored.

    After a merge a person may have both seats of a round. It counts once, with its better outcome.
    """

    database: Database
    name: str

    def add(self) -> None:
        """List the person, though they may have played nothing."""
        self.database.execute("INSERT OR IGNORE INTO people VALUES (:name)", name=self.name)

    def remove(self) -> None:
        """Forget the person. Whatever they shared with another stays, without their name."""
        self.database.execute(*_REMOVAL, name=self.name, removed=REMOVED)

    def rounds(self) -> set[str]:
        """Return the ids of the rounds that the person has played."""
        return self._round_ids(_PLAYED)

    def rounds_alone(self) -> set[str]:
        """Return the ids of the rounds in which no other person had a seat."""
        return self._round_ids(_PLAYED_ALONE)

    def rounds_of_others(self) -> set[str]:
        return self._round_ids(f"SELECT id FROM rounds WHERE id NOT IN ({_PLAYED})")

    def tallies(self) -> list[GameTally]:
        """Return the results at each game, the most played first."""
        sql = """SELECT game, count(DISTINCT id), count(DISTINCT iif(outcome = 'won', id, NULL))
                 FROM seats CROSS JOIN rounds ON id = round WHERE name = ? AND bot IS NULL
                 GROUP BY game ORDER BY 2 DESC, game"""
        return [GameTally(*row) for row in self.database.query(sql, self.name)]

    def dailies(self) -> dict[str, DailyTally]:
        """Return the stars and streaks in each game whose challenge the person has tried."""
        sql = """SELECT DISTINCT game FROM days CROSS JOIN seats USING (round)
                 CROSS JOIN rounds ON id = round WHERE name = ? AND bot IS NULL ORDER BY game"""
        tallies = {}
        for (game_id,) in self.database.query(sql, self.name):
            by_day = defaultdict(list)
            for attempt in self.daily_attempts(game_id):
                by_day[date.fromisoformat(attempt.day)].append(attempt)
            results = {day: DayResult.of(attempts) for day, attempts in by_day.items()}
            tallies[game_id] = DailyTally.of(results)
        return tallies

    def daily_attempts(self, game_id: str) -> list[StoredAttempt]:
        """Return the person's finished tries at a game's daily challenges, the oldest first."""
        attempts = DailyResults(self.database).attempts(game_id)
        return [attempt for attempt in attempts if attempt.name == self.name]

    def latest(self, most: int) -> list[PlayedRound]:
        """Return the latest rounds, the most recent first."""
        sql = """SELECT game, id, finished, max(outcome)
                 FROM seats CROSS JOIN rounds ON id = round WHERE name = ? AND bot IS NULL
                 GROUP BY id ORDER BY rounds.rowid DESC LIMIT ?"""
        return [PlayedRound(*row) for row in self.database.query(sql, self.name, most)]

    def records(self, games: Mapping[str, LoadedGame]) -> list[PersonalBest]:
        """Return the person's best result with each setup, game by game."""
        # Beside min(), SQLite takes the other columns from the row that has the least.
        sql = """SELECT game, setup, min(merit), finished, id, ms, figures
                 FROM rounds NOT INDEXED CROSS JOIN details ON round = id
                 WHERE signed = ? AND merit IS NOT NULL GROUP BY game, setup ORDER BY 3"""
        records: dict[tuple[str, str], PersonalBest] = {}
        for row in self.database.query(sql, self.name):
            game_id, setup, rank_value, finished, round_id, ms, figures = row
            if game_id in games:  # several stored setups may be the same one today
                setup = ranking.current_setup(games[game_id].config, setup)
            score = BestScore(
                setup, rank_value, self.name, finished, round_id, ms, json.loads(figures)
            )
            records.setdefault((game_id, setup), PersonalBest(game_id, score))
        return [records[key] for key in sorted(records)]

    def titles(self) -> list[Title]:
        """Return the championships that the person has won, the latest first."""
        sql = """SELECT DISTINCT championship, finished, game FROM standings
                 WHERE name = ? AND place = 1 ORDER BY finished DESC"""
        games = defaultdict(list)
        for championship_id, finished, game_id in self.database.query(sql, self.name):
            games[championship_id, finished].append(game_id)
        return [Title(finished, game_ids) for (_, finished), game_ids in games.items()]

    def _round_ids(self, sql: str) -> set[str]:
        parameters = {"name": self.name, "removed": REMOVED}
        return {round_id for (round_id,) in self.database.query_each(sql, [parameters])}
