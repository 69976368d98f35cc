"""Tk's events, each bound once and passed to the top screen."""

from __future__ import annotations

import tkinter as tk
from typing import TYPE_CHECKING, TypeAlias

from typein._draw.scene import Box
from typein._window.keyboard import SHIFT, Keyboard, Press
from typein._window.pen import Spot

if TYPE_CHECKING:
    from typein._window.app import App

    Event: TypeAlias = tk.Event[tk.Misc]

AWAY = (-1, -1)
BUTTON_HELD = 0x100
TOUCHPAD_NOTCH = 40  # pixels


class Events:
    def __init__(self, app: App) -> None:
        self.keyboard = Keyboard(app.root)
        self.mouse = AWAY
        self.in_front = True
        self.has_appeared = False
        self._app = app
        self._dragged: Spot | None = None
        self._unscrolled = [0.0, 0.0]  # fractions of a notch, right and down
        self._marked = 0  # letters that a Mac's input method shows for now, and will take back
        self._canvas = app.surface.canvas
        self._canvas.bindtags((str(self._canvas),))  # Tk's own would take F10, Tab and Alt
        # A widget that has once had an input method keeps it, so text and play have one each.
        self._listeners = {for_text: self._new_listener() for for_text in (False, True)}
        handlers = {
            "<KeyPress>": self._key,
            "<KeyRelease>": self.keyboard.release,
            "<ButtonPress>": self._button,
            "<Motion>": self._motion,
            "<MouseWheel>": self._wheel,
            "<Configure>": self._resize,
            "<FocusIn>": self._focus,
            "<FocusOut>": self._focus,
            "<Map>": self._appear,
            "<<TkStartIMEMarkedText>>": self._start_marking,
            "<<TkClearIMEMarkedText>>": lambda event: self._take_back(self._marked),
            "<<TkAccentBackspace>>": lambda event: self._take_back(1),
        }
        if tk.TkVersion >= 9:
            handlers["<TouchpadScroll>"] = self.touchpad
        for sequence, handler in handlers.items():
            self._canvas.bind(sequence, handler)

    def expect_text(self, wanted: bool, caret: Box) -> None:
        """Dead keys make accents in a name. In a game they would swallow the next key."""
        if wanted != self.keyboard.composing:
            self.keyboard.compose(wanted)
            self._listeners[wanted].focus_set()
        if wanted:  # macOS starts an input method only for a widget with a caret
            place = "-x", caret.x, "-y", caret.y, "-height", caret.h
            self._canvas.tk.call("tk", "caret", self._listeners[True], *place)

    def touchpad(self, event: Event) -> None:
        """Tk 9 packs two signed distances into one number."""
        right, down = event.delta >> 16, (event.delta + 0x8000) % 0x10000 - 0x8000
        self._scroll(-right / TOUCHPAD_NOTCH, -down / TOUCHPAD_NOTCH)

    def take_focus(self) -> None:
        self._listeners[self.keyboard.composing].focus_force()

    def _new_listener(self) -> tk.Frame:
        """An unseen widget that holds the keyboard's focus."""
        listener = tk.Frame(self._canvas)
        listener.bindtags(self._canvas.bindtags())
        listener.place(x=-1, y=-1, width=1, height=1)
        return listener

    def _appear(self, event: Event) -> None:
        if not self.has_appeared and all(one.winfo_ismapped() for one in self._listeners.values()):
            self.has_appeared = True
            self.take_focus()
            self._app.refresh()

    def _key(self, event: Event) -> None:
        app, press = self._app, self.keyboard.press(event)
        if press is None or not app.screens:
            return
        self._marked += len(press.char)
        _, control = app.arcade.settings.keymap(app.top.game).meaning(press.names)
        is_typing = app.top.takes_every_key or (app.top.takes_text and press.char)
        with app.handling():
            if control != "fullscreen" or is_typing:
                app.top.press(press)
            elif not press.repeat:
                app.window.toggle_full_screen()

    def _start_marking(self, event: Event) -> None:
        self._marked = 0

    def _take_back(self, letters: int) -> None:
        if self._app.screens and self._app.top.takes_text:
            with self._app.handling():
                for _ in range(letters):
                    self._app.top.press(Press(("backspace",)))
        self._marked = 0

    def _button(self, event: Event) -> None:
        app = self._app
        if event.num in (4, 5) and self.keyboard.system == "x11":
            self._turn_wheel(event, 1 if event.num == 5 else -1)
            return
        button, spot = self.keyboard.button(event), self._spot_under(event)
        if button is None or not app.screens:
            return
        self._dragged = spot if spot and spot.drag and button == "click" else None
        with app.handling():
            if spot and button == "click":
                self._click(spot, event)
            else:
                app.top.click(event.x, event.y, button)

    def _motion(self, event: Event) -> None:
        app, self.mouse = self._app, (event.x, event.y)
        if app.screens:
            with app.handling():
                if self._dragged and int(event.state) & BUTTON_HELD:
                    self._click(
                        self._dragged._replace(click=self._dragged.drag or self._dragged.click),
                        event,
                    )
                app.top.point(event.x, event.y)

    def _wheel(self, event: Event) -> None:
        """A notch is 120, but 1 on macOS with Tk 8.6. A touchpad sends fractions."""
        is_old_mac = self.keyboard.system == "aqua" and tk.TkVersion < 8.7
        self._turn_wheel(event, -event.delta / (3 if is_old_mac else 120))

    def _turn_wheel(self, event: Event, notches: float) -> None:
        self._scroll(*((notches, 0) if int(event.state) & SHIFT else (0, notches)))

    def _scroll(self, right: float, down: float) -> None:
        right, down = self._unscrolled[0] + right, self._unscrolled[1] + down
        self._unscrolled = [right - int(right), down - int(down)]
        if self._app.screens and (int(right) or int(down)):
            with self._app.handling():
                self._app.top.scroll(int(right), int(down))

    def _resize(self, event: Event) -> None:
        if event.width > 1 and event.height > 1:
            self._app.surface.size = event.width, event.height
            self._app.refresh()

    def _focus(self, event: Event) -> None:
        self.in_front = str(self._canvas.tk.call("focus")).startswith(str(self._canvas))
        if not self.in_front:
            self.keyboard.forget()
        with self._app.handling():
            if not self.in_front and self._app.screens:
                self._app.top.blurred()

    def _spot_under(self, event: Event) -> Spot | None:
        self._app.catch_up()
        self.mouse, pen = (event.x, event.y), self._app.pen
        if pen is None:
            return None
        x, y = event.x // pen.scale, event.y // pen.scale
        return next((spot for spot in reversed(pen.spots) if spot.box.holds(x, y)), None)

    def _click(self, spot: Spot, event: Event) -> None:
        scale = self._app.pen.scale if self._app.pen else 1
        spot.click(event.x // scale - spot.box.x, event.y // scale - spot.box.y)
