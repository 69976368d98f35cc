"""The squares of a board, numbered row by row from 0, and which of them touch."""

from collections.abc import Callable, Iterable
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
        numbers, found = self._numbers, []
        for square, own in numbers.items():
            near = {numbers.get(other, own) for other in self._neighbours(square)}
            found.append(tuple(near - {own}))
        return found

    def numbered(self, squares: Iterable[Square]) -> list[int]:
        """Those of these squares that are on the board, each once."""
        numbers = self._numbers
        return [numbers[square] for square in dict.fromkeys(squares) if square in numbers]

    @cached_property
    def _numbers(self) -> dict[Square, int]:
        return {self.square(number): number for number in range(self.size)}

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

    def spread(self, board: str, bombs: frozenset[int], squares: Iterable[int]) -> str:
        """The board with these safe squares revealed, and all that their zeros lead to."""
        cells, waiting = list(board), list(squares)
        while waiting:
            square = waiting.pop()
            if cells[square] == HIDDEN:
                clue = len(bombs.intersection(self.around[square]))
                cells[square] = CLUES[clue]
                if not clue:
                    waiting += [near for near in self.around[square] if cells[near] == HIDDEN]
        return "".join(cells)

    def fewest_reveals(self, bombs: frozenset[int]) -> list[int]:
        """A square of each opening, and each safe one that no opening shows. They number 3BV."""
        safe = [square for square in range(self.size) if square not in bombs]
        board, openings = HIDDEN * self.size, []
        for square in safe:
            if board[square] == HIDDEN and bombs.isdisjoint(self.around[square]):
                board = self.spread(board, bombs, [square])
                openings.append(square)
        return openings + [square for square in safe if board[square] == HIDDEN]
