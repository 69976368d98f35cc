"""A frame of a round: all that a game's view has drawn for one state."""

import inspect
import math
import textwrap
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Real
from operator import add, index
from typing import Any, NamedTuple

from typein._api.view import Canvas, View
from typein._base.colors import ROLES, is_literal
from typein._base.errors import short_repr, unknown_choice
from typein._base.pixel_art import CELL
from typein._graphics.font import compose_accents
from typein._graphics.scene import Box
from typein._graphics.shapes import Kind, Shape
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.public_names import named_as_parent

Cell = tuple[int, int]
Stamp = tuple[int, int, str, str, str | None]  # x, y, glyph, ink and paper

LARGEST_SIDE = 512  # cells to a side
MOST_GAUGES = 4
SHARE_TO_THE_LEFT = {"left": 0.0, "centre": 0.5, "center": 0.5, "right": 1.0}  # by alignment


class Gauge(NamedTuple):
    """A labelled value, such as a score, that is shown beside the board."""

    label: str
    value: str
    ink: str
    glyph: str


class Question(NamedTuple):
    """A view's request for a typed answer, which is played as a move after `verb`."""

    verb: str
    digits: bool

    def can_play(self, move: str) -> bool:
        """Return whether some answer plays this move."""
        verb = self.verb.split()
        words = move.split()
        answer = " ".join(words[len(verb) :])
        is_typable = answer.isdecimal() if self.digits else answer == answer.lower()
        return words[: len(verb)] == verb and bool(answer) and is_typable


class TextTarget(NamedTuple):
    """A text that plays a move, and the cells that it covers."""

    words: str
    box: Box


@named_as_parent
class Frame(Canvas):
    """A record of what a view drew for one state: the launcher's side of `Canvas`.

    A stamp is one glyph at one cell. A target is a glyph or a text that the cursor can go to,
    and is known by its top left cell.
    """

    def __init__(
        self,
        game: LoadedGame,
        state: Any,
        *,
        names: Mapping[str, str],
        people: Collection[str] = (),
        viewer: str | None = None,
        seconds: float = 0.0,
        pointed: Cell | None = None,
        picked: str = "",
        pressed: str = "",
        typed: str = "",
    ) -> None:
        self.title = game.title
        self.names = names
        self.people = people
        self.viewer = viewer
        self.seconds = seconds
        self.pointed = pointed
        self.picked = picked
        self.pressed = pressed
        self.typed = typed
        self.state = state
        self.columns = 1
        self.rows = 1
        self.stamps: list[Stamp] = []
        self.targets: dict[Cell, tuple[str, Mapping[str, str]]] = {}  # the glyph, and its moves
        self.texts: dict[Cell, TextTarget] = {}  # those of the targets that have no glyph
        self.shapes: list[tuple[int, Shape]] = []  # each with the number of stamps beneath it
        self.keys_only: dict[Cell, Collection[str]] = {}
        self.picks: dict[Cell, str] = {}
        self.shifts: dict[int, tuple[int, int]] = {}  # by the stamp's place in the list
        self.question: Question | None = None
        self.gauges: list[Gauge] = []
        self.status_text = ""
        self.parts: dict[Hashable, Frame] = {}  # by what drew each, and from which inputs
        self._earlier_parts: Mapping[Hashable, Frame] = {}
        self._measured_count = 0  # of the stamps
        self._offer_types: set[type] = set()  # of what was given as `on`
        self._game = game
        self._spans = {name: glyph.cells for name, glyph in game.config.glyphs.items()}

    def __dir__(self) -> list[str]:
        """List only the public names, since Python suggests one of these for a misspelt name."""
        return [*dir(Canvas), *inspect.get_annotations(Canvas)]

    def record(self, view: View[Any], earlier_parts: Mapping[Hashable, "Frame"]) -> None:
        """Have a view draw the state on this frame. The caller guards against its faults."""
        self._earlier_parts = earlier_parts
        view.draw(self.state, self)
        self._measure()

    def reserve(self, columns: int, rows: int) -> None:
        self.columns = max(self.columns, columns)
        self.rows = max(self.rows, rows)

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
        shift: tuple[int, int] | None = None,
    ) -> None:
        if shift:
            self.shifts[len(self.stamps)] = index(shift[0]), index(shift[1])
        self.stamps.append((x, y, glyph, ink, paper))
        if picks is not None:
            self.picks[x, y] = str(picks)
            self.targets[x, y] = glyph, {}
        if keys_only:
            self.keys_only[x, y] = keys_only
        if on:
            self.targets[x, y] = glyph, on
            self._offer_types.add(type(on))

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
        if not (isinstance(x, int) and isinstance(y, int)):
            raise TypeError(f"text is written at whole numbers, not at {x!r}, {y!r}")
        if align not in SHARE_TO_THE_LEFT:
            raise ValueError(f"align is 'left', 'centre' or 'right', not {short_repr(align)}")
        share = SHARE_TO_THE_LEFT[align]
        words = compose_accents(str(text))
        if width is None:
            lines = [words]
            x -= min(int(share * max(0, len(words) - 1)), max(0, x))  # it stops at the left edge
        else:
            lines = _wrapped(words, width, share)
            self.reserve(x + width, y + len(lines))
        for row, line in enumerate(lines, y):
            self._write(x, row, line, ink, paper)
        if on:
            box = Box(x, y, max(1, *map(len, lines)), len(lines))
            self.reserve(box.right, box.bottom)
            self.texts[x, y] = TextTarget(" ".join(words.split()), box)
            self.targets[x, y] = "", on
            self._offer_types.add(type(on))
        return len(lines)

    def line(self, x1: float, y1: float, x2: float, y2: float, *, ink: str = "ink") -> None:
        self._add_shape("line", [(x1, y1), (x2, y2)], ink, paper=None)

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
        self._add_shape("rectangle", [(x1, y1), (x2, y2)], ink, paper)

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
        self._add_shape("ellipse", [(x1, y1), (x2, y2)], ink, paper)

    def polygon(
        self,
        points: Iterable[tuple[float, float]],
        *,
        ink: str | None = "ink",
        paper: str | None = None,
    ) -> None:
        corners = list(points)
        if len(corners) < 3 or not all(map(_is_pair, corners)):
            raise ValueError(f"a polygon needs three or more (x, y), not {short_repr(corners)}")
        self._add_shape("polygon", corners, ink, paper)

    def part(self, draw: Callable[..., None], *inputs: Hashable) -> None:
        part = self._earlier_parts.get((draw, inputs))
        if part is None:
            part = Frame(self._game, self.state, names={})
            draw(part, *inputs)
            part._measure()
        self.parts[draw, inputs] = part
        self._measure_new_stamps()
        self.reserve(part.columns, part.rows)
        self.shifts |= {len(self.stamps) + place: by for place, by in part.shifts.items()}
        self.shapes += [(len(self.stamps) + beneath, shape) for beneath, shape in part.shapes]
        self.stamps += part.stamps
        self.texts |= part.texts
        self.targets |= part.targets
        self.keys_only |= part.keys_only
        self.picks |= part.picks
        self._measured_count = len(self.stamps)

    def status(self, text: str) -> None:
        self.status_text = str(text)

    def ask(self, x: int, y: int, verb: str = "", *, digits: bool = False) -> None:
        super().ask(x, y, verb, digits=digits)
        self.question = Question(str(verb), bool(digits))

    def gauge(self, label: str, value: object, *, ink: str = "ink", glyph: str = "") -> None:
        if len(self.gauges) < MOST_GAUGES:
            self.gauges.append(Gauge(str(label), str(value), str(ink), str(glyph)))

    @property
    def summary(self) -> str:
        """The gauges and the status in one line, for where there is no room for more."""
        parts = []
        for gauge in self.gauges:
            separator = ": " if gauge.label[-1:].isdigit() else " "  # "Player 2 4" would confuse
            parts.append(f"{gauge.label}{separator}{gauge.value}")
        if self.status_text:
            parts.append(self.status_text)
        return "   ".join(parts)

    def span(self, glyph: str) -> Cell:
        """Return how many columns and rows a glyph covers."""
        return self._spans.get(glyph, (1, 1))

    def box_of(self, target: Cell) -> Box:
        """Return the cells that a target covers."""
        if target in self.texts:
            return self.texts[target].box
        glyph, _ = self.targets[target]
        return Box(*target, *self.span(glyph))

    def target_at(self, column: int, row: int) -> Cell | None:
        """Return the target that covers this cell, if there is one."""
        reach = max(map(max, self._spans.values()), default=1)
        for y in range(row, row - reach, -1):
            for x in range(column, column - reach, -1):
                if (x, y) in self.targets and self.box_of((x, y)).contains(column, row):
                    return x, y
        covering = (
            cell for cell in reversed(self.texts) if self.box_of(cell).contains(column, row)
        )
        return next(covering, None)

    def target_beside(self, start: Cell, right: int, down: int) -> Cell:
        """Return the nearest target in a direction or, at the edge, the one it started from."""
        if self.texts:
            return self._nearest_box_ahead(start, right, down)
        # Where pieces are picked up they may stand on a chequerboard, and no row may be skipped.
        if self.picks:
            return self._nearest_ahead(start, right, down, in_line=None)
        x, y = start
        for distance in range(1, max(self.columns, self.rows)):
            cell = (x + right * distance, y + down * distance)
            if cell in self.targets:
                box = self.box_of(cell)
                if distance <= max(box.w, box.h):
                    return cell
                return self._nearest_ahead(start, right, down, in_line=cell)
        return self._nearest_ahead(start, right, down, in_line=None)

    def target_near(self, start: Cell, among: list[Cell] | None = None) -> Cell | None:
        """Return the nearest target, of these or of them all."""

        def distance(cell: Cell) -> int:
            return abs(cell[0] - start[0]) + abs(cell[1] - start[1])

        return min(self.targets if among is None else among, key=distance, default=None)

    @cached_property
    def squares(self) -> set[Cell]:
        """The targets that are glyphs, and so stand in rows and columns."""
        return self.targets.keys() - self.texts.keys()

    @cached_property
    def axes(self) -> tuple[list[int], list[int]]:
        """The x of each column of squares and the y of each row, for typed moves."""
        cells = self.squares or self.targets
        return sorted({x for x, _ in cells}), sorted({y for _, y in cells})

    @cached_property
    def cell_by_move(self) -> dict[str, Cell]:
        """The target at which each move is offered."""
        return {move: cell for cell, (_, on) in self.targets.items() for move in on.values()}

    def _write(self, x: int, y: int, line: str, ink: str, paper: str | None) -> None:
        letters = enumerate(line, x)
        self.stamps += [(x, y, char, ink, paper) for x, char in letters if paper or char != " "]

    def _add_shape(
        self, kind: Kind, points: list[tuple[float, float]], ink: str | None, paper: str | None
    ) -> None:
        roles = (*ROLES, *self._game.config.colors)
        for paint in (ink, paper):
            if not (paint is None or paint in roles or is_literal(str(paint))):
                raise ValueError(unknown_choice(paint, "{name} is not a colour role", roles))
        shape = Shape.through(kind, list(map(checked_point, points)), ink, paper)
        self.shapes.append((len(self.stamps), shape))
        self.reserve(math.ceil(shape.box.right / CELL), math.ceil(shape.box.bottom / CELL))

    def _nearest_box_ahead(self, start: Cell, right: int, down: int) -> Cell:
        """Return the nearest target in a direction, from edge to edge, since texts vary in size."""
        here = self.box_of(start)
        distances = {}
        for cell in self.targets:
            there = self.box_of(cell)
            across = max(0, there.x - here.right + 1) - max(0, here.x - there.right + 1)
            below = max(0, there.y - here.bottom + 1) - max(0, here.y - there.bottom + 1)
            if across * right + below * down > 0:
                distances[cell] = abs(across) + abs(below)
        least = min(distances.values(), default=0)
        nearest = [cell for cell, distance in distances.items() if distance == least]
        return self.target_near(start, nearest) or start

    def _nearest_ahead(self, start: Cell, right: int, down: int, in_line: Cell | None) -> Cell:
        """Return the nearest target anywhere in a direction. `in_line` wins a tie."""
        start_x, start_y = start
        ahead = [
            (x, y) for x, y in self.targets if (x - start_x) * right + (y - start_y) * down > 0
        ]
        ahead.sort(key=lambda cell: cell != in_line)
        return self.target_near(start, ahead) or start

    def _measure(self) -> None:
        """Grow to hold what was drawn. This is also where a view's wrong types come to light."""
        self._measure_new_stamps()
        for cell in list(self.texts):
            glyph, _ = self.targets[cell]
            if glyph:  # it was put later, and has taken the text's place
                del self.texts[cell]
        if not all(issubclass(kind, Mapping) for kind in self._offer_types):
            raise TypeError("`on` maps each control to a move")
        if max(map(index, (self.columns, self.rows))) > LARGEST_SIDE:
            raise ValueError(f"a canvas has at most {LARGEST_SIDE} cells to a side")

    def _measure_new_stamps(self) -> None:
        stamps = self.stamps[self._measured_count :]
        if not stamps:
            return
        xs, ys, glyphs, inks, papers = zip(*stamps, strict=True)
        names = set(glyphs) | set(inks) | (set(papers) - {None})
        if not all(isinstance(name, str) for name in names):
            raise TypeError("a glyph, an ink and a paper are given by name")
        if min(xs) < 0 or min(ys) < 0 or not isinstance(sum(xs) + sum(ys), int):
            raise ValueError("a glyph is put at whole numbers from 0, 0")
        self.reserve(self._extent(xs, glyphs, axis=0), self._extent(ys, glyphs, axis=1))

    def _extent(self, places: Sequence[int], glyphs: Sequence[str], axis: int) -> int:
        """Return how many cells along an axis these glyphs reach, from these places."""
        lengths = {name: self.span(name)[axis] for name in set(glyphs)}
        if max(lengths.values()) == 1:
            return max(places) + 1
        ends = map(add, places, [lengths[glyph] for glyph in glyphs])
        return int(max(ends))


def _wrapped(text: str, width: int, share_to_the_left: float) -> list[str]:
    """Break text into lines, and pad each to the width, with this share of the spaces before it."""
    if not (isinstance(width, int) and 1 <= width <= LARGEST_SIDE):
        raise ValueError(f"width is a whole number from 1 to {LARGEST_SIDE}, not {width!r}")
    lines = []
    for paragraph in text.splitlines() or [""]:
        for line in textwrap.wrap(paragraph, width) or [""]:
            indent = " " * int(share_to_the_left * (width - len(line)))
            lines.append(f"{indent}{line}".ljust(width))
    return lines


def _is_pair(point: object) -> bool:
    return isinstance(point, Collection) and len(point) == 2


def checked_point(point: tuple[float, float]) -> tuple[float, float]:
    """Return a point that a view has given, or raise if it is not on any canvas."""
    x, y = point
    return checked_distance(x), checked_distance(y)


def checked_distance(cells: float) -> float:
    """Return a number of cells that a view has given, or raise if no canvas is so large."""
    if not isinstance(cells, float | int | Real):
        raise TypeError(f"a place is a number of cells, not {short_repr(cells)}")
    if not abs(cells) <= LARGEST_SIDE:  # written so, it refuses NaN too
        raise ValueError(f"a shape or an effect lies within {LARGEST_SIDE} cells, not at {cells}")
    return float(cells)
