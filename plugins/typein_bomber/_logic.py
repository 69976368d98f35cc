"""Deduction as a person does it: from one clue, or from two that overlap."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from typein_bomber._grid import CLUES, Grid


class Finding(NamedTuple):
    clues: tuple[int, ...]
    safe: set[int]
    bombs: set[int]


class Logic:
    """What the revealed clues say. The player's marks may be wrong, so they count for nothing."""

    def __init__(self, grid: Grid, board: str = "") -> None:
        self.grid = grid
        self.is_bomb = {square: False for square, cell in enumerate(board) if cell in CLUES}
        self.undecided: dict[int, set[int]] = {}  # each clue's neighbours that may be either
        self.needs: dict[int, int] = {}  # ... and how many of those are bombs
        self.touching: defaultdict[int, list[int]] = defaultdict(list)  # each such square's clues
        self._alone: dict[int, None] = {}  # the clues to look at again, in order
        self._paired: dict[int, None] = {}
        for square in self.is_bomb:
            self.read(square, CLUES.index(board[square]))

    def read(self, square: int, clue: int) -> None:
        """Take in the clue on a square that is known to be safe."""
        around = self.grid.around[square]
        if undecided := {near for near in around if near not in self.is_bomb}:
            self.undecided[square] = undecided
            self.needs[square] = clue - sum(self.is_bomb.get(near, 0) for near in around)
            for near in undecided:
                self.touching[near].append(square)
            self.recount(square, 0)

    def recount(self, clue: int, by: int) -> None:
        self.needs[clue] += by
        self._alone[clue] = self._paired[clue] = None

    def decide(self, square: int, is_bomb: bool) -> None:
        self.is_bomb[square] = is_bomb
        for clue in self.touching.pop(square, ()):
            self.undecided[clue].remove(square)
            self.recount(clue, -is_bomb)

    def findings(self) -> Iterator[Finding]:
        """Each conclusion, the simpler kind first. The caller may `read` clues in between."""
        while self._alone or self._paired:
            finding = (
                self._from_one(self._alone.popitem()[0])
                if self._alone
                else self._from_two(self._paired.popitem()[0])
            )
            if finding:
                for square in (*finding.safe, *finding.bombs):
                    self.decide(square, square in finding.bombs)
                yield finding

    def _from_one(self, clue: int) -> Finding | None:
        squares, need = self.undecided[clue], self.needs[clue]
        if not squares or 0 < need < len(squares):
            return None
        safe, bombs = (set(), set(squares)) if need else (set(squares), set())
        return Finding((clue,), safe, bombs)

    def _from_two(self, clue: int) -> Finding | None:
        """If one exceeds the other by all that it alone touches, the other's own are safe."""
        for other in {other for near in self.undecided[clue] for other in self.touching[near]}:
            for more, fewer in ((clue, other), (other, clue)):
                bombs = self.undecided[more] - self.undecided[fewer]
                safe = self.undecided[fewer] - self.undecided[more]
                if (bombs or safe) and self.needs[more] - self.needs[fewer] == len(bombs):
                    self._paired[clue] = None  # it may yet pair with another
                    return Finding((more, fewer), safe, bombs)
        return None
