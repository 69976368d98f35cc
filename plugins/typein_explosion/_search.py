"""Looking ahead with alpha-beta. Positions are seen by the mover, whose counters are positive."""

from collections.abc import Sequence
from typing import NamedTuple

from typein import Rng
from typein_explosion._board import Board, Cells

WIN = 10_000  # less the turns that it takes
FORCED = WIN - 200


class Verdict(NamedTuple):
    cell: int
    wins: bool | None = None  # whether the mover can force a win, if that is proved either way
    turns: int | None = None  # to the end with best play, if that is known too


def forced(cell: int, turns: int) -> Verdict:
    return Verdict(cell, turns % 2 == 1, turns)


class _Spent(Exception):
    pass


class Search:
    """Effort counts the cells of every position and wave met, so it means the same on any board."""

    def __init__(self, board: Board, effort: int) -> None:
        self._board = board
        self._effort = effort
        self._refutation: dict[Cells, int] = {}  # the move that was best here last time

    def run(self, cells: Cells, deepest: int, rng: Rng, legal: Sequence[int] = ()) -> Verdict:
        """One turn deeper each time, for as long as the effort lasts."""
        legal = legal or _open(cells)
        order = rng.sample(legal, len(legal))
        verdict = Verdict(order[0])
        for depth in range(1, deepest + 1):
            best = -WIN
            try:
                for cell in order:
                    if (value := self._value_of(cells, cell, depth, best, WIN)) > best:
                        best, verdict = value, Verdict(cell)
            except _Spent:
                break
            if abs(best) > FORCED:
                return forced(verdict.cell, WIN - abs(best))
            order.sort(key=lambda cell: cell != verdict.cell)
        return verdict

    def _value_of(self, cells: Cells, cell: int, depth: int, low: int, high: int) -> int:
        waves = self._board.waves
        after = self._board.outcome(cells, cell, 1)
        self._effort -= (8 + len(cells)) * (1 + self._board.waves - waves)
        if self._effort < 0:
            raise _Spent
        if after is None:
            return WIN - 1
        # The window is a point wider each way, because a forced end is a turn further from here.
        value = -self._best(tuple([-count for count in after]), depth - 1, -high - 1, -low + 1)
        return value - (value > FORCED) + (value < -FORCED)

    def _best(self, cells: Cells, depth: int, low: int, high: int) -> int:
        if not depth or max(cells) < 0:
            return self._judge(cells)
        best = -WIN
        for cell in self._likeliest_first(cells):
            if (value := self._value_of(cells, cell, depth, max(low, best), high)) > best:
                best, self._refutation[cells] = value, cell
                if best >= high or best == WIN - 1:
                    break
        return best

    def _likeliest_first(self, cells: Cells) -> list[int]:
        limits, known = self._board.limits, self._refutation.get(cells)
        return sorted(
            _open(cells), key=lambda cell: -1 if cell == known else limits[cell] - cells[cell]
        )

    def _judge(self, cells: Cells) -> int:
        """Counters count, and so do full cells. Where two of those meet, the mover strikes."""
        limits, around = self._board.limits, self._board.around
        value = sum(cells)
        for cell, count in enumerate(cells):
            if count == limits[cell] - 1:
                value += 2
                for near in around[cell]:
                    if cells[near] == 1 - limits[near]:
                        value += 8
            elif count == 1 - limits[cell]:
                value -= 2
        return value


def _open(cells: Cells) -> list[int]:
    return [cell for cell, count in enumerate(cells) if count >= 0]
