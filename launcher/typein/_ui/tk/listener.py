"""Tk's events, each bound once and turned into the toolkit's."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from typing import TYPE_CHECKING

from typein._graphics.scene import Box
from typein._ui.events import Event, Focus, Phase, Pointer, Press, Resize, Scroll, TextInput
from typein._ui.tk.keyboard import SHIFT, Keyboard
from typein._ui.tk.timers import Timers

if TYPE_CHECKING:
    from typein._ui.tk.keyboard import TkEvent

TOUCHPAD_NOTCH = 40  # pixels
X11_WHEEL_BUTTONS = {4: -1, 5: 1}  # and the notches downwards that each means


class InputListener:
    """Sends on what the keyboard, the mouse and the window manager do to the canvas."""

    def __init__(
        self, root: tk.Tk, canvas: tk.Widget, timers: Timers, send: Callable[[Event], None]
    ) -> None:
        self.keyboard = Keyboard(root)
        self._canvas = canvas
        self.timers = timers
        self._send = send
        self._has_appeared = False
        self._held_buttons: dict[int, str] = {}  # so that a Mac's Control-click ends as it began
        self._part_notch_right = 0.0  # what has been scrolled and not yet sent
        self._part_notch_down = 0.0
        self._marked_letters = 0  # that a Mac's input method shows for now, and will take back
        canvas.bindtags((str(canvas),))  # Tk's own would take F10, Tab and Alt
        # A widget that has once had an input method keeps it, so keys and text have one each.
        self._key_widget = self._new_focus_widget()
        self._text_widget = self._new_focus_widget()
        self._editors: set[tk.Text] = set()
        self._editor: tk.Text | None = None  # while one has the keys
        self._bind_events()

    def expect_text(self, caret: Box | None) -> None:
        """Let dead keys make accents only while there is a caret. In play they would eat a key."""
        wants_text = caret is not None or self._editor is not None
        if wants_text != self.keyboard.is_composing:
            self.keyboard.set_composing(is_on=wants_text)
            if not wants_text:
                # Any event since, even the loss of the focus, has given it an input method.
                self._key_widget.destroy()
                self._key_widget = self._new_focus_widget()
            self._focus_widget.focus_set()
        if caret:  # macOS starts an input method only for a widget with a caret
            place = "-x", caret.x, "-y", caret.y, "-height", caret.h
            self._canvas.tk.call("tk", "caret", self._text_widget, *place)

    def give_keys_to(self, editor: tk.Text | None) -> None:
        """Give the focus to an editor's text or, with None, back to the canvas."""
        self._editor = editor
        # Tk moves it too: a click gives it to an editor, whether or not the screen agrees.
        if str(self._canvas.tk.call("focus", "-lastfor", ".")) != str(self._focus_widget):
            self._focus_widget.focus_set()

    def settle_focus(self) -> None:
        """Draw now if there is any editor, so that the next key goes where the last one led."""
        if self._editors:
            self._canvas.update_idletasks()
            self._focus_widget.focus_set()  # which Tk had put off, if the widget was not yet shown

    def listen_to(self, editor: tk.Text) -> None:
        """Send on an editor's clicks, releases and changes of focus, which it also handles."""
        self._editors.add(editor)
        editor.bind("<Enter>", lambda event: self._send_pointer(Phase.MOVE, event))
        editor.bind("<KeyRelease>", self._on_key_up)
        editor.bind("<FocusIn>", self._on_focus_change)
        editor.bind("<FocusOut>", self._on_focus_change)
        editor.bind("<ButtonPress-1>", self._on_button_down)
        editor.bind("<ButtonRelease-1>", self._on_button_up)
        self._bind_window_keys(editor)

    def forget(self, editor: tk.Text) -> None:
        """Take the focus from an editor that is about to be destroyed."""
        self._editors.remove(editor)
        if editor is self._editor:
            self.give_keys_to(None)

    def take_focus(self) -> None:
        self._focus_widget.focus_force()

    def touchpad(self, event: TkEvent) -> None:
        """Scroll by the two signed distances that Tk 9 packs into one number."""
        right = event.delta >> 16
        down = (event.delta + 0x8000) % 0x10000 - 0x8000
        self._scroll(-right / TOUCHPAD_NOTCH, -down / TOUCHPAD_NOTCH)

    def _bind_events(self) -> None:
        handlers = {
            "<KeyPress>": self._on_key_down,
            "<KeyRelease>": self._on_key_up,
            "<ButtonPress>": self._on_button_down,
            "<ButtonRelease>": self._on_button_up,
            "<Motion>": lambda event: self._send_pointer(Phase.MOVE, event),
            "<MouseWheel>": self._on_wheel,
            "<Configure>": self._on_resize,
            "<FocusIn>": self._on_focus_change,
            "<FocusOut>": self._on_focus_change,
            "<Map>": self._on_map,
            "<<TkStartIMEMarkedText>>": lambda event: self._erase_letters(0),
            "<<TkClearIMEMarkedText>>": lambda event: self._erase_letters(self._marked_letters),
            "<<TkAccentBackspace>>": lambda event: self._erase_letters(1),
        }
        if tk.TkVersion >= 9:
            handlers["<TouchpadScroll>"] = self.touchpad
        for sequence, handler in handlers.items():
            self._canvas.bind(sequence, handler)
        self._bind_window_keys(self._canvas)

    def _bind_window_keys(self, widget: tk.Widget) -> None:
        if self.keyboard.system == "win32":
            # Windows closes the window or opens its menu only if Tk hands the key back.
            for sequence in ("<Alt-F4>", "<Alt-space>"):
                widget.bind(sequence, "tk::WinMenuKey %W %N")

    @property
    def _focus_widget(self) -> tk.Widget:
        if self._editor:
            return self._editor
        return self._text_widget if self.keyboard.is_composing else self._key_widget

    def _new_focus_widget(self) -> tk.Frame:
        """Return a widget that lies out of sight, and has the canvas's bindings."""
        widget = tk.Frame(self._canvas)
        widget.bindtags(self._canvas.bindtags())
        widget.place(x=-1, y=-1, width=1, height=1)
        return widget

    def _on_map(self, event: TkEvent) -> None:
        """Ask for the first picture once all is mapped. Any sooner, Tk holds the window back."""
        if self._has_appeared:
            return
        if self._key_widget.winfo_ismapped() and self._text_widget.winfo_ismapped():
            self._has_appeared = True
            self.take_focus()
            self._send(Resize(self._canvas.winfo_width(), self._canvas.winfo_height()))

    def _on_resize(self, event: TkEvent) -> None:
        if self._has_appeared and event.widget is self._canvas:
            self._send(Resize(event.width, event.height))

    def _on_focus_change(self, event: TkEvent) -> None:
        focused = str(self._canvas.tk.call("focus"))
        is_in_front = focused.startswith(str(self._canvas))
        if not is_in_front:
            self.keyboard.release_all()
            self._send_releases()
        self._send(Focus(is_in_front))

    def _on_key_down(self, event: TkEvent) -> None:
        if press := self.keyboard.press(event):
            self._send_releases()
            self._marked_letters += len(press.text)
            self._send(press if press.names else TextInput(press.text))

    def _on_key_up(self, event: TkEvent) -> None:
        """Send the release in a moment, since on X11 it may be the first half of a repeat."""
        self.keyboard.release(event)
        self.timers.set("releases", None, self._send_releases)

    def _send_releases(self) -> None:
        for release in self.keyboard.take_releases():
            self._send(release)

    def _erase_letters(self, count: int) -> None:
        self._marked_letters = 0
        if self.keyboard.is_composing:
            for _ in range(count):
                self._send(Press(("backspace",)))

    def _on_button_down(self, event: TkEvent) -> None:
        if self.keyboard.system == "x11" and event.num in X11_WHEEL_BUTTONS:
            self._turn_wheel(event, X11_WHEEL_BUTTONS[event.num])
        elif button := self.keyboard.mouse_button(event):
            self._held_buttons[event.num] = button
            self._send_pointer(Phase.DOWN, event, button)

    def _on_button_up(self, event: TkEvent) -> None:
        if button := self._held_buttons.pop(event.num, None):
            self._send_pointer(Phase.UP, event, button)

    def _send_pointer(self, phase: Phase, event: TkEvent, button: str = "") -> None:
        x, y = event.x, event.y
        if event.widget is not self._canvas:
            x += event.widget.winfo_rootx() - self._canvas.winfo_rootx()
            y += event.widget.winfo_rooty() - self._canvas.winfo_rooty()
        self._send(Pointer(phase, x, y, button, event.time / 1000))

    def _on_wheel(self, event: TkEvent) -> None:
        # A notch is 120, but 1 on macOS with Tk 8.6. A touchpad sends fractions.
        is_old_mac = self.keyboard.system == "aqua" and tk.TkVersion < 8.7
        self._turn_wheel(event, -event.delta / (3 if is_old_mac else 120))

    def _turn_wheel(self, event: TkEvent, notches: float) -> None:
        if int(event.state) & SHIFT:
            self._scroll(right=notches, down=0)
        else:
            self._scroll(right=0, down=notches)

    def _scroll(self, right: float, down: float) -> None:
        """Send the whole notches, and keep the fractions for next time."""
        right += self._part_notch_right
        down += self._part_notch_down
        self._part_notch_right = right - int(right)
        self._part_notch_down = down - int(down)
        if int(right) or int(down):
            self._send(Scroll(int(right), int(down)))
