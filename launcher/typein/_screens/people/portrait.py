"""A small pixel creature for each person, which follows from their name."""

import zlib

from typein._graphics.scene import Box
from typein._plugins.player_names import fold_name
from typein._ui.node import Node
from typein._ui.widgets import dots, group

CELLS = 7  # each way
INKS = "accent", "good", "title", "danger"
# Each part is the left half of some rows, as far as the middle column. The right mirrors it.
CROWNS = (".#..", "..#."), ("...#", "..##"), ("#...", "##.."), ("....", ".#.#"), ("..#.", "..#.")
FACES = (".###", "##.#", "####"), ("####", "#..#", "####"), (".###", ".#.#", "####")
LEGS = ("#.#.", "#.#."), (".##.", "##.."), (".#.#", "#..."), ("..##", ".#.."), ("##..", ".###")


def portrait(box: Box, name: str, ink: str = "") -> Node:
    """Return a name's creature in the middle of a box, in its own colour unless one is given."""
    number = zlib.crc32(fold_name(name).encode())
    rows: list[str] = []
    for choices in (CROWNS, FACES, LEGS):
        number, index = divmod(number, len(choices))
        rows += [half + half[-2::-1] for half in choices[index]]
    ink = ink or INKS[number % len(INKS)]
    size = min(box.w, box.h) // CELLS
    area = box.centred(CELLS * size, CELLS * size)
    return group(area, dots(area, rows, size, ink))
