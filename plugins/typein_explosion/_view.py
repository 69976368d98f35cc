"""How Explosion looks and sounds, and what it says to those who play by ear."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product

from typein import Canvas, Flight, Sparks, SpokenView
from typein_explosion._engine import Explosion, State, counters_of, owners, seen_by
from typein_explosion._words import tr

CELL_SIDE = 4  # character cells to a side
TOP = 2  # room for the labels of the columns
NARROWEST = 22  # room for a prompt
MOST_LISTED = 4  # if a chain takes more cells, they are counted rather than spoken one by one
SEAT_INKS = {"one": "player1", "two": "player2", "three": "player3", "four": "player4"}
SYMBOLS = {"one": "●", "two": "◆", "three": "★", "four": "♥"}
PIPS = {  # where each pip sits within a cell, as on dice
    0: [],
    1: [(1, 1)],
    2: [(0, 2), (2, 0)],
    3: [(0, 2), (1, 1), (2, 0)],
}


class ExplosionView(SpokenView[State]):
    """A labelled grid of cells whose counters show as pips, above a prompt."""

    engine: Explosion

    def draw(self, state: State, canvas: Canvas) -> None:
        self._draw_axes(canvas)
        self._draw_holes_and_edges(canvas)
        threatened = set()
        if canvas.pointed:
            threatened = self._cells_reached(state, self._corners.index(canvas.pointed))
        for cell, owner in enumerate(owners(state)):
            self._draw_cell(state, cell, owner or "", canvas)
            if cell in threatened or canvas.pressed == self.engine._board.moves[cell]:
                canvas.put(*self._corners[cell], "taken", ink=SEAT_INKS[state.mover])
        self._draw_prompt(state, canvas)
        for seat in self.engine._seats:
            name = f"▶ {canvas.names[seat]}" if seat == state.mover else canvas.names[seat]
            canvas.gauge(name, counters_of(state, seat), ink=SEAT_INKS[seat], glyph=f"pip_{seat}")

    def effects(self, before: State, after: State) -> Iterator[Sparks | Flight]:
        """Have each cell that is about to explode throw its counters at its neighbours."""
        board = self.engine._board
        if after.last is not None and not before.blasts:
            x, y = self._corners[after.last]
            yield Sparks(x + CELL_SIDE / 2, y + CELL_SIDE / 2, SEAT_INKS[before.mover], reach=1.5)
        if not after.blasts:
            return
        for cell in board.bursting(after.cells):
            x, y = self._corners[cell]
            yield Sparks(x + CELL_SIDE / 2, y + CELL_SIDE / 2, "danger", reach=CELL_SIDE)
            for near in board.around[cell]:
                to_x, to_y = self._corners[near]
                ink = SEAT_INKS[after.mover]
                yield Flight(f"pip_{after.mover}", (x + 1, y + 1), (to_x + 1, to_y + 1), ink)

    def sounds(self, before: State, after: State) -> Iterator[str]:
        if after.won:
            yield "win"
        elif before.blasts:
            yield "wave"
        else:
            yield "place_one" if before.mover in ("one", "three") else "place_two"

    def describe(self, state: State, x: int, y: int, names: Mapping[str, str]) -> str:
        cell = self._corners.index((x, y))
        limit = self.engine._board.limits[cell]
        owner = owners(state)[cell]
        if not owner:
            # Translators: spoken. The limit is how many counters make the cell explode.
            return tr("empty, 0 of {limit}", limit=limit)
        count = abs(state.cells[cell])
        blanks = {"name": names[owner], "count": count, "limit": limit}
        if count == limit - 1:
            return tr("{name}, {count} of {limit}, ready to explode", **blanks)
        return tr("{name}, {count} of {limit}", **blanks)

    def around(self, state: State, x: int, y: int) -> list[tuple[int, int]]:
        cell = self._corners.index((x, y))
        return [self._corners[near] for near in self.engine._board.around[cell]]

    def account(self, before: State, after: State, names: Mapping[str, str]) -> str:
        if after.last is None:
            return ""
        row, column = self.engine._board.squares[after.last]
        limit = self.engine._board.limits[after.last]
        count = abs(before.cells[after.last]) + 1
        blanks = {"name": names[before.mover], "row": row, "column": column}
        if count < limit and not before.blasts:
            return tr(
                "{name}: row {row}, column {column}, now {count} of {limit}.",
                count=count,
                limit=limit,
                **blanks,
            )
        sentences = [tr("{name}: row {row}, column {column} explodes.", **blanks)]
        if not after.won:
            sentences += self._account_of_chain(before, after, names)
        return " ".join(sentences)

    def _account_of_chain(
        self, before: State, after: State, names: Mapping[str, str]
    ) -> Iterator[str]:
        """Describe which cells the mover has gained, and how many counters everyone has now."""
        changes = zip(self.engine._board.squares, owners(before), owners(after), strict=True)
        taken = [square for square, old, new in changes if new == before.mover and new != old]
        if len(taken) > MOST_LISTED:
            yield tr.plural("It takes {n} cell.", "It takes {n} cells.", len(taken))
        elif taken:
            places = [tr("row {row}, column {column}", row=y, column=x) for y, x in taken]
            # Translators: "It" is the explosion, and the places are a list of rows and columns.
            yield tr("It takes {places}.", places="; ".join(places))
        for seat in self.engine._seats:
            held = counters_of(after, seat)
            yield tr.plural("{name}: {n} counter.", "{name}: {n} counters.", held, name=names[seat])

    def _draw_axes(self, canvas: Canvas) -> None:
        left = self._left
        canvas.put(left - 2, TOP - 1, "X", ink="wall")
        canvas.put(left - 1, TOP - 2, "Y", ink="wall")
        canvas.put(left - 2, TOP - 2, "corner", ink="wall")
        for row in range(self.engine.rows):
            ink = "accent" if canvas.typed == str(row + 1) else "wall"
            canvas.put(left - 2, TOP + CELL_SIDE * row + 1, f"label{row + 1}", ink=ink)
        for column in range(self.engine.columns):
            canvas.put(left + CELL_SIDE * column + 1, TOP - 2, f"label{column + 1}", ink="wall")

    def _draw_holes_and_edges(self, canvas: Canvas) -> None:
        corners = set(self._corners)
        xs = range(self._left, self._left + CELL_SIDE * self.engine.columns, CELL_SIDE)
        ys = range(TOP, TOP + CELL_SIDE * self.engine.rows, CELL_SIDE)
        for x, y in product(xs, ys):
            if (x, y) not in corners:
                for step in range(CELL_SIDE):
                    canvas.text(x, y + step, "▒" * CELL_SIDE, ink="wall")
        # A cell draws its own top and left, and leaves its other two edges to its neighbours.
        for (x, y), step in product(self._corners, range(CELL_SIDE)):
            if (x, y + CELL_SIDE) not in corners:
                canvas.put(x + step, y + CELL_SIDE, "edge_below", ink="wall")
            if (x + CELL_SIDE, y) not in corners:
                canvas.put(x + CELL_SIDE, y + step, "edge_right", ink="wall")

    def _draw_cell(self, state: State, cell: int, owner: str, canvas: Canvas) -> None:
        board = self.engine._board
        count = abs(state.cells[cell])
        x, y = self._corners[cell]
        paper = f"{SEAT_INKS[owner]}_fill" if count else "paper"
        canvas.put(x, y, "cell", ink="wall", paper=paper, on={"place": board.moves[cell]})
        if count >= board.limits[cell]:
            canvas.put(x, y, "burst", ink="danger")
            canvas.put(x + 1, y + 1, f"pip_{owner}")
        elif count in PIPS:
            for right, down in PIPS[count]:
                canvas.put(x + right, y + down, f"pip_{owner}")
        else:  # a variant with higher limits
            canvas.put(x + 1, y + 1, f"pip_{owner}")
            canvas.text(x + 1, y + 3, str(count))
        if count and count == board.limits[cell] - 1:
            canvas.put(x, y, "primed", ink="danger")
        if cell == state.last and not state.blasts:
            canvas.put(x, y, "last", ink="accent")

    def _draw_prompt(self, state: State, canvas: Canvas) -> None:
        text, ink = self._prompt_and_ink(state, canvas)
        text = text[: self._width]
        y = TOP + CELL_SIDE * self.engine.rows + 1
        canvas.reserve(self._width, y + 1)
        canvas.text((self._width - len(text)) // 2, y, text, ink=ink)

    def _prompt_and_ink(self, state: State, canvas: Canvas) -> tuple[str, str]:
        symbol = SYMBOLS[state.mover]
        if state.blasts:
            return tr("EXPLOSION!"), "danger"
        if canvas.typed:
            return f"X: {canvas.typed}  Y: _", "accent"
        if list(canvas.people) == [state.mover]:
            # Translators: there is room for 20 letters. If it has more, "YOUR TURN!" is shown.
            your_turn = tr("NOW IT'S YOUR TURN!")
            if len(your_turn) > self._width - 2:
                your_turn = tr("YOUR TURN!")
            return f"{symbol} {your_turn}", "accent"
        name = canvas.names[state.mover].upper()[: self._width - 2]
        return f"{symbol} {name}", SEAT_INKS[state.mover]

    def _cells_reached(self, state: State, played: int) -> set[int]:
        """Return the empty and rival cells that a move's chain would reach."""
        board = self.engine._board
        if board.moves[played] not in self.engine.moves(state, state.mover):
            return set()
        before = seen_by(state, state.mover)
        after = board.outcome(before, played)
        others = {cell for cell, count in enumerate(before) if count <= 0 and cell != played}
        if after is None:
            return others
        return {cell for cell in others if after[cell] != before[cell]}

    @cached_property
    def _width(self) -> int:
        return max(CELL_SIDE * self.engine.columns + 2 * TOP, NARROWEST)

    @cached_property
    def _left(self) -> int:
        return (self._width - CELL_SIDE * self.engine.columns) // 2

    @cached_property
    def _corners(self) -> list[tuple[int, int]]:
        """The x and y at which each cell is drawn."""
        return [
            (self._left + CELL_SIDE * (column - 1), TOP + CELL_SIDE * (row - 1))
            for row, column in self.engine._board.squares
        ]
