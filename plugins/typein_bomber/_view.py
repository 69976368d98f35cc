"""Mad Bomber's screen: a field in a double-line frame, under a spaced title."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from typein import Canvas, Sparks, SpokenView
from typein_bomber import _speech
from typein_bomber._engine import Bomber, State
from typein_bomber._grid import CLUES, HIDDEN, MARKED
from typein_bomber._words import tr

TITLE = "M A D  B O M B E R"
CLUE_INKS = ("dim", "player1", "good", "player2", "danger", "ink", "accent", "dim", "title")
NOT_BY_MOUSE = ("reveal",)  # on a marked square, so that no slip of the hand sets it off


class BomberView(SpokenView[State]):
    engine: Bomber

    def draw(self, state: State, canvas: Canvas) -> None:
        self._draw_frame(canvas)
        result, pressed = self.engine.result(state), self._pressed(state, canvas.pressed)
        for square, (x, y, on) in enumerate(self._places):
            cell = state.board[square]
            glyph, ink = _exposed(state, square) if result else _LOOKS[cell]
            if square in pressed:
                canvas.put(x, y, "pressed", ink="wall", on=on)
            elif cell == MARKED:
                canvas.put(x, y, glyph, ink=ink, on=on, keys_only=NOT_BY_MOUSE)
            elif canvas.pointed != (x, y):
                canvas.put(x, y, glyph, ink=ink, on=on)
            elif cell == HIDDEN:
                canvas.put(x, y, "hidden_lit", ink="paper", paper="ink", on=on)
            else:
                canvas.put(x, y, glyph, ink=ink, paper="panel", on=on)
        left = 0 if result and result.winner else self.engine.bombs - state.board.count(MARKED)
        canvas.gauge(tr("Bombs"), left, ink="danger", glyph="bomb")
        canvas.gauge(tr("Time"), int(canvas.seconds), ink="accent", glyph="clock")

    def effects(self, before: State, after: State) -> Iterator[Sparks]:
        if after.fatal is not None:
            x, y, _ = self._places[after.fatal]
            for ink, reach in (("ink", 3), ("player2", 5), ("danger", 8)):
                yield Sparks(x + 1, y + 1, ink, reach)

    def sounds(self, before: State, after: State) -> Iterator[str]:
        if result := self.engine.result(after):
            yield result.reason
        elif before.board.count(MARKED) != after.board.count(MARKED):
            yield "mark"
        elif before.board != after.board:
            yield "reveal"

    def describe(self, state: State, x: int, y: int, names: Mapping[str, str]) -> str:
        return _speech.contents(state, self._squares[x, y])

    def around(self, state: State, x: int, y: int) -> list[tuple[int, int]]:
        return [self._places[near][:2] for near in self.engine._grid.around[self._squares[x, y]]]

    def account(self, before: State, after: State, names: Mapping[str, str]) -> str:
        return _speech.account(self.engine, before, after)

    def _draw_frame(self, canvas: Canvas) -> None:
        inner, height = self._inner_width, 2 * self.engine.rows
        title = TITLE if len(TITLE) <= inner else ""
        side = "═" * ((inner - len(title)) // 2)
        rest = "═" * (inner - len(side) - len(title))
        canvas.text(0, 0, f"╔{side}{' ' * len(title)}{rest}╗", ink="wall")
        canvas.text(1 + len(side), 0, title, ink="title")
        canvas.text(0, height + 1, f"╚{'═' * inner}╝", ink="wall")
        for y in range(1, height + 1):
            canvas.put(0, y, "║", ink="wall")
            canvas.put(inner + 1, y, "║", ink="wall")

    def _pressed(self, state: State, move: str) -> Collection[int]:
        """The hidden squares that this move is about to open."""
        grid = self.engine._grid
        verb, square = grid.parse(move) or ("", 0)
        if verb not in ("reveal", "chord"):
            return ()
        is_alone = verb == "reveal" and state.board[square] == HIDDEN
        squares = [square] if is_alone else [square, *grid.around[square]]
        return {one for one in squares if state.board[one] == HIDDEN}

    @cached_property
    def _squares(self) -> dict[tuple[int, int], int]:
        return {(x, y): square for square, (x, y, _) in enumerate(self._places)}

    @cached_property
    def _inner_width(self) -> int:
        return max(x for x, _, _ in self._places) + 1

    @cached_property
    def _places(self) -> list[tuple[int, int, dict[str, str]]]:
        """Where each square is drawn, and the moves that it offers."""
        return [
            (
                2 * column if self.engine.is_row_indented(row) else 2 * column - 1,
                2 * row - 1,
                {verb: f"{verb} {row} {column}" for verb in ("reveal", "mark", "chord")},
            )
            for row in range(1, self.engine.rows + 1)
            for column in range(1, self.engine.columns + 1)
        ]


_LOOKS = {
    HIDDEN: ("hidden", "wall"),
    MARKED: ("mark", "danger"),
    **{
        cell: (f"clue{clue}", CLUE_INKS[clue]) if clue <= 8 else ("clue9", "danger")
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
