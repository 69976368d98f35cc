"""Every call into a plugin's code goes through a guard, so that no plugin takes us down."""

import signal
import sys
import threading
from pathlib import Path
from types import FrameType, TracebackType

from typein._api.engine import OptionError
from typein._files.errors import Refusal
from typein._files.log import log
from typein._games.breadcrumb import Breadcrumb

PATIENCE = 10.0  # seconds


class PluginFault(Refusal):
    """A plugin's code raised, exited or hung. Its traceback is in the log."""


class BadOption(Refusal):
    """An engine's `OptionError`, as the launcher passes it on."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(f"{key}: {reason}")
        self.key = key
        self.reason = reason


class _Stopped(BaseException):
    """Not an Exception, so that a plugin's own `except Exception` cannot swallow it."""


class Guard:
    """`with guard:` turns whatever the code inside does wrong into a `PluginFault`."""

    breadcrumb: Breadcrumb | None = None  # the window sets one
    _depth = 0
    _alarm_is_ours = False

    def __init__(self, what: str, suspect: str = "") -> None:
        self._what = what
        self._suspect = suspect  # the third-party plugin to leave out, should we die in here

    def __enter__(self) -> None:
        Guard._depth += 1
        if Guard._depth == 1:
            self._watch(PATIENCE, self._suspect)

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        Guard._depth -= 1
        if Guard._depth == 0:
            self._watch(0, "")
        if error is None or isinstance(error, Refusal | KeyboardInterrupt):
            return
        if isinstance(error, OptionError):
            raise BadOption(error.key, error.reason) from None
        log(f"{self._what} failed", error)
        raise PluginFault(f"{self._what} {_describe(error)}") from error

    def _watch(self, seconds: float, suspect: str) -> None:
        if self._suspect and Guard.breadcrumb:
            Guard.breadcrumb.drop(suspect)
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            if not Guard._alarm_is_ours:
                signal.signal(signal.SIGALRM, _stop)
                Guard._alarm_is_ours = True
            signal.setitimer(signal.ITIMER_REAL, seconds)


def _stop(number: int, frame: FrameType | None) -> None:
    if Guard._depth:
        raise _Stopped


def _describe(error: BaseException) -> str:
    if isinstance(error, _Stopped):
        return f"did not answer within {PATIENCE:g} seconds, and was stopped"
    if isinstance(error, SystemExit):
        return f"tried to end the program (exit {error.code!r})"
    import traceback

    told = " ".join(traceback.format_exception_only(error)[-1].split())[:300]
    if isinstance(error, SyntaxError) and error.filename:
        return f"failed with {told} ({Path(error.filename).name}:{error.lineno})"
    frames = traceback.walk_tb(error.__traceback__)
    for frame, line in reversed(list(frames)):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in ("typein", "pluggy", *sys.stdlib_module_names):  # the plugin's own line
            place = f"{Path(frame.f_code.co_filename).name}:{line}, in {frame.f_code.co_name}"
            return f"failed with {told} ({place})"
    return f"failed with {told}"
