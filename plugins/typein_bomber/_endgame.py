"""Perfect play, once so few layouts are left that every line can be played out.

A set of layouts is a whole number with a bit for each, which makes it cheap to split.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

from typein_bomber._grid import Grid
from typein_bomber._odds import Position, TooHard

EFFORT = 100_000  # squares weighed, over all lines
MOST_PARTIAL_LAYOUTS = 20_000

Outcomes = list[int]  # for each clue that a square may show, the layouts in which it does


def winning_most(grid: Grid, position: Position) -> int:
    """The square that wins the most layouts, if play is perfect from then on."""
    layouts = _layouts(position)
    squares = {}
    for square in sorted(position.unknown):
        around = position.unknown.intersection(grid.around[square])
        showing: defaultdict[int, int] = defaultdict(int)
        for number, bombs in enumerate(layouts):
            if square not in bombs:
                showing[len(around & bombs)] |= 1 << number
        if showing:
            squares[square] = list(showing.values())
    return _Search().best((1 << len(layouts)) - 1, squares)[1]


class _Search:
    def __init__(self) -> None:
        self._wins: dict[int, int] = {}
        self._effort = 0

    def best(self, possible: int, squares: dict[int, Outcomes]) -> tuple[int, int]:
        """How many of these layouts can be won, and by revealing what."""
        self._effort += len(squares)
        if self._effort > EFFORT:
            raise TooHard
        telling = {}
        for square, outcomes in squares.items():
            if len(parts := [part for one in outcomes if (part := one & possible)]) > 1:
                telling[square] = parts
        if not telling:  # nothing more can be learnt, so only one layout can be won
            return 1, max(squares, key=lambda one: (sum(squares[one]) & possible).bit_count())
        most = choice = 0
        safest_first = sorted((-sum(parts).bit_count(), one) for one, parts in telling.items())
        for _, square in safest_first:
            survived = sum(telling[square])
            hope = survived.bit_count()
            if hope <= most:
                break
            for part in telling[square]:
                if hope > most:
                    hope -= part.bit_count() - self._wins_of(part, telling)
            if hope > most:
                most, choice = hope, square
            if survived == possible:  # looking at a safe square can never do harm
                break
        return most, choice

    def _wins_of(self, possible: int, squares: dict[int, Outcomes]) -> int:
        if possible.bit_count() == 1:
            return 1
        if possible not in self._wins:
            self._wins[possible] = self.best(possible, squares)[0]
        return self._wins[possible]


def _layouts(position: Position) -> list[frozenset[int]]:
    """Every layout, built up clue by clue. The number of bombs is the last clue."""
    layouts, seen = [frozenset[int]()], set[int]()
    waiting = set(position.clues)
    while waiting:
        near, need = min(waiting, key=lambda clue: (len(clue[0] - seen), sorted(clue[0])))
        waiting.remove((near, need))
        layouts = list(islice(_extended(layouts, near, need, seen), MOST_PARTIAL_LAYOUTS))
        if len(layouts) == MOST_PARTIAL_LAYOUTS:
            raise TooHard
        seen |= near
    return list(_extended(layouts, position.unknown, position.bombs, seen))


def _extended(
    layouts: list[frozenset[int]], near: frozenset[int], need: int, seen: set[int]
) -> Iterator[frozenset[int]]:
    new = sorted(near - seen)
    for bombs in layouts:
        if (missing := need - len(bombs & near)) >= 0:
            yield from map(bombs.union, combinations(new, missing))
