"""Reading and writing so that a crash, a full disk or a second copy loses nothing."""

import filecmp
import os
import sys
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources.abc import Traversable
from itertools import count
from pathlib import Path

from typein._base.errors import UserError, error_reason
from typein._base.i18n import tr
from typein._base.working import show_working
from typein._base.zipped import openable

MIB = 1 << 20
CHUNK = 1 << 16  # asking for a file's whole limit at once makes Windows find that much memory
# No lock has a name that release 1.1 used: on a disk without flock, its leftover would seem held.
FOLDER_LOCK = ".folder.lock"
LOCK_POLL = 0.005  # seconds
# On Windows a virus scanner or an indexer holds each new file for a moment.
WAITS_FOR_SCANNER = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0) if sys.platform == "win32" else ()


def read(file: Traversable, limit: int) -> bytes:
    """Return a file's bytes, or raise a `UserError` if it is unreadable or over the limit."""
    try:
        readable = openable(file)
        if not readable.is_file():  # opening a pipe would wait for ever
            raise UserError(tr("{file}: there is no such file", file=file))
        data = bytearray()
        with readable.open("rb") as stream:
            while chunk := stream.read(CHUNK):
                data += chunk
                if len(data) > limit:
                    break
    except (OSError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(
            tr("{file}: cannot be read: {reason}", file=file, reason=error_reason(error))
        ) from None
    if len(data) > limit:
        raise too_large(file, limit)
    return bytes(data)


def too_large(file: object, limit: int) -> UserError:
    """Return the error for a file that has more bytes than the limit."""
    return UserError(
        tr("{file}: is larger than the limit of {limit} MiB", file=file, limit=limit // MIB)
    )


def file_stamp(path: Path) -> tuple[int, int, int] | None:
    """Return a value that changes whenever a file does, or None if the file is missing."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn any failure of the disk into a `UserError` that names the path."""
    try:
        yield
    except OSError as error:
        raise UserError(
            tr("{file}: cannot be written: {reason}", file=path, reason=error_reason(error))
        ) from None


def write(path: Path, data: bytes) -> None:
    """Replace a file in one step: a reader sees all of the old or all of the new."""
    path = Path(os.path.realpath(path))  # a link to the file stays a link
    temporary = path.with_name(f".{os.getpid()}-{os.urandom(4).hex()}.draft")
    with writing(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            _write_and_sync(temporary, "wb", data)
            rename(temporary, path)
        finally:
            with suppress(OSError):
                temporary.unlink()


def append(path: Path, data: bytes) -> None:
    """Add to the end of a file. A failure or a crash may leave part of the data there."""
    with writing(path):
        _write_and_sync(path, "ab", data)


def _write_and_sync(path: Path, mode: str, data: bytes) -> None:
    """Write to a file, and wait until the disk itself has the data."""
    with path.open(mode) as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def write_keeping_old(path: Path, data: bytes) -> Path | None:
    """Write over a file of the player's. If it held something else, return a copy of that."""
    with writing(path):
        holds_other = path.is_file() and path.read_bytes() not in (b"", data)
    copy = copy_aside(path, "replaced") if holds_other else None
    write(path, data)
    return copy


def rename(path: Path, target: Path) -> Path:
    """Rename a file or folder, replacing any file of the new name, and return the new path."""
    _retry_while_scanned(lambda: path.replace(target))
    return target


def remove(path: Path) -> None:
    with writing(path):
        _retry_while_scanned(lambda: path.unlink(missing_ok=True))


def _retry_while_scanned(change: Callable[[], object]) -> None:
    """Make a change, trying again for a while if another program has the file open."""
    for seconds in WAITS_FOR_SCANNER:
        with suppress(PermissionError):
            change()
            return
        time.sleep(seconds)
    change()


def copy_aside(path: Path, reason: str) -> Path:
    """Keep a copy beside a file, as NAME.REASON-1, and return it. An equal copy is reused."""
    with writing(path):
        for number in count(1):
            copy = _name_aside(path, reason, number)
            if not copy.exists():
                write(copy, path.read_bytes())
                break
            if filecmp.cmp(path, copy, shallow=False):
                break
    return copy


def move_aside(path: Path, reason: str) -> Path:
    """Rename a file to NAME.REASON-1, or to the next free number, and return its new path."""
    with writing(path):
        names = (_name_aside(path, reason, number) for number in count(1))
        return rename(path, next(name for name in names if not name.exists()))


def _name_aside(path: Path, reason: str, number: int) -> Path:
    return path.with_name(f"{path.name}.{reason}-{number}")


@contextmanager
def lock(path: Path, wait: float) -> Iterator[None]:
    """Keep other threads and processes out, until the block or this process ends."""
    import filelock  # noqa: PLC0415 (the first screen needs no lock)

    file_lock = filelock.FileLock(path)
    with writing(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(filelock.Timeout):
            file_lock.acquire(timeout=0)
        if wait and not file_lock.is_locked:
            show_working()
            with suppress(filelock.Timeout):
                file_lock.acquire(timeout=wait, poll_interval=LOCK_POLL)
    if not file_lock.is_locked:
        raise UserError(tr("{file}: is in use by another copy of the arcade", file=path.parent))
    try:
        yield
    finally:
        file_lock.release()
