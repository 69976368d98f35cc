"""Writing a new plugin project that installs, plays and passes its own test as it stands."""

import json
from importlib.metadata import version
from pathlib import Path
from string import Template

from typein._base import disk, values
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.paths import NAME
from typein._install.staging import refuse_if_ours
from typein._plugins.listing_pages import importable_name
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry

TEMPLATES = Path(__file__).parent / "templates"


def scaffold(registry: Registry, name: str, extends: LoadedGame | None) -> Path:
    """Write a project for a new game, or for a variant of `extends`, and return its folder."""
    name = values.identifier(name)
    folder = Path(name)
    package = f"typein_{name.replace('-', '_')}"
    if registry.is_taken(name):
        raise UserError(
            tr("there is already a game or plugin called '{name}'; choose another name", name=name)
        )
    if not name[-1].isalnum():
        raise UserError(tr("'{name}' must end in a letter or a digit", name=name))
    if folder.exists():
        raise UserError(tr("{file}: is there already; choose another name", file=folder.absolute()))
    refuse_if_ours(registry.paths, package)
    title = name.replace("_", " ").replace("-", " ").title()
    blanks = {"name": name, "package": package, "title": title, "launcher": version(NAME)}
    if extends:
        blanks |= _variant_blanks(extends)
    _fill_templates("common", blanks, folder)
    _fill_templates("variant" if extends else "game", blanks, folder / package)
    return folder


def _variant_blanks(parent: LoadedGame) -> dict[str, str]:
    engine = parent.engine
    module, name = importable_name(engine) or (engine.__module__, engine.__name__)
    return {
        "extends": parent.id,
        "summary": json.dumps(f"A variant of {parent.title}."[:200], ensure_ascii=False),
        "module": module,
        "engine": name,
    }


def _fill_templates(kind: str, blanks: dict[str, str], folder: Path) -> None:
    for template in (TEMPLATES / kind).iterdir():
        text = Template(template.read_text(encoding="utf-8")).substitute(blanks)
        disk.write(folder / template.name.removesuffix(".txt"), text.encode())
