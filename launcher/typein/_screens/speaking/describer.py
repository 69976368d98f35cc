"""A round's squares and moves in words: the view's own, or else those of its picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from typein._api.bots import Advice
from typein._draw.frame import Cell
from typein._language.words import tr
from typein._play.round import Move
from typein._screens.board import Board
from typein._screens.speaking.phrases import labelled
from typein._screens.speaking.picture import Picture

MOST_LISTED = 6  # squares or lines in the account of a move or a hint
MOST_READ = 64  # squares; of a larger board only the cursor's row is read
MOST_LINES = 30


class Describer:
    def __init__(self, board: Board) -> None:
        self._board, self._camera, self._round = board, board.camera, board.camera.round
        self._picture: Picture | None = None

    @property
    def picture(self) -> Picture:
        """Without the cursor, which some views draw as a glyph of its own."""
        kept, picked = self._picture, self._board.picked
        if not kept or kept.frame.state is not self._round.state or kept.frame.picked != picked:
            kept = self._picture = Picture(self._camera.frame(picked=picked))
        return kept

    def size(self) -> str:
        picture = self.picture
        if not picture.frame.targets:
            return ""
        rows = len(picture.frame.axes[1])
        columns = picture.place(max(picture.frame.targets))[1]
        return tr("Rows: {rows}. Columns: {columns}.", rows=rows, columns=columns)

    def what(self, cell: Cell) -> str:
        return self._camera.describe(cell) or self.picture.what(cell)

    def place(self, cell: Cell) -> str:
        row, column = self.picture.place(cell)
        return tr("row {row}, column {column}", row=row, column=column)

    def square(self, cell: Cell, advice: Iterable[Advice] = ()) -> str:
        """With whatever a hint or an overlay has written on it."""
        if cell not in self.picture.frame.targets:
            return ""
        moves = self.picture.frame.targets[cell][1].values()
        labels = [one.labels[move] for one in advice for move in moves if move in one.labels]
        notes = [tr("labelled {label}", label=label) for label in labels[-1:]]
        return ", ".join([self.what(cell), *notes, self.place(cell)])

    def around(self, cell: Cell) -> list[str]:
        """Neighbours that are alike are told together, so that they are easy to count."""
        picture, places = self.picture, defaultdict(list)
        if cell not in picture.frame.targets:
            return []
        near = self._camera.around(cell) or picture.around(cell)
        for other in sorted(picture.frame.targets.keys() & near, key=_reading_order):
            places[self.what(other)].append(self._way(cell, other))
        return [labelled(what, "; ".join(where)) for what, where in places.items()]

    def whole(self, cursor: Cell | None) -> Iterator[str]:
        cells = sorted(self.picture.frame.targets, key=_reading_order)
        if cursor and len(cells) > MOST_READ:
            cells = [cell for cell in cells if cell[1] == cursor[1]]
        for row, run in groupby(cells, lambda cell: self.picture.place(cell)[0]):
            yield tr("Row {row}", row=row)
            yield from self._runs(run)
        if not (cells and self._camera.is_spoken):
            yield from self.picture.lines(with_glyphs=not cells)[:MOST_LINES]

    def lit(self, advice: Advice) -> list[str]:
        """The squares that a hint points to, besides that of its move."""
        offering = self.picture.frame.offering
        cells = {offering[move] for move in advice.marks if move in offering}
        cells.discard(offering.get(advice.move or "", (-1, -1)))
        told = [self.square(cell, [advice]) for cell in sorted(cells, key=_reading_order)]
        # Translators: spoken before a list of the squares that a hint has outlined.
        return [tr("Lit squares:"), *told[: 2 * MOST_LISTED]] if told else []

    def account(self, before: Any, move: Move | None) -> list[str]:
        """Of a move, and of all that came of it."""
        if told := self._camera.account(before):
            return [told]
        old, new = Picture(self._camera.frame(state=before)), self.picture
        has_targets = bool(new.frame.targets)
        changed = [
            cell
            for cell in sorted(new.frame.targets, key=_reading_order)
            if cell not in old.frame.targets or old.what(cell) != new.what(cell)
        ]
        if len(changed) > MOST_LISTED:
            squares = [tr.plural("{n} square changed.", "{n} squares changed.", len(changed))]
        else:
            squares = [self.square(cell) for cell in changed]
        old_lines, new_lines = (one.lines(with_glyphs=not has_targets) for one in (old, new))
        lines = [line for line in new_lines if line not in old_lines][-MOST_LISTED:]
        gauges = [gauge for gauge in new.gauges() if gauge not in old.gauges()]
        return [self._move(move) if move else "", *squares, *lines, *gauges]

    def _runs(self, row: Iterable[Cell]) -> Iterator[str]:
        """Squares that are alike and side by side are told as one."""
        for what, run in groupby(row, self.what):
            first, *more = (self.picture.place(cell)[1] for cell in run)
            if more:
                yield tr("Columns {first} to {last}: {what}", first=first, last=more[-1], what=what)
            else:
                yield tr("Column {column}: {what}", column=first, what=what)

    def _move(self, move: Move) -> str:
        """In a game with secrets, the computer's move may be one of them."""
        played, name = self._round, self.picture.frame.names[move.seat]
        listeners = [] if move.seat in played.people else played.people
        with played.guard:
            views = [played.engine.observe(played.state, seat) for seat in listeners]
            is_secret = any(seen != played.state for seen in views)
        if is_secret:
            # Translators: spoken after a move that the listener is not allowed to know.
            return tr("A move by {name}.", name=name)
        return labelled(name if len(played.players) > 1 else "", move.move)

    def _way(self, start: Cell, end: Cell) -> str:
        (row, column), (to_row, to_column) = map(self.picture.place, (start, end))
        # Translators: these eight are spoken, and say where a square lies from the cursor.
        ways = {
            (-1, -1): tr("above left"),
            (-1, 0): tr("above"),
            (-1, 1): tr("above right"),
            (0, -1): tr("to the left"),
            (0, 1): tr("to the right"),
            (1, -1): tr("below left"),
            (1, 0): tr("below"),
            (1, 1): tr("below right"),
        }
        way = None if self.picture.is_staggered else ways.get((to_row - row, to_column - column))
        return way or self.place(end)


def _reading_order(cell: Cell) -> Cell:
    return cell[1], cell[0]
