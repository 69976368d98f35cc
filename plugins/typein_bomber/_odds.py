"""Exact chances, by counting every layout of bombs that fits the clues.

Squares that touch the same clues form a group, and groups that share clues form a patch. A patch
is counted group by group, remembering only what its open clues still need. The squares that no
clue touches are the sea.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import comb
from typing import NamedTuple

from typein_bomber._logic import Logic

Clue = tuple[frozenset[int], int]  # some squares, and how many of them hold bombs
Tally = dict[int, int]  # how many layouts there are with each number of bombs

EFFORT = 150_000  # partial layouts in one patch


class TooHard(Exception):
    """Counting would take longer than a player will wait."""


class Position(NamedTuple):
    clues: frozenset[Clue]
    unknown: frozenset[int]
    bombs: int  # among the unknown squares

    @classmethod
    def of(cls, logic: Logic, bombs: int) -> "Position":
        clues = (
            (frozenset(near), logic.needs[clue]) for clue, near in logic.undecided.items() if near
        )
        unknown = frozenset(range(logic.grid.size)).difference(logic.is_bomb)
        return cls(frozenset(clues), unknown, bombs - sum(logic.is_bomb.values()))

    def supposing(self, safe: frozenset[int], bombs: frozenset[int] = frozenset()) -> "Position":
        known = safe | bombs
        clues = (
            (near, need) if known.isdisjoint(near) else (near - known, need - len(near & bombs))
            for near, need in self.clues
        )
        return Position(frozenset(clues), self.unknown - known, self.bombs - len(bombs))


class Odds(NamedTuple):
    layouts: int
    with_bomb: dict[int, int]  # for each square beside a clue, the layouts with a bomb there
    in_sea: int | None  # the same for any one square of the sea, if there is a sea

    def count(self, square: int) -> int:
        return self.with_bomb.get(square, self.in_sea or 0)

    def chance(self, square: int) -> float:
        return self.count(square) / self.layouts

    @property
    def least(self) -> int:
        counts = [*self.with_bomb.values(), *([] if self.in_sea is None else [self.in_sea])]
        return min(counts, default=0)


def odds(position: Position) -> Odds:
    patches = [_patch(clues) for clues in _patches_of(position.clues)]
    if not all(patch.tally for patch in patches):
        return Odds(0, {}, None)
    sea = len(position.unknown) - sum(patch.size for patch in patches)
    before: list[Tally] = [{0: 1}]
    for patch in patches:
        before.append(_combined(before[-1], patch.tally))
    # For each number of bombs in the patches so far: the ways to place the rest.
    rest = {used: _choose(sea, position.bombs - used) for used in before[-1]}
    layouts = sum(ways * rest[used] for used, ways in before[-1].items())
    in_sea = sum(
        ways * _choose(sea - 1, position.bombs - used - 1) for used, ways in before[-1].items()
    )
    with_bomb: dict[int, int] = {}
    for patch, earlier in zip(reversed(patches), reversed(before[:-1]), strict=True):
        weights = {
            own: sum(ways * rest[used + own] for used, ways in earlier.items())
            for own in patch.tally
        }
        with_bomb |= patch.with_bomb(weights)
        rest = {
            used: sum(ways * rest[used + own] for own, ways in patch.tally.items())
            for used in earlier
        }
    return Odds(layouts, with_bomb, in_sea if sea else None)


def can_hold(clues: Iterable[Clue]) -> bool:
    """Whether some layout fits these clues, however many bombs it takes."""
    return all(_patch(patch).tally for patch in _patches_of(clues))


def _patches_of(clues: Iterable[Clue]) -> list[frozenset[Clue]]:
    touching = _touching(left := set(clues))
    patches = []
    while left:
        patch = [left.pop()]
        for near, _ in patch:
            for square in near:
                joined = left.intersection(touching[square])
                left -= joined
                patch += joined
        patches.append(frozenset(patch))
    return patches


class _Patch:
    def __init__(self, clues: frozenset[Clue]) -> None:
        ordered = _in_sweep_order(clues)
        numbers = {clue: number for number, clue in enumerate(ordered)}
        groups: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for square, its_clues in _touching(ordered).items():
            groups[tuple(numbers[clue] for clue in its_clues)].append(square)
        self.groups = list(groups.values())
        self.size = sum(map(len, self.groups))
        # A partial layout is what each clue still needs, and then the bombs used so far.
        reached = {(*(need for _, need in ordered), 0): 1}
        if any(not 0 <= need <= len(near) for near, need in ordered):
            reached = {}
        room = [len(near) for near, _ in ordered]
        self._steps: list[list[tuple[int, int, int, int, int]]] = []
        effort = 0
        for own, squares in groups.items():
            for clue in own:
                room[clue] -= len(squares)
            reached = self._extend(reached, own, len(squares), room)
            effort += len(reached) * (1 + len(ordered) // 32)
            if effort > EFFORT:
                raise TooHard
        self._ends = [layout[-1] for layout in reached]
        self.tally: Tally = dict(zip(self._ends, reached.values(), strict=True))

    def with_bomb(self, weights: Tally) -> dict[int, int]:
        """Walk back through the steps, given what a layout with so many bombs is worth."""
        found: dict[int, int] = {}
        worth = dict(enumerate(weights[bombs] for bombs in self._ends))
        for squares, steps in zip(reversed(self.groups), reversed(self._steps), strict=True):
            earlier: dict[int, int] = {}
            total = 0
            for source, ways, bombs, choices, target in steps:
                if onward := choices * worth.get(target, 0):
                    earlier[source] = earlier.get(source, 0) + onward
                    total += ways * bombs * onward
            found |= dict.fromkeys(squares, total // len(squares))
            worth = earlier
        return found

    def _extend(
        self, reached: dict[tuple[int, ...], int], own: tuple[int, ...], size: int, room: list[int]
    ) -> dict[tuple[int, ...], int]:
        after: dict[tuple[int, ...], int] = {}
        places: dict[tuple[int, ...], int] = {}
        self._steps.append(steps := [])
        for source, (layout, ways) in enumerate(reached.items()):
            fewest = max(0, *[layout[clue] - room[clue] for clue in own])
            for bombs in range(fewest, min(size, *[layout[clue] for clue in own]) + 1):
                changed = list(layout)
                for clue in own:
                    changed[clue] -= bombs
                changed[-1] += bombs
                key, choices = tuple(changed), comb(size, bombs)
                after[key] = after.get(key, 0) + ways * choices
                steps.append((source, ways, bombs, choices, places.setdefault(key, len(places))))
        return after


_patch = lru_cache(maxsize=64)(_Patch)  # looking ahead changes one patch and leaves the rest


def _in_sweep_order(clues: frozenset[Clue]) -> list[Clue]:
    """Next always comes the clue that brings fewest new squares, so few are open at a time."""
    touching = _touching(clues)
    ordered, seen = [], set[int]()
    waiting = {min(clues, key=lambda clue: (sorted(clue[0]), clue[1]))}
    left = set(clues)
    while waiting:
        clue = min(waiting, key=lambda clue: (len(clue[0] - seen), min(clue[0], default=0)))
        ordered.append(clue)
        left.remove(clue)
        seen |= clue[0]
        waiting = waiting.union(*(touching[square] for square in clue[0])) & left
    return ordered


def _touching(clues: Iterable[Clue]) -> dict[int, list[Clue]]:
    touching = defaultdict(list)
    for clue in clues:
        for square in clue[0]:
            touching[square].append(clue)
    return touching


def _combined(first: Tally, second: Tally) -> Tally:
    both: Tally = {}
    for bombs, ways in first.items():
        for more, other_ways in second.items():
            both[bombs + more] = both.get(bombs + more, 0) + ways * other_ways
    return both


@lru_cache(maxsize=1024)
def _choose(squares: int, bombs: int) -> int:
    return comb(squares, bombs) if 0 <= bombs <= squares else 0
