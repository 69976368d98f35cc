"""Explosion's screen: a labelled grid of cells whose counters show as pips."""

from collections.abc import Iterator

from typein import Canvas, View
from typein_explosion._engine import LARGEST, SIGNS, Explosion, State

CELL = 4  # character cells to a side
TITLE = "*** EXPLOSION ***"
INKS = {"one": "player1", "two": "player2"}
PIPS = {  # where each pip sits within a cell, as on dice
    0: [],
    1: [(1, 1)],
    2: [(0, 2), (2, 0)],
    3: [(0, 2), (1, 1), (2, 0)],
}


class ExplosionView(View[State]):
    engine: Explosion

    def draw(self, state: State, canvas: Canvas) -> None:
        across, down = CELL * self.engine.columns, CELL * self.engine.rows
        width = max(across + 6, 26)
        left = (width - across) // 2
        canvas.reserve(width, self._top + down + 4)
        canvas.text((width - len(TITLE)) // 2, self._top - 4, TITLE, ink="title")
        self._draw_axes(canvas, left)

        places = [
            (left + CELL * (column - 1), self._top + CELL * (row - 1))
            for row, column in self.engine._board.squares
        ]
        taken = self._preview(state, places.index(canvas.pointed)) if canvas.pointed else set()
        for cell, (x, y) in enumerate(places):
            self._draw_cell(state, cell, canvas, x, y)
            if cell in taken:
                canvas.put(x, y, "taken", ink=INKS[state.mover])

        for row, (line, ink) in enumerate(self._prompts(state, canvas), self._top + down + 1):
            canvas.text((width - len(line[:width])) // 2, row, line[:width], ink=ink)
        counters = [sum(abs(n) for n in state.cells if n * sign > 0) for sign in SIGNS.values()]
        canvas.status("Counters ● {}  ◆ {}".format(*counters))

    def sounds(self, before: State, after: State) -> Iterator[str]:
        if after.won:
            yield "win"
        else:
            yield "wave" if before.blasts else f"place_{before.mover}"

    @property
    def _top(self) -> int:
        """The grid's row. The largest gives up the margin over its title to be a size larger."""
        return 4 if self.engine.rows == LARGEST else 5

    def _draw_axes(self, canvas: Canvas, left: int) -> None:
        right, bottom = left + CELL * self.engine.columns, self._top + CELL * self.engine.rows
        canvas.put(left - 2, self._top - 1, "X", ink="wall")
        canvas.put(left - 1, self._top - 2, "Y", ink="wall")
        canvas.put(left - 2, self._top - 2, "corner", ink="wall")
        for row in range(self.engine.rows):
            ink = "accent" if canvas.typed == str(row + 1) else "wall"
            canvas.put(left - 2, self._top + CELL * row + 1, f"label{row + 1}", ink=ink)
        for column in range(self.engine.columns):
            canvas.put(left + CELL * column + 1, self._top - 2, f"label{column + 1}", ink="wall")
        for x in range(left, right):
            canvas.put(x, bottom, "edge_below", ink="wall")
        for y in range(self._top, bottom):
            canvas.put(right, y, "edge_right", ink="wall")

    def _draw_cell(self, state: State, cell: int, canvas: Canvas, x: int, y: int) -> None:
        board, count = self.engine._board, abs(state.cells[cell])
        seat = "one" if state.cells[cell] > 0 else "two"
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
        board, sign = self.engine._board, SIGNS[state.mover]
        if board.moves[cell] not in self.engine.moves(state, state.mover):
            return set()
        after = board.outcome(state.cells, cell, sign)
        return {
            other
            for other, count in enumerate(state.cells)
            if other != cell and count * sign <= 0 and (after is None or after[other] != count)
        }

    def _prompts(self, state: State, canvas: Canvas) -> list[tuple[str, str]]:
        if state.blasts:
            return [("", "ink"), ("EXPLOSION!", "danger")]
        name, pip = canvas.names[state.mover].upper(), "●" if state.mover == "one" else "◆"
        whose = "NOW IT'S YOUR TURN!" if name == "YOU" else f"{name[:16]} TO MOVE"
        if canvas.typed:
            coordinates = f"X: {canvas.typed}  Y: _"
        elif state.last is not None:
            coordinates = "LAST MOVE X: {}  Y: {}".format(*self.engine._board.squares[state.last])
        else:
            coordinates = "TYPE X THEN Y, OR POINT"
        return [(f"{pip} {whose}", "accent"), ("", "ink"), (coordinates, "dim")]
