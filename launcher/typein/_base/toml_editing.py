"""Changing some keys of a TOML file, and leaving the rest as its owner wrote it.

tomlkit is slow to import, so import this module only when a file is to be changed.
"""

import tempfile
import tomllib
from collections import Counter
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from typein._base import disk, toml, toml_repair
from typein._base.errors import normalize_name
from typein._base.section import normalize_key

Table = MutableMapping[str, Any]


def edit(path: Path, changes: toml.Changes) -> None:
    """Make the changes in a readable TOML file, keeping its comments, order and spacing."""
    text = toml.read_text(path)
    toml.parse(text, path)  # which raises if the file is beyond repair
    text = toml_repair.valid_text(text).removesuffix("\n") + "\n"
    for keys, value in changes.items():
        edited = _edited(text, keys, value)
        if edited is None:
            disk.copy_aside(path, "as-written")
            data = tomllib.loads(text)
            _put(data, keys, value, inline=False)
            edited = toml.dumps(data).decode()
        text = edited
    line_end = "\r\n" if b"\r" in disk.read(path, toml.MAX_BYTES) else "\n"
    disk.write(path, text.replace("\n", line_end).encode(errors="replace"))


def edited_text(text: str, changes: toml.Changes) -> str:
    """Return a TOML text with these changes, and with its comments and layout."""
    with disk.writing(Path(tempfile.gettempdir())), tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "config.toml")
        file.write_bytes(text.encode())
        edit(file, changes)
        return toml.read_text(file)


def _edited(text: str, keys: tuple[str, ...], value: Any) -> str | None:
    """Return the text with one change made, or None if tomlkit cannot make it in this layout."""
    # Under a dotted key, tomlkit gives a new table a wrong header. An inline table needs none.
    for inline in (False, True):
        with suppress(TOMLKitError, ValueError):
            document = tomlkit.parse(text)
            _put(document, keys, value, inline=inline)
            edited = _with_comments_in_place(text, document.as_string())
            if _flatten(tomllib.loads(edited)) == _flatten(document.unwrap()):
                return edited
    return None


def _put(
    table: Table, keys: tuple[str, ...], value: Any, *, inline: bool, parent: str = ""
) -> None:
    """Set a key, or remove it if the value is None, however the file spells it."""
    name, *rest = keys
    spellings = _spellings(table, name, parent)
    if not spellings and value is not None:
        table[name] = _item(_nested(rest, value), inline)
    for key in spellings:
        inner = table[key]
        if isinstance(inner, MutableMapping) and rest:
            _put(inner, tuple(rest), value, inline=inline, parent=key)
            if not _flatten(inner) and "#" not in tomlkit.dumps(inner):
                del table[key]
        elif isinstance(inner, MutableMapping) and isinstance(value, dict):
            for part in [*inner, *value]:
                _put(inner, (part,), value.get(part), inline=inline, parent=key)
        elif value is None:
            del table[key]
        else:
            table[key] = _item(_nested(rest, value), inline)


def _spellings(table: Table, name: str, parent: str) -> list[str]:
    """Return the keys of the table that mean this name."""
    if len(name) == 1 or (normalize_name(parent) in toml.CASE_SENSITIVE_TABLES and name in table):
        return [key for key in table if key == name]
    return [key for key in table if normalize_key(key) == normalize_key(name)]


def _nested(keys: list[str], value: Any) -> Any:
    """Return the value inside one table for each key, the first key outermost."""
    for key in reversed(keys):
        value = {key: value}
    return value


def _item(value: Any, inline: bool) -> Any:
    """Return a value in the form in which tomlkit is to write it."""
    if isinstance(value, str) and "\n" in value:  # a drawing, to be written row by row
        return tomlkit.value(toml.dumps({"_": value}).decode().removeprefix("_ = ").strip())
    if isinstance(value, dict):
        table: Table = tomlkit.inline_table() if inline else {}
        table.update({key: _item(part, inline) for key, part in value.items()})
        return table
    return value


def _flatten(table: Mapping[str, Any]) -> dict[tuple[str, ...], str]:
    """Return every value by its path of keys, as text, since nan is not equal to itself."""
    flat: dict[tuple[str, ...], str] = {}
    for key, value in table.items():
        if isinstance(value, Mapping):
            flat |= {(key, *path): inner for path, inner in _flatten(value).items()}
        else:
            flat[key,] = repr(value)
    return flat


def _with_comments_in_place(before: str, after: str) -> str:
    """Undo the two things that a single change by tomlkit does to comments.

    It removes a comment with its key, and it adds lines between a table and the comment above it.
    """
    old = before.split("\n")
    new = after.split("\n")
    comments = toml_repair.comments(before)
    row_pairs = enumerate(zip(old, new, strict=False))
    changed_rows = (row for row, (old_line, new_line) in row_pairs if old_line != new_line)
    start = next(changed_rows, len(old) - 1)
    end = start + len(new) - len(old)
    is_insertion = end > start and new[end:] == old[start:]
    if is_insertion and old[start].lstrip().startswith("["):
        top = _top_of_comment(old, start, comments)
        if top < start:
            added = "\n".join(new[start:end]).rstrip()
            return "\n".join([*old[:top], added, *old[top:]])
    lost = Counter(comments) - Counter(toml_repair.comments(after))
    return "\n".join([*new[:start], *lost.elements(), *new[start:]])


def _top_of_comment(lines: list[str], row: int, comments: list[str]) -> int:
    """Return where the comment above a row starts, with its blank lines, or else the row itself."""
    top = row
    while top and lines[top - 1].strip() in comments:
        top -= 1
    while 0 < top < row and not lines[top - 1].strip():
        top -= 1
    return top
