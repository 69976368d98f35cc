"""One Tk window, as the toolkit's `Driver`."""

import signal
import sys
import time
import tkinter as tk
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from typein._base.document import WindowMemory
from typein._graphics.icon import icon
from typein._graphics.scene import Box, Patch
from typein._ui.code_editor import CodeEditor, EditorPlace, Language
from typein._ui.events import Close, Drop, Event, Press, Resize
from typein._ui.tk.canvas import Surface
from typein._ui.tk.dropping import DropTarget
from typein._ui.tk.listener import InputListener
from typein._ui.tk.photos import photo_of
from typein._ui.tk.placement import Placement
from typein._ui.tk.timers import Timers

if TYPE_CHECKING:
    from typein._ui.tk.editor import TkEditor

ICON_SIZE = 64
ICON_DELAY = 0.1  # seconds, so that the first picture does not wait for the icon
RESTING_SECONDS = 0.3  # without a move or a resize, after which the window's place is noted


class TkDriver:
    """Shows the toolkit's pictures in a Tk window. `Driver` says what each method does."""

    def __init__(
        self,
        root: tk.Tk,
        memory: WindowMemory,
        clock: Callable[[], float] = time.perf_counter,
        wall_clock: Callable[[], float] = time.time,
    ) -> None:
        self.root = root
        self.is_closed = False
        self._clock = clock
        self._wall_clock = wall_clock
        self._placement = Placement(root, memory)
        self.surface = Surface(root, self._placement.opening_size)
        self._timers = Timers(root)
        self._shown_editor: TkEditor | None = None
        self._receive: Callable[[Event], None] = lambda event: None
        self.listener = InputListener(root, self.surface.canvas, self._timers, self._send)
        self.drop_target = DropTarget(self.surface.canvas, self._timers, self._on_drop)
        root.bind("<Configure>", self._on_configure)
        root.protocol("WM_DELETE_WINDOW", lambda: self._send(Close(can_ask=True)))
        root.protocol("WM_SAVE_YOURSELF", lambda: self._send(Close(can_ask=False)))
        if sys.platform == "darwin":
            self._set_up_for_macos()

    def connect(
        self, receive: Callable[[Event], None], report: Callable[[BaseException], None]
    ) -> None:
        self._receive = receive
        self.root.report_callback_exception = lambda kind, error, trace: report(error)

    def run(self) -> None:
        def log_out(*_: object) -> None:
            self.call_later("log out", 0, lambda: self._send(Close(can_ask=False)))

        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), log_out)
        self.root.mainloop()

    def close(self) -> None:
        self.is_closed = True
        self._placement.store()
        self._timers.close()
        if sys.platform == "linux":
            # With no window manager, Tk 8.6.13 goes on pointing at a widget that lost the focus
            # when the mouse left. The next window to open would read its freed memory.
            self.root.focus_force()
        self.surface.close()
        self.root.destroy()

    def now(self) -> float:
        return self._clock()

    def wall_time(self) -> float:
        return self._wall_clock()

    def call_later(self, name: str, seconds: float | None, callback: Callable[[], object]) -> None:
        self._timers.set(name, seconds, callback)

    def call_from_thread(self, name: str, callback: Callable[[], object]) -> None:
        self._timers.set_from_thread(name, callback)

    def show(self, patches: Sequence[Patch]) -> None:
        is_first = not self.surface.shown
        self.surface.show(patches)
        if is_first:
            self.call_later("icon", ICON_DELAY, self._set_icon)
            self.drop_target.start()

    def flush(self) -> None:
        with self._timers.held():
            self.root.update_idletasks()
        self.root.winfo_pointerxy()  # the display answers once it has drawn all that it was sent

    def expect_text(self, caret: Box | None) -> None:
        self.listener.expect_text(caret)

    def new_editor(
        self, text: str, language: Language, on_change: Callable[[], object] | None
    ) -> CodeEditor:
        from typein._ui.tk.editor import TkEditor  # noqa: PLC0415 (Pygments is slow to load)

        return TkEditor(self.surface.canvas, self.listener, self._send, text, language, on_change)

    def show_editor(self, place: EditorPlace | None) -> None:
        editor = cast("TkEditor", place.editor) if place else None
        if self._shown_editor and self._shown_editor is not editor:
            self._shown_editor.hide()
        self._shown_editor = editor
        if editor and place:
            editor.show(place)
        self.listener.give_keys_to(editor.widget if editor and place and place.has_focus else None)

    def clipboard(self, *, selection: bool = False) -> str:
        if selection:
            with suppress(tk.TclError):  # nothing is selected, or this is not X11
                return str(self.root.tk.call("selection", "get", "-type", "UTF8_STRING"))
        with suppress(tk.TclError):
            return self.root.clipboard_get()
        return ""

    def copy(self, text: str) -> None:
        self.root.clipboard_clear()
        self.root.clipboard_append(text)

    def toggle_full_screen(self) -> None:
        self.root.attributes("-fullscreen", not self.root.attributes("-fullscreen"))

    def _set_up_for_macos(self) -> None:
        """Answer Quit and the Dock, and replace Tk's menu bar, which offers to run Tcl scripts.

        Call this before the window appears, since Tk shows a menu bar as its window becomes active.
        Tk adds the application menu, and puts Minimize and Zoom in the menu named `window`. Its
        words are always English, so ours are too.
        """
        self.root.createcommand("::tk::mac::Quit", lambda: self._send(Close(can_ask=True)))
        self.root.createcommand("::tk::mac::ReopenApplication", self.root.deiconify)
        menu_bar = tk.Menu(self.root, tearoff=False)
        window_menu = tk.Menu(menu_bar, name="window", tearoff=False)
        # Tk only displays an accelerator. The key itself arrives as any other does.
        window_menu.add_command(
            label="Full Screen", accelerator="Control-Command-F", command=self.toggle_full_screen
        )
        menu_bar.add_cascade(label="Window", menu=window_menu)
        self.root.configure(menu=menu_bar)

    def _send(self, event: Event) -> None:
        if isinstance(event, Resize):
            self.surface.size = event.width, event.height
        if not self.is_closed:
            self._receive(event)
        if isinstance(event, Press) and not self.is_closed:
            self.listener.settle_focus()

    def _set_icon(self) -> None:
        photo = photo_of(icon(ICON_SIZE), self.root)
        if sys.platform == "darwin":
            photo = photo.zoom(4)  # it goes in the Dock, which would blur a small one
        is_for_all_windows = False
        self.root.iconphoto(is_for_all_windows, photo)

    def _on_configure(self, _event: object) -> None:
        self.call_later("place", RESTING_SECONDS, self._placement.note)

    def _on_drop(self, drop: Drop) -> None:
        if not self.is_closed:
            self.listener.take_focus()  # it is still in the window that was dragged from
            self._send(drop)
