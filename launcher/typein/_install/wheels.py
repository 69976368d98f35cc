"""Packing a plain Python project as a wheel.

A build backend would do this, but it must be fetched first, and the examples install offline.
"""

import base64
import hashlib
import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from packaging.markers import Marker
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from typein._api.hooks import PROJECT
from typein._base import disk, values
from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr
from typein._base.paths import list_folder
from typein._base.section import Section
from typein._install.catalogue import LARGEST_DOWNLOAD
from typein._plugins.discovery import declared_entry_points


def pack(folder: Path) -> bytes:
    """Return a wheel of the packages that a project's entry points name.

    The same files always give the same bytes.
    """
    file = folder / "pyproject.toml"
    project = Section.load(file).table("project")
    name = values.identifier(canonicalize_name(project.require("name", values.single_line)))
    version = project.require("version", _version)
    entry_points = declared_entry_points(folder)
    dist_info = f"{name.replace('-', '_')}-{version}.dist-info"
    members = {}
    for entry_point in entry_points:
        package = _top_package(entry_point.module, folder)
        for path in _files(package):
            members[path.relative_to(package.parent).as_posix()] = disk.read(path, LARGEST_DOWNLOAD)
    for path in folder.glob("LICEN[CS]E*"):
        if path.is_file():
            members[f"{dist_info}/licenses/{path.name}"] = disk.read(path, disk.MIB)
    members[f"{dist_info}/METADATA"] = _lines(
        "Metadata-Version: 2.1",
        f"Name: {name}",
        f"Version: {version}",
        f"Summary: {project.get('description', values.single_line, '')}",
        f"Requires-Python: {project.get('requires-python', values.single_line, '>=3')}",
        *_dependency_lines(project),
    )
    members[f"{dist_info}/WHEEL"] = _lines(
        "Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"
    )
    members[f"{dist_info}/entry_points.txt"] = _lines(
        f"[{PROJECT}]", *(f"{entry.name} = {entry.value}" for entry in entry_points)
    )
    records = [_record_line(member, data) for member, data in sorted(members.items())]
    members[f"{dist_info}/RECORD"] = _lines(*records, f"{dist_info}/RECORD,,")
    return zip_files(members)


def _version(value: object) -> str:
    """Return a version as a wheel's name must spell it: 1.0-beta becomes 1.0b0."""
    try:
        return str(Version(values.single_line(value)))
    except InvalidVersion:
        raise UserError(
            tr("must be a version such as 1.0 or 2.1b1, not {value}", value=short_repr(value))
        ) from None


def _dependency_lines(project: Section) -> Iterator[str]:
    """Yield the lines of METADATA that say what a project needs, with and without its extras."""
    requirements = values.list_of(_requirement)
    if "dependencies" in project:
        for needed in project.require("dependencies", requirements):
            yield f"Requires-Dist: {needed}"
    extras = project.table("optional-dependencies")
    for name in extras.data:
        extra = canonicalize_name(name)
        yield f"Provides-Extra: {extra}"
        for needed in extras.require(name, requirements):
            condition = f"({needed.marker}) and " if needed.marker else ""
            needed.marker = Marker(f'{condition}extra == "{extra}"')
            yield f"Requires-Dist: {needed}"


def _requirement(value: object) -> Requirement:
    try:
        return Requirement(values.text(value))
    except InvalidRequirement:
        raise UserError(
            tr("names a dependency that cannot be understood: {line}", line=value)
        ) from None


def _top_package(module: str, folder: Path) -> Path:
    """Return the folder of the outermost package that holds a module, or the module's one file."""
    top = module.partition(".")[0]
    for root in (folder, folder / "src"):
        for path in (root / top, root / f"{top}.py"):
            if top.isidentifier() and path.exists():
                return path
    raise UserError(
        tr(
            "{file}: has no package called '{name}'; build a wheel, and list that instead",
            file=folder,
            name=top,
        )
    )


def _files(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.name != "__pycache__":
        for inner in list_folder(path):
            yield from _files(inner)


def _lines(*lines: str) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f'"{name}",sha256={digest},{len(data)}'


def zip_files(members: dict[str, bytes]) -> bytes:
    """Zip without dates or compression, which differ between computers and would seem an update."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as wheel:
        for name, data in sorted(members.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix
            member.external_attr = 0o100644 << 16  # a plain file that all may read
            wheel.writestr(member, data)
    return buffer.getvalue()
