"""The `layout` option: a board as rows of signs."""

from collections.abc import Collection, Sequence

from typein import OptionError
from typein_bomber._grid import Square

SAFE, BOMB, OPEN = ".", "*", "o"
LARGEST = 100


def read_layout(text: str) -> list[str]:
    rows = text.replace("/", " ").split()
    signs = set("".join(rows))
    if not rows:
        return []
    if strange := signs - {SAFE, BOMB, OPEN}:
        reason = f"use only . and *, or o for an open square, not {min(strange)}"
        raise OptionError("layout", reason, cells=squares_with(strange, rows))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            reason = f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}"
            cells = [(number, column + 1) for column in range(len(row))]
            raise OptionError("layout", reason, cells=cells)
    check_size(len(rows), len(rows[0]))
    if not signs >= {SAFE, BOMB}:
        raise OptionError("layout", "a board needs at least one bomb (*) and one safe square (.)")
    return rows


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > LARGEST:
        raise OptionError("layout", f"a board has at most {LARGEST} rows and {LARGEST} columns")


def squares_with(signs: Collection[str], rows: Sequence[Sequence[str]]) -> list[Square]:
    return [
        (row, column)
        for row, line in enumerate(rows, 1)
        for column, sign in enumerate(line, 1)
        if sign in signs
    ]
