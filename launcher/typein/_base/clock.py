"""Clocks that nobody can set: one leaves out the computer's sleep, and the other counts it.

The launcher reads `time.perf_counter`, because before Python 3.13 `time.monotonic` moves in steps
of 15.6 ms on Windows. Those two of Python's stop in sleep on Linux and macOS, and run on through it
on Windows.
"""

import sys
import time
from collections.abc import Callable

LONGEST_GAP = 3.0  # seconds


class AwakeClock:
    """A clock that counts the seconds for which the program has been running.

    Sleep is neither a hang nor time spent playing. Call this at least once a second, since a much
    longer gap is taken for sleep.
    """

    def __init__(self, source: Callable[[], float] | None = None) -> None:
        self._source = source or time.perf_counter
        self._last_read = self._source()
        self._seconds = 0.0

    def __call__(self) -> float:
        now = self._source()
        gap = now - self._last_read
        self._last_read = now
        if gap <= LONGEST_GAP:
            self._seconds += gap
        return self._seconds


def uptime() -> float:
    """Return the seconds on a steady clock that runs on while the computer sleeps."""
    if sys.platform == "win32":
        return time.perf_counter()
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.clock_gettime(time.CLOCK_MONOTONIC)
