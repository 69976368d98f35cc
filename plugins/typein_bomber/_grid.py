"""The squares of a board, numbered row by row from 0, and which of them touch."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property

Square = tuple[int, int]

HIDDEN = "#"
MARKED = "F"
CLUES = "0123456789abcdefghijklmnopqrstuvwxyz"  # a variant's clue may count past 9


class Grid:
    def __init__(
        self, rows: int, columns: int, neighbours: Callable[[Square], Iterable[Square]]
    ) -> None:
        self.rows = rows
        self.columns = columns
        self.size = rows * columns
        self._neighbours = neighbours

    @cached_property
    def around(self) -> list[tuple[int, ...]]:
        """For each square, the squares that its clue counts."""
        numbers = {self.square(number): number for number in range(self.size)}
        return [
            tuple({numbers[near] for near in self._neighbours(square) if near in numbers} - {own})
            for square, own in numbers.items()
        ]

    def square(self, number: int) -> Square:
        row, column = divmod(number, self.columns)
        return row + 1, column + 1

    def move(self, verb: str, number: int) -> str:
        row, column = self.square(number)
        return f"{verb} {row} {column}"

    def parse(self, move: str) -> tuple[str, int] | None:
        """A move's verb and square, if it names a square of this board."""
        match move.split(" "):
            case [verb, row, column] if row in self._labels and column in self._labels:
                if int(row) <= self.rows and int(column) <= self.columns:
                    return verb, (int(row) - 1) * self.columns + int(column) - 1
        return None

    @cached_property
    def _labels(self) -> set[str]:
        return {str(label + 1) for label in range(max(self.rows, self.columns))}

    def spread(self, board: str, bombs: Collection[int], squares: Iterable[int]) -> str:
        """The board with these safe squares revealed, and all that their zeros lead to."""
        cells, waiting = list(board), list(squares)
        while waiting:
            square = waiting.pop()
            if cells[square] == HIDDEN:
                clue = sum(near in bombs for near in self.around[square])
                cells[square] = CLUES[clue]
                if not clue:
                    waiting += self.around[square]
        return "".join(cells)
