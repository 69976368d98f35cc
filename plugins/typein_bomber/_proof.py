"""A safe square, with as few clues as prove it and the reason in one sentence."""

from typing import NamedTuple

from typein_bomber._grid import CLUES, MARKED, Grid
from typein_bomber._logic import Finding, Logic
from typein_bomber._odds import Position, can_hold, odds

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
        return "The lit square is blank, so every square around it is safe."
    if len(numbers) == 1:
        its = "its bomb" if len(used) == 1 else f"its {len(used)} bombs"
        forced = "The lit clues force a bomb at each *"
        return f"{forced}, so this square is safe: the lit {numbers[0]} that counts it has {its}."
    more, fewer = numbers
    giver, taker = f"the lit {more}", f"the {fewer}"
    if more == fewer:
        giver, taker = f"one lit {more}", "the other"
    given = "With a bomb at each *, " if used or finding.bombs else ""
    shared = f"{giver} needs so many in the squares they share that {taker} is full"
    sentence = f"{given}{shared}, so this square is safe."
    return sentence[0].upper() + sentence[1:]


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
        reason = "No way of placing bombs round the lit clues puts one on this square."
        used = {near for clue in needed for near in logic.grid.around[clue] if near in grounds}
    else:
        needed, used = [clue for clue, near in logic.undecided.items() if near], set(grounds)
        reason = f"With exactly {bombs} bombs in all, the lit clues allow none on this square."
    return Proof(square, set(needed).union(*(grounds[bomb] for bomb in used)), used, reason)
