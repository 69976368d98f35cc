"""Random mazes with no dead end."""

from collections.abc import Iterator

from typein import Rng
from typein_minemaze._field import STEPS, Square, ahead

ROWS, COLUMNS = 24, 40
RING = frozenset(
    [(row, column) for row in range(1, ROWS + 1) for column in (1, COLUMNS)]
    + [(row, column) for row in (1, ROWS) for column in range(1, COLUMNS + 1)]
)


def random_maze(difficulty: int, rng: Rng) -> list[str]:
    """A field in the letters of the `layout` option."""
    inside = [(row, column) for row in range(3, ROWS - 1) for column in range(3, COLUMNS - 1)]
    walls = {square for square in inside if rng.below(100) < 4 * difficulty} | RING
    # In a dead end one mine would seal the circle off, and win by Decree 2 without a chase.
    while pockets := list(_dead_ends(walls)):
        for pocket in pockets:
            beside = {ahead(square, heading) for square in pocket for heading in STEPS}
            if doors := sorted(beside & walls - RING):
                walls.remove(rng.choice(doors))
    players = {(13, 2): "B", (13, COLUMNS - 1): "C"}
    return [
        "".join(
            "#" if (row, column) in walls else players.get((row, column), ".")
            for column in range(1, COLUMNS + 1)
        )
        for row in range(1, ROWS + 1)
    ]


def _dead_ends(walls: set[Square]) -> Iterator[list[Square]]:
    """The innermost groups of squares that one square cuts off from the lane (Tarjan's method)."""
    root = (2, 2)
    visited, order, lowest = [root], {root: 0}, {root: 0}
    path = [(root, iter(STEPS))]
    latest = 0  # where the last pocket began; a group that holds it is not innermost
    while path:
        square, headings = path[-1]
        if heading := next(headings, None):
            near = ahead(square, heading)
            if near in order:
                lowest[square] = min(lowest[square], order[near])
            elif near not in walls:
                order[near] = lowest[near] = len(visited)
                visited.append(near)
                path.append((near, iter(STEPS)))
            continue
        path.pop()
        if len(path) > 1:  # the root is a corner of the lane, and cuts nothing off
            parent = path[-1][0]
            lowest[parent] = min(lowest[parent], lowest[square])
            if lowest[square] >= order[parent] and order[square] > latest:
                latest = order[square]
                yield visited[latest:]
