"""All plugins share one Python, so no two may bring different modules of one name."""

import inspect
import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from importlib.metadata import distributions
from pathlib import Path

from packaging.utils import canonicalize_name

from typein._files.errors import Refusal
from typein._files.folders import listing
from typein._games.discovery import in_folder, own_path
from typein._language.words import tr

# What projects carry along, and no game imports.
LITTER = r"bin|build|conftest|docs?|examples|noxfile|setup|tests?|test_.*|.*_test"


def refuse_clashes(name: str, folder: Path, neighbours: list[Path]) -> None:
    own = _modules(name, folder)
    for module, project in own.items():
        if project == name and _is_the_launchers(module):
            raise Refusal(
                tr(
                    "{name} was not installed: the launcher's Python has a module called "
                    "'{module}' already. Its author must rename it",
                    name=name,
                    module=module,
                )
            )
    for neighbour in neighbours:
        for module, project in _modules(neighbour.name, neighbour).items():
            if any(_overlap(module, one) and project != its for one, its in own.items()):
                raise Refusal(
                    tr(
                        "{name} was not installed: it and {neighbour} both have a module called "
                        "'{module}'. One of them must rename it",
                        name=name,
                        neighbour=neighbour.name,
                        module=module,
                    )
                )


def _modules(name: str, folder: Path) -> dict[str, str]:
    """Each outermost module or package in a plugin's folder, and the project that brought it."""
    brought_by = {
        folder / str(part): canonicalize_name(project.name)
        for project in distributions(path=[str(folder)])
        for file in project.files or ()
        for part in (file, *file.parents)
    }
    return {
        module: brought_by.get(path, name)
        for root in in_folder(folder)[0].roots
        for module, path in _importable(root, depth=3 if root == folder else 0)
        if not re.fullmatch(LITTER, module.partition(".")[0])
    }


def _importable(folder: Path, depth: int, prefix: str = "") -> Iterator[tuple[str, Path]]:
    """A folder with no __init__.py is a namespace, which projects may share."""
    for path in listing(folder):
        if module := inspect.getmodulename(path):
            yield prefix + module, path
        elif (path / "__init__.py").exists():
            yield prefix + path.name, path
        elif depth and path.name.isidentifier() and path.name != "__pycache__":
            yield from _importable(path, depth - 1, f"{prefix}{path.name}.")


def _overlap(first: str, second: str) -> bool:
    return f"{first}.".startswith(f"{second}.") or f"{second}.".startswith(f"{first}.")


def _is_the_launchers(module: str) -> bool:
    top = module.partition(".")[0]
    working_folder = ("", str(Path.cwd()))  # on the path only under `python -m`
    found = PathFinder.find_spec(top, [one for one in own_path() if one not in working_folder])
    return top in sys.stdlib_module_names or bool(found and found.origin)
