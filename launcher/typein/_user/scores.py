"""Every finished round, in SQLite."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import groupby, islice
from typing import Any, NamedTuple

from typein._files import disk
from typein._files.errors import Refusal
from typein._files.folders import home
from typein._games.cartridge import Cartridge
from typein._games.config import Config
from typein._play.round import Round
from typein._user.merit import holder_of, merit_of, outcome_of, setup_of, setup_today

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
_BEST_OF_EACH = f"""
SELECT setup, merit, signed, finished, id FROM (
    SELECT *, rowid AS age, row_number() OVER (PARTITION BY setup ORDER BY merit, rowid) AS place
    FROM rounds WHERE game = ? AND merit IS NOT NULL
) WHERE place <= {BEST_SHOWN} ORDER BY merit, age
"""


class Best(NamedTuple):
    setup: str
    merit: int
    name: str
    finished: str
    round: str


class Seated(NamedTuple):
    name: str
    outcome: str


class Form(NamedTuple):
    """How one person has done."""

    name: str
    outcomes: list[str]  # oldest first

    @property
    def streak(self) -> int:
        return self._runs()[-1] if self.outcomes[-1] == "won" else 0

    @property
    def best_streak(self) -> int:
        return max(self._runs(), default=0)

    def _runs(self) -> list[int]:
        return [len(list(run)) for outcome, run in groupby(self.outcomes) if outcome == "won"]


class Rivalry(NamedTuple):
    first: str
    second: str
    won: int
    lost: int
    drawn: int


class Scores:
    """Each call opens the database afresh, so that other copies can share it."""

    def __init__(self) -> None:
        self.path = home() / "scores.sqlite3"
        self.notices: list[str] = []

    def add(self, played: Round) -> Best | None:
        """Store a round's first ending, and give its entry if that is a new record."""
        try:
            return self._add(played)
        except _Damaged:
            return self._add(played)

    def has(self, played: Round) -> bool:
        return bool(self._query("SELECT 1 FROM rounds WHERE id = ?", played.id))

    def sign(self, round_id: str, name: str) -> None:
        self._query("UPDATE rounds SET signed = ? WHERE id = ?", name, round_id)

    def best(self, game: Cartridge) -> list[Best]:
        """The best few of each setup, best first."""
        return _best(game.config, self._query(_BEST_OF_EACH, game.id))

    def seats(self) -> dict[str, list[Seated]]:
        """Who sat in each round, and how they did."""
        rows = self._query("SELECT round, name, outcome FROM seats ORDER BY round, rowid")
        by_round = groupby(rows, key=lambda row: row[0])
        return {played: [Seated(*row[1:]) for row in own] for played, own in by_round}

    def forms(self, game: str) -> list[Form]:
        rows = self._query(
            """SELECT name, outcome FROM seats JOIN rounds ON round = id
               WHERE game = ? AND bot IS NULL ORDER BY name, rounds.rowid""",
            game,
        )
        by_name = groupby(rows, key=lambda row: row[0])
        forms = [Form(name, [outcome for _, outcome in own]) for name, own in by_name]
        return sorted(forms, key=lambda form: -len(form.outcomes))

    def rivalries(self, game: str) -> list[Rivalry]:
        rows = self._query(
            """SELECT a.name, b.name, sum(a.outcome = 'won'), sum(b.outcome = 'won'),
                      sum(a.outcome = 'drawn')
               FROM rounds JOIN seats a ON a.round = id JOIN seats b ON b.round = id
               WHERE game = ? AND (a.bot IS NOT NULL, a.name) < (b.bot IS NOT NULL, b.name)
               GROUP BY 1, 2 ORDER BY count(*) DESC""",
            game,
        )
        return [Rivalry(*row) for row in rows]

    def _add(self, played: Round) -> Best | None:
        game, setup, merit = played.game, setup_of(played), merit_of(played)
        finished = datetime.now(UTC).isoformat(timespec="seconds")
        name = played.players[holder_of(played)].name
        row = played.id, game.id, setup, finished, played.assisted, merit, name
        seats = [
            (played.id, seat, *who, outcome_of(played, seat))
            for seat, who in played.players.items()
        ]
        with self._open() as database:
            database.execute("BEGIN IMMEDIATE")
            added = database.execute("INSERT OR IGNORE INTO rounds VALUES (?,?,?,?,?,?,?)", row)
            database.executemany("INSERT OR IGNORE INTO seats VALUES (?,?,?,?,?)", seats)
            ranked = _best(game.config, database.execute(_BEST_OF_EACH, [game.id]))
        first = next((best for best in ranked if best.setup == setup), None)
        return first if added.rowcount and first and first.round == played.id else None

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            if self.path.exists():
                with self._open() as database:
                    return database.execute(sql, parameters).fetchall()
        except _Damaged:
            pass
        return []

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        with disk.writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=5)) as database, database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > VERSION:
                    reason = "belongs to a newer Type-In Arcade, and is left alone"
                    raise Refusal(f"{self.path}: {reason}")
                if version == 0:
                    database.executescript(_SCHEMA)
                yield database
        except sqlite3.Error as error:
            if not _is_damage(error):
                raise Refusal(f"{self.path}: cannot be used: {error}") from None
            kept = disk.move_aside(self.path, "damaged")
            self.notices.append(f"{self.path} was damaged. It is kept as {kept.name}.")
            raise _Damaged(self.notices[-1]) from None


def _best(config: Config, rows: Iterable[Any]) -> list[Best]:
    entries = [Best(setup_today(config, setup), *rest) for setup, *rest in rows]
    by_setup = groupby(sorted(entries, key=lambda best: best.setup), key=lambda best: best.setup)
    return [best for _, own in by_setup for best in islice(own, BEST_SHOWN)]


def _is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such table" in str(error)


class _Damaged(Refusal):
    """The database has been moved aside, so the next attempt starts a new one."""
