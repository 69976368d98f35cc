"""The best guess, when nothing can be proved."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from typein_bomber._grid import Grid
from typein_bomber._odds import Odds, Position, TooHard, odds

NEARLY_AS_SAFE = 0.9
MOST_CANDIDATES = 12
WIDEST_LOOKAHEAD = 400  # squares beside clues
PROGRESS = 0.1  # what it is worth that a guess leaves a safe move
ENDGAME_LAYOUTS = 500
ENDGAME_SQUARES = 48
ENDGAME_EFFORT = 600_000


def best_guess(grid: Grid, position: Position, now: Odds) -> int:
    if now.layouts <= ENDGAME_LAYOUTS and len(position.unknown) <= ENDGAME_SQUARES:
        with suppress(TooHard):
            return _endgame(grid, position)
    candidates = _candidates(grid, position, now)
    best, best_promise = candidates[0], 0.0
    if position.clues and len(now.with_bomb) <= WIDEST_LOOKAHEAD:
        with suppress(TooHard):
            for square in candidates:
                if (1 - now.chance(square)) * (1 + PROGRESS) <= best_promise:
                    break
                if (promise := _promise(grid, position, now, square)) > best_promise:
                    best, best_promise = square, promise
    return best


def _candidates(grid: Grid, position: Position, now: Odds) -> list[int]:
    """The safest squares. In the sea, those with few unknown neighbours tell most."""

    def openness(square: int) -> tuple[int, int]:
        near = [one for one in grid.around[square] if one in position.unknown]
        return sum(one not in now.with_bomb for one in near), square

    sea = sorted(position.unknown - now.with_bomb.keys(), key=openness)[:5]
    floor = NEARLY_AS_SAFE * (1 - now.least / now.layouts)
    squares = sorted([*now.with_bomb, *sea], key=lambda one: (now.count(one), openness(one)))
    return [square for square in squares if 1 - now.chance(square) >= floor][:MOST_CANDIDATES]


def _promise(grid: Grid, position: Position, now: Odds, square: int) -> float:
    """The chance of surviving this guess and the next move, with a bonus for making progress."""
    opened = position.without(square)
    near = opened.unknown.intersection(grid.around[square])
    left = now.layouts - now.count(square)
    survived = progress = outcomes = 0
    for clue in range(len(near) + 1):
        if left:
            then = odds(opened._replace(clues=opened.clues | {(near, clue)}))
            left -= then.layouts
            outcomes += bool(then.layouts)
            survived += then.layouts - then.least
            progress += 0 if then.least else then.layouts
    if outcomes == 1:  # its clue is known already, so it would teach nothing
        return survived / now.layouts / 2
    return survived / now.layouts * (1 + PROGRESS * (progress / now.layouts))


def _endgame(grid: Grid, position: Position) -> int:
    """With few layouts left, play every line out and take the one that wins most of them."""
    squares = sorted(position.unknown)
    around = {square: position.unknown.intersection(grid.around[square]) for square in squares}
    layouts = list(_layouts(position))
    shows = {  # each square's clue in each layout; -1 for a bomb
        square: [-1 if square in bombs else len(around[square] & bombs) for bombs in layouts]
        for square in squares
    }
    effort = 0

    @cache
    def best(possible: tuple[int, ...]) -> tuple[int, int]:
        """How many of these layouts can be won, and by revealing what."""
        nonlocal effort
        effort += len(possible) * len(squares)
        if effort > ENDGAME_EFFORT:
            raise TooHard
        choices = []
        for square in squares:
            parts = defaultdict(list)
            for layout in possible:
                parts[shows[square][layout]].append(layout)
            fatal = len(parts.pop(-1, ()))
            if len(parts) > 1 or (parts and fatal):
                choices.append((len(parts) == 1, fatal, square, list(parts.values())))
        most, choice = 0, squares[0]
        for _, fatal, square, outcomes in sorted(choices):
            if len(possible) - fatal > most:
                wins = sum(1 if len(part) == 1 else best(tuple(part))[0] for part in outcomes)
                most, choice = max((most, choice), (wins, square), key=lambda pair: pair[0])
            if not fatal:  # looking at a safe square can never do harm
                break
        return most, choice

    return best(tuple(range(len(layouts))))[1]


def _layouts(position: Position) -> Iterator[frozenset[int]]:
    """Every layout, for a position that has few. The odds steer it clear of dead ends."""
    now = odds(position)
    in_doubt = [one for one in position.unknown if 0 < now.count(one) < now.layouts]
    if not in_doubt:
        yield frozenset(square for square in position.unknown if now.count(square))
        return
    for bombs in (0, 1):
        supposed = frozenset([min(in_doubt)]), bombs
        yield from _layouts(position._replace(clues=position.clues | {supposed}))
