"""The cells of a board, numbered row by row from 0, and how a wave runs over them."""

from collections.abc import Callable, Iterable, Sequence

Square = tuple[int, int]
Cells = tuple[int, ...]  # signed counts: positive for seat one

ENDLESS = 3  # a classic chain has won when every cell has exploded this often


class Board:
    def __init__(
        self,
        squares: Iterable[Square],
        neighbours: Callable[[Square], Iterable[Square]],
        limit: Callable[[Square], int],
        modern: bool,
    ) -> None:
        self.squares = list(squares)
        numbers = {square: number for number, square in enumerate(self.squares)}
        self.around = [
            tuple(numbers[near] for near in neighbours(square) if near in numbers)
            for square in self.squares
        ]
        self.limits = [limit(square) for square in self.squares]
        self.moves = [f"place {row} {column}" for row, column in self.squares]
        self.modern = modern
        self.waves = 0  # how many have been run, by which a search measures its effort

    def bursting(self, cells: Cells) -> list[int]:
        return [cell for cell, count in enumerate(cells) if abs(count) >= self.limits[cell]]

    def wave(self, cells: Cells, bursting: list[int], sign: int) -> Cells:
        """The cells after these have all exploded at once, for the player of this sign."""
        self.waves += 1
        after = list(cells)
        for cell in bursting:
            after[cell] = cells[cell] - sign * self.limits[cell] if self.modern else 0
        for cell in bursting:
            for near in self.around[cell]:
                after[near] = sign * (abs(after[near]) + 1)
        return tuple(after)

    def wins(self, cells: Cells, blasts: Sequence[int], sign: int) -> bool:
        """Whether a chain has won, given how often each cell has exploded in it."""
        if self.modern:
            return (min(cells) if sign > 0 else -max(cells)) >= 0
        return min(blasts) >= ENDLESS

    def outcome(self, cells: Cells, cell: int, sign: int) -> Cells | None:
        """The cells once a move's chain has run out, or None if that move wins."""
        cells = (*cells[:cell], cells[cell] + sign, *cells[cell + 1 :])
        if abs(cells[cell]) < self.limits[cell]:
            return cells
        bursting, blasts = [cell], [0] * len(cells)
        while bursting:
            cells = self.wave(cells, bursting, sign)
            for cell in bursting:
                blasts[cell] += 1
            if self.wins(cells, blasts, sign):
                return None
            bursting = self.bursting(cells)
        return cells
