"""From a source to a folder that holds a plugin, its receipt and its libraries."""

import json
from pathlib import Path

from packaging.utils import canonicalize_name

from typein._files import disk, toml, values
from typein._files.errors import Refusal
from typein._files.folders import home, listing
from typein._files.section import Section
from typein._games.discovery import RECEIPT, declared, in_folder
from typein._install import archives, staging
from typein._install.clashes import refuse_clashes
from typein._install.delivery import deliver
from typein._install.job import Job
from typein._install.source import Source
from typein._install.staging import Project
from typein._language.words import tr


def prepare(job: Job, source: Source, editable: bool, stage: Path) -> str:
    """Fill `stage`, and give the name of the folder that it is to become."""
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
