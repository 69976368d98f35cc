"""A safe square, with as few clues as prove it and the reason in one sentence."""

from typing import NamedTuple

from typein_bomber._grid import CLUES, MARKED, Grid
from typein_bomber._logic import Finding, Logic
from typein_bomber._odds import Position, can_hold, odds
from typein_bomber._words import tr

MOST_CLUES = 40


class Proof(NamedTuple):
    square: int
    clues: set[int]
    bombs: set[int]  # those that the clues force, and that the reason speaks of
    reason: str


def prove_a_square(grid: Grid, board: str, bombs: int) -> Proof | None:
    """None if no square is certainly safe. May raise TooHard."""
    logic = Logic(grid, board)
    grounds: dict[int, set[int]] = {}  # the clues behind each bomb that has been found
    for finding in logic.findings():
        used = {near for clue in finding.clues for near in grid.around[clue] if near in grounds}
        clues = set(finding.clues).union(*(grounds[bomb] for bomb in used))
        if finding.safe:
            # Better a square that shows something new than the lifting of a wrong mark.
            square = min(finding.safe, key=lambda one: (board[one] == MARKED, one))
            return Proof(square, clues, used | finding.bombs, _reason(board, finding, used))
        grounds |= dict.fromkeys(finding.bombs, clues)
    position = Position.of(logic, bombs)
    now = odds(position)
    safe = [square for square in position.unknown if not now.count(square)]
    return _by_counting(logic, min(safe), grounds, bombs) if safe else None


def _reason(board: str, finding: Finding, used: set[int]) -> str:
    numbers = [CLUES.index(board[clue]) for clue in finding.clues]
    if numbers == [0]:
        return tr("The lit square is blank, so every square around it is safe.")
    if len(numbers) == 1:
        return tr.plural(
            "The lit clues force a bomb at each *, so this square is safe: "
            "the lit {clue} that counts it has its bomb.",
            "The lit clues force a bomb at each *, so this square is safe: "
            "the lit {clue} that counts it has its {n} bombs.",
            len(used),
            clue=numbers[0],
        )
    more, fewer = numbers
    return _reason_from_a_pair(more, fewer, has_bombs=bool(used or finding.bombs))


def _reason_from_a_pair(more: int, fewer: int, *, has_bombs: bool) -> str:
    if more == fewer and has_bombs:
        return tr(
            "With a bomb at each *, one lit {clue} needs so many in the squares they share "
            "that the other is full, so this square is safe.",
            clue=more,
        )
    if more == fewer:
        return tr(
            "One lit {clue} needs so many in the squares they share "
            "that the other is full, so this square is safe.",
            clue=more,
        )
    if has_bombs:
        return tr(
            "With a bomb at each *, the lit {clue} needs so many in the squares they share "
            "that the {other} is full, so this square is safe.",
            clue=more,
            other=fewer,
        )
    return tr(
        "The lit {clue} needs so many in the squares they share "
        "that the {other} is full, so this square is safe.",
        clue=more,
        other=fewer,
    )


def _by_counting(logic: Logic, square: int, grounds: dict[int, set[int]], bombs: int) -> Proof:
    def contradict(clues: list[int]) -> bool:
        """Whether these clues alone leave no way to put a bomb on the square."""
        stated = {(frozenset(logic.undecided[clue]), logic.needs[clue]) for clue in clues}
        return not can_hold(stated | {(frozenset([square]), 1)})

    outwards = list(logic.touching.get(square, ()))
    for clue in outwards:
        beside = {other for near in logic.undecided[clue] for other in logic.touching[near]}
        outwards += sorted(beside.difference(outwards))
    if contradict(outwards):
        needed = outwards[:MOST_CLUES] if contradict(outwards[:MOST_CLUES]) else outwards
        for clue in reversed(needed[:MOST_CLUES]):
            fewer = [other for other in needed if other != clue]
            needed = fewer if contradict(fewer) else needed
        reason = tr("No way of placing bombs round the lit clues puts one on this square.")
        used = {near for clue in needed for near in logic.grid.around[clue] if near in grounds}
    else:
        needed, used = [clue for clue, near in logic.undecided.items() if near], set(grounds)
        reason = tr.plural(
            "With exactly {n} bomb in all, the lit clues allow none on this square.",
            "With exactly {n} bombs in all, the lit clues allow none on this square.",
            bombs,
        )
    return Proof(square, set(needed).union(*(grounds[bomb] for bomb in used)), used, reason)
