"""Saved games, replays and championships on disk."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from queue import Queue
from typing import NamedTuple

from typein._files import disk
from typein._files.document import stamp
from typein._files.errors import Refusal
from typein._files.folders import home, listing
from typein._files.log import log
from typein._games.cartridge import Cartridge
from typein._play import record
from typein._play.championship import Championship
from typein._play.round import Round

SUFFIX = ".typein"
CHAMPIONSHIP_SUFFIX = ".championship"
CHAMPIONSHIP = "typein-championship"
REPLAYS_KEPT = 20  # of each game, besides those of records


class Entry(NamedTuple):
    path: Path
    game: str
    round: str
    changed: float

    @property
    def is_championship(self) -> bool:
        return self.path.suffix == CHAMPIONSHIP_SUFFIX


class Shelf:
    """A thread does the writing, in order, so that a slow disk never holds up a game.

    Each round has a file of its own, so neither a new game nor a second copy overwrites one.
    """

    def __init__(self) -> None:
        self.failures: list[str] = []
        self._saves, self._replays = home() / "saves", home() / "replays"
        self._jobs: Queue[Callable[[], None] | None] = Queue()
        self._writer = threading.Thread(target=self._work, daemon=True)
        self._writer.start()

    def saves(self) -> list[Entry]:
        self.flush()
        return _entries(self._saves)

    def unfinished(self) -> list[Entry]:
        """Saves and championships together, newest first."""
        entries = self.saves() + _entries(self._saves, CHAMPIONSHIP_SUFFIX)
        return sorted(entries, key=lambda entry: -entry.changed)

    def replays(self) -> list[Entry]:
        self.flush()
        return _entries(self._replays)

    def save(self, played: Round) -> None:
        self._jobs.put(_writer(self._saves, played))

    def discard(self, played: Round) -> None:
        self._jobs.put(lambda: disk.remove(self._saves / _name(played)))

    def archive(self, played: Round, records: Collection[str] | None, *, again: bool) -> None:
        """Turn a finished round's save into a replay, and prune if the records are known.

        A round that ends `again` after an undo leaves a record's replay as it was.
        """
        write, game = _writer(self._replays, played), played.game.id

        def job() -> None:
            if not (again and played.id in (records or ())):
                write()
            disk.remove(self._saves / _name(played))
            if records is not None:
                own = [entry for entry in _entries(self._replays) if entry.game == game]
                for entry in [entry for entry in own if entry.round not in records][REPLAYS_KEPT:]:
                    disk.remove(entry.path)

        self._jobs.put(job)

    def championship_path(self, game: Cartridge) -> Path:
        return self._saves / f"{game.id}{CHAMPIONSHIP_SUFFIX}"

    def save_championship(self, championship: Championship) -> None:
        """Only one that is still going on is kept."""
        game, content = championship.game, championship.snapshot()
        path = self.championship_path(game)
        if championship.over:
            self._jobs.put(lambda: disk.remove(path))
            return
        self._jobs.put(lambda: disk.write(path, record.pack(CHAMPIONSHIP, game.id, content)))

    def load_championship(self, game: Cartridge) -> Championship | None:
        self.flush()
        path = self.championship_path(game)
        if not path.exists():
            return None
        return record.unpack(path, CHAMPIONSHIP, {game.id: game}, Championship.restore)

    def flush(self) -> None:
        self._jobs.join()

    def close(self) -> None:
        self._jobs.put(None)
        self._writer.join()
        for folder in (self._saves, self._replays):
            _sweep_drafts(folder)

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except Refusal as refusal:
                self.failures.append(str(refusal))
            except Exception as error:  # if this thread ended, the window would wait for ever
                log("a game could not be saved", error)
                self.failures.append("A game could not be saved")
            finally:
                self._jobs.task_done()
        self._jobs.task_done()


def _name(played: Round) -> str:
    return f"{played.game.id}.{played.id}{SUFFIX}"


def _writer(folder: Path, played: Round) -> Callable[[], None]:
    path, game, content = folder / _name(played), played.game.id, record.snapshot(played)
    return lambda: disk.write(path, record.pack(record.ROUND, game, content))


def _entries(folder: Path, suffix: str = SUFFIX) -> list[Entry]:
    """Newest first."""
    found = [
        Entry(path, *path.stem.partition(".")[::2], changed[0] / 1e9)
        for path in listing(folder, suffix)
        if (changed := stamp(path))
    ]
    return sorted(found, key=lambda entry: -entry.changed)


def _sweep_drafts(folder: Path) -> None:
    """Half-written files that a crash left behind."""
    with suppress(OSError):
        for draft in folder.glob(".*.draft"):
            if draft.stat().st_mtime < time.time() - 3600:
                draft.unlink()
