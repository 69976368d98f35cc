"""Fetching a plugin and its libraries into a folder of their own, which is called the stage.

Told to fill a folder, pip would fetch a second Pillow, or a stranger's package that bears our
name. So it first plans an install beside the launcher, and then fetches only what that lacks.
"""

import json
import shutil
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from typein._base import disk, values
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.paths import NAME, Paths, list_folder
from typein._base.section import Section
from typein._install.file_kinds import CodePlugin
from typein._install.job import Job
from typein._install.module_clashes import refuse_clashes
from typein._install.pip import pip_install
from typein._install.receipts import write_plugin_receipt
from typein._plugins.discovery import declared_entry_points, launcher_import_path, plugins_in_folder


class Project(NamedTuple):
    """A Python project, as its metadata describes it."""

    name: str
    version: str
    requires: list[str]


def stage_plugin(
    job: Job, paths: Paths, plugin: CodePlugin, editable: bool, stage: Path
) -> Project:
    """Make `stage`, and put the plugin there without its libraries."""
    stage.mkdir()
    if editable:
        project = _read_pyproject(Path(plugin.location))
    else:
        project = _fetch_plugin(job, plugin, stage)
    refuse_if_ours(paths, values.identifier(project.name))
    write_plugin_receipt(stage, plugin.origin, editable)
    if error := plugins_in_folder(stage)[0].error:
        raise UserError(f"{plugin.origin.name}: {error}")
    return project


def stage_libraries(job: Job, paths: Paths, project: Project, stage: Path) -> None:
    """Add the libraries that a staged plugin needs and that the launcher lacks."""
    extras = [
        extra
        for plugin in plugins_in_folder(stage)
        if plugin.entry
        for extra in plugin.entry.extras
    ]
    folders = [path for path in list_folder(paths.plugins) if path.is_dir()]
    neighbours = [folder for folder in folders if folder.name != project.name]
    ours = _launcher_projects(paths)
    if _may_need_libraries(project, extras, ours):
        job.report(tr("Working out what {plugin} needs", plugin=project.name))
        if plan := _plan_libraries(job, project, extras, ours, neighbours, stage.parent):
            names = ", ".join(step["metadata"]["name"] for step in plan)
            job.report(tr("Fetching {names}", names=names))
            _fetch(job, project.name, stage, [_as_requirement(step) for step in plan])
    refuse_clashes(paths, project.name, stage, neighbours)


def refuse_if_ours(paths: Paths, name: str) -> None:
    """Refuse a project that has the name of the launcher, or of anything in its environment."""
    key = canonicalize_name(name)
    if key in _launcher_projects(paths):
        raise UserError(
            tr("{key} is part of the launcher's own environment, and is never replaced", key=key)
        )


def _fetch_plugin(job: Job, plugin: CodePlugin, stage: Path) -> Project:
    name = plugin.origin.name
    if isinstance(plugin.location, Path):
        job.report(tr("Unpacking {title}", title=name))
        requirement = plugin.location.as_uri()  # in a path, pip reads ; and [ as syntax
    else:
        job.report(tr("Fetching {where}", where=name))
        requirement = plugin.location
    _fetch(job, name, stage, [requirement])
    for project in _projects_in([stage]).values():
        return project
    raise UserError(tr("{file}: holds nothing that can be installed on this computer", file=name))


def _fetch(job: Job, name: str, stage: Path, requirements: list[str]) -> None:
    """Install these projects into the stage, and nothing that they depend on."""
    # pip will not add to a folder that is there, as a namespace package needs, so we copy.
    fetched = stage.with_name("fetched")
    pip_install(job, name, stage.parent, "--no-deps", "--target", str(fetched), "--", *requirements)
    if fetched.exists():
        shutil.copytree(fetched, stage, dirs_exist_ok=True)
        shutil.rmtree(fetched)


def _read_pyproject(folder: Path) -> Project:
    file = folder / "pyproject.toml"
    project = Section.load(file).table("project")
    name = canonicalize_name(project.require("name", values.single_line))
    texts = values.list_of(values.text)
    requires = list(project.get("dependencies", texts, ()))
    extras = {extra for entry in declared_entry_points(folder) for extra in entry.extras}
    for extra in extras:
        requires += project.table("optional-dependencies").get(extra, texts, ())
    return Project(name, project.get("version", values.single_line, "0"), requires)


def _launcher_projects(paths: Paths) -> dict[str, Project]:
    """Return what this Python has, apart from the player's plugins."""
    return _projects_in(launcher_import_path(paths))


def _projects_in(folders: Iterable[Path | str]) -> dict[str, Project]:
    projects: dict[str, Project] = {}
    for distribution in distributions(path=[str(folder) for folder in folders]):
        with suppress(Exception):  # one project's malformed metadata must not hide the others
            name = canonicalize_name(distribution.name)
            project = Project(name, distribution.version, distribution.requires or [])
            projects.setdefault(name, project)
    return projects


def _may_need_libraries(plugin: Project, extras: list[str], ours: dict[str, Project]) -> bool:
    """Return whether pip must make a plan. Most plugins need only what the launcher has.

    A plugin that needs another version of any of that is refused.
    """
    may_need_more = False
    for line in plugin.requires:
        try:
            needed = Requirement(line)
        except InvalidRequirement:
            reason = tr("names a dependency that cannot be understood: {line}", line=line)
            raise UserError(f"{plugin.name} {reason}") from None
        if not _applies(needed, extras):
            continue
        present = ours.get(canonicalize_name(needed.name))
        if present and not needed.specifier.contains(present.version, prereleases=True):
            raise _wrong_version(plugin, needed, present)
        if not present or needed.extras:
            may_need_more = True
    return may_need_more


def _applies(requirement: Requirement, extras: list[str]) -> bool:
    """Return whether a requirement holds on this computer, with these extras."""
    marker = requirement.marker
    return not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))


def _wrong_version(plugin: Project, needed: Requirement, present: Project) -> UserError:
    if present.name == NAME:
        message = tr(
            "{plugin} needs a newer or different Type-In Arcade ({wanted}); this is {version}",
            plugin=plugin.name,
            wanted=needed.specifier,
            version=present.version,
        )
    else:
        message = tr(
            "{plugin} needs {wanted}, but the launcher uses {version}",
            plugin=plugin.name,
            wanted=f"{needed.name}{needed.specifier}",
            version=present.version,
        )
    return UserError(message)


def _plan_libraries(
    job: Job,
    plugin: Project,
    extras: list[str],
    ours: dict[str, Project],
    neighbours: list[Path],
    scratch: Path,
) -> list[dict[str, Any]]:
    """Return pip's report of each project that it would install for a plugin."""
    constraints = scratch / "held.txt"
    stubs = scratch / "known"
    report = scratch / "plan.json"
    # One process holds one version of each library, so those in use must stay as they are.
    in_use = _projects_in(neighbours) | ours
    in_use.pop(plugin.name, None)
    disk.write(constraints, _pinned(in_use.values()).encode())
    _write_stub(plugin, extras, stubs)
    # The launcher may do without some of its libraries, and no plugin is to fetch them for it.
    _write_stub(ours[NAME]._replace(requires=[]), [], stubs)
    # Another plugin that this one builds on is there already, and must not be loaded twice.
    for folder in neighbours:
        if folder.name in in_use:
            _write_stub(in_use[folder.name], [], stubs)
    flags = ["--dry-run", "--report", str(report), "--constraint", constraints.as_uri()]
    requirement = f"{plugin.name}[{','.join(extras)}]=={plugin.version}"
    pip_install(job, plugin.name, scratch, *flags, requirement, PYTHONPATH=str(stubs))
    return list(json.loads(report.read_bytes())["install"])


def _pinned(projects: Iterable[Project]) -> str:
    lines = []
    for project in projects:
        with suppress(InvalidVersion, TypeError):  # some of a system's own packages have odd ones
            lines.append(f"{project.name}=={Version(project.version)}\n")
    return "".join(lines)


def _write_stub(project: Project, extras: list[str], folder: Path) -> None:
    """Write a project's metadata alone, so that pip takes it as installed and runs none of it."""
    lines = ["Metadata-Version: 2.1", f"Name: {project.name}", f"Version: {project.version}"]
    lines += [f"Provides-Extra: {extra}" for extra in extras]
    lines += [f"Requires-Dist: {requirement}" for requirement in project.requires]
    dist_info = folder / f"{project.name.replace('-', '_')}-{project.version}.dist-info"
    disk.write(dist_info / "METADATA", "\n".join([*lines, ""]).encode())


def _as_requirement(step: dict[str, Any]) -> str:
    """Turn an entry of pip's report into a requirement that names exactly that project."""
    name = step["metadata"]["name"]
    if not step["is_direct"]:
        return f"{name}=={step['metadata']['version']}"
    download = step["download_info"]
    url = download["url"]
    if repository := download.get("vcs_info"):
        url = f"{repository['vcs']}+{url}@{repository['commit_id']}"
    folder = download.get("subdirectory")
    return f"{name} @ {url}#subdirectory={folder}" if folder else f"{name} @ {url}"
