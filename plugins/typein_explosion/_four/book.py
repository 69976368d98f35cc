"""Files of won positions, each with a move that keeps the win.

A position is filed under the place of the least of its images. A file holds the cells to play,
then the lowest byte of each gap between the places, then the next byte, and so on: like bytes side
by side compress best.
"""

import lzma
import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path

from typein import Rng
from typein_explosion._board import Board, Cells
from typein_explosion._four.symmetry import SYMMETRIES, images
from typein_explosion._perfect import place_of

GAP_BYTES = 5


class Book:
    def __init__(self, path: Path) -> None:
        self.path = path

    def move(self, board: Board, cells: Cells, rng: Rng) -> int | None:
        places, answers = self._entries
        views = images(cells)
        least = min(views)
        place = place_of(board, least)
        index = bisect_left(places, place)
        if index == len(places) or places[index] != place:
            return None
        ways = [symmetry for symmetry, view in zip(SYMMETRIES, views, strict=True) if view == least]
        return rng.choice(ways)[answers[index]]

    def write(self, board: Board, moves: Iterable[tuple[Cells, int]]) -> None:
        answers = {}
        for cells, cell in moves:
            least, symmetry = min(zip(images(cells), SYMMETRIES, strict=True))
            answers[place_of(board, least)] = symmetry.index(cell)
        places = sorted(answers)
        gaps = b"".join((b - a).to_bytes(GAP_BYTES, "little") for a, b in pairwise([0, *places]))
        planes = b"".join(gaps[byte::GAP_BYTES] for byte in range(GAP_BYTES))
        self.path.write_bytes(lzma.compress(bytes(answers[place] for place in places) + planes))

    @cached_property
    def _entries(self) -> tuple[Sequence[int], bytes]:
        data = lzma.decompress(self.path.read_bytes())
        size = len(data) // (1 + GAP_BYTES)
        padded = bytearray(8 * size)
        for byte in range(GAP_BYTES):
            padded[byte::8] = data[(byte + 1) * size : (byte + 2) * size]
        gaps = array("Q", padded)
        if sys.byteorder == "big":
            gaps.byteswap()
        return array("Q", accumulate(gaps)), data[:size]


# All that the player who starts can meet, keeping to it, before the end is near.
STRATEGY = Book(Path(__file__).with_name("strategy.xz"))
# Either player's early positions in which most moves lose, since a search is weakest there.
OPENINGS = Book(Path(__file__).with_name("openings.xz"))
