"""The files of a plugin that runs from its author's folder."""

import os
import re
import tomllib
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

from typein._files import disk, toml
from typein._files.document import stamp
from typein._files.errors import Refusal
from typein._formats.art import Glyph, glyph_table
from typein._games.plugin import Plugin
from typein._language.words import tr

WATCHED = (".py", ".toml", ".png")
NOT_SOURCE = ("__pycache__", "build", "dist", "venv", "node_modules")

Stamps = dict[Path, object]


def stamps(plugin: Plugin) -> Stamps:
    found: Stamps = {}
    for folder, inner, names in os.walk(plugin.source):
        inner[:] = [name for name in inner if not name.startswith(".") and name not in NOT_SOURCE]
        for path in (Path(folder, name) for name in names if name.endswith(WATCHED)):
            found[path] = stamp(path)
    return found


def drop_compiled(files: Stamps) -> None:
    """Python misses an edit that keeps a file's size and falls within the same second."""
    for file in files:
        if file.suffix == ".py":
            with suppress(OSError):
                Path(cache_from_source(file)).unlink()


def save_glyph(plugin: Plugin, game: str, name: str, glyph: Glyph) -> Path:
    """Into the project, leaving the rest of the file as its author wrote it."""
    offer = plugin.offered[plugin.games.index(game)]
    path = Path(str(offer.glyphs or offer.config))
    text, table = toml.read_text(path), glyph_table(glyph)
    own = re.compile(rf"^\[glyphs\.{re.escape(name)}[].].*\n(?:[^[\n].*\n?)*\n*", re.MULTILINE)
    place = found.start() if (found := own.search(text)) else len(text)
    block = toml.dumps({"glyphs": {name: table}}).decode()
    edited = f"{text[:place].rstrip()}\n\n{block}\n{own.sub('', text[place:])}".rstrip() + "\n"
    meant = toml.parse(text, path)
    meant.setdefault("glyphs", {})[name] = table
    with suppress(ValueError):
        if tomllib.loads(edited) == meant:
            disk.write(path, edited.encode())
            return path
    raise Refusal(
        tr(
            "{file}: was left alone; first give the glyph a table of its own, [glyphs.{name}]",
            file=path,
            name=name,
        )
    )
