"""How Mad Bomber looks and sounds, and what it says to those who play by ear."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from typein import Canvas, Sparks, SpokenView
from typein_bomber._board import CLUES, HIDDEN, MARKED
from typein_bomber._engine import VERBS, Bomber, State
from typein_bomber._words import tr

CLUE_INKS = ("dim", "player1", "good", "player2", "danger", "ink", "accent", "dim", "title")
NOT_BY_MOUSE = ("reveal",)  # on a marked square, so that no slip of the hand sets it off
NARROWEST_WITH_TITLE = 18  # cells; a narrower frame has a title only if that fits spaced out
MOST_LISTED = 4  # if a move opens more squares, they are summed up rather than spoken one by one

# The glyph and the ink of each character of a board.
LOOKS = {
    HIDDEN: ("hidden", "wall"),
    MARKED: ("mark", "danger"),
    **{CLUES[clue]: (f"clue{clue}", ink) for clue, ink in enumerate(CLUE_INKS)},
    **dict.fromkeys(CLUES[9:], ("clue9", "danger")),
}


class BomberView(SpokenView[State]):
    """A field of squares, each two cells to a side, in a double-line frame with a title."""

    engine: Bomber

    def draw(self, state: State, canvas: Canvas) -> None:
        canvas.part(self._draw_frame, canvas.title)
        result = self.engine.result(state)
        if result:
            self._draw_ending(state, canvas)
        else:
            self._draw_rows(state, canvas)
        bombs_left = 0 if result and result.winner else self._unmarked_bombs(state)
        canvas.gauge(tr("Bombs"), bombs_left, ink="danger", glyph="bomb")
        canvas.gauge(tr("Time"), int(canvas.seconds), ink="accent", glyph="clock")

    def effects(self, before: State, after: State) -> Iterator[Sparks]:
        if after.fatal is not None:
            x, y = self._corners[after.fatal]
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
        return _describe_cell(state.board[self._square_at[x, y]])

    def around(self, state: State, x: int, y: int) -> list[tuple[int, int]]:
        square = self._square_at[x, y]
        return [self._corners[near] for near in self.engine._grid.around[square]]

    def account(self, before: State, after: State, names: Mapping[str, str]) -> str:
        if after.fatal is not None:
            row, column = self.engine._grid.square(after.fatal)
            return tr("Bang! A bomb at row {row}, column {column}.", row=row, column=column)
        changed = [n for n, cell in enumerate(after.board) if cell != before.board[n]]
        if not changed:
            return tr("Nothing more to open here.")
        if after.board[changed[0]] == MARKED:
            return tr("Marked. Bombs left: {count}.", count=self._unmarked_bombs(after))
        if after.board[changed[0]] == HIDDEN:
            return tr("Mark removed. Bombs left: {count}.", count=self._unmarked_bombs(after))
        if len(changed) <= MOST_LISTED:
            return "\n".join(self._account_of_square(after, square) for square in changed)
        return self._account_of_opening(after, changed)

    def _account_of_square(self, state: State, square: int) -> str:
        row, column = self.engine._grid.square(square)
        what = _describe_cell(state.board[square])
        return tr("Opened {what}, row {row}, column {column}.", what=what, row=row, column=column)

    def _account_of_opening(self, state: State, squares: list[int]) -> str:
        rows, columns = zip(*map(self.engine._grid.square, squares), strict=True)
        opened = tr.plural(
            "{n} square opened, in rows {top} to {bottom} and columns {left} to {right}.",
            "{n} squares opened, in rows {top} to {bottom} and columns {left} to {right}.",
            len(squares),
            top=min(rows),
            bottom=max(rows),
            left=min(columns),
            right=max(columns),
        )
        safe_left = state.board.count(HIDDEN) - self._unmarked_bombs(state)
        to_go = tr.plural("{n} safe square to go.", "{n} safe squares to go.", safe_left)
        return f"{opened} {to_go}" if safe_left else opened

    def _unmarked_bombs(self, state: State) -> int:
        return self.engine.bombs - state.board.count(MARKED)

    def _draw_rows(self, state: State, canvas: Canvas) -> None:
        columns = self.engine.columns
        pressed = self._pressed_squares(state, canvas.pressed)
        pointed = self._square_at.get(canvas.pointed) if canvas.pointed else None
        for first in range(0, len(state.board), columns):
            squares = range(first, first + columns)
            cells = state.board[first : first + columns]
            pressed_here = frozenset(square for square in pressed if square in squares)
            pointed_here = pointed if pointed is not None and pointed in squares else None
            canvas.part(self._draw_row, first, cells, pressed_here, pointed_here)

    def _draw_row(
        self, canvas: Canvas, first: int, cells: str, pressed: Collection[int], pointed: int | None
    ) -> None:
        for square, cell in enumerate(cells, first):
            x, y = self._corners[square]
            moves = self._offered_moves[square]
            glyph, ink = LOOKS[cell]
            if square in pressed:
                canvas.put(x, y, "pressed", ink="wall", on=moves)
            elif cell == MARKED:
                canvas.put(x, y, glyph, ink=ink, on=moves, keys_only=NOT_BY_MOUSE)
            elif square != pointed:
                canvas.put(x, y, glyph, ink=ink, on=moves)
            elif cell == HIDDEN:
                canvas.put(x, y, "hidden_lit", ink="paper", paper="ink", on=moves)
            else:
                canvas.put(x, y, glyph, ink=ink, paper="panel", on=moves)

    def _draw_ending(self, state: State, canvas: Canvas) -> None:
        """Show every bomb, on a ground of its own so that in no theme does it look like a clue."""
        for square, cell in enumerate(state.board):
            x, y = self._corners[square]
            moves = self._offered_moves[square]
            if square == state.fatal:
                canvas.put(x, y, "blast", ink="danger", on=moves)
            elif square not in state.bombs:
                glyph, ink = ("wrong_mark", "player2") if cell == MARKED else LOOKS[cell]
                canvas.put(x, y, glyph, ink=ink, on=moves)
            elif state.fatal is None or cell == MARKED:
                canvas.put(x, y, "bomb", paper="win", on=moves)
                canvas.put(x, y, "defused", ink="danger")
            else:
                canvas.put(x, y, "bomb", paper="loss", on=moves)

    def _draw_frame(self, canvas: Canvas, game_title: str) -> None:
        width = self._inner_width
        height = 2 * self.engine.rows
        title = _banner(game_title, width)
        left = "═" * ((width - len(title)) // 2)
        right = "═" * (width - len(left) - len(title))
        canvas.text(0, 0, f"╔{left}{' ' * len(title)}{right}╗", ink="wall")
        canvas.text(1 + len(left), 0, title, ink="title")
        canvas.text(0, height + 1, f"╚{'═' * width}╝", ink="wall")
        for y in range(1, height + 1):
            canvas.put(0, y, "║", ink="wall")
            canvas.put(width + 1, y, "║", ink="wall")

    def _pressed_squares(self, state: State, move: str) -> Collection[int]:
        """Return the hidden squares that a move is about to open."""
        grid = self.engine._grid
        verb, square = grid.parse(move)
        if verb not in ("reveal", "chord"):
            return ()
        if verb == "reveal" and state.board[square] == HIDDEN:
            return {square}
        return {near for near in (square, *grid.around[square]) if state.board[near] == HIDDEN}

    @cached_property
    def _corners(self) -> list[tuple[int, int]]:
        """The x and y at which each square is drawn."""
        corners = []
        for row in range(1, self.engine.rows + 1):
            left = 2 if self.engine.is_row_indented(row) else 1
            corners += [(left + 2 * column, 2 * row - 1) for column in range(self.engine.columns)]
        return corners

    @cached_property
    def _offered_moves(self) -> list[dict[str, str]]:
        """The move that each control makes on each square."""
        grid = self.engine._grid
        return [{verb: grid.move(verb, square) for verb in VERBS} for square in range(grid.size)]

    @cached_property
    def _square_at(self) -> dict[tuple[int, int], int]:
        return {corner: square for square, corner in enumerate(self._corners)}

    @cached_property
    def _inner_width(self) -> int:
        return max(x for x, _ in self._corners) + 1


def _banner(title: str, width: int) -> str:
    """Return a title in capitals that fits a width: spaced out, or close, or cut short."""
    capitals = unicodedata.normalize("NFC", title.upper())
    spaced = "  ".join(" ".join(word) for word in capitals.split())
    if len(spaced) <= width:
        return spaced
    if width < NARROWEST_WITH_TITLE:
        return ""
    return capitals if len(capitals) <= width else f"{capitals[: width - 1].rstrip()}…"


def _describe_cell(cell: str) -> str:
    # Translators: these are spoken, and say what is on a square.
    words = {HIDDEN: tr("hidden"), MARKED: tr("marked"), CLUES[0]: tr("blank")}
    return words.get(cell) or tr("clue {number}", number=CLUES.index(cell))
