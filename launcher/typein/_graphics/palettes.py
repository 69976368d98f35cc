"""Reading other programs' palettes: base16, GIMP's, JASC's, and Lospec's JSON and `.hex`."""

import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr

BASE16_KEYS = [f"base0{digit}" for digit in "0123456789ABCDEF"]
SNIFF_LENGTH = 8192  # a format is recognised from this many characters

_COLOR = re.compile(r"(?:#|0x)?(?:ff)?([0-9a-f]{6})", re.IGNORECASE)  # ff is Paint.NET's opacity
_YAML_ENTRY = re.compile(r"""["']?(\w+)["']?\s*:\s*(?:"([^"]*)"|'([^']*)'|(.*))""")


class Palette(NamedTuple):
    """A list of colours. Their order has a meaning only in a base16 palette."""

    title: str
    colors: list[str]
    is_base16: bool = False


Reader = Callable[[str], Palette]


def reader_for(text: str) -> Reader | None:
    """Return the reader for this text's format, even if the text is damaged."""
    text = text.strip()[:SNIFF_LENGTH]
    if text.lower().startswith("gimp palette"):
        return read_gimp
    if text.lower().startswith("jasc-pal"):
        return read_jasc
    if _is_base16(text):
        return read_base16
    if text.startswith("{"):
        return read_json if re.search(r'(?i)"colou?rs"\s*:\s*\[', text) else None
    return read_hex if _is_hex(text) else None


def read_base16(text: str) -> Palette:
    """Read a base16 palette, whose colours are at the top level or under `palette`."""
    entries = _yaml_entries(text)
    colors = []
    for key in BASE16_KEYS:
        if key.lower() not in entries:
            raise UserError(tr("{key}: is missing; a base16 palette has base00 to base0F", key=key))
        colors.append(_hex_color(entries[key.lower()], key))
    return Palette(entries.get("name") or entries.get("scheme", ""), colors, is_base16=True)


def read_gimp(text: str) -> Palette:
    title = ""
    colors = []
    for number, line in _numbered_lines(text):
        if named := re.match(r"(?i)#?\s*(?:palette )?name\s*:(.*)", line):
            title = title or named[1]
        elif not re.match(r"(?i)#|gimp palette|columns\s*:|channels\s*:", line):
            colors.append(_decimal_color(line, number))
    return _checked_palette(title, colors)


def read_jasc(text: str) -> Palette:
    """Read Paint Shop Pro's format: a signature, a version, a count, and then the colours."""
    lines = list(_numbered_lines(text))
    colors = [_decimal_color(line, number) for number, line in lines[3:]]
    if colors:
        number, stated = lines[2]
        if stated.lstrip("0") != str(len(colors)):
            raise UserError(
                tr(
                    "line {number} gives {stated} as the number of colours, but there are {count}",
                    number=number,
                    stated=short_repr(stated),
                    count=len(colors),
                )
            )
    return _checked_palette("", colors)


def read_json(text: str) -> Palette:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(tr("is not valid JSON: {error}", error=error)) from None
    entries = {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {}
    title = entries.get("name")
    written_colors = entries.get("colors", entries.get("colours"))
    if not isinstance(written_colors, list):
        raise UserError(tr('colors: must be a list, such as ["1d2b53", "fff1e8"]'))
    colors = [
        _hex_color(color, tr("colour {number}", number=number))
        for number, color in enumerate(written_colors, 1)
    ]
    return _checked_palette(title if isinstance(title, str) else "", colors)


def read_hex(text: str) -> Palette:
    colors = [
        _hex_color(word, tr("line {number}", number=number)) for number, word in _hex_words(text)
    ]
    return _checked_palette("", colors)


def _is_base16(text: str) -> bool:
    entries = _yaml_entries(text)
    known_keys = [key for key in (*BASE16_KEYS, "scheme") if key.lower() in entries]
    is_declared = entries.get("system") in ("base16", "base24")
    return is_declared or len(known_keys) >= 2


def _is_hex(text: str) -> bool:
    """Return whether text is mostly colours in hexadecimal."""
    words = [word for _, word in _hex_words(text)]
    colors = list(filter(_COLOR.fullmatch, words))
    signs = set("".join(colors).lower())
    # Rows of small counts, with one more sign at most, are some game's board.
    is_board = "1" in signs and any(signs <= set(f"012345{sign}") for sign in "9b")
    return len(set(colors)) >= 2 and 2 * len(colors) > len(words) and not is_board


def _hex_words(text: str) -> Iterator[tuple[int, str]]:
    """Yield each word that is outside a comment, with the number of its line."""
    for number, line in _numbered_lines(text):
        if not line.startswith((";", "//", "# ")):
            uncommented = re.split(r"\s(?:#\s|//)", line)[0]
            yield from ((number, word) for word in re.findall(r"""[^\s,;"']+""", uncommented))


def _yaml_entries(text: str) -> dict[str, str]:
    """Return each `key: value`, at any depth. A YAML parser would read 000000 as the number 0."""
    entries: dict[str, str] = {}
    for _, line in _numbered_lines(text):
        if entry := _YAML_ENTRY.match(line):
            key, double_quoted, single_quoted, bare = entry.groups(default="")
            value = double_quoted or single_quoted or re.split(r"\s#", bare)[0]
            entries.setdefault(key.lower(), value.strip(" \t“”‘’"))
    return entries


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, stripped, with its number."""
    for number, line in enumerate(text.splitlines(), start=1):
        if line.strip():
            yield number, line.strip()


def _hex_color(value: object, place: str) -> str:
    match = _COLOR.fullmatch(value.strip()) if isinstance(value, str) else None
    if match:
        return f"#{match[1].lower()}"
    raise UserError(
        tr(
            "{place}: {value} is not a colour; write six hex digits, such as 1d2b53",
            place=place,
            value=short_repr(value),
        )
    )


def _decimal_color(line: str, number: int) -> str:
    match = re.match(r"([0-9]{1,3})[\s,]+([0-9]{1,3})[\s,]+([0-9]{1,3})(?!\S)", line)
    channels = [int(digits) for digits in match.groups()] if match else []
    if not channels or max(channels) > 255:
        reason = tr(
            "{line} is not a colour; write red, green and blue from 0 to 255", line=short_repr(line)
        )
        raise UserError(tr("line {number}: {reason}", number=number, reason=reason))
    return "#" + bytes(channels).hex()


def _checked_palette(title: str, colors: list[str]) -> Palette:
    different = list(dict.fromkeys(colors))
    if len(different) < 2:
        raise UserError(
            tr(
                "a palette needs at least 2 different colours, but has {count}",
                count=len(different),
            )
        )
    return Palette(title, different)
