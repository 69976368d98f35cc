"""Listing, opening and writing the player's saves, replays and championships.

The scores and their database are imported where they are used, since the gallery needs neither.
"""
# ruff: noqa: PLC0415

from __future__ import annotations

import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from typein._base import disk
from typein._base.errors import UserError
from typein._base.paths import CHAMPIONSHIP_FILE, ROUND_FILE, Paths, list_folder
from typein._base.working import show_working
from typein._play import record
from typein._play.championship import Championship
from typein._play.round import Round, fresh_id
from typein._plugins.loaded_game import LoadedGame
from typein._store.name_change import NameChangeLog
from typein._store.save_file import LOCK_WAIT, Save, SaveFile, storage_lock
from typein._store.write_queue import WriteQueue

if TYPE_CHECKING:
    from typein._store.ending import Ending
    from typein._store.scores import Scores

CHAMPIONSHIP_FORMAT = "typein-championship"
GAME_SEPARATOR = "+"  # between the ids of a championship's games, in the name of its file
MAX_GAMES_LENGTH = 100  # characters of those ids, so that any system takes the name
SLOW_FILE_BYTES = disk.MIB // 2  # a longer file is slow to open

Games = Mapping[str, LoadedGame]


class StorageEntry(NamedTuple):
    """What can be told of a save, a replay or a championship without opening its file."""

    path: Path
    game: str  # its id, or the joined ids of a championship's games
    round: str  # its id
    changed: float  # in seconds since the epoch
    size: int = 0  # in bytes; 0 until it is written
    is_replay: bool = False

    @property
    def games(self) -> list[str]:
        """The ids of its games. Only a championship has several."""
        return self.game.split(GAME_SEPARATOR)

    @property
    def is_championship(self) -> bool:
        return self.path.suffix == CHAMPIONSHIP_FILE


class Storage:
    """The player's saves, replays and scores.

    A thread does the writing. A save that it has not yet written is listed and opened all the same.
    """

    def __init__(self, paths: Paths) -> None:
        self.paths = paths
        self.write_queue = WriteQueue()
        self.notices: list[str] = []
        self.recovered: list[Ending] = []  # those that an earlier run left, once concluded
        # What each file is to hold, until it does. None if it is to be removed.
        self._unwritten: dict[SaveFile, Save | None] = {}
        self.name_changes = NameChangeLog(paths)
        self._in_play: WeakKeyDictionary[Round | Championship, SaveFile] = WeakKeyDictionary()

    @cached_property
    def scores(self) -> Scores:
        from typein._store.scores import Scores

        return Scores(self.paths, LOCK_WAIT, self.notices)

    def unfinished(self) -> list[StorageEntry]:
        """Return the saves and championships, the newest first."""
        queued = {save_file.path: save for save_file, save in self._unwritten.copy().items()}
        on_disk = _list_entries(self.paths.saves, (ROUND_FILE, CHAMPIONSHIP_FILE))
        coming = [_entry_for(path, time.time()) for path, save in reversed(queued.items()) if save]
        return coming + [entry for entry in on_disk if entry.path not in queued]

    def replays(self) -> list[StorageEntry]:
        """Return the replays, the newest first."""
        entries = _list_entries(self.paths.replays, (ROUND_FILE,))
        return [entry._replace(is_replay=True) for entry in entries]

    def new_save_file(self, in_play: Round | Championship) -> SaveFile:
        """Choose the file that a round or a championship will be saved in. Nothing is written."""
        if isinstance(in_play, Round):
            name = f"{in_play.game.id}.{in_play.id}{ROUND_FILE}"
        else:
            game_ids = GAME_SEPARATOR.join(in_play.game_ids)[:MAX_GAMES_LENGTH]
            name = f"{game_ids}.{fresh_id()}{CHAMPIONSHIP_FILE}"
        return self._note_in_play(in_play, SaveFile(self.paths, self.paths.saves / name))

    def open_round(self, path: Path, games: Games) -> tuple[Round, SaveFile]:
        """Return the round in a file, and where to save it. Only our own saves are written to."""
        data, save_file = self._read(path)
        round_ = record.unpack(path, record.ROUND, games, record.restore, data)
        if save_file.path.resolve().parent != self.paths.saves.resolve():
            save_file = self.new_save_file(round_)
            if round_.challenge and round_.challenge.day and not round_.result:
                round_.helped = True  # a friend may have made its moves, so it earns no star
                round_.is_late |= round_.challenge.day < date.today().isoformat()
        return round_, self._note_in_play(round_, save_file)

    def open_championship(self, path: Path, games: Games) -> tuple[Championship, SaveFile]:
        """Return the championship in a file, and where to save it. Its games may be missing."""
        data, save_file = self._read(path)
        championship = record.read(
            path, CHAMPIONSHIP_FORMAT, lambda _, content: Championship.restore(games, content), data
        )
        return championship, self._note_in_play(championship, save_file)

    def save(self, in_play: Round | Championship, save_file: SaveFile) -> None:
        """Queue a save of a round or a championship as it stands now."""
        self.follow_name_changes()
        save = _save_of(in_play)
        self._queue(save_file, save, partial(save_file.write, save))

    def discard(self, save_file: SaveFile) -> None:
        """Queue the removal of a save."""
        self._queue(save_file, None, save_file.clear)

    def delete(self, entry: StorageEntry) -> None:
        """Delete a file at the player's request, even if another launcher wrote it."""
        if save_file := self._queued_save_file(entry.path):
            self.discard(save_file)
        else:
            disk.remove(entry.path)

    def finish(self, round_: Round, save_file: SaveFile | None) -> Ending:
        """Queue the score and the replay of a finished round, which take the place of its save."""
        from typein._store.ending import Ending

        self.follow_name_changes()
        ending = Ending.of(self.paths, round_)

        def write() -> None:
            ending.write(save_file)
            self.write_queue.add(ending, conclude, can_wait=True)

        def conclude() -> None:
            ending.conclude(self.scores)
            if save_file:
                self._unwritten.pop(save_file, None)

        if save_file:
            self._unwritten[save_file] = None
        self.write_queue.add(save_file or ending, write)
        return ending

    def abandon(self, round_: Round) -> None:
        """Score a round that its only person gave up as lost, or a streak would never end."""
        from typein._store.scores import Score

        self.follow_name_changes()
        people = round_.people
        has_moved = any(move.seat in people for move in round_.log)
        if len(people) == 1 and has_moved and not round_.awaits_first_move:
            self.write_queue.add(("abandon", round_.id), partial(self.scores.add, Score.of(round_)))

    def finish_championship(self, championship: Championship, save_file: SaveFile) -> None:
        """Queue a championship's entry in the hall of fame, which takes the place of its save."""
        self.follow_name_changes()
        save = _save_of(championship)

        def write() -> None:
            save_file.write(save)  # if the rest is cut short, opening it finishes it again
            self.scores.add_championship(championship)
            save_file.clear()

        self._queue(save_file, None, write)

    def rename(self, old: str, new: str, only_round: str | None = None) -> None:
        """Queue a change of name in the scores, as `Scores.rename` makes it."""
        unique_key = object()  # one renaming never replaces another
        self.write_queue.add(unique_key, partial(self.scores.rename, old, new, only_round))

    def follow_name_changes(self) -> bool:
        """Rename whoever any launcher has renamed, in all that is in play. Return if any has."""
        changes = self.name_changes.take_new()
        for change in changes:
            for in_play, save_file in list(self._in_play.items()):
                if change.apply_in_play(in_play):
                    with suppress(UserError):  # there may be no save yet
                        save_file.read()  # it has been rewritten, and is still this game's own
        return bool(changes)

    def recover(self, games: Games) -> None:
        """Queue whatever an earlier run left undone."""
        from typein._store.ending import ENDING_SUFFIX

        self.write_queue.add("measures", lambda: self.scores.note_measures(games), can_wait=True)
        for path in list_folder(self.paths.saves, ENDING_SUFFIX):
            self.write_queue.add(path, partial(self._conclude_ending, path), can_wait=True)
        self.write_queue.add("names", self.name_changes.remove_if_old, can_wait=True)
        self.write_queue.add("half-written", self._remove_half_written_files, can_wait=True)

    def close(self) -> None:
        self.write_queue.close()

    def _note_in_play(self, in_play: Round | Championship, save_file: SaveFile) -> SaveFile:
        """Have later changes of name reach a round or a championship, and return its save file."""
        self.follow_name_changes()  # an earlier one may be of another person of the same name
        self._in_play[in_play] = save_file
        return save_file

    def _queue(self, save_file: SaveFile, save: Save | None, write: Callable[[], None]) -> None:
        """Queue a write, and remember what the file is to hold until that is done."""

        def write_and_forget() -> None:
            write()
            with self.write_queue.lock:
                if self._unwritten.get(save_file) is save:  # else a newer save is waiting
                    self._unwritten.pop(save_file, None)

        with self.write_queue.lock:
            self._unwritten[save_file] = save
            self.write_queue.add(save_file, write_and_forget)

    def _queued_save_file(self, path: Path) -> SaveFile | None:
        queued = self._unwritten.copy()  # the thread may change it meanwhile
        return next((save_file for save_file in queued if save_file.path == path), None)

    def _read(self, path: Path) -> tuple[bytes, SaveFile]:
        """Return what a file holds, or what it will hold once its queued save is written."""
        if save_file := self._queued_save_file(path):
            save = self._unwritten.get(save_file)
            if save:
                return save.pack(), save_file
        save_file = SaveFile(self.paths, path)
        data = save_file.read()
        if len(data) > SLOW_FILE_BYTES:
            show_working()
        return data, save_file

    def _conclude_ending(self, path: Path) -> None:
        from typein._store.ending import Ending

        try:
            ending = Ending.load(self.paths, path)
        except UserError:  # another launcher has just seen to it, or it is not for this release
            return
        ending.conclude(self.scores)
        self.recovered.append(ending)

    def _remove_half_written_files(self) -> None:
        """Remove the temporary files that a crash left behind."""
        leftovers = [*self.paths.saves.glob(".*.draft"), *self.paths.replays.glob(".*.draft")]
        if leftovers:
            with suppress(UserError), storage_lock(self.paths):  # so nobody is writing one
                for path in leftovers:
                    disk.remove(path)


def _save_of(in_play: Round | Championship) -> Save:
    if isinstance(in_play, Round):
        return Save(record.ROUND, in_play.game.id, record.snapshot(in_play))
    return Save(CHAMPIONSHIP_FORMAT, in_play.leg.game_id, in_play.snapshot())


def _entry_for(path: Path, changed: float, size: int = 0) -> StorageEntry:
    game_id, _, round_id = path.stem.partition(".")
    return StorageEntry(path, game_id, round_id, changed, size)


def _list_entries(folder: Path, suffixes: tuple[str, ...]) -> list[StorageEntry]:
    """Return the files of a folder, the newest first."""
    entries = []
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            if file.name.lower().endswith(suffixes) and not file.name.startswith("."):
                with suppress(OSError):  # another launcher may just have removed it
                    status = file.stat()
                    entries.append(_entry_for(folder / file.name, status.st_mtime, status.st_size))
    return sorted(entries, key=lambda entry: (-entry.changed, entry.round))
