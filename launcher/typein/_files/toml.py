"""TOML as editors really save it."""

from __future__ import annotations

import codecs
import locale
import re
import tomllib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from typein._files import disk
from typein._files.errors import Refusal, plain

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

LARGEST = disk.MIB
DEEPEST = 16
MOST_VALUES = 20_000
MOST_REPAIRS = 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_KEY_DOT = r"""[\w"'-][ \t]*+\.(?=[ \t]*+[\w"'-])"""
_UNQUOTED = r"(\s*+[\w.-]++\s*+=\s*+)(?:([\w#][\w+.-]*+(?: [\w+.-]++)*+)|[“‘„]([^\"\\“”’]*+)[”’“])"


def load(file: Traversable) -> dict[str, Any]:
    return parse(read_text(file), file)


def read_text(file: Traversable) -> str:
    data = disk.read(file, LARGEST)
    try:
        text = _decode(data)
    except UnicodeError:
        raise Refusal(f"{file}: is not text in a known encoding; save it as UTF-8") from None
    if "\0" in text:
        raise Refusal(f"{file}: is damaged, or is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def parse(text: str, file: object) -> dict[str, Any]:
    too_deep = Refusal(f"{file}: is nested deeper than the limit of {DEEPEST} levels")
    lines = text.split("\n")
    # tomllib takes quadratic time over a key with very many dots.
    if any(len(line) > 400 and len(re.findall(_KEY_DOT, line)) > 200 for line in lines):
        raise too_deep
    repairs = MOST_REPAIRS if len(text) < LARGEST // 16 else 0  # each one parses it all again
    while True:
        try:
            data = tomllib.loads("\n".join(lines))
        except RecursionError:
            raise too_deep from None
        except ValueError as error:
            repairs -= 1
            if repairs < 0 or not _repair(lines, str(error)):
                raise Refusal(f"{file}: is not valid TOML: {error}") from None
        else:
            depth, count = _measure(data)
            if depth > DEEPEST:
                raise too_deep
            if count > MOST_VALUES:
                raise Refusal(f"{file}: holds more than the limit of {MOST_VALUES} values")
            return _folded(data.items())


def dumps(data: dict[str, Any]) -> bytes:
    import tomli_w

    return tomli_w.dumps(data, multiline_strings=True).encode(errors="replace")


def has_comments(text: str) -> bool:
    strings = r'''"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*\''''
    return "#" in re.sub(strings, "", text, flags=re.DOTALL)


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    try:
        return data.decode()
    except UnicodeDecodeError:
        local = locale.getencoding()
        return data.decode(local if local.startswith("cp") and local != "cp65001" else "cp1252")


def _repair(lines: list[str], error: str) -> bool:
    """Mend the faulty line if its meaning is plain: no quotes, curly ones, a no-break space."""
    place = re.search(r"at line (\d+)", error)
    number = int(place[1]) - 1 if place else len(lines) - 1
    line = lines[number].replace("\xa0", " ")
    if found := re.fullmatch(rf"{_UNQUOTED}(?:\s++#.*|\s*+)", line):
        line = f'{found[1]}"{found[2] or found[3]}"'
    changed, lines[number] = line != lines[number], line
    return changed


def _folded(items: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """[Games.a] and [games.b] are two tables to TOML, but one to whoever wrote them."""
    folded: dict[str, Any] = {}
    tables: dict[str, tuple[str, list[tuple[str, Any]]]] = {}
    for key, value in items:
        if isinstance(value, dict):
            key, parts = tables.setdefault(plain(key), (key, []))
            parts += value.items()
        folded[key] = value
    return folded | {key: _folded(parts) for key, parts in tables.values()}


def _measure(data: dict[str, Any]) -> tuple[int, int]:
    """How deep its tables and lists are nested, and how many values it holds, itself included."""
    level: list[Any] = [data]
    depth, count = 0, 1
    while level:
        parts = [part for one in level for part in (one.values() if isinstance(one, dict) else one)]
        level = [part for part in parts if isinstance(part, dict | list)]
        depth, count = depth + 1, count + len(parts)
    return depth, count
