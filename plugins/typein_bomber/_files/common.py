"""What the formats share."""

import codecs
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from typein import OptionError
from typein_bomber._grid import Square
from typein_bomber._layout import BOMB, SAFE, read_layout
from typein_bomber._words import tr

Options = dict[str, str]

# Of a longer file, such as a video, only the beginning is read. The largest board fits in it.
LONGEST_TEXT, MOST_LINES = 1 << 17, 500
_DOCUMENT = (
    r"""\A\s*+(?:\{|<[?!])|\A\s*+\[\s*+["\[{\d]|\AGIMP |^[ \t]*+[\w.-]++[ \t]*+=[ \t]*+["'\[{]"""
)


def damaged(reason: str, cells: Iterable[Square] = ()) -> OptionError:
    return OptionError("layout", reason, cells=cells)


def lines_of(data: bytes) -> list[str]:
    """There are none for a file that is not text, or is TOML, JSON, XML or a palette."""
    text = data[:LONGEST_TEXT].decode(_encoding(data), errors="replace")
    lines = text.strip("\ufeff\x1a\0").splitlines()[:MOST_LINES]
    text = "\n".join(lines)
    return [] if "\0" in text or re.search(_DOCUMENT, text, re.MULTILINE) else lines


def rows_from(height: int, width: int, bombs: Collection[Square]) -> list[str]:
    return [
        "".join(BOMB if (row, column) in bombs else SAFE for column in range(1, width + 1))
        for row in range(1, height + 1)
    ]


def options_for(rows: Iterable[str]) -> Options:
    return {"layout": "/".join(read_layout("/".join(rows)))}


def rows_to_write(options: Mapping[str, Any]) -> list[str]:
    if rows := read_layout(options.get("layout", "")):
        return rows
    raise damaged(tr("this game deals its bombs at random, so it has no board to write"))


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data[1:4:2] == b"\0\0":
        return "utf-16-le"
    if data[0:4:2] == b"\0\0":
        return "utf-16-be"
    return "cp1252" if "\ufffd" in data[:LONGEST_TEXT].decode(errors="replace") else "utf-8"
