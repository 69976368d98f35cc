"""Mad Bomber's screen: a spaced title over a field in a double-line frame."""

from collections.abc import Iterator
from functools import cached_property

from typein import Canvas, View
from typein_bomber._engine import Bomber, State
from typein_bomber._grid import CLUES, HIDDEN, MARKED

TITLE = "M A D  B O M B E R"
TOP = 2  # the frame's row
CLUE_INKS = {1: "player1", 2: "good", 3: "player2"}


class BomberView(View[State]):
    engine: Bomber

    def draw(self, state: State, canvas: Canvas) -> None:
        inner, height = 2 * self.engine.columns, 2 * self.engine.rows
        canvas.reserve(self._width, TOP + height + 2)
        canvas.text((self._width - len(TITLE)) // 2, 0, TITLE, ink="title")
        canvas.text(self._left, TOP, f"╔{'═' * inner}╗", ink="wall")
        canvas.text(self._left, TOP + height + 1, f"╚{'═' * inner}╝", ink="wall")
        for y in range(TOP + 1, TOP + height + 1):
            canvas.put(self._left, y, "║", ink="wall")
            canvas.put(self._left + inner + 1, y, "║", ink="wall")

        over = self.engine.result(state) is not None
        for square, (x, y, on) in enumerate(self._places):
            cell = state.board[square]
            glyph, ink = _exposed(state, square) if over else _LOOKS[cell]
            if canvas.pointed == (x, y):
                glyph = "hidden_lit" if glyph == "hidden" else glyph
                canvas.put(x, y, glyph, ink="paper", paper="ink", on=on)
            else:
                canvas.put(x, y, glyph, ink=ink, on=on)
        left = self.engine.bombs - state.board.count(MARKED)
        canvas.status(f"Bombs {left}   Time {int(canvas.seconds)}")

    def sounds(self, before: State, after: State) -> Iterator[str]:
        if result := self.engine.result(after):
            yield result.reason
        elif before.board.count(MARKED) != after.board.count(MARKED):
            yield "mark"
        elif before.board != after.board:
            yield "reveal"

    @cached_property
    def _width(self) -> int:
        return max(2 * self.engine.columns + 2, len(TITLE))

    @cached_property
    def _left(self) -> int:
        return self._width // 2 - self.engine.columns - 1

    @cached_property
    def _places(self) -> list[tuple[int, int, dict[str, str]]]:
        """Where each square is drawn, and the moves that it offers."""
        return [
            (
                self._left + 2 * column - 1,
                TOP + 2 * row - 1,
                {verb: f"{verb} {row} {column}" for verb in ("reveal", "mark", "chord")},
            )
            for row in range(1, self.engine.rows + 1)
            for column in range(1, self.engine.columns + 1)
        ]


_LOOKS = {
    HIDDEN: ("hidden", "wall"),
    MARKED: ("mark", "danger"),
    **{
        cell: (f"clue{clue}" if clue <= 8 else "clue9", CLUE_INKS.get(clue, "danger"))
        for clue, cell in enumerate(CLUES)
    },
}


def _exposed(state: State, square: int) -> tuple[str, str]:
    """A square's glyph and ink once the game is over."""
    if square == state.fatal:
        return "blast", "danger"
    if square in state.bombs:
        defused = state.fatal is None or state.board[square] == MARKED
        return "bomb", "good" if defused else "danger"
    if state.board[square] == MARKED:
        return "wrong_mark", "player2"
    return _LOOKS[state.board[square]]
