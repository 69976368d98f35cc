"""The guard around every call into a plugin's code, so that no plugin takes the launcher down.

A guard turns an exception or a hang into a message. For a crash of the whole process, it keeps a
note on disk of whose code is running, so that the next start can leave that plugin out.
"""

import logging
import mmap
import os
import sys
import threading
import traceback
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from types import TracebackType

from typein._api.engine import OptionError
from typein._base import disk
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.paths import Paths, list_folder
from typein._plugins.draft_faults import DRAFT, describe_draft_fault
from typein._plugins.watchdog import MAIN_THREAD, Stopped, watchdog

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10.0
DRAFT_TIMEOUT_SECONDS = 4.0  # at 5, Windows offers to end a window that does not answer
NOTE_BYTES = 256
LONGEST_ERROR = 300  # characters


class PluginFault(UserError):
    """A plugin's code raised, exited or hung. Its traceback is in the log."""


class BadOption(UserError):
    """An engine's `OptionError`, as the launcher passes it on."""

    def __init__(self, key: str, reason: str, cells: Collection[tuple[int, int]] = ()) -> None:
        super().__init__(f"{key}: {reason}")
        self.key = key
        self.reason = reason
        self.cells = cells


class Guard:
    """A context manager that turns whatever the code inside does wrong into a `PluginFault`."""

    crash_note: "CrashNote | None" = None
    _depth = 0  # of guards within guards on the main thread, the only one that signals reach

    def __init__(self, subject: str, suspect: str = "") -> None:
        self._subject = subject  # what a message calls the code, such as a game's title
        self._suspect = suspect  # the third-party plugin to leave out if the process dies in here
        self._is_draft = suspect == DRAFT  # a listing that is being tried, and runs at no start

    def __enter__(self) -> None:
        if threading.get_ident() == MAIN_THREAD:
            Guard._depth += 1
            if Guard._depth == 1:
                self._note_running(self._suspect)
                watchdog.start(DRAFT_TIMEOUT_SECONDS if self._is_draft else TIMEOUT_SECONDS)

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if threading.get_ident() == MAIN_THREAD:
            Guard._depth -= 1
            if Guard._depth == 0:
                watchdog.stop()
                self._note_running("")
        if error is None or isinstance(error, UserError | KeyboardInterrupt):
            return
        if isinstance(error, OptionError):
            raise BadOption(error.key, error.reason, getattr(error, "_cells", ())) from None
        logger.error("%s failed", self._subject, exc_info=error)
        words = describe_draft_fault(error) if self._is_draft else _describe(self._subject, error)
        raise PluginFault(words) from error

    def _note_running(self, plugin: str) -> None:
        if self._suspect and Guard.crash_note and not self._is_draft:
            Guard.crash_note.write(plugin)


class CrashNote:
    """A file that names the plugin whose code is running, and that outlives a crash or a kill.

    It is locked while its process lives, and is mapped into memory so that writing it is cheap.
    """

    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._cleanup = ExitStack()

    def write(self, plugin: str) -> None:
        self._contents[:] = plugin.encode()[:NOTE_BYTES].ljust(NOTE_BYTES)

    def close(self) -> None:
        with suppress(OSError):
            self._cleanup.close()

    @cached_property
    def _contents(self) -> mmap.mmap | bytearray:
        self._paths.create_home()
        path = self._paths.crash_notes / f"{os.getpid()}-{os.urandom(4).hex()}.note"
        lock = path.with_suffix(".lock")
        try:
            self._cleanup.callback(lock.unlink, missing_ok=True)
            self._cleanup.enter_context(disk.lock(lock, wait=0))
            path.write_bytes(b" " * NOTE_BYTES)
            self._cleanup.callback(path.unlink)
            with path.open("r+b") as file:
                return self._cleanup.enter_context(mmap.mmap(file.fileno(), NOTE_BYTES))
        except (OSError, UserError):  # play goes on without a disk
            return bytearray(NOTE_BYTES)


@contextmanager
def noting_crashes(paths: Paths) -> Iterator[None]:
    """Keep a crash note for as long as the block runs."""
    previous = Guard.crash_note
    crash_note = CrashNote(paths)
    Guard.crash_note = crash_note
    try:
        yield
    finally:
        Guard.crash_note = previous
        crash_note.close()


def crashed_plugins(paths: Paths) -> Iterator[str]:
    """Yield each plugin inside whose code a launcher has died, and delete its note."""
    for note in list_folder(paths.crash_notes, ".note"):
        lock = note.with_suffix(".lock")
        with suppress(OSError, UserError):
            with disk.lock(lock, wait=0):  # refused while its owner lives
                plugin = note.read_bytes().decode(errors="replace").strip(" \0")
                note.unlink()
            if plugin:
                yield plugin
            lock.unlink(missing_ok=True)


def _describe(subject: str, error: BaseException) -> str:
    """Return one line that tells a player how a plugin's code failed."""
    if isinstance(error, Stopped):
        return tr(
            "{culprit} did not answer within {seconds} seconds, and was stopped",
            culprit=subject,
            seconds=f"{TIMEOUT_SECONDS:g}",
        )
    if isinstance(error, SystemExit):
        return tr(
            "{culprit} tried to end the program (exit {code})",
            culprit=subject,
            code=repr(error.code),
        )
    last_line = traceback.format_exception_only(error)[-1]
    summary = " ".join(last_line.split())[:LONGEST_ERROR]
    failure = tr("{culprit} failed with {error}", culprit=subject, error=summary)
    place = _place_of(error)
    return f"{failure} ({place})" if place else failure


def _place_of(error: BaseException) -> str:
    """Return the last line of a plugin's own code that an error passed through, if any."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}:{error.lineno}"
    frames = list(traceback.walk_tb(error.__traceback__))
    for frame, line in reversed(frames):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in ("typein", "pluggy", *sys.stdlib_module_names):
            return f"{Path(frame.f_code.co_filename).name}:{line}, in {frame.f_code.co_name}"
    return ""
