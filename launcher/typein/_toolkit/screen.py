"""What the window asks of a screen, and what a screen may ask of the window."""

from __future__ import annotations

from typing import Protocol

from typein._draw.scene import Box
from typein._draw.theme import Theme
from typein._files.errors import Refusal
from typein._toolkit.events import Pointer, Press, Release, Scroll, Text
from typein._toolkit.intent import Intent
from typein._toolkit.node import Node
from typein._toolkit.sizes import SMALL, TINY
from typein._toolkit.viewport import Viewport


class Preferences(Protocol):
    """The look and the keys that the player has chosen for a screen."""

    def theme(self) -> Theme: ...

    def text_size(self) -> int:
        """In percent."""

    def command(self, press: Press) -> str | None: ...

    def key_for(self, command: str, on_pad: bool) -> str:
        """As it is shown."""


class Ui(Protocol):
    screens: list[Screen]  # the top one is last
    is_in_front: bool
    on_pad: bool  # whether a gamepad was used last

    def open(self, screen: Screen) -> None: ...

    def close(self, screen: Screen) -> None:
        """With any above it. When the last has gone, so does the window."""

    def toast(self, text: str) -> None:
        """A few words that need no answer, and stop nothing."""

    def buzz(self) -> None:
        """The sound of a refusal."""

    def now(self) -> float: ...

    def key_for(self, command: str) -> str: ...

    def view_for(self, screen: Screen) -> Viewport | None:
        """What the top screen is about to be laid out for, once the window has appeared."""

    def clipboard(self, *, selection: bool = False) -> str: ...

    def copy(self, text: str) -> None: ...

    def toggle_full_screen(self) -> None: ...


class Screen:
    """Screens stack, and the top one gets the input.

    A press goes first to `press`, then as text to `type`, and then as an intent to `act`, until
    one of them takes it.
    """

    floats = False  # the screen beneath shows too
    runs_plugin = False  # a plugin's fault closes it
    preferences: Preferences | None = None  # if not those of the screen beneath

    def __init__(self, ui: Ui) -> None:
        self.ui = ui

    @property
    def least_size(self) -> tuple[int, int]:
        """In less room than this, it is laid out at this size and scrolled as a whole."""
        return TINY if self.runs_plugin else SMALL  # a board scales and scrolls by itself

    def open(self) -> None:
        self.ui.open(self)

    def close(self) -> None:
        self.ui.close(self)

    def advance(self) -> float | None:
        """Do what is due, and give the seconds until more is."""
        return None

    def fit(self, view: Viewport) -> None:
        """Adjust whatever depends on the window's size, such as how far a list is scrolled."""

    def layout(self, view: Viewport) -> Node:
        """What it shows. This changes nothing."""
        raise NotImplementedError

    def focus_box(self, view: Viewport, tree: Node) -> Box | None:
        """What to keep in view while it is scrolled as a whole."""
        focused = tree.focused()
        return focused.box if focused else None

    def press(self, press: Press) -> bool:
        """For a screen that needs the key itself, as a game does."""
        return False

    def type(self, typed: Text) -> bool:
        return False

    def act(self, intent: Intent) -> None: ...

    def release(self, release: Release) -> bool:
        """Whether it has changed anything."""
        return False

    def pointer(self, pointer: Pointer, under: list[Node]) -> None:
        """Any move of the pointer, and a button that no node has taken."""

    def scroll(self, scroll: Scroll) -> None: ...

    def show_refusal(self, refusal: Refusal) -> bool:
        """Whether it has a place for it. If not, a dialog shows it."""
        return False

    def surfaced(self) -> None:
        """It has become the top screen."""

    def covered(self) -> None:
        """It is no longer the top screen: another is, or it is closing."""

    def interrupted(self) -> None:
        """The player has gone to another window, or the computer has slept."""

    def faulted(self) -> None:
        """The plugin that it runs has failed, and it is about to be closed."""

    def save_work(self) -> None:
        """The window may be about to close."""
