"""Telling what a file, a text or an address is, by its content. Nothing is installed or fetched."""

# os.path says "no" to a forbidden or impossible path, where pathlib raises.
# ruff: noqa: PTH100, PTH110, PTH111, PTH112, PTH113

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from urllib.request import url2pathname

from packaging.requirements import InvalidRequirement, Requirement

from typein._api.hooks import BoardFormat
from typein._base import disk, toml, values
from typein._base.decoding import NotText, sniff
from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr
from typein._base.paths import ROUND_FILE, THEME_FILE, VARIANT_FILE
from typein._base.section import Section
from typein._graphics.foreign_themes import foreign_theme, looks_like_theme
from typein._install import archives
from typein._install.addresses import FILE_ENDINGS, is_web_page, read_address
from typein._install.archives import named_in_errors
from typein._install.catalogue import LARGEST_DOWNLOAD, is_catalogue
from typein._install.file_kinds import (
    CATALOGUE_PREFIX,
    CatalogueEntry,
    CatalogueFile,
    CodePlugin,
    FetchedFile,
    Openable,
    Origin,
    ReplayFile,
    ThemeFile,
    ThemePack,
    Variant,
    wrong_kind,
)
from typein._play import pack, record, share_code
from typein._play.letter import Letter
from typein._play.pack import Pack
from typein._play.round import Challenge
from typein._plugins.discovery import code_in, is_hidden, themes_in
from typein._plugins.guard import BadOption
from typein._plugins.loaded_game import LoadedGame

Games = Mapping[str, LoadedGame]

LARGEST_BOARD = 8 * disk.MIB  # a recorded game has its every mouse movement
MOST_NESTED_ARCHIVES = 3  # a mail program may zip what is an archive already
MOST_NAMES_LISTED = 10
PROJECT_FILES = ("pyproject.toml", "setup.py")
TOML_ENDINGS = (".toml", ".toml.txt", VARIANT_FILE, THEME_FILE)


class Unrecognised(UserError):
    """The input is of no kind that the arcade opens."""


class OrdinaryText(Unrecognised):
    """The input is text that neither holds nor names anything that can be opened."""


class SeveralBoards(UserError):
    """More than one game can read a board, and its file's name does not say which is meant."""

    def __init__(self, name: str, boards: dict[str, Challenge]) -> None:
        problem = tr(
            "{file}: could be a board for any of these games: {games}",
            file=name,
            games=", ".join(boards),
        )
        super().__init__(problem)
        self.boards = boards  # by their games' titles


def classify(given: str | Path | FetchedFile, games: Games, *, packages: bool = False) -> Openable:
    """Say what a path, an address, a download or a piece of text is, or refuse with the cause.

    Boards are tried on `games`. With `packages`, a bare word is a Python package's name.
    """
    if isinstance(given, FetchedFile):
        with named_in_errors(given.path, given.origin.name):
            return _classify_unpacked(given.path, given.origin, games)
    text = str(given).strip().strip("\"'")
    is_package = packages and _is_package_name(text)
    path = typed_path(str(given))
    if os.path.isfile(path):
        return _classify_file(path, Origin(str(path), str(path)), games)
    if text and os.path.isdir(path):
        if any(os.path.isfile(path / name) for name in PROJECT_FILES):
            return _project(path)
        if theme_pack := theme_pack_in(path, Origin(str(path), str(path)), path.name):
            return theme_pack
        if not is_package:
            raise UserError(tr("{file}: is not a plugin: it has no pyproject.toml", file=path))
    if isinstance(given, Path):
        raise UserError(tr("{file}: there is no such file", file=given))
    if item := _classify_text(given, games):
        return item
    if is_package:
        return CodePlugin(Origin(text, text), text)
    raise OrdinaryText(
        tr("{given} is not a file, an address, a share code or a board.", given=short_repr(text))
    )


def replay_in(file: Path, games: Games) -> Path:
    """Return the saved game or replay that a file is or holds. Refuse any other kind."""
    item = classify(file, games)
    if not isinstance(item, ReplayFile):
        raise wrong_kind(item, file)
    return item.path


def packed_theme(given: Pack, origin: Origin) -> ThemeFile:
    """Return the theme in a pack, as a file of its own."""
    name = values.identifier_for(given.theme_name)
    return ThemeFile(origin, archives.temporary_file(given.theme.encode(), f"{name}.toml"))


def theme_pack_in(folder: Path, origin: Origin, name: str) -> ThemePack | None:
    """Return the pack that a folder is, if it has themes and no variant. Refuse one with code."""
    files = [file for file in themes_in(folder) if os.path.isfile(file)]
    contents = [disk.read(file, LARGEST_DOWNLOAD)[: toml.MAX_BYTES] for file in files]
    has_variant = any(_has_keys(sniff(data), "id") for data in contents)
    if has_variant or not any(map(looks_like_theme, contents)):
        return None
    if code := code_in(folder):
        raise UserError(
            tr(
                "{file}: is program code, which themes may not come with. A plugin with code needs "
                "a pyproject.toml",
                file=code,
            )
        )
    return ThemePack(origin, values.identifier_for(name), folder, tuple(files))


def typed_path(text: str) -> Path:
    """Return the absolute path that a person means by what they typed or pasted."""
    if "\0" in text:
        return Path(text)  # which is no file, and cannot be expanded
    if not os.path.exists(text):  # a real name may begin or end with a quote or a space
        text = text.strip().strip("\"'")
    # Browsers and file managers give a file's address. A folder's may be a git repository's.
    if address := re.fullmatch(r"(?i)file://(?:localhost)?(/.+)", text):
        with suppress(OSError):  # as Windows refuses a malformed one
            file = url2pathname(address[1])
            if os.path.isfile(file):
                text = file
    return Path(os.path.abspath(os.path.expanduser(text)))


def _classify_text(text: str, games: Games) -> Openable | None:
    if share_code.is_in(text):
        return _read_share_code(text)
    if re.fullmatch(rf"{CATALOGUE_PREFIX}\S+", text.strip()):
        return CatalogueEntry(text.strip())
    if _has_keys(text, "id", "extends"):
        with_plain_newlines = "\n".join([*text.splitlines(), ""])
        return read_variant(with_plain_newlines, Origin(tr("The pasted text")))
    address = read_address(text)
    if address and re.match(r"\W*[\w+]+://", text):
        return address
    # A board on one line, as x.xx/..x., can look like an address that has no https://.
    return _read_board(text.encode(errors="replace"), tr("The pasted board"), "", games) or address


def _classify_file(path: Path, origin: Origin, games: Games, depth: int = 0) -> Openable:
    """Classify one file. `depth` is the number of archives that it was packed in."""
    if path.name.lower() == "pyproject.toml" and origin.source == str(path):
        return _project(path.parent)
    if archives.is_archive(path) and depth < MOST_NESTED_ARCHIVES:
        if wheel := archives.as_wheel(path):
            return CodePlugin(origin, wheel)
        folder = archives.unpack(path)
        with named_in_errors(folder, origin.name):
            return _classify_unpacked(folder, origin, games, depth + 1)
    data = disk.read(path, LARGEST_DOWNLOAD)
    text = sniff(data[: toml.MAX_BYTES])
    # Nothing else can be mistaken for these, so their readers have the last word.
    if is_web_page(data):
        raise UserError(
            tr(
                "{file}: is a web page; download the file itself, and not the page about it",
                file=path,
            )
        )
    if is_catalogue(data):
        return CatalogueFile(origin, path)
    if re.match(rf'\s*\{{\s*"format":\s*"{pack.FORMAT}"', text):
        return _read_pack(pack.read_file(path, data), origin)
    if re.match(r'\s*\{\s*"format":\s*"typein-', text):
        record.read(path, record.ROUND, lambda game, content: None, data)
        return ReplayFile(path)
    if _has_keys(text, "id", "extends"):
        return read_variant(toml.read_text(path), origin)
    if share_code.is_in(text) and not looks_like_theme(data):
        return _read_share_code(text)
    return _classify_theme_or_board(path, data, origin, games)


def _classify_theme_or_board(path: Path, data: bytes, origin: Origin, games: Games) -> Openable:
    """Give the readers of themes and of boards a turn each. The file's ending says who is first."""
    name = path.name.lower()

    def as_theme() -> ThemeFile | None:
        return _read_theme(path, data, origin)

    def as_board() -> Challenge | None:
        return None if name.endswith(TOML_ENDINGS) else _read_board(data, str(path), name, games)

    endings = {board_format.suffix.lower() for _, board_format in _board_formats(games)} - {".txt"}
    readers = [as_board, as_theme] if name.endswith(tuple(endings)) else [as_theme, as_board]
    errors = []
    for read in readers:
        try:
            if item := read():
                return item
        except UserError as error:
            errors.append(error)
    raise errors[0] if errors else _unrecognised(path, data, games)


def _classify_unpacked(path: Path, origin: Origin, games: Games, depth: int = 0) -> Openable:
    """Classify the project or the themes in a download or an archive, or else its one file."""
    if path.is_file():
        with named_in_errors(path, origin.name):
            return _classify_file(path, origin, games, depth)
    files = [file for file in path.rglob("*") if file.is_file() and not is_hidden(file, path)]
    projects = _outermost_projects(files)
    if len(projects) == 1:
        return CodePlugin(origin, projects[0])
    if projects:
        raise _several_things(path, projects)
    usable = [file for file in files if file.name.lower().endswith(FILE_ENDINGS + TOML_ENDINGS)]
    theme_pack = theme_pack_in(path, origin, _name_of_archive(path, origin))
    # One theme is only a file that has been zipped, except as a catalogue's pack.
    is_pack = len(usable) > 1 or origin.is_catalogue
    if theme_pack and is_pack:
        return theme_pack
    candidates = usable or files
    if len(candidates) == 1:
        return _classify_unpacked(candidates[0], origin, games, depth)
    if usable:
        raise _several_things(path, usable)
    raise UserError(
        tr("{file}: is not a plugin: zip the folder that holds pyproject.toml", file=path)
    )


def _name_of_archive(unpacked: Path, origin: Origin) -> str:
    """Return the name of an archive's top folder or, if it has none, of its own file."""
    entries = [entry for entry in unpacked.iterdir() if not is_hidden(entry, unpacked)]
    if len(entries) == 1 and entries[0].is_dir():
        return entries[0].name
    file_name = PureWindowsPath(origin.name.partition("?")[0]).name  # it knows both slashes
    return re.sub(r"(?i)(\.tar)?\.\w+$", "", file_name)


def _read_theme(path: Path, data: bytes, origin: Origin) -> ThemeFile | None:
    """Return a theme, or None for another kind of file. Refuse a variant that lacks a key."""
    name = path.name.lower()
    text = sniff(data[: toml.MAX_BYTES])
    if _has_keys(text, "id") or _has_keys(text, "api"):
        read_variant(toml.read_text(path), origin)  # which says what it lacks
    if name.endswith(".json") and not looks_like_theme(data):
        return None  # too many other files end so for this to be a damaged palette
    if foreign_theme(path):
        return ThemeFile(origin, path)
    if not (looks_like_theme(data) or name.endswith(TOML_ENDINGS)):
        return None
    if "options" in Section.load(path):
        read_variant(toml.read_text(path), origin)
    return ThemeFile(origin, path)


def _read_board(data: bytes, shown_as: str, file_name: str, games: Games) -> Challenge | None:
    """Give every format its turn. Where several can read the data, the file's ending decides."""
    if len(data) > LARGEST_BOARD:
        return None
    named = []
    others = []
    for game, board_format in _board_formats(games):
        if file_name.endswith(board_format.suffix.lower()):
            named.append((game, board_format))
        else:
            others.append((game, board_format))
    errors = []
    for formats in (named, others):
        boards: dict[str, Challenge] = {}
        for game, board_format in formats:
            try:
                if challenge := _read_board_as(data, game, board_format):
                    boards.setdefault(game.title, challenge)
            except UserError as error:
                errors.append(error.reason if isinstance(error, BadOption) else error)
        if len(boards) > 1:
            raise SeveralBoards(shown_as, boards)
        if boards:
            return next(iter(boards.values()))
    if errors:
        raise UserError(f"{shown_as}: {errors[0]}")
    return None


def _read_board_as(data: bytes, game: LoadedGame, board_format: BoardFormat) -> Challenge | None:
    with game.guard():
        raw_options = board_format.read(data)
    if raw_options is None:
        return None
    options = game.config.read_options(raw_options)
    game.build(options)  # which refuses a board that cannot be played
    return Challenge(game.id, options, rules=game.config.version)


def _read_share_code(message: str) -> Challenge | Letter | Variant | ThemeFile:
    shared = share_code.read(message)
    if isinstance(shared, Challenge | Letter):
        return shared
    origin = Origin(tr("The share code"))
    return _read_pack(shared, origin) if isinstance(shared, Pack) else read_variant(shared, origin)


def _read_pack(given: Pack, origin: Origin) -> Variant | ThemeFile:
    if given.theme and not given.variant:
        return packed_theme(given, origin)
    if len(given.variant.encode()) > toml.MAX_BYTES:
        raise disk.too_large(origin.name, toml.MAX_BYTES)
    return replace(read_variant(given.variant, origin), pack=given)


def read_variant(text: str, origin: Origin) -> Variant:
    """Return the variant that some TOML holds, of which only the ids and the title are checked."""
    config = Section.parse(text, origin.name)
    game_id = config.require("id", values.identifier)
    extends = config.require("extends", values.identifier)
    return Variant(origin, text, game_id, config.get("title", values.single_line, game_id), extends)


def _project(folder: Path) -> CodePlugin:
    folder = folder.resolve()
    return CodePlugin(Origin(str(folder), str(folder)), folder)


def _outermost_projects(files: list[Path]) -> list[Path]:
    """Return the folders of projects, leaving out any that lie deeper, such as their examples."""
    folders = {file.parent for file in files if file.name in PROJECT_FILES}
    least_depth = min((len(folder.parts) for folder in folders), default=0)
    return [folder for folder in folders if len(folder.parts) == least_depth]


def _board_formats(games: Games) -> Iterator[tuple[LoadedGame, BoardFormat]]:
    """Yield each format of boards with the game that declares it, and not with its variants."""
    for game in games.values():
        inherited = games[game.lineage[1]].formats if len(game.lineage) > 1 else ()
        for board_format in game.formats:
            if board_format not in inherited:
                yield game, board_format


def _several_things(folder: Path, paths: list[Path]) -> UserError:
    names = ", ".join(sorted(path.name for path in paths)[:MOST_NAMES_LISTED])
    return UserError(
        tr("{file}: holds several things; open one at a time: {names}", file=folder, names=names)
    )


def _unrecognised(path: Path, data: bytes, games: Games) -> UserError:
    if path.name.lower().endswith((ROUND_FILE, *archives.ENDINGS)):
        return UserError(tr("{file}: is damaged or cut short; download it again", file=path))
    if path.suffix.lower() == ".txt" and "\ufffd" in sniff(data):
        return Unrecognised(str(NotText(path)))
    problem = tr(
        "{file}: is not a kind of file that the arcade opens. It opens its own variants, themes, "
        "replays, catalogues and plugins, and also palettes and tilesets.",
        file=path,
    )
    formats = [
        f"{game.tr(board_format.title)} ({board_format.suffix})"
        for game, board_format in _board_formats(games)
    ]
    if formats:
        problem += " " + tr("It opens these boards: {formats}.", formats=", ".join(formats))
    return Unrecognised(problem)


def _has_keys(text: str, *keys: str) -> bool:
    """Return whether the text has a line of TOML for each key, before its first table."""
    top = re.split(r"(?m)^[ \t]*+\[\w[^\]\n,]*+\][ \t]*+$", toml.normalized(text), maxsplit=1)[0]
    return all(re.search(rf"""(?im)^[ \t]*+["']?{key}["']?\s*+=""", top) for key in keys)


def _is_package_name(text: str) -> bool:
    try:
        return not Requirement(text).url and not text.lower().endswith(FILE_ENDINGS)
    except InvalidRequirement:
        return False
