"""A guess at who is winning, from weights that were fitted to the solved game.

The board is seen through windows of 2×3 cells. Whatever a window shows has a weight, a signed
byte, and each point of it raises the mover's odds by an eighth.
"""

import lzma
from array import array
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path

from typein_explosion._four.symmetry import SYMMETRIES

PATH = Path(__file__).with_name("weights.xz")
STEP = Fraction(9, 8)
SHAPES = [(0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10)]

# The images of a shape share its weights.
WINDOWS = [
    (number, [symmetry[cell] for cell in shape])
    for number, shape in enumerate(SHAPES)
    for symmetry in SYMMETRIES
]


class Odds:
    """It remembers every sight, so make one for each search."""

    def __init__(self) -> None:
        self._windows = [
            (sum(7 << 4 * cell for cell in cells), _Window(shape, cells))
            for shape, cells in WINDOWS
        ]

    def risk(self, position: int) -> float:
        """The chance that the mover loses."""
        odds = 1.0
        for mask, window in self._windows:
            odds *= window[position & mask]
        return 1 / (1 + odds)


class _Window(dict[int, float]):
    def __init__(self, shape: int, cells: list[int]) -> None:
        self._shape, self._cells = shape, cells

    def __missing__(self, sight: int) -> float:
        index = self._shape
        for cell in self._cells:
            index = 8 * index + (sight >> 4 * cell & 7)
        factor = self[sight] = _factor(_load()[index])
        return factor


@cache
def _factor(weight: int) -> float:
    return float(STEP**weight)  # exact until rounded, so every machine plays alike


@cache
def _load() -> Sequence[int]:
    return array("b", lzma.decompress(PATH.read_bytes()))
