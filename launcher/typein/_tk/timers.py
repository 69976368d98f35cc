"""Tk's timers, by name."""

import math
import threading
import time
import tkinter as tk
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


class Timers:
    def __init__(self, root: tk.Tk) -> None:
        self._root = root
        self._pending: dict[str, tuple[str, Callable[[], object]]] = {}
        self.is_changing = False  # while it is, no timer may go off
        self._is_held = False
        # One Tcl command for them all: tkinter's own `after` makes and deletes one each time.
        self._command = root.register(self._go_off)
        self._is_closed = threading.Event()
        threading.Thread(target=self._watch_the_calendar, daemon=True).start()

    def set(self, name: str, seconds: float | None, callback: Callable[[], object]) -> None:
        if self._is_closed.is_set():
            return
        self.is_changing = True
        try:
            self._replace(name, seconds, callback)
        finally:
            self.is_changing = False

    def _replace(self, name: str, seconds: float | None, callback: Callable[[], object]) -> None:
        if name in self._pending:
            self._root.tk.call("after", "cancel", self._pending[name][0])
        # At least a millisecond: chained timers of none would starve the redraws.
        when = "idle" if seconds is None else max(1, math.ceil(1000 * seconds))
        self._pending[name] = self._root.tk.call("after", when, (self._command, name)), callback

    def _go_off(self, name: str) -> None:
        _, callback = self._pending.pop(name)
        if self._is_held:
            self.set(name, 0, callback)
        else:
            callback()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Any that goes off meanwhile is put back."""
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False

    def close(self) -> None:
        self._is_closed.set()
        for timer, _ in self._pending.values():
            self._root.tk.call("after", "cancel", timer)

    def _watch_the_calendar(self) -> None:
        """Tcl's timers go by it, so a clock put back an hour would hold them all for an hour."""
        offset = time.time() - time.monotonic()
        while not self._is_closed.wait(1):
            before, offset = offset, time.time() - time.monotonic()
            if offset < before - 0.5:
                with suppress(RuntimeError, tk.TclError):  # it has closed meanwhile
                    self._root.after_idle(self._set_off_all)

    def _set_off_all(self) -> None:
        for name, (_, callback) in list(self._pending.items()):
            self.set(name, 0, callback)
