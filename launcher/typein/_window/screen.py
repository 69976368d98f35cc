"""What the window asks of whatever it shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame
from typein._window.keyboard import Press
from typein._window.pen import Pen

if TYPE_CHECKING:
    from typein._window.app import App


class Screen:
    """Screens stack. The top one gets the input, and each draws itself afresh from its state."""

    floats = False  # the screen beneath shows too
    runs_game = False  # a plugin's fault closes it
    wears_base = False  # whatever theme is chosen
    takes_text = False
    takes_every_key = False  # even the one for full screen

    def __init__(self, app: App, game: LoadedGame | None = None) -> None:
        self.app = app
        self.game = game  # whose theme it wears

    def draw(self, pen: Pen) -> None:
        raise NotImplementedError

    def advance(self) -> float | None:
        """Do what is due, and give the seconds until more is."""
        return None

    def press(self, press: Press) -> None:
        """A key went down."""

    def click(self, x: int, y: int, button: str) -> None:
        """A button went down at these screen pixels, on nothing that the pen made clickable."""

    def point(self, x: int, y: int) -> None:
        """The mouse moved."""

    def scroll(self, right: int, down: int) -> None:
        """The wheel turned."""

    def surfaced(self) -> None:
        """It has become the top screen."""

    def covered(self) -> None:
        """It is no longer the top screen: another is, or it is closing."""

    def save_work(self) -> None:
        """The window is about to close."""

    def blurred(self) -> None:
        """The window has lost the focus."""

    def refused(self, refusal: Refusal) -> None:
        self.app.tell("That did not work", str(refusal))

    def open(self) -> None:
        self.app.push(self)

    def close(self) -> None:
        self.app.pop(self)
