"""A round's squares and moves in words: those of the game's view, or else of its picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, product
from typing import Any

from typein._api.bots import Advice
from typein._base.i18n import tr
from typein._graphics.frame import Cell
from typein._play.round import Move
from typein._screens.board_view import BoardView
from typein._screens.speech.frame_reader import FrameReader
from typein._screens.speech.phrases import labelled

MOST_CHANGES = 6  # squares or lines that are listed in the account of a move
MOST_LIT_SQUARES = 12
MOST_SQUARES = 64  # of a larger board only the cursor's row is read
MOST_SPOKEN_LINES = 30


class BoardDescriber:
    """Finds the words for a board as it stands. `Commentary` decides when they are said."""

    def __init__(self, board: BoardView) -> None:
        self._board = board
        self._camera = board.camera
        self._round = board.camera.round
        self._reader: FrameReader | None = None

    @property
    def reader(self) -> FrameReader:
        """A reader of the board without its cursor, which some views draw as a glyph."""
        picked = self._board.picked
        if not (
            self._reader
            and self._reader.frame.state is self._round.state
            and self._reader.frame.picked == picked
            and self._reader.frame.viewer == self._camera.viewer
        ):
            self._reader = FrameReader(self._camera.frame(picked=picked))
        return self._reader

    def size(self) -> str:
        squares = self.reader.frame.squares
        if not squares:
            return ""
        _, ys = self.reader.frame.axes
        columns = self.reader.column_of(max(squares))
        return tr("Rows: {rows}. Columns: {columns}.", rows=len(ys), columns=columns)

    def square(self, square: Cell, shown_advice: Iterable[Advice] = ()) -> str:
        """Describe what is on a square, the last label that advice has put on it, and its place."""
        if square not in self.reader.frame.targets:
            return ""
        _, move_by_control = self.reader.frame.targets[square]
        labels = []
        for advice, move in product(shown_advice, move_by_control.values()):
            if move in advice.labels:
                labels.append(advice.labels[move])
            elif move in advice.heat:  # the eye has its colour in place of a label
                labels.append(f"{round(100 * advice.heat[move], 1):g}%")
        words = [self._contents(square)]
        if labels:
            words.append(tr("labelled {label}", label=labels[-1]))
        if square in self.reader.frame.squares:
            words.append(self._place(square))
        return ", ".join(words)

    def neighbours(self, square: Cell) -> list[str]:
        """Describe the squares around one. Those that are alike go together, for easy counting."""
        squares = self.reader.frame.squares
        if square not in squares:
            return []
        neighbours = self._camera.around(square) or self.reader.neighbours(square)
        directions = defaultdict(list)
        for neighbour in _in_reading_order(squares.intersection(neighbours)):
            directions[self._contents(neighbour)].append(self._direction(square, neighbour))
        return [labelled(contents, "; ".join(where)) for contents, where in directions.items()]

    def whole_board(self, cursor: Cell | None) -> Iterator[str]:
        """Describe the board row by row, or only the cursor's row of a large one."""
        squares = _in_reading_order(self.reader.frame.squares)
        texts = _in_reading_order(self.reader.frame.texts)
        if cursor and len(squares) > MOST_SQUARES:
            _, cursor_y = cursor
            squares = [(x, y) for x, y in squares if y == cursor_y]
        for number, row in groupby(squares, self.reader.row_of):
            yield tr("Row {row}", row=number)
            yield from self._row(row)
        if not (squares and self._camera.is_spoken):
            yield from self.reader.lines(with_glyphs=not squares)[:MOST_SPOKEN_LINES]
        yield from map(self._contents, texts)

    def lit_squares(self, hint: Advice) -> list[str]:
        """Describe the squares that a hint points to, besides the square of its move."""
        square_by_move = self.reader.frame.cell_by_move
        marked = {square_by_move[move] for move in hint.marks if move in square_by_move}
        marked -= {square_by_move.get(hint.move or "")}
        if not marked:
            return []
        listed = _in_reading_order(marked)[:MOST_LIT_SQUARES]
        # Translators: spoken before a list of the squares that a hint has outlined.
        return [tr("Lit squares:"), *(self.square(square, [hint]) for square in listed)]

    def account(self, before: Any, move: Move | None) -> list[str]:
        """Describe a move, and all that has changed since the state before it."""
        if views_account := self._camera.account(before):
            return [views_account]
        old = FrameReader(self._camera.frame(state=before))
        with_glyphs = not self.reader.frame.targets
        old_lines = old.lines(with_glyphs=with_glyphs)
        lines = self.reader.lines(with_glyphs=with_glyphs)
        new_lines = [line for line in lines if line not in old_lines]
        new_gauges = [gauge for gauge in self.reader.gauges() if gauge not in old.gauges()]
        return [
            self._move(move) if move else "",
            *self._changed_squares(old),
            *new_lines[-MOST_CHANGES:],
            *new_gauges,
        ]

    def _changed_squares(self, old: FrameReader) -> list[str]:
        new = self.reader
        changed = [
            square
            for square in _in_reading_order(new.frame.targets)
            if square not in old.frame.targets or old.contents(square) != new.contents(square)
        ]
        if len(changed) > MOST_CHANGES:
            return [tr.plural("{n} square changed.", "{n} squares changed.", len(changed))]
        return [self.square(square) for square in changed]

    def _move(self, move: Move) -> str:
        name = self.reader.frame.names[move.seat]
        if self._may_be_secret(move):
            # Translators: spoken after a move that the listener is not allowed to know.
            return tr("A move by {name}.", name=name)
        return labelled(name, move.move) if len(self._round.players) > 1 else move.move

    def _may_be_secret(self, move: Move) -> bool:
        """Return whether this is someone else's move, in a game that hides things from people."""
        round_ = self._round
        if round_.game.config.hidden_information:
            return move.seat != self._camera.viewer
        if move.seat in round_.people:
            return False
        with round_.guard:
            observed = [round_.engine.observe(round_.state, seat) for seat in round_.people]
            return any(state != round_.state for state in observed)

    def _row(self, squares: Iterable[Cell]) -> Iterator[str]:
        """Describe a row. Squares that are alike and side by side go together."""
        for contents, run in groupby(squares, self._contents):
            first, *rest = map(self.reader.column_of, run)
            if rest:
                yield tr(
                    "Columns {first} to {last}: {what}", first=first, last=rest[-1], what=contents
                )
            else:
                yield tr("Column {column}: {what}", column=first, what=contents)

    def _contents(self, square: Cell) -> str:
        if square in self.reader.frame.texts:
            return self.reader.contents(square)
        return self._camera.describe(square) or self.reader.contents(square)

    def _place(self, square: Cell) -> str:
        row = self.reader.row_of(square)
        column = self.reader.column_of(square)
        return tr("row {row}, column {column}", row=row, column=column)

    def _direction(self, start: Cell, end: Cell) -> str:
        """Say where one square lies from another, or give its place if no direction fits."""
        if self.reader.is_staggered:
            return self._place(end)
        down = self.reader.row_of(end) - self.reader.row_of(start)
        right = self.reader.column_of(end) - self.reader.column_of(start)
        # Translators: these eight are spoken, and say where a square lies from the cursor.
        directions = {
            (-1, -1): tr("above left"),
            (-1, 0): tr("above"),
            (-1, 1): tr("above right"),
            (0, -1): tr("to the left"),
            (0, 1): tr("to the right"),
            (1, -1): tr("below left"),
            (1, 0): tr("below"),
            (1, 1): tr("below right"),
        }
        return directions.get((down, right)) or self._place(end)


def _in_reading_order(squares: Iterable[Cell]) -> list[Cell]:
    return sorted(squares, key=lambda square: square[::-1])
