"""The cells of a board, numbered row by row from 0, and how a wave runs over them."""

from collections.abc import Callable, Iterable

Square = tuple[int, int]
Cells = tuple[int, ...]  # signed counts: positive for seat one


class Board:
    def __init__(
        self,
        rows: int,
        columns: int,
        neighbours: Callable[[Square], Iterable[Square]],
        limit: Callable[[Square], int],
        keeps_surplus: bool,
    ) -> None:
        self.squares = [(row + 1, column + 1) for row in range(rows) for column in range(columns)]
        numbers = {square: number for number, square in enumerate(self.squares)}
        self.around = [
            tuple(numbers[near] for near in neighbours(square) if near in numbers)
            for square in self.squares
        ]
        self.limits = [limit(square) for square in self.squares]
        self.moves = [f"place {row} {column}" for row, column in self.squares]
        self.keeps_surplus = keeps_surplus

    def bursting(self, cells: Cells) -> list[int]:
        return [cell for cell, count in enumerate(cells) if abs(count) >= self.limits[cell]]

    def wave(self, cells: Cells, bursting: list[int], sign: int) -> Cells:
        """The cells after these have all exploded at once, for the player of this sign."""
        after = list(cells)
        for cell in bursting:
            after[cell] = cells[cell] - sign * self.limits[cell] if self.keeps_surplus else 0
        for cell in bursting:
            for near in self.around[cell]:
                after[near] = sign * (abs(after[near]) + 1)
        return tuple(after)
