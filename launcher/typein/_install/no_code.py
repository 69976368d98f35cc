"""Installing variants and themes. Where a name is taken, the newcomer gets a fresh one."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from typein._base import toml_editing, values
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.paths import Paths
from typein._base.safe_text import hide_passwords
from typein._base.section import Section
from typein._graphics.theme_library import ThemeLibrary, theme_as_one_file
from typein._install.archives import named_in_errors, temporary_file
from typein._install.file_kinds import CATALOGUE_PREFIX, Origin, ThemeFile, Variant
from typein._install.installer import InstallResult
from typein._install.receipts import (
    THEMES_FOLDER,
    VARIANTS_FOLDER,
    Receipt,
    read_receipts,
    sha256_at,
    write_with_receipt,
)
from typein._install.trial import refuse_new_failures
from typein._plugins import discovery
from typein._plugins.registry import Registry
from typein._store import variants


def install_variant(
    paths: Paths, variant: Variant, safe_mode: bool, may_replace: bool = False
) -> InstallResult:
    """Try a variant out, and store it. Only the main thread may run the games for that."""
    before = Registry.load(paths, safe_mode=safe_mode)
    if name := installed_copy(variant, before):
        return InstallResult([name], is_update=True)
    incoming = _Incoming.of_variant(paths, variant)
    earlier_name = incoming.name_to_update(may_replace)
    name = earlier_name or _free_game_id(incoming, before)
    other_titles = [game.title for game in before.games.values() if game.id != name]
    file = incoming.write_temporary_file(name, other_titles)
    problems = _try_variant(file, variant.origin, before)
    incoming.store(name, file)
    return InstallResult([name], problems, is_update=earlier_name is not None)


def install_theme(
    theme: ThemeFile, library: ThemeLibrary, may_replace: bool = False
) -> InstallResult:
    """Store a theme, a palette or a tileset as a theme of the player's."""
    origin = theme.origin
    with named_in_errors(theme.path, origin.name):
        name, data, problems = theme_as_one_file(theme.path)
        preview = library.preview(theme.path)
    problems = _as_shown(problems, theme.path, origin)
    is_there = name in library.files and variants.file_has_text(library.path(name), data.decode())
    if is_there and not origin.is_catalogue:
        return InstallResult([], problems, theme=name)
    incoming = _Incoming(
        library.paths, THEMES_FOLDER, origin, name, preview.title, preview.extends, data
    )
    name = incoming.name_to_update(may_replace) or _free_theme_name(incoming, library)
    other_titles = [library.get(other).title for other in library.files if other != name]
    file = incoming.write_temporary_file(name, other_titles)
    with named_in_errors(file, origin.name):
        _, inherited_problems = library.read_layers(file)
    problems += _as_shown(inherited_problems, file, origin)
    incoming.store(name, file)
    library.refresh()
    return InstallResult([], list(dict.fromkeys(problems)), theme=name)


def installed_copy(variant: Variant, registry: Registry) -> str | None:
    """Return the name of the plugin that is this very variant, if the player has it already."""
    incoming = _Incoming.of_variant(registry.paths, variant)
    for receipt in incoming.earlier_receipts():
        if receipt.incoming == incoming.sha256 and receipt.is_intact:
            return receipt.name
    if variant.origin.is_catalogue:
        return None  # an offer needs a copy of its own, so that it can be updated
    for plugin in registry.plugins:
        if (
            plugin.kind == "variant"
            and plugin.path
            and variants.file_has_text(plugin.path, variant.text)
        ):
            return plugin.name
    return None


@dataclass(frozen=True)
class _Incoming:
    """A variant or a theme that is being installed, as it came."""

    paths: Paths
    folder: str  # VARIANTS_FOLDER or THEMES_FOLDER
    origin: Origin
    name: str
    title: str
    extends: str
    data: bytes

    @classmethod
    def of_variant(cls, paths: Paths, variant: Variant) -> Self:
        data = variant.text.encode()
        return cls(
            paths, VARIANTS_FOLDER, variant.origin, variant.id, variant.title, variant.extends, data
        )

    @property
    def sha256(self) -> str:
        return self.origin.sha256 or hashlib.sha256(self.data).hexdigest()

    def earlier_receipts(self) -> list[Receipt]:
        """Return the receipts of installs of this name, from this source or of these bytes."""
        return [receipt for receipt in read_receipts(self.paths) if self._matches(receipt)]

    def name_to_update(self, may_replace: bool) -> str | None:
        """Return the name of the earlier version that this may replace, if there is one."""
        for receipt in self.earlier_receipts():
            if receipt.is_intact:
                if not may_replace:
                    receipt.refuse_downgrade(self.origin)
                return receipt.name
        return None

    def write_temporary_file(self, name: str, other_titles: Collection[str]) -> Path:
        """Write the file as it is to be stored under a name, which may not be its own."""
        changes: dict[tuple[str, ...], str] = {}
        if name != self.name:
            if self.folder == VARIANTS_FOLDER:
                changes[("id",)] = name
            if self.title in other_titles:
                number = name.rpartition("-")[2]
                changes[("title",)] = f"{self.title} ({number})"
        parent = self._installed_parent()
        if parent != self.extends:
            changes[("extends",)] = parent
        file = temporary_file(self.data, f"{name}.toml")
        if changes:
            toml_editing.edit(file, changes)
        return file

    def store(self, name: str, file: Path) -> None:
        receipt = Receipt(
            paths=self.paths,
            folder=self.folder,
            name=name,
            own_name=self.name,
            source=hide_passwords(self.origin.source),
            incoming=self.sha256,
            stored=sha256_at(file),
            release=self.origin.version,
        )
        write_with_receipt(receipt, file.read_bytes())

    def _matches(self, receipt: Receipt) -> bool:
        if receipt.folder != self.folder or receipt.own_name != self.name:
            return False
        is_copy = not self.origin.is_catalogue and receipt.incoming == self.sha256
        return is_copy or receipt.is_from(self.origin)

    def _installed_parent(self) -> str:
        """Return the name of what this extends. An offer of its catalogue may have a new name."""
        if self.origin.is_catalogue:
            _, at, key = self.origin.source.partition("@")
            origin = Origin("", f"{CATALOGUE_PREFIX}{self.extends}{at}{key}")
            parent = replace(self, origin=origin, name=self.extends)
            for receipt in parent.earlier_receipts():
                if receipt.path.exists():
                    return receipt.name
        return self.extends


def _try_variant(file: Path, origin: Origin, before: Registry) -> list[str]:
    """Refuse a variant that does not load or that breaks a plugin. Return its lesser problems."""
    plugin = discovery.variant_plugin(file)
    after = Registry.load(
        before.paths, safe_mode=before.safe_mode, trial=[plugin], replacing=file.name
    )
    if plugin.error:
        raise UserError(plugin.error.replace(str(file), origin.name))
    failed = {other.name: other.error for other in after.failed}
    refuse_new_failures(origin.name, failed, [other.name for other in before.failed])
    problems = [problem for problem in after.problems if problem.startswith(f"{file}:")]
    return _as_shown(problems, file, origin)


def _free_game_id(incoming: _Incoming, registry: Registry) -> str:
    """Return an id that no other game has, and under which no other game has left records."""
    paths = incoming.paths
    for plugin in registry.plugins:
        # Its author cannot have played it under a built-in game's id, so that is a mistake.
        if plugin.kind == "bundled" and incoming.name in plugin.games:
            reason = tr(
                "'{name}' is taken by the plugin '{plugin}'", name=incoming.name, plugin=plugin.name
            )
            raise Section.of_file({}, incoming.origin.name).error("id", reason)
    in_use = variants.ids_in_use(registry)
    earlier_ids = [receipt.name for receipt in incoming.earlier_receipts()]
    if variants.was_removed(paths, incoming.data.decode()):
        earlier_ids.append(incoming.name)
    for game_id in earlier_ids:  # so that its own records come back with it
        if game_id not in in_use:
            return game_id
    return values.free_identifier(
        incoming.name, lambda game_id: game_id in in_use or variants.has_records(paths, game_id)
    )


def _free_theme_name(incoming: _Incoming, library: ThemeLibrary) -> str:
    """Return a name that no theme has, and under which this one would not extend itself."""
    parent = incoming.extends.lower()
    return values.free_identifier(
        incoming.name, lambda name: library.is_taken(name) or name == parent
    )


def _as_shown(problems: list[str], file: Path, origin: Origin) -> list[str]:
    """Make problems use the name that the player knows, in place of a temporary file's."""
    return [problem.replace(str(file), origin.name) for problem in problems]
