"""Tk's `after` timers, by name."""

import math
import threading
import time
import tkinter as tk
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple


class Timer(NamedTuple):
    id: str
    deadline: float  # on perf_counter
    callback: Callable[[], object]


class Timers:
    """Named timers, one for each name, that keep time when the system's clock is set."""

    def __init__(self, root: tk.Tk) -> None:
        self._root = root
        self._pending: dict[str, Timer] = {}
        self._is_held = False
        self._is_closed = threading.Event()
        threading.Thread(target=self._watch_wall_clock, daemon=True).start()

    def set(self, name: str, seconds: float | None, callback: Callable[[], object]) -> None:
        """Replace the timer of this name. With no time, it goes off once no input is waiting."""
        if self._is_closed.is_set():
            return
        if name in self._pending:
            self._root.after_cancel(self._pending[name].id)
        if seconds is None:
            timer_id = self._root.after_idle(self._fire, name)
        else:
            # At least a millisecond: chained timers of none would starve the redraws.
            milliseconds = max(1, math.ceil(1000 * seconds))
            timer_id = self._root.after(milliseconds, self._fire, name)
        deadline = time.perf_counter() + (seconds or 0)
        self._pending[name] = Timer(timer_id, deadline, callback)

    def set_from_thread(self, name: str, callback: Callable[[], object]) -> None:
        """Have a timer go off once no input is waiting. Any thread may call this."""

        def tell_the_window() -> None:
            with suppress(RuntimeError, tk.TclError):  # the window has closed meanwhile
                self._root.after_idle(self.set, name, None, callback)

        # tkinter holds up a calling thread for as long as the window is busy.
        threading.Thread(target=tell_the_window, daemon=True).start()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Put off any timer that falls due meanwhile."""
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False

    def close(self) -> None:
        self._is_closed.set()
        for timer in self._pending.values():
            self._root.after_cancel(timer.id)

    def _fire(self, name: str) -> None:
        timer = self._pending.pop(name)
        if self._is_held:
            self.set(name, 0, timer.callback)
        else:
            timer.callback()

    def _watch_wall_clock(self) -> None:
        """Notice when the clock is put back: `after` goes by it, and would wait as much longer."""
        offset = time.time() - time.perf_counter()
        while not self._is_closed.wait(1):
            before = offset
            offset = time.time() - time.perf_counter()
            if offset < before - 0.5:
                self.set_from_thread("clock", self._reschedule_all)

    def _reschedule_all(self) -> None:
        for name, timer in list(self._pending.items()):
            self.set(name, timer.deadline - time.perf_counter(), timer.callback)
