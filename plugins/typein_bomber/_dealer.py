"""Boards that logic alone clears.

Deal at random and solve. Wherever the solving sticks, move a bomb out of the way and carry on.
That may spoil an earlier deduction, so solve again, until a pass moves nothing.

Replays deal again from the seed. So every choice is made from a sorted list, and effort is
counted in ways that do not depend on the order of deductions.
"""

from typein import Rng
from typein_bomber._grid import Grid
from typein_bomber._logic import Logic

EFFORT = 50_000  # squares solved, over all passes
MOVE_EFFORT = 4  # what moving a bomb costs, in squares, besides the search for it


def deal_without_guesses(
    grid: Grid, places: list[int], count: int, first: int, rng: Rng
) -> frozenset[int] | None:
    """`count` of these places, or None if the effort runs out first."""
    dealer = _Dealer(grid, places, count, rng)
    while dealer.effort < EFFORT:
        if dealer.solve(first):
            return frozenset(dealer.bombs)
    return None


class _Dealer:
    def __init__(self, grid: Grid, places: list[int], count: int, rng: Rng) -> None:
        self._grid, self._places, self._rng = grid, places, rng
        self.bombs = set(rng.sample(places, count))
        self.effort = 0

    def solve(self, first: int) -> bool:
        """One pass. Says whether it cleared the board without moving a bomb."""
        logic, untouched = Logic(self._grid), True
        logic.decide(first, False)
        self._reveal(logic, first)
        safe_left, bombs_left = self._grid.size - len(self.bombs) - 1, len(self.bombs)
        while self.effort < EFFORT:
            for finding in logic.findings():
                safe_left -= len(finding.safe)
                bombs_left -= len(finding.bombs)
                self.effort += len(finding.safe) + len(finding.bombs)
                for square in finding.safe:
                    self._reveal(logic, square)
            if not safe_left or not bombs_left:
                return untouched
            untouched = False
            if not self._move_a_bomb(logic):
                break
        return False

    def _reveal(self, logic: Logic, square: int) -> None:
        logic.read(square, sum(near in self.bombs for near in self._grid.around[square]))

    def _move_a_bomb(self, logic: Logic) -> bool:
        """Says whether this pass can go on: whether the bomb went where no clue has looked yet."""
        self.effort += MOVE_EFFORT + self._grid.size // 100
        # With no bomb in doubt beside a clue, found bombs wall the rest off: open the wall.
        in_doubt = sorted(self.bombs & logic.touching.keys())
        bomb = self._rng.choice(in_doubt or self._wall(logic))
        free = [square for square in self._places if square not in self.bombs]
        unseen = [one for one in free if one not in logic.is_bomb and one not in logic.touching]
        if not free:
            return False
        self.bombs.remove(bomb)
        self.bombs.add(self._rng.choice(unseen if in_doubt and unseen else free))
        for clue in logic.touching.get(bomb, ()):
            logic.recount(clue, -1)
        return bool(in_doubt and unseen)

    def _wall(self, logic: Logic) -> list[int]:
        around, bombs = self._grid.around, sorted(self.bombs)
        found = [bomb for bomb in bombs if bomb in logic.is_bomb]
        return [one for one in found if any(n not in logic.is_bomb for n in around[one])] or bombs
