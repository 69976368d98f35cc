"""The file of one unfinished round or championship, which two launchers may both have open."""

import os
import zlib
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

from typein._base import disk
from typein._base.errors import UserError
from typein._base.paths import LARGEST_SAVE, Paths
from typein._play import additions, record

LOCK_WAIT = 0.5  # seconds; it is short, since what fails is tried again
LONG_SAVE = 32 << 10  # bytes; a shorter save is always written whole
EMPTY_DIGEST = "0000000000000001"  # of no bytes: CRC-32 starts at 0, and Adler-32 at 1


class Save(NamedTuple):
    """A snapshot of a round or a championship. Packing it is slow, so that is left until needed."""

    file_format: str
    game_id: str
    content: Mapping[str, Any]

    def pack(self) -> bytes:
        return record.pack(self.file_format, self.game_id, self.content)


class _Written(NamedTuple):
    """How a launcher left a file."""

    save: Save
    stamp: object  # from `disk.file_stamp`
    room: int  # the bytes that may still be added to it


class SaveFile:
    """A save that replaces, adds to or removes only what it has itself read or written.

    If another launcher has played on in the same file, this one moves to a new file.
    """

    def __init__(self, paths: Paths, path: Path, last_digest: str = "") -> None:
        self._paths = paths
        self.path = path
        self.last_digest = last_digest  # of the file as it last read or wrote it
        self._written: _Written | None = None

    def read(self) -> bytes:
        data = disk.read(self.path, LARGEST_SAVE)
        self.last_digest = digest(data)
        self._written = None
        return data

    def write(self, save: Save) -> None:
        with storage_lock(self._paths):
            if not self._add(save):
                self._replace(save)

    def clear(self) -> None:
        """Remove the file, unless another launcher has changed it."""
        with storage_lock(self._paths):
            if self.path.exists() and self._is_unchanged():
                disk.remove(self.path)

    def _add(self, save: Save) -> bool:
        """Add what is new to the end of the file. Return False if it has to be written whole."""
        written = self._written
        if not (written and written.room and written.stamp == disk.file_stamp(self.path)):
            return False
        addition = additions.between(written.save.content, save.content)
        if not addition:
            return False
        data = save._replace(content=addition).pack() + additions.TERMINATOR
        if len(data) > written.room:
            return False
        try:
            disk.append(self.path, data)
        except UserError:
            self.read()  # whatever part of it was written, the file is still this launcher's own
            return False
        self.last_digest = digest(data, self.last_digest)
        self._written = _Written(save, disk.file_stamp(self.path), written.room - len(data))
        return True

    def _replace(self, save: Save) -> None:
        data = save.pack()
        room = 0
        if len(data) >= LONG_SAVE:
            data += additions.TERMINATOR
            # Writing it whole only when it has doubled keeps the work in proportion to the round.
            room = min(len(data), LARGEST_SAVE - len(data))
        if len(data) > LARGEST_SAVE:  # it could not be opened, whereas the last save can
            raise disk.too_large(self.path, LARGEST_SAVE)
        if self.path.exists() and not self._is_unchanged():
            self.path = self.path.with_stem(f"{self.path.stem}-{os.urandom(2).hex()}")
        disk.write(self.path, data)
        self.last_digest = digest(data)
        self._written = _Written(save, disk.file_stamp(self.path), room)

    def _is_unchanged(self) -> bool:
        if not self.last_digest:
            return False
        return digest(disk.read(self.path, LARGEST_SAVE)) == self.last_digest


def digest(data: bytes, earlier: str = EMPTY_DIGEST) -> str:
    """Return a short checksum of a file's bytes, or of those that follow an `earlier` checksum."""
    crc = zlib.crc32(data, int(earlier[:8], 16))
    adler = zlib.adler32(data, int(earlier[8:], 16))
    return f"{crc:08x}{adler:08x}"


def storage_lock(paths: Paths) -> AbstractContextManager[object]:
    """Return the lock that is held for every write among the saves and replays."""
    paths.create_home()
    return disk.lock(paths.storage_lock, LOCK_WAIT)
