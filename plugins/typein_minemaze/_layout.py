"""Fields written out as text."""

from typing import NamedTuple

from typein import OptionError
from typein_minemaze._field import Square, Walls, field_of
from typein_minemaze._words import tr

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
        raise OptionError("layout", tr("use only # . * B and C, not {sign}", sign=min(strange)))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            reason = tr.plural(
                "row {row} has {n} square, but row 1 has {first}",
                "row {row} has {n} squares, but row 1 has {first}",
                len(row),
                row=number,
                first=len(rows[0]),
            )
            raise OptionError("layout", reason)
    if cells.count("B") != 1 or cells.count("C") != 1:
        raise OptionError("layout", tr("a field needs exactly one ball (B) and one circle (C)"))
    if max(len(rows), len(rows[0])) > LARGEST:
        reason = tr("a field has at most {most} rows and {most} columns", most=LARGEST)
        raise OptionError("layout", reason)
    if gaps := _gaps(rows):
        raise OptionError(
            "layout", tr("a closed wall of # must run all round the field"), cells=gaps
        )

    walls = tuple(row.translate(str.maketrans("*BC", "...")) for row in rows)
    field = field_of(walls)
    ball, circle = (field.squares[cells.index(letter)] for letter in "BC")
    regions = [field.flood(field.bit(square)) for square in (ball, circle)]
    if regions[0] != regions[1]:
        reason, sealed = (
            tr("walls alone may not part the ball from the circle"),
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
