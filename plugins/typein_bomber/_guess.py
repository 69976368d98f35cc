"""The best guess, when nothing can be proved."""

from collections import Counter
from contextlib import suppress

from typein_bomber._endgame import winning_most
from typein_bomber._grid import Grid
from typein_bomber._odds import Odds, Position, TooHard, odds
from typein_bomber._tosses import tosses

NEARLY_AS_SAFE = 0.9
MOST_CANDIDATES = 12
SEA_CANDIDATES = 8
WIDEST_LOOKAHEAD = 400  # squares beside clues
PROGRESS = 0.05  # what it is worth that a guess leaves a safe move
SECOND_BEST = 0.3  # the weight of the next move's runner-up: it is good to have a choice
TOSS = 0.9  # the share of a coin toss's risk that is saved by meeting it now
ENDGAME_LAYOUTS = 1000
ENDGAME_SQUARES = 48


def best_guess(grid: Grid, board: str, position: Position, now: Odds) -> int:
    if now.layouts <= ENDGAME_LAYOUTS and len(position.unknown) <= ENDGAME_SQUARES:
        with suppress(TooHard):
            return winning_most(grid, position)
    candidates = _candidates(grid, position, now)
    best, best_promise = candidates[0], 0.0
    if not position.clues or len(now.with_bomb) > WIDEST_LOOKAHEAD:
        return best
    with suppress(TooHard):
        in_tosses: Counter[int] = Counter()
        for toss in tosses(grid, board, position):
            for square in sorted(toss.squares | toss.witnesses):
                # It is a bomb only in a toss that must be faced anyway, so the clue is free.
                if not toss.witnesses and toss.layouts == now.count(square):
                    return square
                in_tosses[square] += toss.layouts
        for square in candidates:
            bonus = 1 + TOSS * (in_tosses[square] / (now.layouts - now.count(square)))
            promise = bonus * _promise(grid, position, now, square, best_promise / bonus)
            if promise > best_promise:
                best, best_promise = square, promise
    return best


def _candidates(grid: Grid, position: Position, now: Odds) -> list[int]:
    """The safest squares. In the sea, those with few unknown neighbours tell most."""
    sea = position.unknown.difference(now.with_bomb)

    def openness(square: int) -> tuple[int, int]:
        return len(sea.intersection(grid.around[square])), square

    floor = NEARLY_AS_SAFE * (1 - now.least / now.layouts)
    squares = [*now.with_bomb, *sorted(sea, key=openness)[:SEA_CANDIDATES]]
    squares = [square for square in squares if 1 - now.chance(square) >= floor]
    return sorted(squares, key=lambda one: (now.count(one), openness(one)))[:MOST_CANDIDATES]


def _promise(grid: Grid, position: Position, now: Odds, square: int, to_beat: float) -> float:
    """The chance of surviving this guess and the next move, with a bonus for making progress.

    Both start at their highest and fall with each clue tried, so a loser is dropped early.
    """
    opened = position.supposing(safe=frozenset([square]))
    near = opened.unknown.intersection(grid.around[square])
    left = safe = now.layouts - now.count(square)
    survival = progress = safe / now.layouts
    likeliest = sum(map(now.chance, near))
    for clue in sorted(range(len(near) + 1), key=lambda clue: abs(clue - likeliest)):
        if not left or survival * (1 + PROGRESS * progress) <= to_beat:
            break
        then = odds(opened._replace(clues=opened.clues | {(near, clue)}))
        if then.layouts == safe:  # its clue is known already, so it would teach nothing
            return survival / 2
        left -= then.layouts
        least, second = _two_least(then)
        survival -= (1 - SECOND_BEST) * (least / now.layouts) + SECOND_BEST * (second / now.layouts)
        progress -= then.layouts / now.layouts if least else 0
    return survival * (1 + PROGRESS * progress)


def _two_least(then: Odds) -> tuple[int, int]:
    """In how many layouts each of the two safest squares holds a bomb."""
    sea = [] if then.in_sea is None else [then.in_sea] * 2
    counts = sorted([*then.with_bomb.values(), *sea])[:2] or [0]
    return counts[0], counts[-1]
