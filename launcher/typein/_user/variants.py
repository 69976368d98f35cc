"""A game's current options as a variant: one file to keep, or to send to a friend."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from typein._files import disk, toml, values
from typein._files.errors import Refusal
from typein._files.folders import TOML, home, listing, toml_stem
from typein._files.section import spelled
from typein._games.config import API
from typein._games.loaded_game import LoadedGame
from typein._games.registry import Registry
from typein._language.words import tr


def variant_path(name: str) -> Path:
    folder = home() / "variants"
    there = (path for path in listing(folder, TOML) if toml_stem(path.name) == name)
    return next(there, folder / f"{name}.toml")


def variant_text(registry: Registry, game: LoadedGame) -> str | None:
    """Its file, if it is a no-code variant."""
    plugin = registry.plugin(game.plugin)
    return toml.read_text(plugin.path) if plugin.kind == "variant" and plugin.path else None


def save_variant(
    registry: Registry, game: LoadedGame, title: str, options: Mapping[str, Any]
) -> Path:
    name = values.identifier_for(title := values.line(title))
    if registry.is_taken(name) or variant_path(name).exists():  # another copy may have made it
        raise Refusal(
            tr("There is already a game called '{name}'. Choose another title.", name=name)
        )
    # A friend may not have the variant that this one grew from, so start from its file.
    data: dict[str, Any] = {"extends": game.id}
    if (source := registry.plugin(game.plugin)).kind == "variant" and source.path:
        data = {spelled(key): value for key, value in toml.load(source.path).items()}
    tables = data.setdefault("options", {})
    for option, value in options.items():
        if value != game.config.options[option].default:
            tables[option] = {**tables.get(option, {}), "default": value}
    heading = {"api": API, "id": name, "title": title}
    disk.write(variant_path(name), toml.dumps(heading | data | heading))
    return variant_path(name)
