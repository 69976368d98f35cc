"""The player's no-code variants: making, changing and removing their files, and choosing ids.

All that is stored for a game is stored under its id, so a variant keeps its id for life, and a new
one never gets an id under which something is stored.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

from typein._base import disk, toml, toml_editing, values
from typein._base.document import Document
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.paths import TOML, Paths, list_folder, toml_stem
from typein._base.section import Section, normalize_key
from typein._plugins.config import API
from typein._plugins.listing_plugin import CONFIG
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._store.scores import Scores
from typein._store.storage import GAME_SEPARATOR

KeyPath = tuple[str, ...]

NOT_INHERITED = ("id", "title", "levels", "lessons")
INHERITED_SETTINGS = ("theme", "keys", "buttons")
TABLES_OF_WHOLE_ENTRIES = ("presets", "glyphs")  # a child's entry replaces all of its parent's


def save_variant(
    registry: Registry, game: LoadedGame, title: str, options: Mapping[str, Any]
) -> Path:
    """Write a game with these options as a new variant, and return its file.

    A variant is copied, and not extended, so that editing one never changes the other.
    """
    title = checked_title(registry, title)
    variant_id = choose_id(registry, title)
    if registry.is_variant(game):
        text = toml.read_text(_file_of(registry, game))
    else:
        heading = {"api": API, "id": variant_id, "title": title, "extends": game.id}
        text = toml.dumps(heading).decode()
    changes = {
        ("id",): variant_id,
        **title_changes(game.config.translations, title),
        **_option_changes(game, options),
    }
    path = registry.paths.variants / f"{variant_id}.toml"
    registry.paths.create_home()
    disk.write(path, toml_editing.edited_text(text, changes).encode())
    return path


def set_options(registry: Registry, game: LoadedGame, options: Mapping[str, Any]) -> None:
    """Make these options a variant's own. Scores name their options, so old ones stay apart."""
    toml_editing.edit(_file_of(registry, game), _option_changes(game, options))


def rename_variant(registry: Registry, game: LoadedGame, title: str) -> None:
    title = checked_title(registry, title, renamed_id=game.id)
    toml_editing.edit(_file_of(registry, game), title_changes(game.config.translations, title))


def remove_variant(paths: Paths, file: Path) -> Path:
    """Move a variant's file aside, and return where. Those that extend it keep what it gave."""
    configs = dict(_readable_configs(paths))
    if parent := configs.pop(file, None):
        parent_id = parent.require("id", values.identifier)
        is_doubled = any(
            other.require("id", values.identifier) == parent_id for other in configs.values()
        )
        for path, child in configs.items():
            if child.get("extends", values.identifier, "") == parent_id and not is_doubled:
                _pass_on_settings(paths, parent_id, child.require("id", values.identifier))
                toml_editing.edit(path, _inherited_changes(child, parent))
    return disk.move_aside(file, "removed")


def portable_text(registry: Registry, game: LoadedGame) -> str:
    """Return a variant's text, with all that it inherits from variants that a friend may lack."""
    file = _file_of(registry, game)
    text = toml.read_text(file)
    for parent_id in game.lineage[1:]:
        parent = registry.games[parent_id]
        if not registry.is_variant(parent):
            break
        child_config = Section.parse(text, file)
        parent_config = Section.load(_file_of(registry, parent))
        text = toml_editing.edited_text(text, _inherited_changes(child_config, parent_config))
    return text


def unused_title(registry: Registry, title: str) -> str:
    """Return a title to suggest, with a number after it if a game has it already."""
    taken = {game.title.casefold() for game in registry.games.values()}
    candidates = chain([title], (f"{title} {number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)


def ids_in_use(registry: Registry) -> set[str]:
    """Return the names of all games and plugins, with those of variants that are not loaded."""
    paths = registry.paths
    names = {*registry.games, *(plugin.name for plugin in registry.plugins)}
    names |= {toml_stem(path.name).lower() for path in list_folder(paths.variants, TOML)}
    names |= {config.require("id", values.identifier) for _, config in _readable_configs(paths)}
    return names


def has_records(paths: Paths, game_id: str) -> bool:
    """Return whether a game of this id has left scores, saves, replays, drawings or settings."""
    files = list_folder(paths.saves) + list_folder(paths.replays) + list_folder(paths.drafts)
    settings = Section.of_file(Document.load(paths, paths.settings).data, paths.settings)
    return (
        any(game_id in file.name.partition(".")[0].split(GAME_SEPARATOR) for file in files)
        or game_id in settings.table("games")
        or bool(Scores(paths).history(game_id).rounds)
    )


def was_removed(paths: Paths, text: str) -> bool:
    """Return whether the player once had a variant with this very text, and removed it."""
    return any(file_has_text(path, text) for path in paths.variants.glob("*.removed-*"))


def file_has_text(path: Path, text: str) -> bool:
    """Return whether a file can be read, and has exactly this text."""
    try:
        return toml.read_text(path) == text
    except UserError:
        return False


def checked_title(registry: Registry, typed: str, renamed_id: str = "") -> str:
    """Return a title as it is to be stored. Raise UserError if another game goes by it."""
    title = values.single_line(typed)
    games = registry.games.values()
    titles = {game.title.casefold() for game in games if game.id != renamed_id}
    # A loaded variant goes by its title alone, since its id may be left from an earlier one.
    ids = ids_in_use(registry) - {game.id for game in games if registry.is_variant(game)}
    if title.casefold() in titles or values.identifier_for(title) in ids:
        raise UserError(
            tr("There is already a game called '{name}'. Choose another title.", name=title)
        )
    return title


def choose_id(registry: Registry, title: str) -> str:
    """Return an id for a title. It is numbered if another game has it, or once had it."""
    paths = registry.paths
    in_use = ids_in_use(registry)
    return values.free_identifier(
        values.identifier_for(title),
        lambda name: name in in_use or _was_id_removed(paths, name) or has_records(paths, name),
    )


def title_changes(languages: Iterable[str], title: str) -> dict[KeyPath, Any]:
    """Return the changes that give a variant one title in every language."""
    translated = [("translations", language, "title") for language in languages]
    return {("title",): title, **dict.fromkeys(translated)}


def _option_changes(game: LoadedGame, options: Mapping[str, Any]) -> dict[KeyPath, Any]:
    defaults = game.config.defaults
    return {
        ("options", name, "default"): value
        for name, value in options.items()
        if value != defaults[name]
    }


def _inherited_changes(child: Section, parent: Section) -> dict[KeyPath, Any]:
    """Return the changes that let a variant extend its grandparent, and stay the same game."""
    changes: dict[KeyPath, Any] = {("extends",): parent.get("extends", values.identifier, None)}
    for key, value in parent.data.items():
        name = normalize_key(key)
        if name == "translations":
            for language, texts in parent.table(key).tables():
                missing = _missing_values(child.table(key).table(language), texts, (key, language))
                changes |= {
                    path: text
                    for path, text in missing
                    if path[-1] not in child and normalize_key(path[-1]) != "title"
                }
        elif name not in NOT_INHERITED and key not in child:
            changes[key,] = value
        elif name not in (*NOT_INHERITED, "board") and isinstance(value, dict):
            changes |= _missing_values(child.table(key), parent.table(key), (key,))
    return changes


def _pass_on_settings(paths: Paths, parent_id: str, child_id: str) -> None:
    """Store for a variant the theme, keys and buttons that it has had from its parent."""
    document = Document.load(paths, paths.settings)
    games = Section.of_file(document.data, paths.settings).table("games")
    missing = _missing_values(games.table(child_id), games.table(parent_id), ("games", child_id))
    if changes := {
        path: value for path, value in missing if normalize_key(path[2]) in INHERITED_SETTINGS
    }:
        document.change(changes)


def _missing_values(
    child: Section, parent: Section, path: KeyPath
) -> Iterator[tuple[KeyPath, Any]]:
    """Yield each value of a parent's table that its child's table does not replace."""
    for key, value in parent.data.items():
        if key not in child:
            yield (*path, key), value
        elif isinstance(value, dict) and normalize_key(path[0]) not in TABLES_OF_WHOLE_ENTRIES:
            yield from _missing_values(child.table(key), parent.table(key), (*path, key))


def _file_of(registry: Registry, game: LoadedGame) -> Path:
    """Return the config of a variant, or of a saved listing."""
    path = registry.plugin(game.plugin).path
    assert path and registry.is_own(game)
    return path if registry.is_variant(game) else path / CONFIG


def _readable_configs(paths: Paths) -> Iterator[tuple[Path, Section]]:
    """Yield the file and the config of each variant that has an id, even if it is not loaded."""
    for path in list_folder(paths.variants, TOML):
        with suppress(UserError):
            config = Section.load(path)
            config.require("id", values.identifier)
            yield path, config


def _was_id_removed(paths: Paths, game_id: str) -> bool:
    return any(paths.variants.glob(f"{game_id}.*.removed-*"))
