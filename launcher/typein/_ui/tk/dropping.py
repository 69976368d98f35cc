"""Files and text that are dropped on the window, or that macOS asks it to open."""

import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress

from typein._ui.events import Drop
from typein._ui.tk.timers import Timers

COPY = "copy"  # our answer to every drag: after "move", its source would delete the file


class DropTarget:
    """Collects drops, and sends them on once the window has a picture."""

    def __init__(self, canvas: tk.Widget, timers: Timers, send: Callable[[Drop], None]) -> None:
        self.is_ready = False  # whether the system knows that the window takes drops
        self._canvas = canvas
        self._timers = timers
        self._send = send
        self._has_started = False
        self._waiting: list[Drop] = []
        if sys.platform == "darwin":  # a file that started the app arrives before the window
            canvas.tk.createcommand("::tk::mac::OpenDocument", self.take)

    def start(self) -> None:
        """Begin to take drops. Call this after the first picture, since tkdnd is slow to load."""
        self._has_started = True
        self._timers.set("dropping", 0.1, self._register)
        self._timers.set("dropped", 0, self._deliver)

    def take(self, *paths_or_text: str) -> str:
        """Queue a drop and answer at once, since the program it came from is frozen till then."""
        if any(paths_or_text):
            self._waiting.append(Drop(paths_or_text))
            if self._has_started:
                self._timers.set("dropped", 0, self._deliver)
        return COPY

    def _deliver(self) -> None:
        while self._waiting:
            self._send(self._waiting.pop(0))

    def _register(self) -> None:
        canvas = self._canvas
        with suppress(ImportError, RuntimeError, tk.TclError):  # then only dropping is lost
            from tkinterdnd2 import TkinterDnD  # noqa: PLC0415 (it may not load here)

            TkinterDnD.require(canvas.winfo_toplevel())
            take_files = canvas.register(lambda paths: self.take(*canvas.tk.splitlist(paths)))
            take_text = canvas.register(self.take)
            # tkdnd quotes %D as one word, so Tcl runs nothing that is in it.
            canvas.bind("<<Drop:DND_Files>>", f"{take_files} %D")
            canvas.bind("<<Drop:DND_Text>>", f"{take_text} %D")
            canvas.bind("<<DropPosition>>", f"list {COPY}")
            canvas.tk.call("tkdnd::drop_target", "register", canvas, ("DND_Files", "DND_Text"))
            self.is_ready = True
