"""Every finished round, in SQLite."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import groupby
from typing import Any, NamedTuple

from typein._files import disk
from typein._files.errors import Refusal
from typein._files.folders import home
from typein._games.config import Config
from typein._play.round import Round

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


class Best(NamedTuple):
    setup: str
    merit: int
    name: str
    finished: str
    round: str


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

    def best(self, game: str) -> list[Best]:
        """The best few of each setup, best first."""
        rows = self._query(
            """SELECT setup, merit, signed, finished, id FROM (
                   SELECT *, row_number() OVER (PARTITION BY setup ORDER BY merit, rowid) AS place
                   FROM rounds WHERE game = ? AND merit IS NOT NULL
               ) WHERE place <= ? ORDER BY setup, place""",
            game,
            BEST_SHOWN,
        )
        return [Best(*row) for row in rows]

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
        game, setup, merit = played.game.id, _setup(played), _merit(played)
        finished = datetime.now(UTC).isoformat(timespec="seconds")
        name = played.players[_holder(played)].name
        with self._open() as database:
            database.execute("BEGIN IMMEDIATE")
            (before,) = database.execute(
                "SELECT min(merit) FROM rounds WHERE game = ? AND setup = ?", (game, setup)
            ).fetchone()
            row = played.id, game, setup, finished, played.assisted, merit, name
            is_new = database.execute(
                "INSERT OR IGNORE INTO rounds VALUES (?,?,?,?,?,?,?)", row
            ).rowcount
            database.executemany(
                "INSERT OR IGNORE INTO seats VALUES (?,?,?,?,?)",
                [
                    (played.id, seat, *who, _outcome(played, seat))
                    for seat, who in played.players.items()
                ],
            )
        if is_new and merit is not None and (before is None or merit < before):
            return Best(setup, merit, name, finished, played.id)
        return None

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
                    raise Refusal(
                        f"{self.path}: belongs to a newer Type-In Arcade, and is left alone"
                    )
                if version == 0:
                    database.executescript(_SCHEMA)
                yield database
        except sqlite3.Error as error:
            if not _is_damage(error):
                raise Refusal(f"{self.path}: cannot be used: {error}") from None
            kept = disk.move_aside(self.path, "damaged")
            self.notices.append(f"{self.path} was damaged. It is kept as {kept.name}.")
            raise _Damaged(self.notices[-1]) from None


def _is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such table" in str(error)


class _Damaged(Refusal):
    """The database has been moved aside, so the next attempt starts a new one."""


def _setup(played: Round) -> str:
    bots = {seat: player.bot for seat, player in played.players.items() if player.bot}
    return json.dumps({"options": played.options, "bots": bots}, sort_keys=True)


def _holder(played: Round) -> str:
    return (played.winner) or next(iter(played.players))


def _merit(played: Round) -> int | None:
    result, by = played.result, played.game.config.score_by
    if result is None or played.assisted or _holder(played) not in played.people:
        return None
    if not (result.winner or (by == "high" and len(played.players) == 1)):
        return None
    if by == "time":
        return round(played.ms / 100)
    if result.score is None:
        return None
    return max(-(2**62), min(2**62, -result.score if by == "high" else result.score))


def _outcome(played: Round, seat: str) -> str:
    winner = played.winner
    if winner is None and len(played.players) > 1:
        return "drawn"
    return "won" if winner == seat else "lost"


def shown_merit(config: Config, merit: int) -> str:
    if config.score_by == "time":
        return f"{merit / 10:.1f} s"
    return f"{-merit if config.score_by == 'high' else merit} {config.score_unit}"
