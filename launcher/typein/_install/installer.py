"""Installing and removing plugins. Until the last step, nothing that the player has is touched."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from typein._files import disk, toml, values
from typein._files.errors import Refusal
from typein._files.folders import home, listing
from typein._files.section import Section
from typein._games.discovery import PREVIOUS, RECEIPT, declared, in_folder, variant
from typein._games.plugin import Plugin
from typein._games.registry import Registry
from typein._install import archives, staging
from typein._install.clashes import refuse_clashes
from typein._install.delivery import deliver
from typein._install.job import Job
from typein._install.probe import VERDICT
from typein._install.shelf import Shelf
from typein._install.source import Source, identify
from typein._install.staging import Project
from typein._install.stand_in import as_file
from typein._language import words
from typein._language.words import tr
from typein._system.processes import python
from typein._user.variants import variant_path

PROBE_SECONDS = 60
SCRATCH = ".staging-"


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
        _refuse_harm(file, failed, {plugin.name for plugin in Registry(safe_mode=safe_mode).failed})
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
        _sweep(plugins)
        with _scratch(plugins) as scratch:
            stage = scratch / "plugin"
            name = _stage(job, source, editable, stage)
            job.report(tr("Trying it out"))
            names = _try_out(job, stage, name, source)
            job.check()
            _swap_in(stage, plugins / name)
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
    with disk.writing(plugin.path), _scratch(plugin.path.parent) as doomed:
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


@contextmanager
def _scratch(plugins: Path) -> Iterator[Path]:
    """Windows cannot delete a library that is in use, so some of it may stay for `_sweep`."""
    folder = Path(tempfile.mkdtemp(prefix=SCRATCH, dir=plugins))
    try:
        with closing(disk.lock(folder / ".lock", wait=0)):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _sweep(plugins: Path) -> None:
    """Delete the scratch folders that nobody is using."""
    for folder in plugins.glob(f"{SCRATCH}*"):
        with suppress(Refusal):
            disk.lock(folder / ".lock", wait=0).close()
            shutil.rmtree(folder, ignore_errors=True)


def _stage(job: Job, source: Source, editable: bool, stage: Path) -> str:
    stage.mkdir()
    project = _declared_in(Path(source.where)) if editable else _fetch(job, source, stage)
    name = values.identifier(project.name)
    staging.refuse_if_ours(name)
    receipt = {"version": 1, "source": source.where, "editable": editable}
    (stage / RECEIPT).write_text(json.dumps(receipt))
    plugins = in_folder(stage)
    if plugins[0].error:
        raise Refusal(f"{source.where}: {plugins[0].error}")
    if source.listed:
        _refuse_takeover(source.listed.offer.name, home() / "plugins" / name)
    extras = [extra for plugin in plugins if plugin.entry for extra in plugin.entry.extras]
    neighbours = [one for one in listing(home() / "plugins") if one.is_dir() and one.name != name]
    staging.fetch_libraries(job, project, extras, stage, neighbours)
    refuse_clashes(name, stage, neighbours)
    return name


def _refuse_takeover(name: str, folder: Path) -> None:
    """A catalogue's plugin may replace only its own earlier version."""
    if folder.exists() and name not in [plugin.name for plugin in in_folder(folder)]:
        raise Refusal(
            tr(
                "{name} was not installed: it would replace {folder}; remove that first",
                name=name,
                folder=folder.name,
            )
        )


def _fetch(job: Job, source: Source, stage: Path) -> Project:
    wanted = source.where
    if source.listed:
        disk.write(file := stage.with_name("download"), deliver(job, source.listed))
        wanted = archives.project_in(file, stage.parent).as_uri()
        job.report(tr("Unpacking {title}", title=source.listed.offer.title))
    else:
        job.report(tr("Fetching {where}", where=source.where))
    if source.kind == "archive":
        wanted = archives.project_in(Path(wanted), stage.parent).as_uri()
    elif source.kind == "folder":
        wanted = Path(wanted).as_uri()  # pip reads ; and [ in a path as syntax
    staging.fetch(job, source.where, stage, wanted)
    for project in staging.projects_in([stage]).values():
        return project
    raise Refusal(
        tr("{file}: holds nothing that can be installed on this computer", file=source.where)
    )


def _declared_in(folder: Path) -> Project:
    file, lines = folder / "pyproject.toml", values.several(values.text)
    project = Section.of_file(toml.load(file), file).table("project")
    name = canonicalize_name(project.require("name", values.line))
    requires = list(project.get("dependencies", lines, ()))
    wanted = {extra for entry in declared(folder) for extra in entry.extras}
    for extra in wanted:
        requires += project.table("optional-dependencies").get(extra, lines, ())
    return Project(name, project.get("version", values.line, "0"), requires)


def _try_out(job: Job, stage: Path, name: str, source: Source) -> list[str]:
    verdict = _probe(job, name, str(stage))
    if error := verdict["error"]:
        raise Refusal(
            tr(
                "{file}: was not installed: {error}",
                file=source.where,
                error=error.replace(f"{stage}{os.sep}", ""),
            )
        )
    if verdict["failed"]:
        _refuse_harm(source.where, verdict["failed"], _probe(job)["failed"])
    return list(verdict["plugins"])


def _probe(job: Job, *arguments: str) -> dict[str, Any]:
    _, lines = job.run(python("typein._install.probe", words.chosen(), *arguments), PROBE_SECONDS)
    told = [line.removeprefix(VERDICT) for line in lines if line.startswith(VERDICT)]
    crashed = {"error": tr("it crashed or hung while loading"), "failed": {}}
    return dict(json.loads(told[-1])) if told else crashed


def _refuse_harm(source: object, failed: Mapping[str, object], before: Collection[str]) -> None:
    for name, error in failed.items():
        if name not in before:
            reason = tr("it would break '{name}', so remove or disable that first", name=name)
            raise Refusal(
                tr(
                    "{file}: was not installed: {reason} ({error})",
                    file=source,
                    reason=reason,
                    error=error,
                )
            )


def _swap_in(stage: Path, folder: Path) -> None:
    previous = folder.with_name(PREVIOUS + folder.name)
    with closing(disk.lock(home() / ".lock", wait=5)):
        if folder.exists():
            shutil.rmtree(previous, ignore_errors=True)
            disk.rename(folder, previous)
        try:
            disk.rename(stage, folder)
        finally:
            if previous.exists() and not folder.exists():
                disk.rename(previous, folder)
    # It goes with the staging folder, and is never taken for an interrupted upgrade.
    if previous.exists():
        disk.rename(previous, stage)
