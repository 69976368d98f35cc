"""Packing a game that was saved from a listing as a wheel, which installs as any plugin does."""

from importlib.metadata import version
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory, gettempdir

from typein._api.hooks import PROJECT
from typein._base import disk, toml
from typein._base.paths import NAME
from typein._install import wheels
from typein._plugins.listing_pages import Pages
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._store.variants import portable_text

SUFFIX = ".whl"
HOOK = Template('''\
"""A game that was typed in at Type-In Arcade. Its code is in rules.py."""

from pathlib import Path

from typein import Game, hookimpl

from . import rules


@hookimpl
def typein_games():
    here = Path(__file__).parent
    return [Game(config=here / "config.toml", listing=here$parts)]
''')


def pack_listing(registry: Registry, game: LoadedGame) -> bytes:
    """Return the wheel of a saved game. Whoever installs it can open its listing too."""
    assert game.listing
    pages = Pages.read(game.listing)._replace(config=portable_text(registry, game))
    [offer] = registry.plugin(game.plugin).offered
    classes = {"engine": offer.engine, "view": offer.view, "overlay": offer.overlay}
    parts = "".join(f", {part}=rules.{cls.__name__}" for part, cls in classes.items() if cls)
    package = f"typein_{game.id.replace('-', '_')}"
    project = {
        "name": f"typein-{game.id}",
        "version": str(game.config.version),
        "description": game.title,
        "dependencies": [f"{NAME}>={version(NAME)}"],
        "entry-points": {PROJECT: {game.id: package}},
    }
    with disk.writing(Path(gettempdir())), TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pages.write(folder / package)
        disk.write(folder / package / "__init__.py", HOOK.substitute(parts=parts).encode())
        disk.write(folder / "pyproject.toml", toml.dumps({"project": project}))
        return wheels.pack(folder)


def games_needed(registry: Registry, game: LoadedGame) -> list[LoadedGame]:
    """Return the games that this one builds on, and that a friend must install first."""
    ancestors = [registry.games[game_id] for game_id in game.lineage[1:]]
    at_hand = ("bundled", "variant")  # a variant is packed into the game's own config
    return [other for other in ancestors if registry.plugin(other.plugin).kind not in at_hand]
