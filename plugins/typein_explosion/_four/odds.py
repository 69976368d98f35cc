"""An estimate of who is winning, from weights that were fitted to the solved game.

The board is seen through windows of six to nine cells. Each pattern that a window can show has a
weight, a signed byte, and each point of it raises the mover's odds by a fifth. There is one table
for an even number of counters and one for an odd number, which predicts better than one for both.

The images of a shape share its weights. Where several cover the same cells, only the least of
their indices has a weight: the zeros at the others take almost no room in the file.
"""

import lzma
from fractions import Fraction
from functools import cache
from operator import itemgetter
from pathlib import Path
from struct import Struct
from typing import NamedTuple

from typein_explosion._four.packed import LIMITS, SYMMETRIES, counters, unpack

PATH = Path(__file__).with_name("weights.xz")
FACTOR_PER_POINT = Fraction(6, 5)
SHAPES = [
    (0, 1, 2, 4, 5, 6, 8, 9, 10),
    (0, 1, 2, 3, 4, 5, 6, 7),
    (4, 5, 6, 7, 8, 9, 10, 11),
    (0, 1, 2, 4, 5, 6),
    (4, 5, 6, 8, 9, 10),
]


class Window(NamedTuple):
    """Where in a table the weights of one image of a shape are."""

    empty: int  # the index of the pattern with no counters
    strides: list[int]  # for each cell, what the mover's counter adds and the opponent's takes off


def _lay_out() -> tuple[list[Window], int]:
    """Return each image of each shape, and the size of a table that holds every shape in turn."""
    windows = []
    size = 0
    for shape in SHAPES:
        strides = [0] * 16
        patterns = 1
        for cell in shape:
            strides[cell] = patterns
            patterns *= 2 * (LIMITS >> 4 * cell & 15) - 1
        for symmetry in SYMMETRIES:
            windows.append(Window(size + patterns // 2, [strides[cell] for cell in symmetry]))
        size += patterns
    return windows, size


WINDOWS, TABLE_SIZE = _lay_out()
_INDICES = Struct(f"<{len(WINDOWS)}I")


def _side_by_side(numbers: list[int]) -> int:
    """Join a number for each window into one, so that one addition serves them all."""
    return sum(number << 32 * place for place, number in enumerate(numbers))


_EMPTY_INDICES = _side_by_side([window.empty for window in WINDOWS])
_STRIDES = [_side_by_side([window.strides[cell] for window in WINDOWS]) for cell in range(16)]


def estimate_odds(position: int) -> float:
    """Return the odds that the mover loses a packed position."""
    indices = (
        _EMPTY_INDICES
        + _shift_of_row(position & 0xFFFF)
        + _shift_of_row(position & 0xFFFF << 16)
        + _shift_of_row(position & 0xFFFF << 32)
        + _shift_of_row(position & 0xFFFF << 48)
    )
    look_up = itemgetter(*_INDICES.unpack(indices.to_bytes(_INDICES.size, "little")))
    table = _load_tables()[counters(position) % 2]
    return _odds_against(sum(look_up(table)))


@cache
def _shift_of_row(row: int) -> int:
    """Return what the counters in one row of a packed position add to every window's index."""
    return sum(count * stride for count, stride in zip(unpack(row), _STRIDES, strict=True))


@cache
def _odds_against(points: int) -> float:
    return float(FACTOR_PER_POINT**-points)  # exact until rounded, so every machine plays alike


@cache
def _load_tables() -> tuple[memoryview, memoryview]:
    weights = memoryview(lzma.decompress(PATH.read_bytes())).cast("b")
    return weights[:TABLE_SIZE], weights[TABLE_SIZE:]
