"""Classic 4×4 positions as single numbers, on which a whole wave is a few sums.

Each cell has four bits, row by row from the lowest: its height, plus 4 if it is the opponent's.
A set of cells has a 1 in each of its cells.
"""

from collections.abc import Iterator
from functools import lru_cache

from typein_explosion._board import Cells

ONES = 0x1111_1111_1111_1111
HEIGHTS = 3 * ONES
HEADROOM = 8 * ONES - 0x2332_3443_3443_2332  # lifts a cell that is at its limit to 8
NOT_LEFT, NOT_RIGHT = 0x1110_1110_1110_1110, 0x0111_0111_0111_0111
CELLS = [(cell, 1 << 4 * cell) for cell in range(16)]


def pack(cells: Cells) -> int:
    return sum((count if count >= 0 else 4 - count) << 4 * cell for cell, count in enumerate(cells))


def unpack(position: int) -> Cells:
    digits = (position >> 4 * cell & 7 for cell in range(16))
    return tuple(digit if digit < 4 else 4 - digit for digit in digits)


def counters(position: int) -> int:
    return (position & ONES).bit_count() + 2 * (position & 2 * ONES).bit_count()


def moves(position: int) -> Iterator[tuple[int, int | None]]:
    """Each open cell, with what the opponent then sees, or None if it wins. Chains come first."""
    heights, free = position & HEIGHTS, ~position >> 2 & ONES
    rest = full = (heights + ONES + HEADROOM) >> 3 & free
    while rest:
        counter = rest & -rest
        rest ^= counter
        cell = counter.bit_length() // 4
        if chain := _chain(heights + counter):
            left, taken = chain
            yield cell, left | (_occupied(left) & (taken | free)) << 2
        else:
            yield cell, None
    turned, quiet = heights | (_occupied(heights) & free) << 2, free ^ full
    for cell, counter in CELLS:
        if quiet & counter:
            yield cell, (turned + counter) | counter << 2


def _occupied(heights: int) -> int:
    return (heights | heights >> 1) & ONES


@lru_cache(maxsize=1 << 14)
def _chain(heights: int) -> tuple[int, int] | None:
    """The heights that a chain leaves and the cells that it takes, or None if it never stops."""
    burst = taken = 0
    while wave := (heights + HEADROOM) >> 3 & ONES:
        burst |= wave
        if burst == ONES:  # from now on, whichever cell has waited longest is always full
            return None
        gifts = (
            (wave << 16 & ONES) + (wave >> 16) + (wave << 4 & NOT_LEFT) + (wave >> 4 & NOT_RIGHT)
        )
        heights = (heights & ~(15 * wave)) + gifts
        taken |= gifts
    return heights, (taken | taken >> 1 | taken >> 2) & ONES
