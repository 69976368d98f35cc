"""The window itself, whatever it shows: its size, its surface and its timers."""

import sys
import threading
import time
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress

from typein._files import values
from typein._files.memory import Memory
from typein._window.placement import Placement
from typein._window.surface import Surface, window_icon

SMALLEST = 480, 300  # every screen is laid out to fit this many font pixels
USUAL = 640, 360


class Window:
    def __init__(self, root: tk.Tk) -> None:
        self.root = root
        self.memory = Memory()
        screen = root.winfo_screenwidth(), root.winfo_screenheight()
        remembered = self.memory.recall("size", values.several(values.whole(300, 20_000)), ())
        self._opening_size = opening_size(screen, remembered)
        least = min(2, scale_for(*opening_size(screen, ())))
        root.minsize(SMALLEST[0] * least, SMALLEST[1] * least)
        self._placement = Placement(root, self.memory, self._opening_size)
        root.bind("<Configure>", lambda _: self.later("place", 300, self._placement.note))
        self.surface = Surface(root, self._opening_size)
        self._timers: dict[str, tuple[str, Callable[[], object]]] = {}
        self._is_closed = threading.Event()
        threading.Thread(target=self._watch_the_calendar, daemon=True).start()
        self.later("icon", 100, lambda: root.iconphoto(True, window_icon(root)))

    def on_close(self, action: Callable[[], None], at_log_out: Callable[[], None]) -> None:
        self.root.protocol("WM_DELETE_WINDOW", action)
        self.root.protocol("WM_SAVE_YOURSELF", at_log_out)
        if sys.platform == "darwin":
            self.root.createcommand("::tk::mac::Quit", action)

    def later(self, name: str, ms: int | None, action: Callable[[], object]) -> None:
        """Set the timer of this name. With no time, it goes off when Tk has nothing else to do."""
        if name in self._timers:
            self.root.after_cancel(self._timers[name][0])

        def go_off() -> None:
            del self._timers[name]
            action()

        self._timers[name] = self.root.after("idle" if ms is None else ms, go_off), action

    def clipboard(self, selection: str = "CLIPBOARD") -> str:
        """X11's PRIMARY is whatever was last selected."""
        with suppress(tk.TclError):  # it is empty
            return str(
                self.root.tk.call(
                    "selection", "get", "-selection", selection, "-type", "UTF8_STRING"
                )
            )
        with suppress(tk.TclError):
            return self.root.clipboard_get()
        return ""

    def copy(self, text: str) -> None:
        self.root.clipboard_clear()
        self.root.clipboard_append(text)

    def toggle_full_screen(self) -> None:
        self.root.attributes("-fullscreen", not self.root.attributes("-fullscreen"))

    def close(self) -> None:
        self._is_closed.set()
        self._placement.store()
        for timer, _ in self._timers.values():
            self.root.after_cancel(timer)
        if sys.platform == "linux":
            # With no window manager, Tk 8.6.13 goes on pointing at a widget that lost the focus
            # when the mouse left. The next window to open would read its freed memory.
            self.root.focus_force()
        self.root.destroy()

    def _watch_the_calendar(self) -> None:
        """Tcl's timers go by it, so a clock put back an hour would hold them all for an hour."""
        offset = time.time() - time.monotonic()
        while not self._is_closed.wait(1):
            before, offset = offset, time.time() - time.monotonic()
            if offset < before - 0.5:
                with suppress(RuntimeError, tk.TclError):  # it has closed meanwhile
                    self.root.after_idle(self._set_off_timers)

    def _set_off_timers(self) -> None:
        for name, (_, action) in list(self._timers.items()):
            self.later(name, 1, action)


def scale_for(width: int, height: int) -> int:
    """Screen pixels to a font pixel."""
    return max(1, min(width // SMALLEST[0], height // SMALLEST[1]))


def opening_size(screen: tuple[int, int], remembered: tuple[int, ...]) -> tuple[int, int]:
    """Most of the screen, so that a dense one gets a larger scale, and not a tiny window."""
    room = screen[0] * 95 // 100, screen[1] * 88 // 100
    if len(remembered) == 2:
        return min(remembered[0], screen[0]), min(remembered[1], screen[1])
    scale = max(2, min(room[0] // USUAL[0], room[1] // USUAL[1]))
    return min(USUAL[0] * scale, room[0]), min(USUAL[1] * scale, room[1])
