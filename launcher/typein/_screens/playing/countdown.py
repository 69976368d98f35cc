"""Three, two, one, before the clock of a real-time game runs."""

import math
from collections.abc import Callable

from typein._toolkit.node import Callback

COUNTS, BEAT = 3, 0.6


class Countdown:
    def __init__(self, clock: Callable[[], float], on_count: Callback, on_zero: Callback) -> None:
        self.count = 0  # none while it is not running
        self._clock = clock
        self._on_count, self._on_zero = on_count, on_zero
        self._ends: float | None = None

    def start(self) -> None:
        self._ends = self._clock() + COUNTS * BEAT

    def stop(self) -> None:
        self._ends, self.count = None, 0

    def advance(self) -> float | None:
        if self._ends is None:
            return None
        left = self._ends - self._clock()
        if left <= 0:
            self.stop()
            self._on_zero()
            return None
        if self.count != (count := min(COUNTS, math.ceil(left / BEAT))):
            self.count = count
            self._on_count()
        return left % BEAT
