"""Installing and removing plugins. Until the last step, nothing that the player has is touched."""

import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

from typein._files import disk, toml, values
from typein._files.errors import Refusal
from typein._files.folders import home
from typein._files.section import Section
from typein._games.discovery import PREVIOUS, variant
from typein._games.plugin import Plugin
from typein._games.registry import Registry
from typein._install import archives, staging
from typein._install.job import Job
from typein._install.placing import scratch_in, swap_in, sweep
from typein._install.preparing import prepare
from typein._install.shelf import Shelf
from typein._install.source import Source, identify
from typein._install.stand_in import as_file
from typein._install.trial import refuse_harm, try_out
from typein._language.words import tr
from typein._user.variants import variant_path


class Installed(NamedTuple):
    plugins: list[str]
    problems: list[str]
    theme: str = ""  # one that came by itself, and so is no plugin


def install_variant(file: Path, safe_mode: bool = False) -> Installed:
    if packed := archives.lone_file(file, toml.LARGEST):
        with as_file(packed[1], "variant.toml", file) as inner:
            return install_variant(inner, safe_mode)
    heading = Section.of_file(toml.load(file), file)
    if "colors" in heading:
        raise Refusal(
            tr("{file}: is a theme, not a game's variant; install it as a theme", file=file)
        )
    name = heading.require("id", values.identifier)
    path, trial = variant_path(name), variant(file)
    trial.name = name
    registry = Registry(safe_mode=safe_mode, trial=[trial], replacing=path.name)
    if trial.error:
        raise Refusal(trial.error)
    if failed := {plugin.name: plugin.error for plugin in registry.failed}:
        refuse_harm(file, failed, {plugin.name for plugin in Registry(safe_mode=safe_mode).failed})
    disk.write_keeping_old(path, toml.read_text(file).encode())
    return Installed([name], [one for one in registry.problems if one.startswith(f"{file}:")])


def install_code(job: Job, source: Source, editable: bool = False) -> Installed:
    """Stage it, try it, and only then move it into place. Safe to call from any thread."""
    if editable and source.kind != "folder":
        raise Refusal(tr("--editable takes a project's folder"))
    if source.kind == "name":
        staging.refuse_if_ours(Requirement(source.where).name)
    plugins = home() / "plugins"
    with disk.writing(plugins):
        plugins.mkdir(parents=True, exist_ok=True)
        sweep(plugins)
        with scratch_in(plugins) as scratch:
            stage = scratch / "plugin"
            name = prepare(job, source, editable, stage)
            job.report(tr("Trying it out"))
            names = try_out(job, stage, name, source)
            job.check()
            swap_in(stage, plugins / name)
    if source.listed:
        Shelf().note_installed(source.listed)
    return Installed(names, [])


def upgrade_source(plugin: Plugin) -> Source:
    if plugin.kind != "installed" or not plugin.source:
        raise Refusal(
            tr(
                "'{plugin}' was not installed from a source that can be asked again",
                plugin=plugin.name,
            )
        )
    if Path(plugin.source).is_absolute() and not Path(plugin.source).exists():
        raise Refusal(
            tr(
                "{file}: is no longer there; download it again, and install that",
                file=plugin.source,
            )
        )
    return identify(plugin.source)


def remove(plugin: Plugin) -> None:
    if plugin.kind == "bundled":
        raise Refusal(
            tr(
                "'{plugin}' is built in, so it cannot be removed here; disable it",
                plugin=plugin.name,
            )
        )
    if plugin.path is None:
        raise Refusal(
            tr(
                "'{plugin}' was installed with pip, so it cannot be removed here; uninstall "
                "it with pip, or disable it",
                plugin=plugin.name,
            )
        )
    if plugin.kind == "variant":  # it may be the player's own work
        disk.move_aside(plugin.path, "removed")
        return
    with disk.writing(plugin.path), scratch_in(plugin.path.parent) as doomed:
        # One left by an interrupted upgrade would otherwise be brought back.
        shutil.rmtree(plugin.path.with_name(PREVIOUS + plugin.path.name), ignore_errors=True)
        disk.rename(plugin.path, doomed / "plugin")


def forget(plugin: Plugin) -> None:
    """Drop a plugin's own modules, so that the next registry imports them afresh."""
    if plugin.entry and plugin.kind == "installed":
        package = plugin.entry.module.partition(".")[0]
        for name, module in list(sys.modules.items()):
            file = Path(getattr(module, "__file__", None) or "")
            if name.partition(".")[0] == package and any(map(file.is_relative_to, plugin.roots)):
                del sys.modules[name]
