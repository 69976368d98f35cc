"""A search that keeps growing the line which both sides like best.

A position's risk is the chance that its mover loses: the product of the chances that each move
fails. So several fair moves count for more than one, which makes up for errors in the odds far
better than heeding only the best. A risk of exactly 0 or 1 is a proof.
"""

from collections import defaultdict
from dataclasses import dataclass
from operator import attrgetter

from typein import Rng
from typein_explosion._four.odds import Odds
from typein_explosion._four.packed import moves
from typein_explosion._search import Verdict

DOUBT = 1e-12  # keeps a guess from rounding to a proof

_risk = attrgetter("risk")


@dataclass(eq=False, slots=True)
class _Node:
    position: int
    risk: float
    children: "list[_Node] | None" = None


class Tree:
    def __init__(self, effort: int) -> None:
        self._effort = effort  # counts the nodes made and passed through
        self._odds = Odds()
        # Lines that meet share a node, but only at the same depth, so that none runs in a circle.
        self._nodes: defaultdict[int, dict[int, _Node]] = defaultdict(dict)

    def run(self, position: int, rng: Rng) -> Verdict:
        """Choose a move in a position where none wins at once."""
        cells = {self._node(after, 1): cell for cell, after in moves(position) if after}
        options = rng.sample(cells, len(cells))
        while (best := max(options, key=_risk)).risk < 1:
            if self._effort < 0:
                return Verdict(cells[best])
            self._grow(best, 1)
            if not any(map(_risk, options)):
                return Verdict(cells[best], wins=False)  # the last move to be refuted
        return Verdict(cells[best], wins=True)

    def _grow(self, node: _Node, depth: int) -> None:
        self._effort -= 1
        if node.children is None:
            children = []
            for _, after in moves(node.position):
                if after is None:
                    node.risk = 0
                    return
                children.append(self._node(after, depth + 1))
            node.children = children
        elif 0 < (best := max(node.children, key=_risk)).risk < 1:
            self._grow(best, depth + 1)
        node.risk = _combined(node.children)

    def _node(self, position: int, depth: int) -> _Node:
        nodes = self._nodes[depth]
        if position not in nodes:
            self._effort -= 1
            nodes[position] = _Node(position, _unproved(self._odds.risk(position)))
        return nodes[position]


def _combined(children: list[_Node]) -> float:
    risk = 1.0
    for child in children:
        risk *= 1 - child.risk
    # Only a factor of exactly 0, or factors that are all exactly 1, can give these.
    return risk if risk in (0, 1) else _unproved(risk)


def _unproved(risk: float) -> float:
    return DOUBT if risk < DOUBT else 1 - DOUBT if risk > 1 - DOUBT else risk
