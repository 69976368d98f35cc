"""Two searches of packed positions: an exact one near the end, and a best-first one before it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from math import inf
from operator import attrgetter

from typein import Rng
from typein_explosion._four.odds import estimate_odds
from typein_explosion._four.packed import counters, moves
from typein_explosion._search import Verdict

HORIZON = 7  # turns
FEWEST_COUNTERS = 24  # an endless chain needs one for each pair of neighbours
DOUBT = 1e-12  # keeps an estimate from rounding to a proof

_appeal = attrgetter("appeal")


def near_end(position: int, rng: Rng) -> Verdict | None:
    """Return the quickest win or the longest defence, if the end is forced within the horizon.

    No effort limits this search, since the strategy relies on it.
    """

    @cache
    def ends(position: int, turns: int) -> bool:
        """Say whether the mover wins within an odd number of turns, or loses within an even one."""
        if not turns or counters(position) + turns < FEWEST_COUNTERS:
            return False
        if turns % 2:
            return any(after is None or ends(after, turns - 1) for _, after in moves(position))
        return all(after is not None and ends(after, turns - 1) for _, after in moves(position))

    def move_ends(cell: int, turns: int) -> bool:
        after = outcomes[cell]
        return after is None or ends(after, turns - 1)

    outcomes = dict(moves(position))
    cells = rng.sample(outcomes, len(outcomes))
    for turns in range(1, HORIZON + 1):
        if turns % 2:
            for cell in cells:
                if move_ends(cell, turns):
                    return Verdict.forced(cell, turns)
        else:
            survivors = [cell for cell in cells if not move_ends(cell, turns)]
            if not survivors:
                return Verdict.forced(cells[0], turns)
            cells = survivors
    return None


@dataclass(eq=False, slots=True)
class _Node:
    position: int
    risk: float
    appeal: float  # to the player who moves here: the odds of its risk, divided by its visits
    visits: int = 1
    children: "list[_Node] | None" = None

    def revise(self, risk: float) -> None:
        self.risk = risk
        self.visits += 1
        self.appeal = _odds(risk) / self.visits


class BestFirstSearch:
    """A search that keeps growing the line which both sides like best.

    A position's risk is the chance that its mover loses: the product of the chances that each
    move fails. So several fair moves count for more than one, which makes up for errors in the
    estimates far better than heeding only the best. A risk of exactly 0 or 1 is a proof.

    A move loses appeal with each visit, so that one which was misjudged at first gets its turn.
    """

    def __init__(self, effort: int) -> None:
        self._effort_left = effort  # counts the nodes made and passed through
        # Lines that meet share a node, but only at the same depth, so that none runs in a circle.
        self._nodes_by_depth: defaultdict[int, dict[int, _Node]] = defaultdict(dict)

    def run(self, position: int, rng: Rng) -> Verdict:
        """Choose a move in a position where none wins at once."""
        cells = {self._node(after, 1): cell for cell, after in moves(position) if after}
        children = rng.sample(cells, len(cells))
        while self._effort_left >= 0:
            best = max(children, key=_appeal)
            self._grow(best, 1)
            if best.risk == 1:
                return Verdict(cells[best], wins=True)
            if not any(map(_appeal, children)):
                return Verdict(cells[best], wins=False)  # the last move to be refuted
        # The estimate and the search make different mistakes, so both have a say.
        best = max(children, key=lambda node: _odds(node.risk) * estimate_odds(node.position))
        return Verdict(cells[best])

    def _grow(self, node: _Node, depth: int) -> None:
        """Follow the best line to its end, add the moves there, and update the risks on the way."""
        self._effort_left -= 1
        if node.children is None:
            children = []
            for _, after in moves(node.position):
                if after is None:
                    node.revise(0)
                    return
                children.append(self._node(after, depth + 1))
            node.children = children
        else:
            best = max(node.children, key=_appeal)
            if 0 < best.risk < 1:
                self._grow(best, depth + 1)
        node.revise(_combined_risk(node.children))

    def _node(self, position: int, depth: int) -> _Node:
        nodes = self._nodes_by_depth[depth]
        if position not in nodes:
            self._effort_left -= 1
            odds = estimate_odds(position)
            risk = _short_of_proof(odds / (1 + odds))
            nodes[position] = _Node(position, risk, _odds(risk))
        return nodes[position]


def _odds(chance: float) -> float:
    return chance / (1 - chance) if chance < 1 else inf


def _combined_risk(children: list[_Node]) -> float:
    risk = 1.0
    for child in children:
        risk *= 1 - child.risk
    # Only a factor of exactly 0, or factors that are all exactly 1, can give these.
    return risk if risk in (0, 1) else _short_of_proof(risk)


def _short_of_proof(risk: float) -> float:
    if risk < DOUBT:
        return DOUBT
    if risk > 1 - DOUBT:
        return 1 - DOUBT
    return risk
