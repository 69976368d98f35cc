"""The command `typein plugin check`, which tries all that a plugin offers."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from typein._base.errors import UserError
from typein._check.conformance import Case, Request, check_game, verdict
from typein._check.loading import games_touched_by, load_project, parent_of
from typein._check.offers import check_offers
from typein._cli.arguments import load_registry, look_up, options_given, survey_plugins
from typein._cli.output import progress, say, warn
from typein._graphics.theme_library import ThemeLibrary
from typein._install.file_kinds import ThemePack
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._plugins.registry import Registry

PROGRESS_LINES = 4  # for each game, where there is no terminal to show a bar


def check(args: Namespace) -> None:
    registry, plugins, games = _find_subject(args)
    warn(registry.problems)
    # In a plugin of several games, `--set` is meant for those that have its options.
    games = [game for game in games if dict(args.set).keys() <= game.config.options.keys()] or games
    rounds = [round_ for game in games for round_ in _check_game(args, registry, game)]
    for plugin in plugins:
        if parts := check_offers(registry, plugin, rounds):
            say(f"{plugin.name} passes: {parts}")


def _find_subject(args: Namespace) -> tuple[Registry, list[Plugin], list[LoadedGame]]:
    """Return a registry, and the plugins and the games that the command's argument stands for."""
    registry = survey_plugins(args)
    path = Path(args.game)
    is_installed = any(args.game in (plugin.name, *plugin.games) for plugin in registry.plugins)
    if (path / "pyproject.toml").is_file() and not is_installed:
        registry, plugins = load_project(args.paths, path)
        return registry, plugins, games_touched_by(registry, plugins)
    registry = load_registry(args)
    for plugin in registry.plugins:
        if plugin.name == args.game and plugin.status == "ok":
            return registry, [plugin], games_touched_by(registry, [plugin])
    if path.exists() and not is_installed and args.game not in registry.games:
        pack = look_up(args.paths, args.game, registry.games)
        if not isinstance(pack, ThemePack):
            raise UserError(f"{path}: give a project's folder or a pack of themes, or install it")
        return registry, [Plugin(pack.name, "installed", themes=list(pack.files))], []
    game = registry.game(args.game)
    return registry, [registry.plugin(game.plugin)], [game]


def _check_game(args: Namespace, registry: Registry, game: LoadedGame) -> list[Round]:
    only_case = None
    if args.seed is not None or args.set:
        only_case = Case(options_given(args, game), args.seed or 0)
    request = Request(args.game, args.games, only_case, partial(_show_progress, game.id))
    library = ThemeLibrary.load(args.paths, registry.plugins)
    try:
        rounds = check_game(game, parent_of(registry, game), library, request)
    finally:
        progress(1, 1)  # clears the bar
    say(verdict(game, rounds))
    return rounds


def _show_progress(game_id: str, done: int, total: int) -> None:
    """Show a bar on a terminal, or else print a few lines, which suit a log."""
    if sys.stderr.isatty():
        progress(done, total)
    elif done * PROGRESS_LINES % total < PROGRESS_LINES:
        print(f"Checking {game_id}: game {done + 1} of {total}", file=sys.stderr, flush=True)
