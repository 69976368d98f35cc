"""Checking what a plugin offers besides games: themes, languages, bots and hooks for a round."""

import struct
from collections.abc import Iterator, Mapping
from importlib.resources.abc import Traversable
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from typein._base.errors import UserError, naming_part, unknown_choice
from typein._base.i18n import BLANK, read_catalog, tr
from typein._base.paths import Paths, list_folder
from typein._base.zipped import openable
from typein._graphics.foreign_themes import foreign_theme
from typein._graphics.theme_library import ThemeLibrary
from typein._play.bots import match_options, play_out
from typein._play.round import Player, Round
from typein._plugins.guard import Guard
from typein._plugins.hook_manager import HookManager
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin
from typein._plugins.registry import Registry
from typein._store.round_events import FINISHED, STARTED, announce_finish, announce_start

COUNTS_TRIED = (0, 1, 2, 5, 11, 21, 100)  # between them, they have every language's plural forms
LONGEST_SAMPLE_ROUND = 3000  # steps


def check_offers(registry: Registry, plugin: Plugin, played: list[Round]) -> str:
    """Check all that a plugin offers but its games, and return a phrase that lists it.

    Its hooks for a round are told of the rounds that were `played`, among others.
    """
    parts = []
    with naming_part(plugin.name):
        _check_variant_file(registry, plugin)
        _check_bot_names(registry, plugin)
        if plugin.themes:
            _check_themes(registry, plugin)
            parts.append(tr.plural("{n} theme", "{n} themes", len(plugin.themes)))
        for file in (*plugin.language_files, *_own_translations(plugin)):
            with naming_part(str(file)):
                _check_translations(file)
        parts += [f"the language {code}" for code in plugin.languages]
        parts += _check_round_hooks(registry, plugin, played)
    return ", ".join(parts)


def theme_mistakes(
    file: Traversable, library: ThemeLibrary, games: Mapping[str, LoadedGame]
) -> tuple[list[str], list[str]]:
    """Return a theme's mistakes, and warnings about the games that it names but are not here."""
    theme = foreign_theme(file) if isinstance(file, Path) else None
    mistakes: list[str] = []
    warnings = []
    if theme is None:
        theme, mistakes = library.resolve_file(file)
    for game_id, glyph in theme.glyphs:
        place = f"{file}: glyphs.{game_id}"
        game = games.get(game_id)
        if game is None:
            problem = unknown_choice(game_id, "{name} is not a game here", games)
            warnings.append(f"{place}: {problem}")
        elif glyph not in game.config.glyphs and len(glyph) > 1:
            problem = unknown_choice(glyph, "{name} is not a glyph", game.config.glyphs)
            mistakes.append(f"{place}: {problem}")
    return mistakes, warnings


def _check_variant_file(registry: Registry, plugin: Plugin) -> None:
    """Fail for the mistakes in a variant with no code, which the launcher plays in spite of."""
    mistakes = [problem for problem in registry.problems if problem.startswith(f"{plugin.path}:")]
    if plugin.kind == "variant" and mistakes:
        raise UserError("\n".join(mistakes))


def _check_bot_names(registry: Registry, plugin: Plugin) -> None:
    for game_id in plugin.bots.keys() & registry.games.keys():
        for name in plugin.bots[game_id]:
            if name not in registry.games[game_id].added_bots:
                raise UserError(f"typein_bots: {game_id} has a bot called '{name}' already")


def _check_themes(registry: Registry, plugin: Plugin) -> None:
    bundled = [other for other in registry.plugins if other.kind == "bundled"]
    # The plugin comes before any installed copy, so that its themes extend one another.
    library = ThemeLibrary.load(registry.paths, [*bundled, plugin, *registry.plugins])
    all_mistakes = []
    for file in plugin.themes:
        mistakes, _ = theme_mistakes(file, library, registry.games)
        all_mistakes += mistakes
    if all_mistakes:
        raise UserError("\n".join(dict.fromkeys(all_mistakes)))


def _own_translations(plugin: Plugin) -> list[Path]:
    """Return the compiled translations that lie beside the configs of a plugin's games."""
    folders = {Path(str(game.config)).with_name("locale") for game in plugin.offered}
    return [file for folder in sorted(folders) for file in list_folder(folder, ".mo")]


def _check_translations(file: Traversable) -> None:
    """Check for what would make the launcher pass over a translation, or fail in choosing one."""
    catalog = read_catalog(file)
    if not catalog:
        raise UserError("is not a compiled gettext file")
    with Guard("Its catalog"):
        for one, many in _messages(openable(file).read_bytes(), catalog.charset() or "ascii"):
            if many:
                translations = [catalog.ngettext(one, many, count) for count in COUNTS_TRIED]
                known = {"n", *BLANK.findall(many), *BLANK.findall(one)}
            else:
                translations = [catalog.gettext(one)]
                known = set(BLANK.findall(one))
            if unknown := sorted(set(BLANK.findall(" ".join(translations))) - known):
                raise UserError(f"the translation of '{one}' has a new blank, {{{unknown[0]}}}")


def _messages(data: bytes, charset: str) -> Iterator[tuple[str, str]]:
    """Yield each English message of a .mo file with any plural, since gettext cannot list them."""
    order = "<" if data.startswith(b"\xde\x12") else ">"
    count, table = struct.unpack_from(f"{order}II", data, offset=8)
    for length, start in struct.iter_unpack(f"{order}II", data[table : table + 8 * count]):
        one, _, many = data[start : start + length].decode(charset).partition("\0")
        if one:
            yield one, many


def _check_round_hooks(registry: Registry, plugin: Plugin, played: list[Round]) -> list[str]:
    """Call a plugin's hooks for a round, with a scratch folder. Return those that it has."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch_home:
        hooks = HookManager(Paths(Path(scratch_home)))
        hooks.add(plugin)
        implemented = [hook for hook in (STARTED, FINISHED) if hooks.is_implemented(hook)]
        if not implemented:
            return []
        for round_ in (*played, *_sample_rounds(registry)):
            announce_start(hooks, Round.deal(round_.game, round_.options, round_.players, 0))
            announce_finish(hooks, round_)
            if hooks.problems:
                raise UserError(f"in a round of {round_.game.id}: {hooks.problems[0]}")
    return implemented


def _sample_rounds(registry: Registry) -> Iterator[Round]:
    """Yield rounds of each bundled game, well and badly played, as if by bots and by a person."""
    bundled = [plugin for plugin in registry.plugins if plugin.kind == "bundled"]
    games = [game for plugin in bundled for game in registry.games_of(plugin.name)]
    for game, is_skilled in product(games, (True, False)):
        options = match_options(game)
        first_seat, *other_seats = game.config.seats_under(options)
        bots = [game.weakest_bot, "random"] if is_skilled else ["random", game.weakest_bot]
        first, other = (Player(bot, bot) for bot in bots)
        players = {first_seat: first} | dict.fromkeys(other_seats, other)
        round_ = play_out(Round.deal(game, options, players, seed=0), LONGEST_SAMPLE_ROUND)
        yield round_
        with_person = round_.copy()
        with_person.players = players | {first_seat: Player("Ada")}
        yield with_person
