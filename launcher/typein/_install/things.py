"""Whatever a player opens, drops or pastes, known by its content. Nothing is installed or run."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from typein._draw.foreign_themes import looks_like_theme
from typein._files import disk, toml, values
from typein._files.errors import Refusal, brief
from typein._files.section import Section
from typein._games.guard import BadOption
from typein._games.loaded_game import LoadedGame
from typein._games.registry import Registry
from typein._install import archives
from typein._install.catalogue import is_catalogue
from typein._install.source import Source, identify
from typein._install.stand_in import lasting_file, renaming
from typein._language.words import tr, untranslated
from typein._play import record, share_code
from typein._play.challenge import Challenge

LARGEST = 64 * disk.MIB
LARGEST_BOARD = 8 * disk.MIB  # a recorded game has its every mouse movement
SHARE_CODE = untranslated("The share code")  # in messages, where a file's name would stand


class Variant(NamedTuple):
    text: str
    where: str
    id: str
    title: str
    extends: str


class ThemeFile(NamedTuple):
    path: Path


class Replay(NamedTuple):
    """Or a saved game."""

    path: Path


class CatalogueFile(NamedTuple):
    path: Path


Thing = Challenge | Variant | ThemeFile | Replay | CatalogueFile | Source


def recognise(given: str, registry: Registry) -> Thing:
    """`given` is a path, or a piece of text."""
    path = os.path.expanduser(given.strip().strip('"'))  # noqa: PTH111
    if os.path.isdir(path):  # noqa: PTH112  # unlike pathlib, it says no to what cannot be a path
        return identify(os.path.abspath(path))  # noqa: PTH100
    if os.path.isfile(path):  # noqa: PTH113
        return _file(Path(path).absolute(), registry)
    if thing := in_text(given, registry):
        return thing
    raise Refusal(tr("{given} is not a file, a share code or a board.", given=brief(given)))


def in_text(text: str, registry: Registry) -> Thing | None:
    if share_code.is_in(text):
        shared = share_code.read(text)
        return shared if isinstance(shared, Challenge) else _variant(shared, tr(SHARE_CODE))
    return _board(text.encode(errors="replace"), tr("The pasted board"), registry.games)


def _file(path: Path, registry: Registry) -> Thing:
    try:
        is_archive = archives.is_archive(path)
    except OSError:
        is_archive = False  # reading it will say why
    data = b"" if is_archive and path.stat().st_size > LARGEST else disk.read(path, LARGEST)
    if is_catalogue(data):
        return CatalogueFile(path)
    if is_archive:
        return _packed(path, registry)
    if re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"format":\s*"typein-', data):
        record.read(path, record.ROUND, lambda game, content: None, data)
        return Replay(path)
    text = _text_of(path)
    if re.search(r"(?im)^\s*id\s*=", text):
        return _variant(text, str(path))
    if looks_like_theme(data):
        return ThemeFile(path)
    if share_code.is_in(text) and (shared := in_text(text, registry)):
        return shared
    if board := _board(data, str(path), registry.games):
        return board
    if path.name.lower() == "pyproject.toml":
        return identify(str(path))
    raise Refusal(
        tr(
            "{file}: is not a board, a variant, a theme, a replay or a plugin; if it "
            "should be, it is damaged or cut short",
            file=path,
        )
    )


def _packed(path: Path, registry: Registry) -> Thing:
    """Mail programs zip a single file too, and that need not be a plugin."""
    lone = archives.lone_file(path, LARGEST_BOARD)
    if not lone or lone[0] in archives.PROJECT_FILES:
        return identify(str(path))
    with renaming(inner := lasting_file(lone[1], lone[0]), path):
        if archives.is_archive(inner):
            return identify(str(path))
        thing = _file(inner, registry)
    return thing._replace(where=str(path)) if isinstance(thing, Variant) else thing


def _text_of(path: Path) -> str:
    try:
        return toml.read_text(path)
    except Refusal:
        return ""


def _variant(text: str, where: str) -> Variant:
    file = Section.of_file(toml.parse(text, where), where)
    name, extends = (file.require(key, values.identifier) for key in ("id", "extends"))
    return Variant(text, where, name, file.get("title", values.line, name), extends)


def _board(data: bytes, where: str, games: Mapping[str, LoadedGame]) -> Challenge | None:
    """A variant inherits its parent's formats, but a file is meant for the game that has them."""
    for game in games.values() if len(data) <= LARGEST_BOARD else ():
        inherited = games[game.lineage[1]].formats if game.lineage[1:] else ()
        for board_format in (one for one in game.formats if one not in inherited):
            try:
                with game.guard():
                    options = board_format.read(data)
                if options is not None:
                    game.build(options := game.config.read_options(options))
                    return Challenge(game.id, options, rules=game.config.version)
            except BadOption as fault:
                raise Refusal(f"{where}: {fault.reason}") from None
    return None
