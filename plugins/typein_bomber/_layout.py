"""The `layout` option: a board as rows of signs."""

from collections.abc import Collection, Sequence

from typein import OptionError
from typein_bomber._grid import Square
from typein_bomber._words import tr

SAFE, BOMB, OPEN = ".", "*", "o"
LARGEST = 100


def read_layout(text: str) -> list[str]:
    rows = text.replace("/", " ").split()
    signs = set("".join(rows))
    if not rows:
        return []
    if strange := signs - {SAFE, BOMB, OPEN}:
        reason = tr("use only . and *, or o for an open square, not {sign}", sign=min(strange))
        raise OptionError("layout", reason, cells=squares_with(strange, rows))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            reason = tr.plural(
                "row {row} has {n} square, but row 1 has {first}",
                "row {row} has {n} squares, but row 1 has {first}",
                len(row),
                row=number,
                first=len(rows[0]),
            )
            cells = [(number, column + 1) for column in range(len(row))]
            raise OptionError("layout", reason, cells=cells)
    check_size(len(rows), len(rows[0]))
    if not signs >= {SAFE, BOMB}:
        raise OptionError("layout", tr("a board needs at least one bomb and one safe square"))
    return rows


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > LARGEST:
        reason = tr("a board has at most {most} rows and {most} columns", most=LARGEST)
        raise OptionError("layout", reason)


def squares_with(signs: Collection[str], rows: Sequence[Sequence[str]]) -> list[Square]:
    return [
        (row, column)
        for row, line in enumerate(rows, 1)
        for column, sign in enumerate(line, 1)
        if sign in signs
    ]
