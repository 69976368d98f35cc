"""Coin tosses: two ways to place bombs on a few squares, which no clue will ever tell apart.

The squares are two side by side, or the diagonals of a block of four. They are a toss when every
other square whose clue could settle them holds a bomb.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from typein_bomber._grid import CLUES, Grid
from typein_bomber._odds import Position, odds

MOST_WITNESSES = 2  # with more, a toss is too unlikely to be worth counting


class Toss(NamedTuple):
    squares: frozenset[int]
    witnesses: frozenset[int]  # the unknown squares that would settle it, if one were safe
    layouts: int  # those in which it is a toss, and falls one given way


def tosses(grid: Grid, board: str, position: Position) -> Iterator[Toss]:
    """Those beside a clue that have formed, or nearly."""
    beside_clues = {square for near, _ in position.clues for square in near}
    for heads, tails in _shapes(grid, position.unknown, beside_clues):
        difference = Counter(near for square in heads for near in grid.around[square])
        difference.subtract(near for square in tails for near in grid.around[square])
        telling = {near for near, by in difference.items() if by} - heads - tails
        witnesses = position.unknown & telling
        if len(witnesses) <= MOST_WITNESSES and not any(board[one] in CLUES for one in telling):
            supposed = position.supposing(safe=tails, bombs=heads | witnesses)
            if layouts := odds(supposed).layouts:
                yield Toss(heads | tails, witnesses, layouts)


def _shapes(
    grid: Grid, unknown: frozenset[int], beside_clues: set[int]
) -> Iterator[tuple[frozenset[int], frozenset[int]]]:
    for square in unknown:
        right, below = square + 1, square + grid.columns
        shapes = [[square, below]]
        if right % grid.columns:
            shapes += [[square, right], [square, right, below + 1, below]]
        for shape in shapes:
            if not beside_clues.isdisjoint(shape) and unknown.issuperset(shape):
                yield frozenset(shape[::2]), frozenset(shape[1::2])
