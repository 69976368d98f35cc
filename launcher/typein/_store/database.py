"""The SQLite file that holds the scores: its tables, and what is done if it is damaged."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from typein._base import disk, migrations
from typein._base.errors import TooNew, UserError
from typein._base.i18n import tr
from typein._base.paths import Paths

VERSION = 5

# To change a table, raise VERSION, and have `migrations.upgrade_scores` fill it from the old one.
_SCHEMA = """
CREATE TABLE rounds (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    setup TEXT NOT NULL,  -- JSON: the options, and the bots that took part
    finished TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    merit INTEGER,        -- its rank value; null if the round can set no record
    signed TEXT NOT NULL  -- the name that is shown beside its record
);
CREATE INDEX by_merit ON rounds (game, setup, merit);
CREATE INDEX ranked_in_order ON rounds (game, setup) WHERE merit IS NOT NULL;
CREATE TABLE seats (
    round TEXT NOT NULL REFERENCES rounds,
    seat TEXT NOT NULL,
    name TEXT NOT NULL,
    bot TEXT,
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'drawn', 'lost')),
    PRIMARY KEY (round, seat)
);
CREATE TABLE details (
    round TEXT PRIMARY KEY REFERENCES rounds,
    ms INTEGER NOT NULL,   -- 0 if it is not known
    figures TEXT NOT NULL  -- JSON: those that the game gave
);
CREATE TABLE people (  -- whoever played last is last
    name TEXT PRIMARY KEY
);
CREATE TABLE standings (
    championship TEXT NOT NULL,  -- one of several games has its table stored for each of them
    game TEXT NOT NULL,
    finished TEXT NOT NULL,
    entrant INTEGER NOT NULL,    -- only numbers the championship's rows
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (championship, entrant)
);
CREATE TABLE days (  -- the rounds that were a day's challenge
    round TEXT PRIMARY KEY REFERENCES rounds,
    day TEXT NOT NULL,
    won INTEGER NOT NULL,
    mark INTEGER,           -- its rank value; null if there was help, or no result to rank
    late INTEGER NOT NULL,  -- whether it was begun after its day
    star INTEGER NOT NULL
);
CREATE TABLE looks (  -- the rounds that showed a person a day's board
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    round TEXT NOT NULL,
    name TEXT NOT NULL,
    helped INTEGER NOT NULL,
    PRIMARY KEY (game, day, round, name, helped)
);
"""
_TABLES = {"rounds", "seats", "details", "people", "standings", "days", "looks"}
_DAMAGE_CODES = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB


class Database:
    """The scores' database. Each call opens it afresh, so that other launchers can share it.

    A damaged file is moved aside, a sentence about it is added to `notices`, and a new one begins.
    """

    def __init__(self, paths: Paths, wait: float, notices: list[str]) -> None:
        self.path = paths.scores
        self._paths = paths
        self._wait = wait  # seconds, for another launcher to let go of it
        self._notices = notices

    def change(self, change: Callable[[sqlite3.Connection], object]) -> None:
        """Call a function that changes the database, within one transaction."""

        def attempt() -> None:
            with self._open() as database:
                database.execute("BEGIN IMMEDIATE")
                change(database)

        try:
            attempt()
        except _DatabaseDamaged:
            attempt()

    def execute(self, *statements: str, **parameters: object) -> None:
        """Run some statements within one transaction, each with the same named parameters."""

        def run_all(database: sqlite3.Connection) -> None:
            for sql in statements:
                database.execute(sql, parameters)

        self.change(run_all)

    def query(self, sql: str, *parameters: object) -> list[Any]:
        """Return the rows of a query. A missing or damaged database has none."""
        return self.query_each(sql, [parameters])

    def query_each(
        self, sql: str, parameter_rows: Iterable[Sequence[object] | dict[str, str]]
    ) -> list[Any]:
        """Run a query once for each row of parameters, and return all the rows that it gives."""
        if not self.path.exists():
            return []
        rows: list[Any] = []
        try:
            with self._open() as database:
                for parameters in parameter_rows:
                    rows += database.execute(sql, parameters)
        except _DatabaseDamaged:
            return []
        return rows

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """Open the database at the current version, and commit if the block succeeds."""
        self._paths.create_home()
        with disk.writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=self._wait)) as database, database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                database.execute("PRAGMA cache_size = -64000")  # KiB at most
                if version > VERSION:
                    raise TooNew(
                        tr(
                            "{file}: belongs to a newer Type-In Arcade, and is left alone",
                            file=self.path,
                        )
                    )
                if version < VERSION:
                    migrations.upgrade_scores(self._paths, database, _SCHEMA, VERSION)
                yield database
        except sqlite3.Error as error:
            may_be_damage = _result_code(error) in (*_DAMAGE_CODES, sqlite3.SQLITE_ERROR)
            if may_be_damage and self._set_aside_if_damaged():
                raise _DatabaseDamaged(self._notices[-1]) from None
            raise UserError(
                tr("{file}: cannot be used: {error}", file=self.path, error=error)
            ) from None

    def _set_aside_if_damaged(self) -> bool:
        """Move the file aside if it is damaged, and return whether it was."""
        # It is examined again under a lock, since another launcher may just have begun a new one.
        with disk.lock(self.path.with_name(disk.FOLDER_LOCK), wait=self._wait):
            if not _is_damaged(self.path):
                return False
            backup = disk.move_aside(self.path, "damaged")
        self._notices.append(
            tr("{path} was damaged. It is kept as {copy}.", path=self.path, copy=backup.name)
        )
        return True


def _is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            (version,) = database.execute("PRAGMA user_version").fetchone()
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            return verdict != "ok" or (version == VERSION and not _TABLES.issubset(tables))
    except sqlite3.Error as error:
        return _result_code(error) in _DAMAGE_CODES


def _result_code(error: sqlite3.Error) -> int:
    """Return SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class _DatabaseDamaged(UserError):
    """The database has been moved aside, so the next attempt starts a new one."""
