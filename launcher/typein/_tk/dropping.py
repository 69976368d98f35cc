"""Files and text that are dropped on the window, or that macOS asks it to open."""

import sys
import threading
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress

from typein._tk.timers import Timers
from typein._toolkit.events import Drop

COPY = "copy"  # our answer to every drag: after "move", its source would delete the file


class DropTarget:
    def __init__(self, pane: tk.Widget, timers: Timers, send: Callable[[Drop], None]) -> None:
        self.is_ready = False  # to be dropped on
        self._pane, self._timers, self._send = pane, timers, send
        self._has_started = False
        self._warming = threading.Thread(target=_warm_up, daemon=True)
        self._waiting: list[Drop] = []
        if sys.platform == "darwin":  # a file that started the app arrives before the window
            pane.tk.createcommand("::tk::mac::OpenDocument", self.take)

    def start(self) -> None:
        """Once there is a picture, so that loading the library does not slow the start."""
        if not self._has_started:
            self._has_started = True
            self._timers.set("dropping", 0.1, self._load)
            self._timers.set("dropped", 0, self._deliver)

    def take(self, *things: str) -> str:
        """It answers at once, since the program that was dragged from is frozen until then."""
        if any(things):
            self._waiting.append(Drop(things))
            if self._has_started:
                self._timers.set("dropped", 0, self._deliver)
        return COPY

    def _deliver(self) -> None:
        while self._waiting:
            self._send(self._waiting.pop(0))

    def _load(self) -> None:
        if self._warming.ident is None:
            self._warming.start()
        if self._warming.is_alive():
            self._timers.set("dropping", 0.05, self._load)
        else:
            self._register()

    def _register(self) -> None:
        pane = self._pane
        with suppress(ImportError, RuntimeError, tk.TclError):  # then only dropping is lost
            from tkinterdnd2 import TkinterDnD

            # Before it had a public name, it had only this one.
            (getattr(TkinterDnD, "require", None) or TkinterDnD._require)(pane)
            files = pane.register(lambda paths: self.take(*pane.tk.splitlist(paths)))
            # tkdnd quotes %D as one word, so Tcl runs nothing that is in it.
            pane.bind("<<Drop:DND_Files>>", f"{files} %D")
            pane.bind("<<Drop:DND_Text>>", f"{pane.register(self.take)} %D")
            pane.bind("<<DropPosition>>", f"list {COPY}")
            pane.tk.call("tkdnd::drop_target", "register", pane, ("DND_Files", "DND_Text"))
            self.is_ready = True


def _warm_up() -> None:
    """The library asks which system this is. On Windows, the first answer takes a process."""
    import platform

    platform.system()
    with suppress(ImportError):
        import tkinterdnd2  # noqa: F401
