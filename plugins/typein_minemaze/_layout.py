"""Fields written out as text."""

from typing import NamedTuple

from typein import OptionError
from typein_minemaze._field import Square, Walls, field_of

LARGEST = 100


class Layout(NamedTuple):
    walls: Walls
    mines: frozenset[Square]
    ball: Square
    circle: Square


def read_layout(text: str) -> Layout:
    rows = text.upper().replace("/", " ").split()
    cells = "".join(rows)
    if strange := set(cells) - set("#.*BC"):
        raise OptionError("layout", f"use only # . * B and C, not {min(strange)}")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            reason = f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}"
            raise OptionError("layout", reason)
    if cells.count("B") != 1 or cells.count("C") != 1:
        raise OptionError("layout", "a field needs exactly one ball (B) and one circle (C)")
    if max(len(rows), len(rows[0])) > LARGEST:
        raise OptionError("layout", f"a field has at most {LARGEST} rows and {LARGEST} columns")
    if gaps := _gaps(rows):
        raise OptionError("layout", "a closed wall of # must run all round the field", cells=gaps)

    walls = tuple(row.translate(str.maketrans("*BC", "...")) for row in rows)
    field = field_of(walls)
    ball, circle = (field.squares[cells.index(letter)] for letter in "BC")
    regions = [field.flood(field.bit(square)) for square in (ball, circle)]
    if regions[0] != regions[1]:
        reason, sealed = (
            "walls alone may not part the ball from the circle",
            min(regions, key=int.bit_count),
        )
        raise OptionError("layout", reason, cells=field.members(sealed))
    mines = (square for square, cell in zip(field.squares, cells, strict=True) if cell == "*")
    return Layout(walls, frozenset(mines), ball, circle)


def _gaps(rows: list[str]) -> list[Square]:
    """In the outer wall."""
    return [
        (row, column)
        for row, line in enumerate(rows, 1)
        for column, cell in enumerate(line, 1)
        if cell != "#" and (row in (1, len(rows)) or column in (1, len(line)))
    ]
