"""Finding plugins, without running anyone else's code."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from typein._api.hooks import PROJECT, Game
from typein._files import toml
from typein._files.errors import Refusal
from typein._files.folders import TOML, home, listing, toml_stem
from typein._games.compiled import foreign_libraries
from typein._games.entry_points import EntryPoint, entry_points
from typein._games.plugin import Plugin
from typein._language.words import tr

RECEIPT = "typein-receipt.json"  # in each installed plugin's folder: where it came from
PREVIOUS = ".previous-"  # the old version, for the instant in which an upgrade swaps folders


def discover() -> list[Plugin]:
    """Bundled plugins first, so that nobody else can take their names and ids."""
    importlib.invalidate_caches()
    folder = home() / "plugins"
    _restore_interrupted_upgrades(folder)
    plugins = sorted(_in_environment(), key=lambda plugin: (plugin.kind, plugin.name))
    for path in listing(folder):
        if path.is_dir():
            plugins += in_folder(path)
    return plugins + [variant(path) for path in listing(home() / "variants", TOML)]


def own_path() -> list[str]:
    """Where this Python finds modules, apart from the user's plugins."""
    plugins = home() / "plugins"
    return [entry for entry in sys.path if not Path(entry).is_relative_to(plugins)]


def import_bundled() -> None:
    """Our own plugins need no guard, so any thread may import them ahead of time."""
    for plugin in _in_environment():
        if plugin.entry and plugin.kind == "bundled":
            plugin.entry.load()


def variant(path: Path) -> Plugin:
    name = toml_stem(path.name)
    return Plugin(name, "variant", None, path, str(path), offered=[Game(config=path)])


def in_folder(folder: Path) -> list[Plugin]:
    """The plugins of one installed project."""
    import json

    try:
        receipt = json.loads((folder / RECEIPT).read_bytes())
        source, editable = str(receipt["source"]), bool(receipt["editable"])
    except (OSError, ValueError, KeyError, TypeError):
        source, editable = "", False
    try:
        entries = declared(Path(source)) if editable else _built(folder)
    except Refusal as refusal:
        return [Plugin(folder.name, "installed", None, folder, source, "failed", str(refusal))]
    roots = [Path(source), Path(source) / "src", folder] if editable else [folder]
    foreign = foreign_libraries(folder)
    return [
        Plugin(entry.name, "installed", entry, folder, source, roots=roots, foreign=foreign)
        for entry in entries
    ]


def _built(folder: Path) -> list[EntryPoint]:
    if entries := list(entry_points(folder)):
        return entries
    raise Refusal(
        tr("it is not a Type-In Arcade plugin: it has no entry point in '{group}'", group=PROJECT)
    )


def declared(project: Path) -> list[EntryPoint]:
    """The entry points of a project that runs from its author's folder."""
    file = project / "pyproject.toml"
    try:
        entries = toml.load(file)["project"]["entry-points"][PROJECT].items()
        return [EntryPoint(name, str(value)) for name, value in entries]
    except (KeyError, TypeError, AttributeError):
        raise Refusal(
            tr("{file}: has no [project.entry-points.{group}]", file=file, group=PROJECT)
        ) from None


def _in_environment() -> Iterator[Plugin]:
    # One folder can be on the path twice, as lib and lib64.
    found = {entry[:2]: entry for folder in reversed(own_path()) for entry in entry_points(folder)}
    for entry in found.values():
        if entry.is_ours:
            yield Plugin(entry.name, "bundled", entry, source="built in")
        else:
            yield Plugin(entry.name, "environment", entry, source="pip")


def _restore_interrupted_upgrades(folder: Path) -> None:
    for previous in folder.glob(f"{PREVIOUS}*"):
        current = previous.with_name(previous.name.removeprefix(PREVIOUS))
        if not current.exists():
            with suppress(OSError):
                previous.rename(current)
