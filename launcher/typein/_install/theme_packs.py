"""Installing a folder of themes as a plugin with no code.

Only the themes are kept, each as one file with its sheets inside. The rules are those for a single
theme: a pack or a theme whose name is taken gets a fresh one.
"""

import hashlib
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

from typein._base import disk, toml_editing, values
from typein._base.errors import UserError, normalize_name
from typein._base.safe_text import hide_passwords
from typein._base.section import Section
from typein._graphics.theme_library import ThemeLibrary, theme_as_one_file
from typein._install.archives import named_in_errors
from typein._install.file_kinds import Origin, ThemePack
from typein._install.installer import InstallResult, move_into_place, staging_folder
from typein._install.receipts import Receipt, plugin_receipt, write_plugin_receipt
from typein._install.wheels import zip_files
from typein._plugins.discovery import discover, plugins_in_folder
from typein._plugins.plugin import Plugin
from typein._plugins.registry import Registry


@dataclass(frozen=True)
class PackContents:
    """The themes of a pack that can be read, and what is wrong with any."""

    themes: dict[str, bytes]  # by name
    mistakes: list[str]
    unreadable: list[str]  # why each of the other files was left out

    @classmethod
    def read(cls, pack: ThemePack) -> Self:
        """Read a pack's files. Raise UserError if none of them is a theme."""
        contents = cls({}, [], [])
        for file in pack.files:
            try:
                with named_in_errors(pack.folder, pack.origin.name):
                    name, data, mistakes = theme_as_one_file(file)
            except UserError as error:
                contents.unreadable.append(str(error))
                continue
            # Two subfolders may use one name.
            contents.themes[values.free_identifier(name, lambda name: name in contents.themes)] = (
                data
            )
            for mistake in mistakes:
                contents.mistakes.append(mistake.replace(str(pack.folder), pack.origin.name))
        if not contents.themes:
            raise UserError(contents.unreadable[0])
        return contents

    def zipped(self) -> bytes:
        return zip_files({f"{name}.toml": data for name, data in self.themes.items()})


def install_theme_pack(
    registry: Registry, pack: ThemePack, may_replace: bool = False
) -> InstallResult:
    """Store a pack's themes as one plugin. A file that cannot be read is named, and left out."""
    paths = registry.paths
    contents = PackContents.read(pack)
    origin = replace(
        pack.origin,
        source=hide_passwords(pack.origin.source),
        sha256=pack.origin.sha256 or hashlib.sha256(contents.zipped()).hexdigest(),
    )
    # Discovery also lists the themes of disabled packs, which keep their names.
    plugins = [*registry.plugins, *discover(paths)]
    earlier = _receipt_to_update(registry, origin)
    if earlier and contents.unreadable:  # the player would lose a theme that works
        raise UserError(contents.unreadable[0])
    if earlier and not may_replace:
        earlier.refuse_downgrade(origin)
    name = earlier.name if earlier else _free_plugin_name(registry, pack.name)
    others = [plugin for plugin in plugins if plugin.name != name]
    with staging_folder(paths) as stage:
        _write_themes(contents.themes, stage, ThemeLibrary.load(paths, others))
        staged = plugins_in_folder(stage)[0]
        library = ThemeLibrary.load(paths, [*others, staged])
        problems = _inheritance_problems(staged, library, origin, contents.mistakes)
        before = ThemeLibrary.load(paths, plugins)
        before.detach_from(before.files.keys() - library.files.keys())
        write_plugin_receipt(stage, origin, editable=False)
        move_into_place(paths, stage, paths.plugins / name)
    problems = contents.unreadable + contents.mistakes + problems
    return InstallResult([name], problems, is_update=earlier is not None)


def _receipt_to_update(registry: Registry, origin: Origin) -> Receipt | None:
    """Return the receipt of an unchanged pack that came from this source, or had these themes."""
    for plugin in registry.plugins:
        if plugin.kind != "installed" or plugin.entry or not plugin.path:
            continue
        receipt = plugin_receipt(registry.paths, plugin.path)
        if receipt and receipt.is_intact:
            is_copy = not origin.is_catalogue and receipt.incoming == origin.sha256
            if is_copy or receipt.is_from(origin):
                return receipt
    return None


def _free_plugin_name(registry: Registry, wanted: str) -> str:
    return values.free_identifier(
        wanted, lambda name: registry.is_taken(name) or (registry.paths.plugins / name).exists()
    )


def _write_themes(themes: dict[str, bytes], folder: Path, library: ThemeLibrary) -> None:
    """Write themes under names that no other has, and keep them extending one another."""
    new_names: dict[str, str] = {}

    def is_taken(own_name: str, name: str) -> bool:
        return library.is_taken(name) or name in {*themes, *new_names.values()} - {own_name}

    for name in themes:
        new_names[name] = values.free_identifier(name, partial(is_taken, name))
    for name, data in themes.items():
        file = folder / f"{new_names[name]}.toml"
        disk.write(file, data)
        theme = Section.load(file)
        changes: dict[tuple[str, ...], str] = {}
        extends = theme.get("extends", normalize_name, "")
        for parent in themes.keys() - {name}:
            if normalize_name(parent) == extends and new_names[parent] != parent:
                changes["extends",] = new_names[parent]
        if new_names[name] != name:
            number = new_names[name].rpartition("-")[2]
            changes["title",] = f"{theme.get('title', values.single_line, name)} ({number})"
        if changes:
            toml_editing.edit(file, changes)


def _inheritance_problems(
    staged: Plugin, library: ThemeLibrary, origin: Origin, known: list[str]
) -> list[str]:
    """Return what else is wrong with a pack's themes, once laid over those that they extend."""
    problems = []
    for file in staged.themes:
        try:
            _, mistakes = library.read_layers(file)
        except UserError as error:
            mistakes = [str(error)]
        for mistake in mistakes:
            within_pack = mistake.removeprefix(str(staged.path))
            if not any(other.endswith(within_pack) for other in known):
                problems.append(mistake.replace(str(staged.path), origin.name))
    return list(dict.fromkeys(problems))
