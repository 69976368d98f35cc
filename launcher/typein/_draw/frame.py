"""What a view drew: the launcher's side of `Canvas`."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from operator import add, index
from typing import Any, NamedTuple

from typein._api.view import Canvas, View
from typein._draw.font import composed
from typein._games.loaded_game import LoadedGame

Cell = tuple[int, int]
Stamp = tuple[int, int, str, str, str | None]  # x, y, glyph, ink and paper
LARGEST = 512  # cells to a side
MOST_GAUGES = 4


class Gauge(NamedTuple):
    label: str
    value: str
    ink: str
    glyph: str


class Question(NamedTuple):
    verb: str
    digits: bool

    def can_give(self, move: str) -> bool:
        """Whether some answer plays this move."""
        verb, words = self.verb.split(), move.split()
        answer = " ".join(words[len(verb) :])
        is_typable = answer.isdecimal() if self.digits else answer == answer.lower()
        return words[: len(verb)] == verb and bool(answer) and is_typable


class Frame(Canvas):
    def __init__(
        self,
        game: LoadedGame,
        view: View[Any],
        state: Any,
        *,
        names: Mapping[str, str],
        people: Collection[str] = (),
        seconds: float = 0.0,
        pointed: Cell | None = None,
        picked: str = "",
        pressed: str = "",
        typed: str = "",
    ) -> None:
        self.names, self.people, self.seconds = names, people, seconds
        self.pointed, self.picked, self.pressed, self.typed = pointed, picked, pressed, typed
        self.state = state
        self.columns = self.rows = 1
        self.stamps: list[Stamp] = []
        self.targets: dict[Cell, tuple[str, Mapping[str, str]]] = {}  # the glyph, and its moves
        self.keys_only: dict[Cell, Collection[str]] = {}
        self.picks: dict[Cell, str] = {}
        self.shifts: dict[int, tuple[int, int]] = {}  # by the stamp's place in the list
        self.question: Question | None = None
        self.gauges: list[Gauge] = []
        self.status_text = ""
        self._spans = {name: glyph.cells for name, glyph in game.config.glyphs.items()}
        with game.guard():
            view.draw(state, self)
            self._measure()

    def reserve(self, columns: int, rows: int) -> None:
        self.columns, self.rows = max(self.columns, columns), max(self.rows, rows)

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
            self.picks[x, y], self.targets[x, y] = str(picks), (glyph, {})
        if keys_only:
            self.keys_only[x, y] = keys_only
        if on:
            self.targets[x, y] = glyph, on

    def text(
        self, x: int, y: int, text: str, *, ink: str = "ink", paper: str | None = None
    ) -> None:
        letters = enumerate(composed(str(text)), x)
        self.stamps += [(x, y, char, ink, paper) for x, char in letters if paper or char != " "]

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
        """Its gauges and its status in one line, for where there is no room for more."""
        gauges = (  # "Player 2 4" would be a riddle
            f"{label}: {value}" if label[-1:].isdigit() else f"{label} {value}"
            for label, value, *_ in self.gauges
        )
        return "   ".join(filter(None, [*gauges, self.status_text]))

    def span(self, glyph: str) -> Cell:
        return self._spans.get(glyph, (1, 1))

    def target_at(self, column: int, row: int) -> Cell | None:
        reach = max(map(max, self._spans.values()), default=1)
        for y in range(row, row - reach, -1):
            for x in range(column, column - reach, -1):
                if (x, y) in self.targets:
                    columns, rows = self.span(self.targets[x, y][0])
                    if column < x + columns and row < y + rows:
                        return x, y
        return None

    def target_beside(self, start: Cell, right: int, down: int) -> Cell:
        """The nearest target in that direction; at the edge, the one it started from."""
        # Where pieces are picked up they may stand on a chequerboard, and no row may be skipped.
        for distance in () if self.picks else range(1, max(self.columns, self.rows)):
            if (cell := (start[0] + right * distance, start[1] + down * distance)) in self.targets:
                if distance <= max(self.span(self.targets[cell][0])):
                    return cell
                return self._nearest_ahead(start, right, down, cell)
        return self._nearest_ahead(start, right, down, None)

    def _nearest_ahead(self, start: Cell, right: int, down: int, in_line: Cell | None) -> Cell:
        """Of two that are equally near, the one in line is taken."""

        def progress(cell: Cell) -> int:
            return (cell[0] - start[0]) * right + (cell[1] - start[1]) * down

        ahead = [cell for cell in self.targets if progress(cell) > 0]
        ahead.sort(key=lambda cell: cell != in_line)
        return self.target_near(start, ahead) or start

    def target_near(self, start: Cell, among: list[Cell] | None = None) -> Cell | None:
        def distance(cell: Cell) -> int:
            return abs(cell[0] - start[0]) + abs(cell[1] - start[1])

        return min(self.targets if among is None else among, key=distance, default=None)

    @cached_property
    def axes(self) -> tuple[list[int], list[int]]:
        """The x of each column of targets and the y of each row, for typed moves."""
        return sorted({x for x, _ in self.targets}), sorted({y for _, y in self.targets})

    @cached_property
    def offering(self) -> dict[str, Cell]:
        return {move: cell for cell, (_, on) in self.targets.items() for move in on.values()}

    def _measure(self) -> None:
        """Grow to hold what was drawn. This is also where a view's wrong types come to light."""
        if self.stamps:
            xs, ys, glyphs, inks, papers = zip(*self.stamps, strict=True)
            if not all(isinstance(name, str) for name in {*glyphs, *inks, *set(papers) - {None}}):
                raise TypeError("a glyph, an ink and a paper are given by name")
            if min(xs) < 0 or min(ys) < 0 or not isinstance(sum(xs) + sum(ys), int):
                raise ValueError("a glyph is put at whole numbers from 0, 0")
            self.reserve(self._extent(xs, glyphs, 0), self._extent(ys, glyphs, 1))
        kinds = {type(on) for _, on in self.targets.values()}
        if not all(issubclass(kind, Mapping) for kind in kinds):
            raise TypeError("`on` maps each control to a move")
        if max(map(index, (self.columns, self.rows))) > LARGEST:
            raise ValueError(f"a canvas has at most {LARGEST} cells to a side")

    def _extent(self, places: Sequence[int], glyphs: Sequence[str], axis: int) -> int:
        lengths = {name: self.span(name)[axis] for name in set(glyphs)}
        if max(lengths.values()) == 1:
            return max(places) + 1
        return int(max(map(add, places, map(lengths.__getitem__, glyphs))))
