"""A note on disk of whose code is running, which outlives a crash or a kill."""

import mmap
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress

from typein._files import disk
from typein._files.errors import Refusal
from typein._files.folders import home, listing

SIZE = 256


class Breadcrumb:
    """The note is mapped into memory, so it costs nothing to write at every call."""

    def __init__(self) -> None:
        self._path = home() / "running" / f"{os.getpid()}-{os.urandom(4).hex()}.note"
        self._held = ExitStack()
        self._note: mmap.mmap | bytearray | None = None

    def drop(self, plugin: str) -> None:
        if self._note is None:
            self._note = self._open()
        self._note[:] = plugin.encode()[:SIZE].ljust(SIZE)

    def close(self) -> None:
        self._note = None
        with suppress(OSError):
            self._held.close()

    def _open(self) -> mmap.mmap | bytearray:
        lock = self._path.with_suffix(".lock")
        try:
            self._held.callback(lock.unlink)
            self._held.enter_context(closing(disk.lock(lock, wait=0)))
            self._path.write_bytes(b" " * SIZE)
            self._held.callback(self._path.unlink)
            with self._path.open("r+b") as file:
                return self._held.enter_context(mmap.mmap(file.fileno(), SIZE))
        except (OSError, Refusal):  # play goes on without a disk
            return bytearray(SIZE)


def culprits() -> Iterator[str]:
    """The plugins inside whose code a launcher has died. Each is named once."""
    for note in listing(home() / "running", ".note"):
        lock = note.with_suffix(".lock")
        with suppress(OSError, Refusal):
            with closing(disk.lock(lock, wait=0)):  # refused while its owner lives
                plugin = note.read_bytes().decode(errors="replace").strip(" \0")
                note.unlink()
            lock.unlink()
            if plugin:
                yield plugin
