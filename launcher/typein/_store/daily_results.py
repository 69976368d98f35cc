"""How each person has done in the daily challenges, as the scores' database has it.

A star is awarded as its round is stored, and stays with that round. So it goes wherever the round
goes when someone signs it, or when people are renamed or merged.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple, Self

from typein._play.round import Round
from typein._plugins.config import UNNAMED
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import fold_name, known_spelling
from typein._store import ranking
from typein._store.database import Database

ONE_DAY = timedelta(days=1)

# CROSS JOIN fixes the order: the daily rounds are far fewer than a game's rounds.
_ATTEMPTS = """days CROSS JOIN rounds ON id = days.round
               CROSS JOIN seats ON seats.round = id AND bot IS NULL"""


class DailyAttempt(NamedTuple):
    """One finished attempt at a day's challenge. An ending's file holds its fields as a list."""

    day: str
    won: bool
    rank_value: int | None  # None if there was help, or no result to rank
    is_late: bool  # it was begun after its day

    @classmethod
    def of(cls, round_: Round) -> Self | None:
        """Return the attempt that a round was, or None if it was not a day's challenge."""
        if not (round_.challenge and round_.challenge.day):
            return None
        won = round_.winner in round_.people
        rank_value = ranking.challenge_rank_value(round_)
        return cls(round_.challenge.day, won, rank_value, round_.is_late)


class StoredAttempt(NamedTuple):
    """An attempt, with its round and the person who played it."""

    round: str  # its id
    name: str
    day: str
    won: bool
    rank_value: int | None
    is_late: bool
    has_star: bool

    @property
    def is_done(self) -> bool:
        """Whether it met the goal. A game that cannot be won is done once it has a score."""
        return self.won or self.rank_value is not None


class DayResult(NamedTuple):
    """How a day's challenge went for one person. By default it is begun, and not done."""

    is_done: bool = False
    has_star: bool = False
    is_late: bool = False  # it was done, but only by a try begun after its day
    rank_value: int | None = None

    @classmethod
    def of(cls, attempts: Sequence[StoredAttempt]) -> Self:
        """Sum up a day. Later tries know the board, so the first result counts."""
        done = [attempt for attempt in attempts if attempt.is_done]
        if not done:
            return cls()
        counted = min(done, key=lambda attempt: (not attempt.has_star, attempt.is_late))
        return cls(
            is_done=True,
            has_star=counted.has_star,
            is_late=counted.is_late,
            rank_value=counted.rank_value,
        )


class DailyResults:
    """The queries and changes that the daily challenges make in the scores' database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add_showing(self, game_id: str, day: str, round_id: str, name: str, helped: bool) -> None:
        """Note that a round has shown a person a day's board."""
        sql = "INSERT OR IGNORE INTO looks (game, day, round, name, helped) VALUES (?,?,?,?,?)"
        showing = (game_id, day, round_id, name, helped)
        self._database.change(lambda database: database.execute(sql, showing))

    def attempts(self, game_id: str) -> list[StoredAttempt]:
        """Return every finished attempt at a game's daily challenges, the oldest first."""
        sql = f"""SELECT id, name, day, won, mark, late, star FROM {_ATTEMPTS}
                  WHERE game = ? ORDER BY days.rowid"""
        return [
            StoredAttempt(round_id, name, day, bool(won), mark, bool(late), bool(star))
            for round_id, name, day, won, mark, late, star in self._database.query(sql, game_id)
        ]

    def by_person(self, game: LoadedGame) -> dict[str, dict[date, DayResult]]:
        """Return the result of each day that each person has tried, by their stored name."""
        tried: dict[str, dict[str, list[StoredAttempt]]] = defaultdict(lambda: defaultdict(list))
        for attempt in self.attempts(game.id):
            tried[given_name(game, attempt.name)][attempt.day].append(attempt)
        sql = "SELECT DISTINCT name, day FROM looks WHERE game = ?"
        for name, day in self._database.query(sql, game.id):
            tried[known_spelling(given_name(game, name), tried)].setdefault(day, [])
        return {
            name: {date.fromisoformat(day): DayResult.of(tries) for day, tries in days.items()}
            for name, days in tried.items()
        }


def add_attempt(
    database: sqlite3.Connection, game_id: str, round_id: str, name: str, attempt: DailyAttempt
) -> None:
    """Store an attempt, with a star if it is its person's first sight of the board, on its day."""
    sql = f"""SELECT name FROM looks WHERE game = :game AND day = :day AND (round != :id OR helped)
              UNION SELECT name FROM {_ATTEMPTS} WHERE game = :game AND day = :day"""
    have_seen = database.execute(sql, {"game": game_id, "day": attempt.day, "id": round_id})
    is_first_try = fold_name(name) not in {fold_name(other) for (other,) in have_seen}
    has_star = is_first_try and attempt.rank_value is not None and not attempt.is_late
    database.execute(
        "INSERT OR IGNORE INTO days (round, day, won, mark, late, star) VALUES (?,?,?,?,?,?)",
        (round_id, *attempt, has_star),
    )


def given_name(game: LoadedGame, name: str) -> str:
    """Return a person's name, or UNNAMED if it is only what the game calls a seat."""
    return UNNAMED if any(name == seat.name for seat in game.config.seats.values()) else name


def days_done(results: Mapping[date, DayResult]) -> set[date]:
    """Return the days that count for a streak."""
    return {day for day, result in results.items() if result.is_done and not result.is_late}


def streak(days_won: Collection[date], today: date) -> int:
    """Return how many days in a row have been won. Today does not break it, as it is not over."""
    day = today if today in days_won else today - ONE_DAY
    length = 0
    while day in days_won:
        length += 1
        day -= ONE_DAY
    return length
