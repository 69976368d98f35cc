"""Stopping code that does not answer."""

import os
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

from typein._files.log import complain, log
from typein._games.pulse import BEAT, Pulse

DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd_bundle")
LAST_CHANCE = 5.0  # seconds more, for code that resists being stopped


class Stopped(BaseException):
    """Not an Exception, so that a plugin's own `except Exception` cannot swallow it."""

    def __init__(self, on_swallowed: Callable[[], None]) -> None:
        self._on_swallowed = on_swallowed

    def __str__(self) -> str:
        return "it did not answer"

    def __del__(self) -> None:  # a bare `except:` drops it as its block ends
        self._on_swallowed()


class Watchdog:
    """It counts beats, and does not read the clock: a computer that slept has not hung."""

    def __init__(self) -> None:
        self._pulse = Pulse(self._beat)
        self._seconds_left: float | None = None
        self._worked = 0.0
        self._is_overdue = False
        self._their_tracer: Any = None

    def start(self, seconds: float) -> None:
        self._seconds_left, self._worked = seconds, time.thread_time()
        self._their_tracer = sys.gettrace()
        self._pulse.start()

    def stop(self) -> None:
        self._seconds_left = None
        if self._is_overdue:
            self._is_overdue = False
            sys.settrace(self._their_tracer)
        self._pulse.stop()

    def _beat(self, frame: FrameType | None) -> None:
        if self._seconds_left is None or _is_the_guards(frame):
            return
        before, self._worked = self._worked, time.thread_time()
        if _is_in_a_debugger(frame):
            return
        self._seconds_left -= max(BEAT, self._worked - before)  # a long call in C misses beats
        if self._is_overdue and self._seconds_left < -LAST_CHANCE:
            _give_up(frame)
        if self._seconds_left <= 0:
            if not self._is_overdue:
                self._is_overdue, self._seconds_left = True, 0.0
            raise Stopped(self._stop_at_next_line)

    def _stop_at_next_line(self) -> None:
        """The line after an `except` block is outside its `try`, so each stop gets further out."""
        if self._is_overdue:
            sys._getframe(2).f_trace = self._trace
            sys.settrace(lambda *_: None)

    def _trace(self, frame: FrameType, event: str, argument: object) -> None:
        if self._is_overdue and event == "line" and not _is_the_guards(frame):
            raise Stopped(self._stop_at_next_line)


def _give_up(frame: FrameType | None) -> NoReturn:
    """The breadcrumb stays, so the next start leaves the plugin out."""
    import traceback

    reason = "a plugin did not answer and could not be stopped, so the program had to end"
    log("".join([reason, "\n", *traceback.format_stack(frame)]))
    complain(reason)
    os._exit(2)


def _is_in_a_debugger(frame: FrameType | None) -> bool:
    """Time at its prompt is not the plugin's."""
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] not in DEBUGGERS:
        frame = frame.f_back
    return frame is not None


def _is_the_guards(frame: FrameType | None) -> bool:
    """The call has ended after all, and the guard is tidying up."""
    return bool(frame and frame.f_globals.get("__name__") in (__name__, "typein._games.guard"))
