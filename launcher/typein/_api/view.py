"""The look of a game: its view, the canvas that it draws on, and the effects that it sets off."""

# ruff: noqa: B027 (the shapes are not abstract, so that a plugin's own Canvas need not have them)

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from typein._api.engine import Engine

S = TypeVar("S")  # the game's state


class View(ABC, Generic[S]):
    """The picture of a game. A subclass must have `draw`, and may add `sounds` and `effects`.

    A view must keep nothing that changes. After an undo, or in a replay, any state may come next.
    It is given the full state, so it must draw no secrets but those of `canvas.viewer`.
    """

    def __init__(self, engine: Engine[S]) -> None:
        self.engine = engine

    @abstractmethod
    def draw(self, state: S, canvas: "Canvas") -> None:
        """Draw the whole position on an empty canvas. The launcher repaints only what changed."""

    def sounds(self, before: S, after: S) -> Iterable[str]:
        """Return the sounds of one move or tick, by their names under `[sounds]` in the config."""
        return ()

    def effects(self, before: S, after: S) -> Iterable["Sparks | Flight"]:
        """Return the `Sparks` and `Flight`s that one move or tick sets off.

        A player can turn effects off, so they must show nothing that matters to the game.
        """
        return ()


class SpokenView(View[S]):
    """A view with words of its own for players who listen to the game.

    Each method is optional, and is called only while speech is on. Where one returns nothing, the
    launcher describes the picture. `names` holds the name of the player in each seat.

    In a game with `hidden_information`, each state is what `Engine.observe` gives for the listener.
    """

    def describe(self, state: S, x: int, y: int, names: Mapping[str, str]) -> str:
        """Return what is on the square that was put at x, y. The launcher adds where it is."""
        return ""

    def around(self, state: S, x: int, y: int) -> Iterable[tuple[int, int]]:
        """Return the x, y of each neighbour of a square. By default they are those it touches."""
        return ()

    def account(self, before: S, after: S, names: Mapping[str, str]) -> str:
        """Return what a move did, once any animation that it started has ended.

        In real time it is called at every step, so say only what matters.
        """
        return ""


class Canvas(ABC):
    """The grid that the launcher gives to `View.draw`. It is as large as what is drawn on it.

    Each cell is 8×8 pixels, and they are counted from 0, 0 at the top left.

    `ink` is the colour to draw in, and `paper` is the colour behind it. Each is a colour role of
    the theme, such as "ink", "accent" or "player1", or else "#rrggbb", which no theme changes. With
    no `paper`, what is beneath shows through. A game may declare more roles under `[colors]`.

    The points of a shape may be fractions: 0, 0 is the top left corner of the first cell, and
    0.5, 0.5 is its middle. Its `ink` is the outline, or None for none, and its `paper` the fill.
    """

    title: str = ""
    """The title of the game or variant that is being played, in the player's language."""
    names: Mapping[str, str]
    """The name of the player in each seat."""
    people: Collection[str]
    """The seats that people play, and bots do not."""
    viewer: str | None = None
    """The seat whose secrets may show, or None for an onlooker, who may see nobody's."""
    seconds: float
    """The time on the stopwatch. The view is drawn again every second."""
    pointed: tuple[int, int] | None
    """The x, y at which the glyph under the cursor was put, or None."""
    picked: str
    """The `picks` of the chosen cell, or "". It lasts until the next move, and is never stored."""
    pressed: str
    """The move that will be played if the mouse's button comes up now, or ""."""
    typed: str
    """The first digit of a typed move or, after `ask`, the answer so far."""

    @abstractmethod
    def reserve(self, columns: int, rows: int) -> None:
        """Make the canvas at least this large, so that it holds still as things come and go."""

    @abstractmethod
    def put(
        self,
        x: int,
        y: int,
        glyph: str,
        *,
        ink: str = "ink",
        paper: str | None = None,
        on: Mapping[str, str] | None = None,
        keys_only: Collection[str] = (),
        picks: str | None = None,
        shift: tuple[int, int] = (0, 0),
    ) -> None:
        """Draw a glyph in a cell, and say which moves the player can make there::

            canvas.put(3, 4, "tile", on={"dig": "dig 3 4", "flag": "flag 3 4"})

        Args:
            x: The column, counted from 0 at the left.
            y: The row, counted from 0 at the top.
            glyph: A name under `[glyphs]` in the config, or a single character.
            ink: The colour to draw in.
            paper: The colour behind the glyph.
            on: The move that each of the config's controls plays here. The cursor can stop on a
                cell that has any.
            keys_only: The controls in `on` that the mouse cannot work here.
            picks: The name of a piece that can be picked up here. Choosing the cell then sets
                `picked` to that name, and plays no move. Give "" to put the piece down.
            shift: The pixels by which to move the glyph right and down, for smooth motion.
        """

    @abstractmethod
    def text(
        self,
        x: int,
        y: int,
        text: str,
        *,
        ink: str = "ink",
        paper: str | None = None,
        width: int | None = None,
        align: str = "left",
        on: Mapping[str, str] | None = None,
    ) -> int:
        """Write text with a character in each cell, and return how many rows it took::

            y += canvas.text(0, y, "Go north", width=20, on={"choose": "north"})

        Args:
            x: The column at which it starts.
            y: Its first row.
            text: The words.
            ink: The colour of the letters.
            paper: The colour behind them, across the whole width.
            width: The cells in which to wrap it, at spaces and newlines. With none, it is one line.
            align: "left", "centre" or "right", within the width. With no width, it says whether
                the first, the middle or the last character is at x.
            on: The move that each control plays, as for `put`. The whole text is one target.
        """

    def line(self, x1: float, y1: float, x2: float, y2: float, *, ink: str = "ink") -> None:
        """Draw a line, one pixel thick, between two points."""

    def rectangle(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        *,
        ink: str | None = "ink",
        paper: str | None = None,
    ) -> None:
        """Draw a rectangle between two opposite corners. From 0, 0 to 1, 1 is the first cell."""

    def oval(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        *,
        ink: str | None = "ink",
        paper: str | None = None,
    ) -> None:
        """Draw the oval that fits in the rectangle between two opposite corners."""

    def polygon(
        self,
        points: Iterable[tuple[float, float]],
        *,
        ink: str | None = "ink",
        paper: str | None = None,
    ) -> None:
        """Draw a closed shape through three or more points, each of which is an `(x, y)`."""

    @abstractmethod
    def status(self, text: str) -> None:
        """Show a few words in the key bar, which never scrolls out of view."""

    def part(self, draw: Callable[..., None], *inputs: Hashable) -> None:
        """Call `draw(canvas, *inputs)`, or reuse what that drew in the last picture.

        Draw a large board a row at a time like this, and a move costs only the rows that it
        changes. `draw` must depend only on its inputs, and only draw glyphs, text and shapes.
        """
        draw(self, *inputs)

    def ask(self, x: int, y: int, verb: str = "", *, digits: bool = False) -> None:
        """Let the player type an answer at x, y. Enter plays the verb, followed by the answer.

        With `ask(0, 9, "burn", digits=True)`, typing 12 plays "burn 12". Without `digits` it takes
        words, in small letters. With no verb, the answer is the whole move.
        """
        width = 5 if digits else 20
        self.reserve(x + width, y + 1)
        self.text(x, y, f"{self.typed}_"[-width:], ink="accent")

    def gauge(self, label: str, value: object, *, ink: str = "ink", glyph: str = "") -> None:
        """Show an important figure, such as the lives left, in large type beside the board.

        There is room for four. With none, the panel shows the players or the stopwatch.
        """
        self.status(f"{label} {value}")


class Sparks(NamedTuple):
    """An effect in which sparks fly out from the point x, y, as far as `reach`.

    All three are in cells, and may be fractions: the middle of the first cell is 0.5, 0.5.
    """

    x: float
    y: float
    ink: str = "accent"
    reach: float = 1.0


class Flight(NamedTuple):
    """An effect in which a glyph travels from `start` to `end`, and arrives with the next tick.

    Each is an `(x, y)` as for `Canvas.put`, and may be a fraction.
    """

    glyph: str
    start: tuple[float, float]
    end: tuple[float, float]
    ink: str = "ink"
