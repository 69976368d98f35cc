"""Ends that are at most seven turns away. No effort limits this: the strategy relies on it."""

from functools import cache

from typein import Rng
from typein_explosion._four.packed import counters, moves
from typein_explosion._search import Verdict, forced

HORIZON = 7
FEWEST_COUNTERS = 24  # an endless chain needs one for each pair of neighbours


def near_end(position: int, rng: Rng) -> Verdict | None:
    """The quickest win or the longest defence, if the end is forced within the horizon."""

    @cache
    def ends(position: int, turns: int) -> bool:
        """Whether the mover wins within an odd number of turns, or loses within an even one."""
        if not turns or counters(position) + turns < FEWEST_COUNTERS:
            return False
        if turns % 2:
            return any(after is None or ends(after, turns - 1) for _, after in moves(position))
        return all(after is not None and ends(after, turns - 1) for _, after in moves(position))

    afters = dict(moves(position))
    cells = rng.sample(afters, len(afters))
    for turns in range(1, HORIZON + 1):
        ending = (cell for cell in cells if not (after := afters[cell]) or ends(after, turns - 1))
        if turns % 2:
            if (winner := next(ending, None)) is not None:
                return forced(winner, turns)
        elif (losers := list(ending)) == cells:
            return forced(cells[0], turns)
        else:
            cells = [cell for cell in cells if cell not in losers]
    return None
