"""Finding plugins, without running any of their code."""

import email
import importlib
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import Distribution, EntryPoint, distributions
from pathlib import Path
from typing import NamedTuple

from typein._api.hooks import PROJECT, Game
from typein._base import toml
from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr
from typein._base.paths import NAME, THEME_FILE, TOML, Paths, list_folder, toml_stem
from typein._plugins.listing_plugin import CONFIG, listing_plugin
from typein._plugins.plugin import Plugin

RECEIPT = "typein-receipt.json"  # in each installed plugin's folder, to say where it came from
PREVIOUS_PREFIX = ".previous-"  # marks the old version while an upgrade swaps two folders
CODE_ENDINGS = (".py", ".pyw", ".pyc", ".pyd", ".pyz", ".pth", ".so", ".whl", "pyproject.toml")


class _ProjectEntry(NamedTuple):
    """An entry point, with the name and the version of the project that declares it."""

    entry: EntryPoint
    project: str = ""
    version: str = ""


def discover(paths: Paths) -> list[Plugin]:
    """Return every plugin. The bundled ones are first, so that no other can take their names."""
    importlib.invalidate_caches()
    _restore_interrupted_upgrades(paths.plugins)
    plugins = sorted(_plugins_in_environment(paths), key=lambda plugin: (plugin.kind, plugin.name))
    for folder in list_folder(paths.plugins):
        if folder.is_dir():
            plugins += plugins_in_folder(folder)
    for folder in list_folder(paths.my_games):
        if "." not in folder.name and (folder / CONFIG).exists():  # one with a dot is put aside
            plugins.append(listing_plugin(folder.name, folder))
    return plugins + [variant_plugin(file) for file in list_folder(paths.variants, TOML)]


def variant_plugin(file: Path) -> Plugin:
    """Return the plugin that stands for a variant with no code."""
    name = toml_stem(file.name)
    return Plugin(name, "variant", path=file, source=str(file), offered=[Game(config=file)])


def plugins_in_folder(folder: Path) -> list[Plugin]:
    """Return the plugins of one installed project, or a failed one that says why it has none.

    A folder that has themes and no code is one plugin, which offers them.
    """
    source, is_editable = _read_receipt(folder)
    try:
        if is_editable:
            entries = [_ProjectEntry(entry) for entry in declared_entry_points(Path(source))]
            roots = [Path(source), Path(source) / "src", folder]
        else:
            entries = _installed_entry_points(folder)
            roots = [folder]
    except UserError as error:
        plugin = Plugin(folder.name, "installed", path=folder, source=source)
        themes = themes_in(folder)
        if themes and not is_editable and not code_in(folder):
            plugin.themes = list(themes)
        else:
            plugin.fail(error)
        return [plugin]
    foreign = _foreign_libraries(folder)
    return [
        Plugin(
            entry.name,
            "installed",
            entry,
            path=folder,
            source=source,
            roots=roots,
            foreign=foreign,
            version=version,
        )
        for entry, _, version in entries
    ]


def themes_in(folder: Path) -> list[Path]:
    """Return the files that are named like themes, in a folder and two levels below it."""
    paths = [path for pattern in ("*", "*/*", "*/*/*") for path in folder.glob(pattern)]
    named = [path for path in paths if path.name.lower().endswith((*TOML, THEME_FILE))]
    return sorted(path for path in named if not is_hidden(path, folder))


def code_in(folder: Path) -> Path | None:
    """Return a file of program code from anywhere in a folder, if there is one."""
    files = (file for file in folder.rglob("*") if file.name.lower().endswith(CODE_ENDINGS))
    return next((file for file in files if not file.name.startswith("._")), None)


def is_hidden(file: Path, folder: Path) -> bool:
    """Return whether a file is hidden, or is one that macOS adds to whatever it packs."""
    return any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)


def declared_entry_points(project: Path) -> list[EntryPoint]:
    """Return the entry points in the pyproject.toml of a project's source folder."""
    file = project / "pyproject.toml"
    try:
        entries = toml.load(file)["project"]["entry-points"][PROJECT].items()
    except (KeyError, TypeError, AttributeError):
        raise UserError(
            tr("{file}: has no [project.entry-points.{group}]", file=file, group=PROJECT)
        ) from None
    for _, value in entries:
        _check_entry_point(str(value))
    return [EntryPoint(name, str(value), PROJECT) for name, value in entries]


def launcher_import_path(paths: Paths) -> list[str]:
    """Return sys.path without the folders of the player's plugins."""
    return [entry for entry in sys.path if not Path(entry).is_relative_to(paths.plugins)]


def _restore_interrupted_upgrades(plugins_folder: Path) -> None:
    for previous in plugins_folder.glob(f"{PREVIOUS_PREFIX}*"):
        current = previous.with_name(previous.name.removeprefix(PREVIOUS_PREFIX))
        if not current.exists():
            with suppress(OSError):
                previous.rename(current)


def _plugins_in_environment(paths: Paths) -> Iterator[Plugin]:
    """Yield the bundled plugins, and those that were installed beside the launcher with pip."""
    seen = set()
    for entry, project, version in _entry_points_in(launcher_import_path(paths)):
        if (entry.name, entry.value) in seen:  # a folder can be on the path twice, as lib and lib64
            continue
        seen.add((entry.name, entry.value))
        if project == NAME:
            plugin = Plugin(entry.name, "bundled", entry, source="built in", version=version)
        else:
            plugin = Plugin(entry.name, "environment", entry, source="pip", version=version)
        try:
            _check_entry_point(entry.value)
        except UserError as error:
            plugin.fail(error)
        yield plugin


def _read_receipt(folder: Path) -> tuple[str, bool]:
    """Return where an installed project came from, and whether it runs from there."""
    try:
        receipt = json.loads((folder / RECEIPT).read_bytes())
        return str(receipt["source"]), bool(receipt["editable"])
    except (OSError, ValueError, KeyError, TypeError):
        return "", False


def _installed_entry_points(folder: Path) -> list[_ProjectEntry]:
    entries = sorted(_entry_points_in([str(folder)]), key=lambda entry: entry.project)
    if not entries:
        raise UserError(
            tr(
                "it is not a Type-In Arcade plugin: it has no entry point in '{group}'",
                group=PROJECT,
            )
        )
    for entry, _, _ in entries:
        _check_entry_point(entry.value)
    return entries


def _entry_points_in(import_path: list[str]) -> list[_ProjectEntry]:
    """Return the entry points in our group, of the projects in these folders and zip archives."""
    project_entries = []
    for distribution in distributions(path=import_path):
        with suppress(Exception):  # one project's malformed metadata must not hide the others
            if entries := distribution.entry_points.select(group=PROJECT):
                metadata = distribution.metadata
                project = metadata.get_all("Name", [""])[0]
                version = metadata.get_all("Version", [""])[0]
                project_entries += [_ProjectEntry(entry, project, version) for entry in entries]
    return project_entries


def _check_entry_point(value: str) -> None:
    if not EntryPoint.pattern.match(value):
        raise UserError(
            tr(
                "the entry point {value} is not written as module or module:object",
                value=short_repr(value),
            )
        )


def _foreign_libraries(folder: Path) -> list[str]:
    """Return the projects in a plugin's folder that were built for another Python or processor."""
    names = []
    for distribution in distributions(path=[str(folder)]):
        with suppress(OSError, ValueError):  # damaged metadata says nothing either way
            if _is_foreign(distribution):
                names.append(distribution.name or folder.name)
    return sorted(names)


def _is_foreign(distribution: Distribution) -> bool:
    wheel = email.message_from_string(distribution.read_text("WHEEL") or "")
    tag_lines = [line.strip() for line in wheel.get_all("Tag", [])]
    if all(line.endswith("-none-any") for line in tag_lines):
        return False
    from packaging import tags  # noqa: PLC0415 (few plugins have compiled libraries)

    built_for = {tag for line in tag_lines for tag in tags.parse_tag(line)}
    return built_for.isdisjoint(tags.sys_tags())
