"""Explosion's screen: a labelled grid of cells whose counters show as pips."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product

from typein import Canvas, Flight, Sparks, SpokenView
from typein_explosion import _speech
from typein_explosion._engine import Explosion, State, owners, seen_by
from typein_explosion._words import tr

CELL = 4  # character cells to a side
TOP = 2  # room for the labels of the columns
NARROWEST = 22  # room for a prompt
INKS = {"one": "player1", "two": "player2", "three": "player3", "four": "player4"}
MARKS = {"one": "●", "two": "◆", "three": "★", "four": "♥"}
PIPS = {  # where each pip sits within a cell, as on dice
    0: [],
    1: [(1, 1)],
    2: [(0, 2), (2, 0)],
    3: [(0, 2), (1, 1), (2, 0)],
}


class ExplosionView(SpokenView[State]):
    engine: Explosion

    def draw(self, state: State, canvas: Canvas) -> None:
        self._draw_axes(canvas)
        pointed = canvas.pointed
        taken = self._preview(state, self._places.index(pointed)) if pointed else set()
        held = owners(state)
        for cell, (x, y) in enumerate(self._places):
            self._draw_cell(state, cell, held[cell] or "", canvas)
            if cell in taken or canvas.pressed == self.engine._board.moves[cell]:
                canvas.put(x, y, "taken", ink=INKS[state.mover])

        prompt, ink = self._prompt(state, canvas)
        prompt, row = prompt[: self._width], TOP + CELL * self.engine.rows + 1
        canvas.reserve(self._width, row + 1)
        canvas.text((self._width - len(prompt)) // 2, row, prompt, ink=ink)
        for seat in self.engine._seats:
            counters = sum(count for count in seen_by(state, seat) if count > 0)
            name = f"▶ {canvas.names[seat]}" if seat == state.mover else canvas.names[seat]
            canvas.gauge(name, counters, ink=INKS[seat], glyph=f"pip_{seat}")

    def effects(self, before: State, after: State) -> Iterator[Sparks | Flight]:
        """Each cell that is about to explode throws its counters at its neighbours."""
        board, ink = self.engine._board, INKS[before.mover]
        if after.last is not None and not before.blasts:
            x, y = self._places[after.last]
            yield Sparks(x + CELL / 2, y + CELL / 2, ink, 1.5)
        for cell in board.bursting(after.cells) if after.blasts else ():
            x, y = self._places[cell]
            yield Sparks(x + CELL / 2, y + CELL / 2, "danger", CELL)
            for to_x, to_y in (self._places[near] for near in board.around[cell]):
                yield Flight(f"pip_{after.mover}", (x + 1, y + 1), (to_x + 1, to_y + 1))

    def sounds(self, before: State, after: State) -> Iterator[str]:
        if after.won:
            yield "win"
        else:
            place = "place_one" if before.mover in ("one", "three") else "place_two"
            yield "wave" if before.blasts else place

    def describe(self, state: State, x: int, y: int, names: Mapping[str, str]) -> str:
        return _speech.contents(self.engine, state, self._places.index((x, y)), names)

    def around(self, state: State, x: int, y: int) -> list[tuple[int, int]]:
        cell = self._places.index((x, y))
        return [self._places[near] for near in self.engine._board.around[cell]]

    def account(self, before: State, after: State, names: Mapping[str, str]) -> str:
        return " ".join(_speech.account(self.engine, before, after, names))

    @cached_property
    def _width(self) -> int:
        return max(CELL * self.engine.columns + 2 * TOP, NARROWEST)

    @cached_property
    def _left(self) -> int:
        return (self._width - CELL * self.engine.columns) // 2

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        """The corner of each cell."""
        left, squares = self._left, self.engine._board.squares
        return [(left + CELL * (column - 1), TOP + CELL * (row - 1)) for row, column in squares]

    def _draw_axes(self, canvas: Canvas) -> None:
        left, places = self._left, set(self._places)
        canvas.put(left - 2, TOP - 1, "X", ink="wall")
        canvas.put(left - 1, TOP - 2, "Y", ink="wall")
        canvas.put(left - 2, TOP - 2, "corner", ink="wall")
        for row in range(self.engine.rows):
            ink = "accent" if canvas.typed == str(row + 1) else "wall"
            canvas.put(left - 2, TOP + CELL * row + 1, f"label{row + 1}", ink=ink)
        for column in range(self.engine.columns):
            canvas.put(left + CELL * column + 1, TOP - 2, f"label{column + 1}", ink="wall")
        columns = range(left, left + CELL * self.engine.columns, CELL)
        for x, y in product(columns, range(TOP, TOP + CELL * self.engine.rows, CELL)):
            for row in range(CELL) if (x, y) not in places else ():  # a hole
                canvas.text(x, y + row, "▒" * CELL, ink="wall")
        for (x, y), step in product(self._places, range(CELL)):  # a cell draws its top and its left
            if (x, y + CELL) not in places:
                canvas.put(x + step, y + CELL, "edge_below", ink="wall")
            if (x + CELL, y) not in places:
                canvas.put(x + CELL, y + step, "edge_right", ink="wall")

    def _draw_cell(self, state: State, cell: int, seat: str, canvas: Canvas) -> None:
        board, count, (x, y) = self.engine._board, abs(state.cells[cell]), self._places[cell]
        paper = f"{INKS[seat]}_fill" if count else "paper"
        canvas.put(x, y, "cell", ink="wall", paper=paper, on={"place": board.moves[cell]})
        if count >= board.limits[cell]:
            canvas.put(x, y, "burst", ink="danger")
            canvas.put(x + 1, y + 1, f"pip_{seat}")
        elif count in PIPS:
            for right, down in PIPS[count]:
                canvas.put(x + right, y + down, f"pip_{seat}")
        else:  # a variant with higher limits
            canvas.put(x + 1, y + 1, f"pip_{seat}")
            canvas.text(x + 1, y + 3, str(count))
        if count and count == board.limits[cell] - 1:
            canvas.put(x, y, "primed", ink="danger")
        if cell == state.last and not state.blasts:
            canvas.put(x, y, "last", ink="accent")

    def _preview(self, state: State, cell: int) -> set[int]:
        """The cells that a chain started here would reach."""
        board, cells = self.engine._board, seen_by(state, state.mover)
        if board.moves[cell] not in self.engine.moves(state, state.mover):
            return set()
        after = board.outcome(cells, cell, 1)
        return {
            other
            for other, count in enumerate(cells)
            if other != cell and count <= 0 and (after is None or after[other] != count)
        }

    def _prompt(self, state: State, canvas: Canvas) -> tuple[str, str]:
        """With its ink."""
        pip = MARKS[state.mover]
        if state.blasts:
            return tr("EXPLOSION!"), "danger"
        if canvas.typed:
            return f"X: {canvas.typed}  Y: _", "accent"
        if list(canvas.people) == [state.mover]:
            # Translators: there is room for 20 letters. If it has more, "YOUR TURN!" is shown.
            call = tr("NOW IT'S YOUR TURN!")
            if len(call) > self._width - 2:
                call = tr("YOUR TURN!")
            return f"{pip} {call}", "accent"
        name = canvas.names[state.mover].upper()[: self._width - 2]
        return f"{pip} {name}", INKS[state.mover]
