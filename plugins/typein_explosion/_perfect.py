"""Perfect play on 3×3, from the tables that scripts/solve_explosion.py makes.

A table holds a byte for every position as its mover sees it: the turns to the end with best play,
odd if the mover wins, and 0 if neither can force an end.
"""

import zlib
from functools import cache
from pathlib import Path

from typein import Rng
from typein_explosion._board import Board, Cells
from typein_explosion._search import Verdict, forced


def table_path(board: Board) -> Path:
    return Path(__file__).with_name(f"{'modern' if board.modern else 'classic'}.table")


def place_of(board: Board, cells: Cells) -> int:
    place = 0
    for count, limit in zip(cells, board.limits, strict=True):
        place = place * (2 * limit - 1) + count + limit - 1
    return place


def turns_left(board: Board, cells: Cells) -> int:
    return _load(table_path(board))[place_of(board, cells)]


def perfect_move(board: Board, cells: Cells, rng: Rng) -> Verdict:
    """The quickest win or, failing that, the longest defence."""
    turns = turns_left(board, cells)

    def keeps_to_it(cell: int) -> bool:
        after = board.outcome(cells, cell, 1)
        if after is None or turns == 1:
            return after is None
        return turns_left(board, tuple(-count for count in after)) == max(0, turns - 1)

    best = [cell for cell, count in enumerate(cells) if count >= 0 and keeps_to_it(cell)]
    cell = rng.choice(best)
    return forced(cell, turns) if turns else Verdict(cell)


@cache
def _load(path: Path) -> bytes:
    return zlib.decompress(path.read_bytes())
