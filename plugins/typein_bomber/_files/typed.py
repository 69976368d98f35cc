"""A board as plain text, however it was typed, and perhaps with a few words round it."""

import re
from collections.abc import Mapping
from typing import Any

from typein_bomber._files import signs
from typein_bomber._files.common import Options, damaged, lines_of, options_for, rows_to_write
from typein_bomber._files.rawvf import is_rawvf
from typein_bomber._files.signs import BLANK, CLUES, KNOWN, Table
from typein_bomber._layout import check_size, squares_with
from typein_bomber._words import tr

MOST_OTHER_LINES = 8
FEWEST_SQUARES = 5  # in a grid with a fault; fewer are more likely to be something else

_EMOJI = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
_SPELLINGS = {
    **{f":{name}:": str(clue) for clue, name in enumerate(_EMOJI)},
    **{":bomb:": "💣", ":boom:": "💣", "💥": "💣", "\ufe0f": "", "\u20e3": ""},
    **{"…": "...", "—": "--", "–": "-", "\\*": "*", "||": " ", "`": "", '"': ""},
}
_RULE = re.compile(r"\+[-+= ]*\+|={3,}|\|?(?: *:?-{3,}:? *\|){2,}|sep=.|[,;\s]*")
_SIZE = re.compile(
    r"(?:size\W*)?(\d{1,4})(?: *[x×] *| by |[\s,;]+)(\d{1,4})"
    r"(?:[\s,;/x×:(]+(\d{1,4})(?: mines| bombs)?\)?)?[\s,;]*"
)


def read(data: bytes) -> Options | None:
    lines = lines_of(data)
    if is_rawvf(lines):
        return None
    lines = _tidied(lines)
    size = _take_size(lines)
    numbers = [number for number, line in enumerate(lines) if _is_row(line)]
    if not numbers or len(lines) - len(numbers) > MOST_OTHER_LINES:
        return None
    table = _table([lines[number] for number in numbers])
    bomb = signs.bomb_sign(table)
    is_alone = len(numbers) == len(lines)
    if not _is_a_grid(table, bomb, is_alone, has_size=bool(size)):
        return None
    if between := sorted(set(range(numbers[0], numbers[-1])).difference(numbers)):
        if not _is_even(table) or len(table) < 3:
            return None
        stray = repr(lines[between[0]].strip()[:30])
        raise damaged(tr("{line} stands among the rows, but is not one", line=stray))
    return _checked(table, bomb or "*", size)


def write(options: Mapping[str, Any]) -> bytes:
    return "".join(f"{row}\n" for row in rows_to_write(options)).encode()


def _tidied(lines: list[str]) -> list[str]:
    """Without blank lines and frames, and with emoji and a word processor's signs made plain."""
    text = "\n".join(lines).lower()
    for spelling, sign in _SPELLINGS.items():
        text = text.replace(spelling, sign)
    if re.search(r"\d\.0[,;\t]", text):  # a spreadsheet's way with whole numbers
        text = re.sub(r"(?<=\d)\.0\b", "", text)
    lines = text.strip("\n").split("\n")
    # A spreadsheet writes a row of safe squares as commas alone, unless they have a sign.
    has_blanks = any(BLANK in _cells(line)[:-1] and line.strip(",;\t ") for line in lines)
    lines = [
        line
        for line in lines
        if not _RULE.fullmatch(line.strip()) or (has_blanks and re.fullmatch("[,;\t]+", line))
    ]
    return lines[0].split("/") if len(lines) == 1 and "*" in lines[0] else lines


def _take_size(lines: list[str]) -> list[int]:
    """Remove a line above the rows with their size and perhaps the bombs, and give its numbers."""
    for number, line in enumerate(lines[:MOST_OTHER_LINES]):
        if found := _SIZE.fullmatch(line.strip()):
            size = [int(part) for part in found.groups() if part]
            rows = [_cells(row) for row in lines[number + 1 :] if _is_row(row)]
            if rows and min(size) > 0 and not _is_first_row(_cells(line), rows):
                del lines[number]
                if lines[-1].split() == ["0", "0"] and len(rows[0]) != 2:  # as puzzle sites end
                    lines.pop()
                return size
        if _is_row(line):
            break
    return []


def _is_first_row(cells: list[str], rest: Table) -> bool:
    """Whether something like `1 1 1` is a row of clues."""
    table = [cells, *rest]
    bomb = signs.bomb_sign(table)
    has_clues = not CLUES.isdisjoint(sign for row in rest for sign in row)
    is_in_kind = _is_even(table) and KNOWN.issuperset(cells)
    return is_in_kind and (has_clues or not signs.wrong_clues(table, bomb or "*"))


def _is_row(line: str) -> bool:
    cells = _cells(line)
    letters = [cell for cell in cells if cell.isalpha()]
    is_words = (len(set(letters)) > 2 and 2 * len(letters) >= len(cells)) or cells[-1:] == [":"]
    return not is_words and 2 * sum(cell in KNOWN for cell in cells) > len(cells)


def _cells(line: str) -> list[str]:
    line = line.strip(" \xa0")
    if line.startswith("|") and line.endswith("|"):
        line = line[1:-1]
        if "|" not in line and set(line) <= {*CLUES, "*", BLANK}:
            return list(line)
    cells = [cell.strip() or BLANK for cell in re.split(r"[,;|\t]", line)]
    if len(cells) > 1 and 2 * sum(len(cell) == 1 for cell in cells) > len(cells):
        return cells
    words = re.findall(r"[^\s,;|]+", line)
    return words if "-1" in words and len(words) > 1 else list("".join(words))


def _table(lines: list[str]) -> Table:
    table = [_cells(line) for line in lines]
    used = {sign for row in table for sign in row}
    if used & signs.SAFE_SIGNS - {BLANK} or (BLANK not in used and _is_even(table)):
        return _without_margins(table)
    width = max(map(len, table))
    if BLANK in used:  # a spreadsheet may leave out a row's last empty cells
        return [row + [BLANK] * (width - len(row)) for row in table]
    width = max(map(len, lines))  # the spaces may be the blank squares among the clues
    spaced = [list(line.ljust(width)) for line in lines]
    return spaced if used & CLUES and not signs.wrong_clues(spaced, "*") else table


def _without_margins(table: Table) -> Table:
    """Where safe squares have a sign, empty cells round the board are no part of it."""
    kept = [[n for n, cell in enumerate(row) if cell != BLANK] for row in table]
    left = min(places[0] for places in kept if places)
    return [row[left : places[-1] + 1] for row, places in zip(table, kept, strict=True) if places]


def _is_even(table: Table) -> bool:
    return len(set(map(len, table))) == 1


def _is_a_grid(table: Table, bomb: str | None, is_alone: bool, *, has_size: bool) -> bool:
    """Chat, sums and lists of colours are made of the same signs."""
    rows = ["".join(row) for row in table]
    used, squares = set("".join(rows)), sum(map(len, table))
    if is_alone and _is_even(table) and {".", "*"} <= used <= {".", "*", "o"}:
        return True
    if all(re.fullmatch("(?:#|0x)?[0-9a-f]{6}", row) for row in rows) and "1" not in used:
        return False
    if len(table) < 2 or sorted(map(len, table))[len(table) // 2] < 2:
        return False
    if bomb is None or len(used) < 2:
        return _is_even(table) and min(len(table), len(table[0])) > 2 and not used & CLUES
    clues = squares_with(CLUES - {bomb}, table)
    if 2 * len(signs.wrong_clues(table, bomb)) > len(clues) and not (has_size or used > {".", "*"}):
        return False
    return squares >= FEWEST_SQUARES or (_is_even(table) and used <= KNOWN)


def _checked(table: Table, bomb: str, size: list[int]) -> Options:
    height, width = len(table), len(table[0])
    check_size(height, width)
    for number, row in enumerate(table, 1):
        if len(row) != width:
            raise damaged(
                tr.plural(
                    "row {row} has {n} square, but row 1 has {first}",
                    "row {row} has {n} squares, but row 1 has {first}",
                    len(row),
                    row=number,
                    first=width,
                )
            )
    options = options_for(signs.layout_rows(table, bomb))
    if size and sorted(size[:2]) != sorted((height, width)):
        stated = f"{size[0]}×{size[1]}"
        raise damaged(
            tr.plural(
                "the size line says {size}, but there is {n} row of {width}",
                "the size line says {size}, but there are {n} rows of {width}",
                height,
                size=stated,
                width=width,
            )
        )
    if size[2:] and size[2] != (count := options["layout"].count("*")):
        raise damaged(
            tr.plural(
                "the size line says {n} bomb, but there are {count}",
                "the size line says {n} bombs, but there are {count}",
                size[2],
                count=count,
            )
        )
    return options
