"""Turning what plugins offer into games, each laid over the game that it extends."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from typein._api.engine import Engine
from typein._api.hooks import BoardFormat, Game
from typein._api.view import View
from typein._base import toml, values
from typein._base.errors import UserError, unknown_choice
from typein._base.i18n import Translator, tr
from typein._base.pixel_art import Glyph, read_glyphs
from typein._base.section import Section
from typein._base.zipped import folder_of
from typein._plugins.config import API, Config
from typein._plugins.config_reading import read_config
from typein._plugins.guard import Guard
from typein._plugins.layers import layered
from typein._plugins.listing_plugin import RULES
from typein._plugins.loaded_game import LoadedGame, random_bot
from typein._plugins.plugin import Plugin, Replacement
from typein._plugins.variety import can_vary

MAX_DEPTH = 16  # of games that extend one another


class _Blueprint(NamedTuple):
    """A game that a plugin offers, with its config parsed, before it is built."""

    plugin: Plugin
    game: Game
    file: Section
    extends: str | None
    warnings: list[str]

    @property
    def replacements(self) -> list[Replacement]:
        """The changes that wrappers have made to the game, the latest first."""
        latest_first = reversed(self.plugin.replacements)
        return [change for change in latest_first if change.earlier.config == self.game.config]

    @property
    def suspect(self) -> str:
        """The name of the third-party plugin that had the last hand in the game, if any."""
        return self.replacements[0].by.suspect if self.replacements else self.plugin.suspect


def assemble(plugins: list[Plugin]) -> tuple[dict[str, LoadedGame], list[str]]:
    """Return the games by id, and the problems of variants that work all the same.

    A plugin with a faulty game fails whole, and so do the games that extend its others.
    """
    working = [plugin for plugin in plugins if plugin.status == "ok"]
    disabled = {plugin.name for plugin in plugins if plugin.status == "disabled"}
    while True:  # a failure withdraws games that were built already, so then it starts again
        blueprints = _read_blueprints(working)
        games: dict[str, LoadedGame] = {}
        for game_id in blueprints:
            _build_with_ancestors(game_id, blueprints, games, disabled)
        if all(blueprints[game_id].plugin.status == "ok" for game_id in games):
            break
    problems = []
    for game_id in games:
        problems += blueprints[game_id].warnings + blueprints[game_id].file.problems
    games_in_order = {game_id: games[game_id] for game_id in blueprints if game_id in games}
    for game_id in games_in_order:
        blueprints[game_id].plugin.games.append(game_id)
    return games_in_order, problems


def build_on(games: Mapping[str, LoadedGame], plugin: Plugin) -> LoadedGame:
    """Return a plugin's one game, over the loaded one that it extends. Raise at any mistake."""
    [blueprint] = _blueprints_of(plugin, {}).values()
    parent = games.get(blueprint.extends or "")
    if blueprint.extends and not parent:
        reason = unknown_choice(blueprint.extends, "{name} is not a loaded game", games)
        raise blueprint.file.error("extends", reason)
    with Guard(tr("Its Game"), blueprint.suspect):
        game = _build(blueprint, parent)
    if blueprint.file.problems:
        raise UserError(blueprint.file.problems[0])
    return game


def _read_blueprints(plugins: list[Plugin]) -> dict[str, _Blueprint]:
    blueprints: dict[str, _Blueprint] = {}
    for plugin in plugins:
        try:
            blueprints |= _blueprints_of(plugin, blueprints)
        except UserError as error:
            plugin.fail(error)
    return blueprints


def _blueprints_of(plugin: Plugin, taken: dict[str, _Blueprint]) -> dict[str, _Blueprint]:
    blueprints: dict[str, _Blueprint] = {}
    for game in plugin.offered:
        warnings: list[str] = []
        file = Section.of_file(toml.load(game.config, warnings), game.config)
        file.require_version("api", API)
        game_id = file.require("id", values.identifier)
        if other := taken.get(game_id) or blueprints.get(game_id):
            reason = tr(
                "'{name}' is taken by the plugin '{plugin}'", name=game_id, plugin=other.plugin.name
            )
            raise file.error("id", reason)
        needs_parent = "extends" in file or plugin.kind == "variant"
        extends = file.require("extends", values.identifier) if needs_parent else None
        blueprints[game_id] = _Blueprint(plugin, game, file, extends, warnings)
    return blueprints


def _build_with_ancestors(
    game_id: str,
    blueprints: dict[str, _Blueprint],
    games: dict[str, LoadedGame],
    disabled: set[str],
) -> None:
    """Add a game to `games`, after those of its ancestors that are not there yet."""
    try:
        lineage = _lineage(game_id, blueprints)
    except UserError as error:
        blueprints[game_id].plugin.fail(error)
        return
    for member_id in reversed(lineage):
        blueprint = blueprints[member_id]
        if member_id in games or blueprint.plugin.status != "ok":
            continue
        parent = games.get(blueprint.extends or "")
        if blueprint.extends and not parent:
            blueprint.plugin.fail(_missing_parent(blueprint, blueprints, disabled))
            continue
        try:
            with Guard(tr("Its Game"), blueprint.suspect):
                games[member_id] = _build(blueprint, parent)
        except UserError as error:
            _culprit(blueprint, parent).fail(error)


def _culprit(blueprint: _Blueprint, parent: LoadedGame | None) -> Plugin:
    """Return the plugin whose wrapper has spoiled a sound game, or else the game's own."""
    for replacement in blueprint.replacements:
        blueprint.file.problems.clear()  # they are of the build that failed
        with suppress(UserError), Guard(tr("Its Game"), blueprint.plugin.suspect):
            _build(blueprint._replace(game=replacement.earlier), parent)
            return replacement.by
    return blueprint.plugin


def _lineage(game_id: str, blueprints: dict[str, _Blueprint]) -> list[str]:
    """Return a game's id, then the id of the game that it extends, and so on."""
    lineage: list[str] = []
    next_id: str | None = game_id
    while next_id and next_id in blueprints:
        if next_id in lineage:
            raise blueprints[game_id].file.error("extends", tr("goes round in a loop"))
        if len(lineage) == MAX_DEPTH:
            reason = tr("is over {limit} deep", limit=MAX_DEPTH)
            raise blueprints[game_id].file.error("extends", reason)
        lineage.append(next_id)
        next_id = blueprints[next_id].extends
    return lineage


def _missing_parent(
    blueprint: _Blueprint, blueprints: dict[str, _Blueprint], disabled: set[str]
) -> UserError:
    if blueprint.extends in disabled:
        reason = tr("'{extends}' is disabled; enable that plugin", extends=blueprint.extends)
    else:
        choices = [
            game_id
            for game_id, other in blueprints.items()
            if other.plugin.status == "ok" and other is not blueprint
        ]
        reason = unknown_choice(blueprint.extends, "{name} is not a loaded game", choices)
    return blueprint.file.error("extends", reason)


def _build(blueprint: _Blueprint, parent: LoadedGame | None) -> LoadedGame:
    """Return a game with all that it inherits, having tried its engine with the default options."""
    offered = blueprint.game
    engine = _engine_class(offered, parent)
    view = _view_class(offered, parent)
    inherited_bots = parent.bots if parent else {"random": random_bot}
    bots = {**inherited_bots, **offered.bots}
    config = _config(blueprint, parent.config if parent else Config(), list(bots))
    if not all(isinstance(board_format, BoardFormat) for board_format in offered.formats):
        raise UserError(tr("Game(formats=...) must be a list of typein.BoardFormat"))
    if offered.listing is not None and not isinstance(offered.listing, Traversable):
        raise UserError(tr("Game(listing=...) must be the Path of a folder"))
    game = LoadedGame(
        config=config,
        engine=engine,
        view=view,
        bots=bots,
        plugin=blueprint.plugin.name,
        lineage=(config.id,),
        suspect=blueprint.suspect,
        formats=tuple(offered.formats),
        daily=offered.daily or None,
        inherits_daily=not offered.daily,
        translators=(Translator(str(offered.config)),),
        listing=offered.listing,
        rules_page=_rules_page(offered, parent),
        variant_file=offered.config if blueprint.plugin.kind == "variant" else None,
    )
    if parent:
        game = game._replace(
            lineage=game.lineage + parent.lineage,
            suspect=game.suspect or parent.suspect,
            formats=game.formats + parent.formats,
            daily=game.daily or parent.daily,
            translators=game.translators + parent.translators,
        )
    if error := game.option_error({}):
        raise blueprint.file.error(f"options.{error.key}", error.reason)
    return game._replace(can_vary=cache(partial(can_vary, game, parent)))


def _rules_page(offered: Game, parent: LoadedGame | None) -> Traversable | None:
    if offered.listing:
        return offered.listing / RULES
    adds_code = offered.engine or offered.view or offered.overlay
    return parent.rules_page if parent and not adds_code else None


def _engine_class(offered: Game, parent: LoadedGame | None) -> type[Engine[Any]]:
    engine = offered.engine or (parent and parent.engine)
    if not (isinstance(engine, type) and issubclass(engine, Engine)):
        raise UserError(tr("Game(engine=...) must be a subclass of typein.Engine"))
    return engine


def _view_class(offered: Game, parent: LoadedGame | None) -> type[View[Any]]:
    view = offered.view or (parent and parent.view)
    if not (isinstance(view, type) and issubclass(view, View)):
        raise UserError(tr("Game(view=...) must be a subclass of typein.View"))
    if not offered.overlay:
        return view
    if not (isinstance(offered.overlay, type) and issubclass(offered.overlay, View)):
        raise UserError(tr("Game(overlay=...) must be a subclass of typein.View"))
    return layered(view, offered.overlay)


def _config(blueprint: _Blueprint, base: Config, bots: list[str]) -> Config:
    """Read a game's config. A wrong value is an error in a game with code, but not in a variant."""
    file = blueprint.file
    has_code = blueprint.plugin.kind != "variant"
    folder = folder_of(blueprint.game.config) if has_code else None
    config = read_config(file, base, bots, has_code=has_code, folder=folder)
    if blueprint.game.glyphs:
        glyphs = _read_glyph_file(blueprint.game.glyphs, config, file.problems)
        config = config._replace(glyphs={**config.glyphs, **glyphs})
    if has_code and file.problems:
        raise UserError(file.problems[0])
    return config


def _read_glyph_file(file: Traversable, config: Config, problems: list[str]) -> dict[str, Glyph]:
    section = Section(toml.load(file), f"{file}: ", problems)
    section.require_version("api", API)
    glyphs = read_glyphs(section.table("glyphs"), folder_of(file), config.colors)
    section.report_unknown_keys()
    return glyphs
