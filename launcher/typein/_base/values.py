"""Readers of single values as people type them. Each returns the value, or raises UserError."""

import re
import unicodedata
import zlib
from collections.abc import Callable
from itertools import chain, count
from typing import TypeVar

from typein._base.errors import UserError, normalize_name, short_repr
from typein._base.i18n import tr
from typein._base.safe_text import sanitize

T = TypeVar("T")

_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}
_RESERVED = r"con|prn|aux|nul|com\d|lpt\d"  # not allowed as file names on Windows


class Unquoted(str):
    """Text that had no quotes, and so may have been meant as a boolean or a number."""


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise UserError(tr("must be text in quotes, not {value}", value=short_repr(value)))
    return str(value)


def single_line(value: object) -> str:
    """Read a title, a label or a name."""
    words = sanitize(" ".join(text(value).split()))
    if not 0 < len(words) <= 200:
        raise UserError(tr("must be 1 to 200 characters long, not {length}", length=len(words)))
    return words


def multiline(value: object) -> str:
    """Read lines of text, which may also be given as a list."""
    return "\n".join(map(text, value)) if isinstance(value, list) else text(value)


def boolean(value: object) -> bool:
    if normalize_name(value) not in _BOOLEANS:
        raise UserError(tr("must be true or false, not {value}", value=short_repr(value)))
    return _BOOLEANS[normalize_name(value)]


def integer(low: int, high: int) -> Callable[[object], int]:
    """Return a reader of whole numbers from `low` to `high`, inclusive."""

    def read(value: object) -> int:
        if type(value) is int and low <= value <= high:
            return value
        match = re.fullmatch(r"\s*([+-]?\d{1,20})(?:[.,]0{1,2})?\s*", str(value))
        if not match or not low <= int(match[1]) <= high:
            raise UserError(
                tr(
                    "must be a whole number from {low} to {high}, not {value}",
                    low=low,
                    high=high,
                    value=short_repr(value),
                )
            )
        return int(match[1])

    return read


def list_of(read: Callable[[object], T]) -> Callable[[object], tuple[T, ...]]:
    """Return a reader of a list of values, which also takes one value without the brackets."""

    def read_list(value: object) -> tuple[T, ...]:
        items = value if isinstance(value, list | tuple) else [value]
        return tuple(map(read, items))

    return read_list


def infer_type(value: object) -> object:
    """Read a value of any type. Unquoted text becomes a number or a boolean, if it is one."""
    if not isinstance(value, Unquoted):
        return value
    if re.fullmatch(r"\+?\d{1,20}", value):
        return int(value)
    if normalize_name(value) in ("none", "null", "nil"):
        raise UserError(
            tr('TOML has no {value}; write "" for no text, or put the word in quotes', value=value)
        )
    return _BOOLEANS.get(normalize_name(value), value)


def identifier(value: object) -> str:
    """Read an id, which is safe in a file name, a command and a dotted key."""
    name = text(value).strip().lower()
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name) or re.fullmatch(_RESERVED, name):
        raise UserError(
            tr("use up to 60 letters a-z, digits, - and _, not {value}", value=short_repr(value))
        )
    return name


def identifier_for(title: str) -> str:
    """Return an id for something that the player has named in any alphabet."""
    latin = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall(r"[a-z0-9]+", latin))[:40]
    if title.isascii() and name and not re.fullmatch(_RESERVED, name):
        return name
    return f"{name}-{zlib.crc32(title.encode(errors='replace')):08x}".lstrip("-")


def free_identifier(wanted: str, is_taken: Callable[[str], bool]) -> str:
    """Return the first id that is not taken, of castle, castle-2, castle-3 and so on."""
    numbered = (f"{wanted[:54]}-{number}" for number in count(2))
    return next(name for name in chain([wanted], numbered) if not is_taken(name))
