"""Fetching a plugin and its libraries into a folder of their own.

pip's own resolver would fetch a second Pillow, or a stranger's package that bears our name.
So pip installs one project at a time, and we walk the dependencies.
"""

import re
import shutil
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from typein._files.errors import Refusal
from typein._files.folders import home, listing
from typein._files.processes import python
from typein._files.product import NAME
from typein._games.discovery import own_path
from typein._install.job import Job

PIP_SECONDS = 900


def fetch(job: Job, requirement: str, target: Path, what: str) -> Distribution:
    """Install one project, and nothing that it depends on."""
    before = _projects([target])
    flags = ["--no-deps", "--no-input", "--no-user", "--disable-pip-version-check"]
    scratch = target.with_name(f"{target.name}-next")
    command = python("pip", "install", *flags, "--target", str(scratch), "--", requirement)
    status, lines = job.run(command, PIP_SECONDS)
    if status:
        raise Refusal(f"{what}: could not be installed: {_pips_reason(lines)}")
    # pip will not add to a folder that is there already, as a namespace package needs.
    shutil.copytree(scratch, target, dirs_exist_ok=True)
    shutil.rmtree(scratch)
    added = [project for name, project in _projects([target]).items() if name not in before]
    if not added:
        raise Refusal(f"{what}: holds nothing that can be installed on this computer")
    return added[0]


def fetch_dependencies(job: Job, name: str, requires: list[str], target: Path) -> None:
    host = host_projects()
    others = _projects([folder for folder in listing(home() / "plugins") if folder.name != name])
    waiting = [(name, line, "") for line in requires]
    seen = set()
    while waiting:
        asker, line, extra = waiting.pop(0)
        needed = _requirement(asker, line)
        applies = not needed.marker or needed.marker.evaluate({"extra": extra})
        if (line, extra) in seen or not applies:
            continue
        seen.add((line, extra))
        key = canonicalize_name(needed.name)
        project = host.get(key) or _projects([target]).get(key)
        if project:
            _check_version(asker, needed, project.version, "the launcher" if key in host else name)
        else:
            wanted = f"{key} @ {needed.url}" if needed.url else f"{key}{needed.specifier}"
            if key in others:  # one process can hold only one version of a library
                _check_version(asker, needed, others[key].version, "another plugin")
                wanted = wanted if needed.url else f"{key}=={others[key].version}"
            job.report(f"Fetching {needed.name}, which {asker} needs")
            project = fetch(job, wanted, target, needed.name)
        extras = [*needed.extras] if key in host else ["", *needed.extras]
        if key != NAME:
            waiting += [(key, line, extra) for line in project.requires or () for extra in extras]


def refuse_if_ours(name: str) -> None:
    if (key := canonicalize_name(name)) in host_projects():
        raise Refusal(f"{key} is part of the launcher's own environment, and is never replaced")


def host_projects() -> dict[str, Distribution]:
    """What this Python has apart from the user's plugins."""
    return _projects(list(map(Path, own_path())))


def _projects(folders: list[Path]) -> dict[str, Distribution]:
    found = list(distributions(path=list(map(str, folders))))
    named = ((project.metadata.get_all("Name"), project) for project in reversed(found))
    return {canonicalize_name(names[0]): project for names, project in named if names}


def _requirement(asker: str, line: str) -> Requirement:
    try:
        return Requirement(line)
    except InvalidRequirement:
        raise Refusal(f"{asker} names a dependency that cannot be understood: {line}") from None


def _check_version(asker: str, needed: Requirement, version: str, owner: str) -> None:
    if needed.specifier.contains(version, prereleases=True):
        return
    if canonicalize_name(needed.name) == NAME:
        wanted = f"a newer or different Type-In Arcade ({needed.specifier})"
        raise Refusal(f"{asker} needs {wanted}; this is {version}")
    raise Refusal(f"{asker} needs {needed.name}{needed.specifier}, but {owner} uses {version}")


def _pips_reason(lines: list[str]) -> str:
    errors = [line for line in lines if re.match(r"(?i)error:|fatal:", line)] or lines[-1:]
    told = errors[-1] if errors else "pip was stopped"
    if "No matching distribution" in told:
        return "no such package was found; check the name, and that you are online"
    return re.sub(r"(?i)^error: ", "", told)[:300] + " (the log has the rest)"
