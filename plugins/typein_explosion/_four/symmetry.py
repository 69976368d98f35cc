"""The eight ways to turn or mirror the board."""

from operator import itemgetter

from typein_explosion._board import Cells

_LINES = [(0, 1, 2, 3), (3, 2, 1, 0)]

# For each cell of an image, the cell of the board that it shows.
SYMMETRIES = [
    tuple(down * row + across * column for row in rows for column in columns)
    for rows in _LINES
    for columns in _LINES
    for down, across in [(4, 1), (1, 4)]
]
_VIEWS = [itemgetter(*symmetry) for symmetry in SYMMETRIES]


def images(cells: Cells) -> list[Cells]:
    return [view(cells) for view in _VIEWS]
