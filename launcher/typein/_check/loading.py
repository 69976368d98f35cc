"""Loading the games that an author wants checked, in place of any installed copies of them."""

from pathlib import Path

from typein._api.hooks import Game
from typein._base import values
from typein._base.errors import UserError
from typein._base.paths import Paths
from typein._base.section import Section
from typein._plugins.assembly import assemble
from typein._plugins.discovery import declared_entry_points, discover
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._plugins.registry import Registry


def load_game(paths: Paths, game: Game | str) -> tuple[Registry, LoadedGame]:
    """Load a `Game`, or the installed game with this id. Return it with the installed plugins."""
    registry = Registry.load(paths)
    if isinstance(game, str):
        return registry, registry.game(game)
    if not isinstance(game, Game):
        raise UserError(f"give a Game or a game's id, not {game!r}")
    if not hasattr(game.config, "is_file"):
        raise UserError(f"Game(config=...) must be a Path, not {game.config!r}")
    config = Section.load(game.config)
    game_id = config.require("id", values.identifier)
    trial = Plugin(game_id, "environment", offered=[game])
    installed = [_without_game(plugin, game_id) for plugin in registry.plugins]
    games, _ = assemble([*installed, trial])
    if trial.error:
        raise UserError(trial.error)
    return registry, games[game_id]


def _without_game(plugin: Plugin, game_id: str) -> Plugin:
    """Return a plugin that offers all the games of this one, except the one with this id."""
    offers = zip(plugin.games, plugin.offered, strict=True)
    other_games = [game for offered_id, game in offers if offered_id != game_id]
    return Plugin(plugin.name, plugin.kind, offered=other_games)


def load_project(paths: Paths, folder: Path) -> tuple[Registry, list[Plugin]]:
    """Load the plugins of a project's folder. Return them, after the registry that has them."""
    roots = [folder.absolute(), folder.absolute() / "src"]
    trial = [
        Plugin(entry.name, "installed", entry, roots=roots)
        for entry in declared_entry_points(folder)
    ]
    names = {plugin.name for plugin in trial}
    copies = [copy.path.name for copy in discover(paths) if copy.name in names and copy.path]
    registry = Registry.load(paths, trial=trial, replacing=copies[0] if copies else "")
    for plugin in trial:
        if plugin.error:
            raise UserError(f"{folder}: {plugin.error}")
    return registry, trial


def games_touched_by(registry: Registry, plugins: list[Plugin]) -> list[LoadedGame]:
    """Return the games that these plugins offer, add bots to, or change with a wrapper."""
    game_ids = [game_id for plugin in plugins for game_id in (*plugin.games, *plugin.bots)]
    for owner in registry.plugins:
        changed = [change.earlier.config for change in owner.replacements if change.by in plugins]
        offers = zip(owner.games, owner.offered, strict=True)
        game_ids += [game_id for game_id, game in offers if game.config in changed]
    return [registry.game(game_id) for game_id in dict.fromkeys(game_ids)]


def parent_of(registry: Registry, game: LoadedGame) -> LoadedGame | None:
    """Return the game that a variant extends."""
    return next((registry.games.get(game_id) for game_id in game.lineage[1:]), None)
