"""The game IDs of Simon Tatham's Mines: `WxH:x,y,` and then a bit for each square, in hex."""

import hashlib
import re
from urllib.parse import unquote

from typein import OptionError
from typein_bomber._engine import Bomber
from typein_bomber._files.common import Options, damaged, lines_of, options_for, rows_from
from typein_bomber._grid import Square
from typein_bomber._layout import OPEN, check_size
from typein_bomber._words import tr

DENSEST = 0.35  # one wrong digit in a masked ID makes bombs of half the squares

_SIZE = r"(?<![\w.])(?P<width>\d{1,4})[x×](?P<height>\d{1,4})(?:n(?P<bombs>\d{1,5}))?a?"
_BOARD = re.compile(
    rf"{_SIZE}:(?:(?P<x>\d{{1,4}}),\s*+(?P<y>\d{{1,4}}),\s*+|(?=[mu][0-9a-f]{{3}}))"
    r"(?P<kind>[mu]?)(?P<digits>\w*+)(?P<wrapped>(?:\s++[0-9a-f]++\b)*+)",
    re.IGNORECASE,
)
_NO_BOARD = re.compile(
    rf"{_SIZE}(?:#\w|:r\d)|mines\.html#\d|\A\s*+\d++x\d++n\d++a?\s*+\Z", re.IGNORECASE
)


def read(data: bytes) -> Options | None:
    text = unquote("\n".join(lines_of(data)))  # it may be part of a web address
    if found := _BOARD.search(text):
        return _read_id(found)
    if _NO_BOARD.search(text):
        raise damaged(
            tr(
                "this ID holds no board, only the way to deal one; "
                "open a square in Mines, and then copy its game ID, not its random seed"
            )
        )
    return None


def _read_id(found: re.Match[str]) -> Options:
    width, height = int(found["width"]), int(found["height"])
    if not (width and height):
        raise damaged(tr("a board of {size} has no squares", size=f"{width}×{height}"))
    check_size(height, width)
    size, is_masked = width * height, found["kind"].lower() == "m"
    bitmap = _bitmap(found, size)
    if is_masked:
        bitmap = _unmasked(bitmap, size)
    bombs = {(n // width + 1, n % width + 1) for n in range(size) if bitmap[n // 8] & 128 >> n % 8}
    if found["bombs"] and int(found["bombs"]) != len(bombs):
        raise damaged(
            tr.plural(
                "the ID promises {n} bomb, but holds {held}",
                "the ID promises {n} bombs, but holds {held}",
                int(found["bombs"]),
                held=len(bombs),
            )
        )
    rows = rows_from(height, width, bombs)
    if not found["x"]:
        return options_for(rows)
    row, column = first = int(found["y"]) + 1, int(found["x"]) + 1
    if row > height or column > width:
        place = f"{found['x']},{found['y']}"
        raise damaged(tr("the ID's first square, {place}, lies outside its board", place=place))
    is_by_a_bomb = any(max(abs(row - y), abs(column - x)) == 1 for y, x in bombs)
    if first in bombs or (is_masked and is_by_a_bomb and len(bombs) > DENSEST * size):
        raise damaged(
            tr("the ID has a bomb at or beside its first square, so a digit must be wrong")
        )
    return _opened_at(first, rows)


def _bitmap(found: re.Match[str], size: int) -> bytes:
    digits, needed = found["digits"], (size + 3) // 4
    for more in found["wrapped"].split():
        if len(digits) + len(more) <= needed:
            digits += more
    if strange := re.search("[^0-9a-fA-F]", digits):
        raise damaged(
            tr("the ID has {sign} where only 0 to 9 and a to f belong", sign=repr(strange[0]))
        )
    if len(digits) != needed:
        raise damaged(
            tr.plural(
                "the ID has {n} digit for its board, but its size needs {needed}",
                "the ID has {n} digits for its board, but its size needs {needed}",
                len(digits),
                needed=needed,
            )
        )
    return bytes.fromhex(digits + "0" * (needed % 2))


def _unmasked(bitmap: bytes, size: int) -> bytes:
    """Each half is hidden under a stream that the other half seeds."""
    first, rest = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    rest, padding = _under_stream(rest, first), -size % 8
    rest = rest[:-1] + bytes([rest[-1] >> padding << padding])
    return _under_stream(first, rest) + rest


def _under_stream(data: bytes, seed: bytes) -> bytes:
    blocks = range(len(data) // 20 + 1)
    stream = b"".join(
        hashlib.sha1(b"%b%d" % (seed, n), usedforsecurity=False).digest() for n in blocks
    )
    return bytes(one ^ other for one, other in zip(data, stream, strict=False))


def _opened_at(first: Square, rows: list[str]) -> Options:
    row, column = first[0] - 1, first[1] - 1
    line = rows[row][:column] + OPEN + rows[row][column + 1 :]
    options = {"layout": "/".join([*rows[:row], line, *rows[row + 1 :]])}
    try:
        Bomber(options)
    except OptionError:  # such as a first square that would leave nothing to play
        return options_for(rows)
    return options
