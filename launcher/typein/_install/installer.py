"""Installing a plugin that holds code, and removing any plugin.

An install is prepared in a scratch folder among the plugins, and moved into place in one step.
Until then, nothing that the player has is touched.
"""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from typein._base import disk
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.paths import Paths
from typein._graphics.theme_library import ThemeLibrary
from typein._install.file_kinds import CodePlugin, Origin
from typein._install.job import Job
from typein._install.receipts import NeedsConsent, is_older, plugin_receipt, write_plugin_receipt
from typein._install.staging import refuse_if_ours, stage_libraries, stage_plugin
from typein._install.trial import try_out
from typein._plugins.discovery import PREVIOUS_PREFIX, plugins_in_folder
from typein._plugins.plugin import Plugin
from typein._plugins.registry import Registry
from typein._store.variants import remove_variant

SCRATCH_PREFIX = ".staging-"


@dataclass(frozen=True)
class InstallResult:
    """What an install has added."""

    plugins: list[str]
    problems: list[str] = field(default_factory=list)
    theme: str = ""  # the name of a theme that came by itself, and so is no plugin
    is_update: bool = False

    def enable(self, registry: Registry) -> None:
        """Switch its plugins on, unless they are updates of ones that the player has disabled."""
        for name in self.plugins:
            if not (self.is_update and registry.is_disabled_by_player(name)):
                registry.switch(name, on=True)


def install_code(
    job: Job, paths: Paths, plugin: CodePlugin, editable: bool = False, may_replace: bool = False
) -> InstallResult:
    """Stage a plugin, try it, and only then move it into place. Any thread may call this."""
    origin = plugin.origin
    if editable and plugin.location != Path(origin.source):
        raise UserError(tr("--editable takes a project's folder"))
    with suppress(InvalidRequirement):
        refuse_if_ours(paths, Requirement(str(plugin.location)).name)
    with staging_folder(paths) as stage:
        project = stage_plugin(job, paths, plugin, editable, stage)
        folder = paths.plugins / project.name
        is_update = folder.exists()
        if is_update and not may_replace:
            _refuse_unless_update(paths, folder, stage, origin)
        stage_libraries(job, paths, project, stage)
        job.report(tr("Trying it out"))
        names = try_out(job, paths, stage, project.name, origin.name)
        write_plugin_receipt(stage, origin, editable)  # again, now that all its files are there
        job.raise_if_cancelled()
        move_into_place(paths, stage, folder)
    return InstallResult(names, is_update=is_update)


@contextmanager
def staging_folder(paths: Paths) -> Iterator[Path]:
    """Yield the path at which to prepare a plugin. Whatever is left there is deleted."""
    paths.create_home()
    with disk.writing(paths.plugins):
        paths.plugins.mkdir(parents=True, exist_ok=True)
        _delete_unused_scratch_folders(paths.plugins)
        with _scratch_folder(paths.plugins) as scratch:
            yield scratch / "plugin"


def upgrade_source(plugin: Plugin) -> str:
    """Return the source from which a plugin can be installed again."""
    if plugin.kind != "installed" or not plugin.source:
        raise UserError(
            tr(
                "'{plugin}' was not installed from a source that can be asked again",
                plugin=plugin.name,
            )
        )
    if Path(plugin.source).is_absolute() and not Path(plugin.source).exists():
        raise UserError(
            tr(
                "{file}: is no longer there; download it again, and install that",
                file=plugin.source,
            )
        )
    return plugin.source


def remove(plugin: Plugin, registry: Registry) -> None:
    """Delete a plugin that the arcade installed. The player's own is only moved aside."""
    if plugin.kind == "bundled":
        raise UserError(
            tr(
                "'{plugin}' is built in, so it cannot be removed here; disable it",
                plugin=plugin.name,
            )
        )
    if plugin.path is None:
        raise UserError(
            tr(
                "'{plugin}' was installed with pip, so it cannot be removed here; uninstall "
                "it with pip, or disable it",
                plugin=plugin.name,
            )
        )
    if plugin.kind == "variant":  # it may be the player's own work
        remove_variant(registry.paths, plugin.path)
        return
    if plugin.kind == "listing":
        disk.move_aside(plugin.path, "removed")
        return
    _detach_themes(plugin, registry)
    with disk.writing(plugin.path), _scratch_folder(plugin.path.parent) as scratch:
        # A copy left by an interrupted upgrade would otherwise be brought back.
        shutil.rmtree(plugin.path.with_name(PREVIOUS_PREFIX + plugin.path.name), ignore_errors=True)
        disk.rename(plugin.path, scratch / "plugin")


def unload_modules(plugin: Plugin) -> None:
    """Drop a plugin's own modules, so that the next registry imports them afresh."""
    if not plugin.entry or plugin.kind != "installed":
        return
    package = plugin.entry.module.partition(".")[0]
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == package:
            file = Path(getattr(module, "__file__", None) or "")
            if any(file.is_relative_to(root) for root in plugin.roots):
                del sys.modules[name]


def _refuse_unless_update(paths: Paths, folder: Path, stage: Path, origin: Origin) -> None:
    receipt = plugin_receipt(paths, folder)
    if not receipt or not (receipt.is_from(origin) or _is_next_release(folder, stage)):
        raise NeedsConsent(
            tr(
                "{name} would replace {folder}, which you have from somewhere else.",
                name=origin.name,
                folder=folder.name,
            )
        )
    if not receipt.is_intact:
        raise NeedsConsent(
            tr(
                "Files of {folder} have been changed since it was installed. Replacing it would "
                "lose those changes.",
                folder=folder.name,
            )
        )
    receipt.refuse_downgrade(origin)


def _is_next_release(folder: Path, stage: Path) -> bool:
    """Return whether a download is a later version from the same place, under a new file name."""
    old = plugins_in_folder(folder)[0]
    new = plugins_in_folder(stage)[0]
    old_place = re.sub(r"[^/\\]*$", "", old.source)
    new_place = re.sub(r"[^/\\]*$", "", new.source)
    is_same_place = bool(old_place) and old_place == new_place
    return is_same_place and old.name == new.name and is_older(old.version, new.version)


def _detach_themes(plugin: Plugin, registry: Registry) -> None:
    """Make the player's themes independent of those that a plugin is about to take away."""
    # They are found as files, so that a plugin can be removed without running it.
    roots = plugin.roots or filter(None, [plugin.path])  # a pack of themes imports nothing
    files = [file for root in roots for file in root.rglob("*.toml")]
    stand_in = Plugin(plugin.name, plugin.kind, themes=list(files))
    library = ThemeLibrary.load(registry.paths, [*registry.plugins, stand_in])
    library.detach_from([name for name, file in library.files.items() if file in files])


def move_into_place(paths: Paths, stage: Path, folder: Path) -> None:
    """Replace `folder` with `stage`. If that fails, the previous version is put back."""
    previous = folder.with_name(PREVIOUS_PREFIX + folder.name)
    with disk.lock(paths.home / disk.FOLDER_LOCK, wait=5):
        if folder.exists():
            shutil.rmtree(previous, ignore_errors=True)
            disk.rename(folder, previous)
        try:
            disk.rename(stage, folder)
        finally:
            if previous.exists() and not folder.exists():
                disk.rename(previous, folder)
    # It is deleted with the scratch folder, and so is never taken for an interrupted upgrade.
    if previous.exists():
        disk.rename(previous, stage)


@contextmanager
def _scratch_folder(plugins: Path) -> Iterator[Path]:
    """Make a locked folder, and delete it afterwards.

    Windows cannot delete a library that is in use, so some of it may stay until the next install.
    """
    folder = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX, dir=plugins))
    try:
        with disk.lock(folder / disk.FOLDER_LOCK, wait=0):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _delete_unused_scratch_folders(plugins: Path) -> None:
    for folder in plugins.glob(f"{SCRATCH_PREFIX}*"):
        with suppress(UserError):
            with disk.lock(folder / disk.FOLDER_LOCK, wait=0):
                pass  # it is let go again, since Windows cannot delete a lock that is held
            shutil.rmtree(folder, ignore_errors=True)
