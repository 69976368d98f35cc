"""Geometry of a field. A set of squares is one integer, a bit a square, so floods are cheap."""

from collections.abc import Iterable
from functools import lru_cache

Square = tuple[int, int]  # row and column, from 1
Walls = tuple[str, ...]  # a string a row, of # and .

STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
REVERSE = {"N": "S", "E": "W", "S": "N", "W": "E"}


def ahead(square: Square, heading: str) -> Square:
    down, right = STEPS[heading]
    return square[0] + down, square[1] + right


def is_wall(walls: Walls, square: Square) -> bool:
    return walls[square[0] - 1][square[1] - 1] == "#"


class Field:
    def __init__(self, walls: Walls) -> None:
        self.rows, self.columns = len(walls), len(walls[0])
        self.squares = [(r + 1, c + 1) for r in range(self.rows) for c in range(self.columns)]
        floor = [square for square in self.squares if not is_wall(walls, square)]
        self.floor = self.bits(floor)
        self.lane = self.bits(
            (row, column)
            for row, column in floor
            if row in (2, self.rows - 1) or column in (2, self.columns - 1)
        )

    def bit(self, square: Square) -> int:
        return 1 << (square[0] - 1) * self.columns + square[1] - 1

    def bits(self, squares: Iterable[Square]) -> int:
        return sum(map(self.bit, squares))

    def members(self, bits: int) -> list[Square]:
        digits = reversed(f"{bits:b}")
        return [self.squares[number] for number, digit in enumerate(digits) if digit == "1"]

    def grow(self, bits: int) -> int:
        """These squares and the floor beside them. The outer wall stops rows from wrapping."""
        beside = bits << 1 | bits >> 1 | bits << self.columns | bits >> self.columns
        return bits | beside & self.floor

    def flood(self, bits: int, blocked: int = 0) -> int:
        """All that can be reached from these squares without entering a blocked one."""
        while (grown := bits | self.grow(bits) & ~blocked) != bits:
            bits = grown
        return bits


@lru_cache(maxsize=2)
def field_of(walls: Walls) -> Field:
    return Field(walls)
