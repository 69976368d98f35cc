"""Stopping code that does not answer."""

import time
from types import FrameType

from typein._games.pulse import BEAT, Pulse


class Stopped(BaseException):
    """Not an Exception, so that a plugin's own `except Exception` cannot swallow it."""


class Watchdog:
    """It counts beats, and does not read the clock: a computer that slept has not hung."""

    def __init__(self) -> None:
        self._pulse = Pulse(self._beat)
        self._seconds_left: float | None = None
        self._worked = 0.0

    def start(self, seconds: float) -> None:
        self._seconds_left, self._worked = seconds, time.thread_time()
        self._pulse.start()

    def stop(self) -> None:
        self._seconds_left = None
        self._pulse.stop()

    def _beat(self, frame: FrameType | None) -> None:
        if self._seconds_left is None:
            return
        before, self._worked = self._worked, time.thread_time()
        self._seconds_left -= max(BEAT, self._worked - before)  # a long call in C misses beats
        if self._seconds_left <= 0 and not _is_the_guards(frame):
            raise Stopped


def _is_the_guards(frame: FrameType | None) -> bool:
    """The call has ended after all, and the guard is tidying up."""
    return bool(frame and frame.f_globals.get("__name__") in (__name__, "typein._games.guard"))
