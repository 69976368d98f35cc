"""Making a plugin of a listing, which is a folder with a config and a page of rules.

The rules need no hook. The launcher takes the engine and the view that they define.
"""

import sys
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

from typein._api.engine import Engine
from typein._api.hooks import Game
from typein._api.view import View
from typein._base import toml
from typein._base.section import Section
from typein._plugins.draft_faults import is_draft
from typein._plugins.draft_trace import draft_trace
from typein._plugins.plugin import Plugin

CONFIG = "config.toml"
RULES = "rules.py"
MODULE_PREFIX = "typein_listing_"


def listing_plugin(name: str, folder: Path) -> Plugin:
    """Return the plugin that stands for a listing. Its rules are run when it is loaded."""
    return Plugin(name, "listing", path=folder, source=str(folder))


def listing_game(folder: Path) -> Game:
    """Run a listing's rules afresh, and return its game. Call this inside a `Guard`.

    A view that is drawn from scratch goes over the picture of the game that the listing extends.
    """
    config = folder / CONFIG
    has_parent = "extends" in Section.load(config)
    module = _run(folder / RULES)
    engine = _last_subclass(module, Engine)
    if is_draft(folder):
        draft_trace.follow(engine)
    view = _last_subclass(module, View)
    is_overlay = has_parent and view is not None and not _inherits_a_picture(view)
    return Game(
        config=config,
        engine=engine,
        view=None if is_overlay else view,
        overlay=view if is_overlay else None,
        listing=folder,
    )


def _run(file: Path) -> ModuleType:
    """Run a file as a new module, from its source, since cached bytecode may miss a quick edit."""
    module = ModuleType(f"{MODULE_PREFIX}{zlib.crc32(bytes(file)):08x}")
    module.__file__ = str(file)
    if is_draft(file.parent):
        vars(module)["print"] = draft_trace.print
    code = compile(toml.read_text(file), file, "exec", dont_inherit=True)
    sys.modules[module.__name__] = module  # where a dataclass looks up its annotations
    exec(code, vars(module))
    return module


def _last_subclass(module: ModuleType, base: type) -> Any:
    """Return the last subclass of `base` that a module defines, or None if it defines none."""
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    own = [cls for cls in classes if issubclass(cls, base) and cls.__module__ == module.__name__]
    return own[-1] if own else None


def _inherits_a_picture(view: type[View[Any]]) -> bool:
    """Return whether a view subclasses one from another module that draws."""
    foreign = [cls for cls in view.__mro__ if cls.__module__ != view.__module__]
    return any(issubclass(cls, View) and cls.draw is not View.draw for cls in foreign)
