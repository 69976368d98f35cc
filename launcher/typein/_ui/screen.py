"""Screens, and the stack in which they are open.

`Screen` is what the window asks of a screen, and `Ui` is what a screen may ask of the window.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from typein._base.errors import UserError
from typein._graphics.scene import Box
from typein._graphics.theme import Theme
from typein._ui.code_editor import CodeEditor, Language
from typein._ui.driver import Driver
from typein._ui.events import Intent, Pointer, Press, Release, Scroll, TextInput
from typein._ui.node import Node
from typein._ui.viewport import SMALL_SIZE, TINY_SIZE, Viewport, cached_viewport

TOAST_SECONDS = 6.0
TOAST_SECONDS_PER_CHARACTER = 0.03


class Screen:
    """The base of every page, dialog and game. Screens stack, and the top one gets the input.

    A press goes to `on_press`, then as text to `on_text`, and then as an intent to `on_intent`,
    until one of them takes it. Each picture is made by `advance`, `prepare_layout` and `layout`.
    """

    is_floating = False  # the screen beneath shows too
    runs_plugin = False  # a plugin's fault closes it
    preferences: Preferences | None = None  # if not those of the screen beneath

    def __init__(self, ui: Ui) -> None:
        self.ui = ui

    @property
    def min_size(self) -> tuple[int, int]:
        """The least room that it is laid out for. In a smaller window, it scrolls as a whole."""
        return TINY_SIZE if self.runs_plugin else SMALL_SIZE  # a board scales and scrolls by itself

    def open(self) -> None:
        self.ui.open(self)

    def close(self) -> None:
        self.ui.close(self)

    def advance(self) -> float | None:
        """Do whatever is due. Return the seconds until more is, or None to wait for input."""
        return None

    def poll(self) -> float | None:
        """Do what cannot wait even while it is covered. Return the seconds until the next call.

        Unlike `advance`, this draws nothing unless it calls `ui.redraw`.
        """
        return None

    def prepare_layout(self, view: Viewport) -> None:
        """Adjust whatever depends on the window's size, such as how far a list is scrolled."""

    def layout(self, view: Viewport) -> Node:
        """Return what the screen shows. This must change nothing."""
        raise NotImplementedError

    def focus_box(self, view: Viewport, tree: Node) -> Box | None:
        """Return the box to keep in view while the screen is scrolled as a whole."""
        focused = tree.focused()
        return focused.box if focused else None

    def on_press(self, press: Press) -> bool:
        """Handle the key itself, as a game does. Return whether it was taken."""
        return False

    def on_text(self, typed: TextInput) -> bool:
        """Handle typed text. Return whether it was taken."""
        return False

    def on_intent(self, intent: Intent) -> None:
        """Handle a press by what it means in a menu."""

    def on_release(self, release: Release) -> bool:
        """Handle a key coming up. Return whether the screen needs drawing again."""
        return False

    def on_pointer(self, pointer: Pointer, under: list[Node]) -> None:
        """Handle any move of the pointer, or a button that none of the nodes under it has taken."""

    def on_scroll(self, scroll: Scroll) -> None:
        """Handle a turn of the wheel."""

    def show_error(self, error: UserError) -> bool:
        """Show an error in the screen itself, or return False to have a dialog show it."""
        return False

    def show_fault(self, fault: UserError) -> bool:
        """Show the fault that closed a game above it, or return False to have a dialog do so."""
        return False

    def on_shown(self) -> None:
        """Respond to becoming the top screen, whether on opening or as the one above closes."""

    def on_covered(self) -> None:
        """Respond to ceasing to be the top screen, whether another opens or this one closes."""

    def on_closed(self) -> None:
        """Respond to leaving the stack, also as the window closes."""

    def on_interrupted(self) -> None:
        """Respond to the player going to another window, or to the computer having slept."""

    def on_plugin_fault(self) -> None:
        """Respond to a fault in the plugin that it runs. The screen is about to be closed."""

    def save_work(self) -> None:
        """Save whatever would be lost, since the window may be about to close."""


class Preferences(Protocol):
    """The look and the keys that the player has chosen for a screen."""

    def theme(self) -> Theme: ...

    def text_size(self) -> int:
        """Return the size of text, in percent."""

    def command(self, press: Press) -> str | None:
        """Return the command to which a press is bound."""

    def key_for(self, command: str, on_pad: bool) -> str:
        """Return the label of the key, or of the gamepad button, that gives a command."""


class Ui(Protocol):
    """The services of the window that every screen may use."""

    screens: list[Screen]  # the top one is last
    is_in_front: bool  # whether the window has the keyboard's focus
    on_pad: bool  # whether a gamepad was used last

    def open(self, screen: Screen) -> None: ...

    def close(self, screen: Screen) -> None:
        """Close a screen and any above it. When the last has gone, so does the window."""

    def redraw(self) -> None:
        """Ask for a new picture. Input, `advance` and opening or closing do so by themselves."""

    def toast(self, text: str) -> None:
        """Show a few words that need no answer, for a few seconds."""

    def buzz(self) -> None:
        """Play the sound of an error."""

    def now(self) -> float:
        """Return the seconds on a steady clock."""

    def key_for(self, command: str) -> str:
        """Return the label of the key that gives a command, on the device that was used last."""

    def view_for(self, screen: Screen) -> Viewport | None:
        """Return the viewport that the top screen will get, or None if there is no window yet."""

    def new_editor(
        self,
        owner: Screen,
        text: str,
        language: Language,
        on_change: Callable[[], object] | None = None,
    ) -> CodeEditor:
        """Return an editor that lasts until its screen closes. `on_change` makes it editable."""

    def clipboard(self, *, selection: bool = False) -> str: ...

    def copy(self, text: str) -> None: ...

    def toggle_full_screen(self) -> None: ...


class ScreenStack:
    """The screens that are open. This is the `Ui` that each of them is given."""

    def __init__(
        self,
        driver: Driver,
        default_preferences: Preferences,
        buzz: Callable[[], None],
        redraw: Callable[[], None],
    ) -> None:
        self.screens: list[Screen] = []
        self.toast_text = ""
        self.size: tuple[int, int] | None = None  # of the window, once it has appeared
        self.is_in_front = True
        self.on_pad = False
        self._driver = driver
        self._default_preferences = default_preferences
        self.buzz = buzz
        self.redraw = redraw
        self._editors: dict[Screen, list[CodeEditor]] = {}

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def visible(self) -> list[Screen]:
        """The topmost screen that fills the window, and those that float over it."""
        opaque = [index for index, screen in enumerate(self.screens) if not screen.is_floating]
        return self.screens[max(opaque, default=0) :]

    @property
    def preferences(self) -> Preferences:
        """The preferences in force, which are those of the topmost screen that has any."""
        for screen in reversed(self.screens):
            if screen.preferences:
                return screen.preferences
        return self._default_preferences

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)
        if len(self.screens) > 1:
            self.screens[-2].on_covered()
        screen.on_shown()
        self.redraw()

    def close(self, screen: Screen) -> None:
        if screen not in self.screens:
            return
        index = self.screens.index(screen)
        closing = self.screens[index:]
        self.screens = self.screens[:index]
        for closed in reversed(closing):
            closed.on_covered()
            closed.on_closed()
            for editor in self._editors.pop(closed, []):
                editor.close()
        if self.screens:
            self.top.on_shown()
        self.redraw()

    def toast(self, text: str) -> None:
        self.toast_text = text
        if text:
            seconds = TOAST_SECONDS + TOAST_SECONDS_PER_CHARACTER * len(text)
            self._driver.call_later("toast", seconds, lambda: self.toast(""))
        self.redraw()

    def now(self) -> float:
        return self._driver.now()

    def key_for(self, command: str) -> str:
        return self.preferences.key_for(command, self.on_pad)

    def window_view(self, size: tuple[int, int]) -> Viewport:
        """Return the viewport of the whole window, under the preferences in force."""
        preferences = self.preferences
        return cached_viewport(size, preferences.theme(), preferences.text_size(), self.on_pad)

    def view_for(self, screen: Screen) -> Viewport | None:
        return self.window_view(self.size).at_least(screen.min_size) if self.size else None

    def new_editor(
        self,
        owner: Screen,
        text: str,
        language: Language,
        on_change: Callable[[], object] | None = None,
    ) -> CodeEditor:
        editor = self._driver.new_editor(text, language, on_change)
        self._editors.setdefault(owner, []).append(editor)
        return editor

    def clipboard(self, *, selection: bool = False) -> str:
        return self._driver.clipboard(selection=selection)

    def copy(self, text: str) -> None:
        self._driver.copy(text)

    def toggle_full_screen(self) -> None:
        self._driver.toggle_full_screen()
