"""Every finished round, in SQLite."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from typein._files import disk
from typein._files.errors import Refusal, TooNew
from typein._files.folders import home
from typein._games.loaded_game import LoadedGame
from typein._play.round import Round
from typein._user.history import History, Place
from typein._user.merit import holder_of, measured, merit_of, outcome_of, setup_of, setup_today

VERSION = 1
BEST_SHOWN = 5

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS rounds (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    setup TEXT NOT NULL,  -- JSON: the options, and the bots that took part
    finished TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    merit INTEGER,        -- lower is better; null if the round can set no record
    signed TEXT NOT NULL  -- the name beside the merit
);
CREATE INDEX IF NOT EXISTS by_merit ON rounds (game, setup, merit);
CREATE TABLE IF NOT EXISTS seats (
    round TEXT NOT NULL REFERENCES rounds,
    seat TEXT NOT NULL,
    name TEXT NOT NULL,
    bot TEXT,
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'drawn', 'lost')),
    PRIMARY KEY (round, seat)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_TABLES = {"rounds", "seats"}
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


class Score(NamedTuple):
    """A finished round, as it is stored."""

    id: str
    game: str
    setup: str
    finished: str
    assisted: bool
    merit: int | None
    signed: str
    seats: tuple[tuple[str, str, str | None, str], ...]  # seat, name, bot, outcome

    @classmethod
    def of(cls, played: Round) -> "Score":
        return cls(
            played.id,
            played.game.id,
            setup_of(played),
            datetime.now(UTC).isoformat(timespec="seconds"),
            played.assisted,
            merit_of(played),
            played.players[holder_of(played)].name,
            tuple((seat, *who, outcome_of(played, seat)) for seat, who in played.players.items()),
        )


class Best(NamedTuple):
    setup: str
    merit: int
    name: str
    finished: str
    round: str


class Seated(NamedTuple):
    name: str
    outcome: str


class Scores:
    """Each call opens the database afresh, so that other copies can share it."""

    def __init__(self, wait: float = 5.0, notices: list[str] | None = None) -> None:
        self._wait = wait  # seconds, for another copy to let go
        self.path = home() / "scores.sqlite3"
        self.notices = [] if notices is None else notices

    def add(self, score: Score) -> None:
        """Only a round's first ending is stored."""
        try:
            self._add(score)
        except _Damaged:
            self._add(score)

    def sign(self, round_id: str, name: str) -> None:
        self._query("UPDATE rounds SET signed = ? WHERE id = ?", name, round_id)

    def note_measures(self, games: Mapping[str, LoadedGame]) -> None:
        """Release 1.0 did not store what a merit counts. Do so before a game can change that."""
        for game, setup in self._query("SELECT DISTINCT game, setup FROM rounds"):
            if game in games and (noted := measured(games[game].config, setup)) != setup:
                change = "UPDATE rounds SET setup = ? WHERE game = ? AND setup = ?"
                self._query(change, noted, game, setup)

    def best(self, game: LoadedGame) -> list[Best]:
        """The best few of each setup, best first."""
        entries = [
            best._replace(setup=setup_today(game.config, best.setup))
            for best in self._best_as_stored(game.id)
        ]
        by_setup = groupby(sorted(entries, key=lambda best: best.setup), lambda best: best.setup)
        return [best for _, own in by_setup for best in islice(own, BEST_SHOWN)]

    def new_record(self, game: LoadedGame, score: Score) -> Best | None:
        """Its entry, if it is now the best of its setup."""
        first = next((best for best in self.best(game) if best.setup == score.setup), None)
        return first if first and (first.round, first.merit) == (score.id, score.merit) else None

    def spare(self, game: str, rounds: Iterable[str]) -> list[str]:
        """Those of these rounds that it knows, and knows to be no record. The latest is first."""
        records = {best.round for best in self._best_as_stored(game)}
        known = self._query_each("SELECT rowid, id FROM rounds WHERE id = ?", rounds)
        return [played for _, played in sorted(known, reverse=True) if played not in records]

    def seats(self, rounds: Iterable[str]) -> dict[str, list[Seated]]:
        """Who sat in each of these rounds, and how they did."""
        sql = "SELECT round, name, outcome FROM seats WHERE round = ? ORDER BY rowid"
        by_round = groupby(self._query_each(sql, rounds), key=lambda row: row[0])
        return {played: [Seated(*row[1:]) for row in own] for played, own in by_round}

    def history(self, game: str) -> History:
        rows = self._query(
            """SELECT round, name, bot IS NOT NULL, outcome
               FROM seats CROSS JOIN rounds ON round = id WHERE game = ? ORDER BY seats.rowid""",
            game,
        )
        by_round = groupby(rows, key=lambda row: row[0])
        return History([[Place(*row[1:]) for row in own] for _, own in by_round])

    def _add(self, score: Score) -> None:
        with self._open() as database:
            database.execute("BEGIN IMMEDIATE")
            database.execute("INSERT OR IGNORE INTO rounds VALUES (?,?,?,?,?,?,?)", score[:-1])
            seats = [(score.id, *seat) for seat in score.seats]
            database.executemany("INSERT OR IGNORE INTO seats VALUES (?,?,?,?,?)", seats)

    def _best_as_stored(self, game: str) -> list[Best]:
        setups = self._query("SELECT DISTINCT setup FROM rounds WHERE game = ?", game)
        rows = self._query_each(
            f"""SELECT merit, rowid, setup, signed, finished, id FROM rounds
                WHERE setup = ? AND game = ? AND merit IS NOT NULL
                ORDER BY merit, rowid LIMIT {BEST_SHOWN}""",
            (setup for (setup,) in setups),
            game,
        )
        return [Best(setup, merit, *rest) for merit, _, setup, *rest in sorted(rows)]

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        return self._read(lambda database: database.execute(sql, parameters).fetchall())

    def _query_each(self, sql: str, firsts: Iterable[object], *others: object) -> list[Any]:
        """One query for each value of its first parameter."""
        return self._read(
            lambda database: [
                row for one in firsts for row in database.execute(sql, (one, *others))
            ]
        )

    def _read(self, read: Callable[[sqlite3.Connection], list[Any]]) -> list[Any]:
        with suppress(_Damaged):
            if self.path.exists():
                with self._open() as database:
                    return read(database)
        return []

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with disk.writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=0)) as database, database:
                (version,) = disk.when_free(database, "PRAGMA user_version", self._wait).fetchone()
                database.execute(f"PRAGMA busy_timeout = {round(1000 * self._wait)}")
                database.set_progress_handler(lambda: None, 10_000)  # lets the window show its sign
                database.execute("PRAGMA cache_size = -64000")  # KiB at most
                if version > VERSION:
                    raise TooNew(
                        f"{self.path}: belongs to a newer Type-In Arcade, and is left alone"
                    )
                if version == 0:
                    database.executescript(_SCHEMA)
                yield database
        except sqlite3.Error as error:
            if _code(error) in (*_DAMAGE, sqlite3.SQLITE_ERROR) and self._set_aside_if_damaged():
                raise _Damaged(self.notices[-1]) from None
            raise Refusal(f"{self.path}: cannot be used: {error}") from None

    def _set_aside_if_damaged(self) -> bool:
        """It is examined again under a lock: another copy may just have started a new one."""
        with closing(disk.lock(self.path.with_name(".lock"), wait=self._wait)):
            if not _is_damaged(self.path):
                return False
            kept = disk.move_aside(self.path, "damaged")
        self.notices.append(f"{self.path} was damaged. It is kept as {kept.name}.")
        return True


def _is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            (version,) = database.execute("PRAGMA user_version").fetchone()
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            return verdict != "ok" or (version == VERSION and not tables >= _TABLES)
    except sqlite3.Error as error:
        return _code(error) in _DAMAGE


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class _Damaged(Refusal):
    """The database has been moved aside, so the next attempt starts a new one."""
