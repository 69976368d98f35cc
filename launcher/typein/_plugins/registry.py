"""Running the plugins that are enabled, and the registry of the games that they give."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from typein._base import i18n, migrations
from typein._base.document import Document
from typein._base.errors import UserError, match_choice, unknown_choice
from typein._base.i18n import tr
from typein._base.paths import Paths
from typein._base.section import Section
from typein._plugins.assembly import assemble
from typein._plugins.config import translated
from typein._plugins.discovery import discover
from typein._plugins.draft_faults import DRAFT
from typein._plugins.guard import crashed_plugins
from typein._plugins.hook_manager import HookManager
from typein._plugins.languages import Languages
from typein._plugins.listing_plugin import listing_plugin
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin

# The reasons for which a plugin is disabled, as they are stored.
BY_PLAYER = "by the player"
AFTER_CRASH = "crashed"


class Registry:
    """The plugins that were found, the games that they gave, and what went wrong."""

    def __init__(
        self,
        paths: Paths,
        plugins: list[Plugin],
        games: dict[str, LoadedGame],
        problems: list[str],
        disabled_file: Document,
        hooks: HookManager,
        *,
        safe_mode: bool,
    ) -> None:
        self.paths = paths
        self.plugins = plugins
        self.games = games
        self.problems = problems
        self.hooks = hooks
        self.safe_mode = safe_mode
        self.languages = Languages(plugins)
        self._english_games = games
        self._disabled_file = disabled_file

    @classmethod
    def load(
        cls,
        paths: Paths,
        *,
        safe_mode: bool = False,
        trial: Iterable[Plugin] = (),
        replacing: str = "",
    ) -> Self:
        """Discover the plugins, and run those that are enabled.

        The `trial` plugins are run last, and the folder or file called `replacing` is left out.
        """
        migrations.convert_text_files(paths)
        disabled_file = Document.load(paths, paths.disabled_plugins)
        plugins = [
            plugin for plugin in discover(paths) if not plugin.path or plugin.path.name != replacing
        ]
        for name in crashed_plugins(paths):
            with suppress(UserError):  # if it cannot be stored, it still holds for this run
                disabled_file.change({("disabled", name): AFTER_CRASH})
        _mark_disabled(plugins, _reasons_disabled(disabled_file), safe_mode=safe_mode)
        plugins += trial
        hooks = HookManager(paths)
        _import_plugins(plugins, hooks)
        games, problems = _load_games(plugins, hooks)
        problems += disabled_file.problems
        for plugin in plugins:
            problems += _add_bots(plugin, games)
        for plugin in plugins:
            if plugin.foreign and plugin.status == "ok":  # it may yet need that library in play
                problems.append(plugin.describe_problem(plugin.advice_to_reinstall))
        return cls(paths, plugins, games, problems, disabled_file, hooks, safe_mode=safe_mode)

    def with_draft(self, folder: Path) -> Self:
        """Return a new registry that also has the listing in a folder, as the plugin DRAFT."""
        return self.load(
            self.paths, safe_mode=self.safe_mode, trial=[listing_plugin(DRAFT, folder)]
        )

    @property
    def failed(self) -> list[Plugin]:
        return [plugin for plugin in self.plugins if plugin.status == "failed"]

    @property
    def failures(self) -> list[str]:
        """A message for each plugin that did not load."""
        return [
            tr("plugin '{plugin}' did not load: {error}", plugin=plugin.name, error=plugin.error)
            for plugin in self.failed
        ]

    def game(self, name: str) -> LoadedGame:
        """Return the game that a person means by this name, or raise an error that says why not."""
        try:
            return self.games[match_choice(name, "{name} is not a game", self.games)]
        except UserError:
            for plugin in self.plugins:
                if plugin.name == name and plugin.status != "ok":
                    reason = plugin.error or tr("the plugin is disabled")
                    raise UserError(f"{name}: {reason}") from None
            raise

    def plugin(self, name: str) -> Plugin:
        """Return the plugin with this name, or in the folder of this name.

        Of two plugins with one name it returns the later, since that is the one in trouble.
        """
        installed = [plugin for plugin in self.plugins if plugin.kind == "installed"]
        by_folder = {plugin.path.name: plugin for plugin in installed if plugin.path}
        by_name = {plugin.name: plugin for plugin in self.plugins}
        exact = by_name.get(name) or by_folder.get(name)
        return exact or by_name[match_choice(name, "{name} is not a plugin", by_name)]

    def games_of(self, plugin: str | None) -> list[LoadedGame]:
        return [game for game in self.games.values() if game.plugin == plugin]

    def describe_contents(self, plugin: Plugin) -> str:
        """Return a phrase that lists a plugin's games and bots, and counts its themes."""
        parts = [self.games[game_id].title for game_id in plugin.games]
        for game_id in plugin.bots.keys() & self.games.keys():
            title = self.games[game_id].title
            for bot in plugin.bots[game_id]:
                parts.append(tr("the opponent '{bot}' in {title}", bot=bot, title=title))
        if plugin.themes:
            parts.append(tr.plural("{n} theme", "{n} themes", len(plugin.themes)))
        return ", ".join(parts)

    def is_variant(self, game: LoadedGame) -> bool:
        """Return whether a game is a no-code variant, which is a file that the player may edit."""
        return self.plugin(game.plugin).kind == "variant"

    def is_own(self, game: LoadedGame) -> bool:
        """Return whether a game is a variant or a saved listing, which the player may rename."""
        return self.plugin(game.plugin).kind in ("variant", "listing")

    def is_taken(self, name: str) -> bool:
        """Return whether a game or a plugin has this name."""
        return name in self.games or any(plugin.name == name for plugin in self.plugins)

    def is_disabled_by_player(self, name: str) -> bool:
        return _reasons_disabled(self._disabled_file).get(name) == BY_PLAYER

    def switch(self, name: str, on: bool) -> None:
        """Enable or disable a plugin, for the registries that are loaded after this one."""
        if on:
            if name in _reasons_disabled(self._disabled_file):
                self._disabled_file.change({("disabled", name): None})
            return
        if any(plugin.name == name and plugin.is_essential for plugin in self.plugins):
            raise UserError(
                tr("'{name}' cannot be disabled: the launcher draws with it", name=name)
            )
        self._disabled_file.change({("disabled", name): BY_PLAYER})

    def translate(self, setting: str) -> None:
        """Make the launcher and these games speak the language of this setting."""
        self.languages.use(setting)
        language = i18n.current_language()
        if language == i18n.ENGLISH:
            self.games = self._english_games
        else:
            self.games = {
                game_id: game._replace(config=translated(game.config, game.tr, language))
                for game_id, game in self._english_games.items()
            }


def _reasons_disabled(disabled_file: Document) -> dict[str, str]:
    """Return why each disabled plugin is disabled, by its name."""
    table = Section.of_file(disabled_file.data, "").table("disabled")
    return table.read_all(migrations.reason_disabled)


def _mark_disabled(plugins: list[Plugin], reasons: dict[str, str], *, safe_mode: bool) -> None:
    """Set the status of each plugin that is not to be run."""
    for plugin in plugins:
        if plugin.is_essential:
            continue
        if reasons.get(plugin.name) == AFTER_CRASH:
            plugin.fail(
                tr(
                    "the launcher stopped inside its code, so it was left out; "
                    "enable it to try again"
                )
            )
        elif plugin.name in reasons or (safe_mode and plugin.kind != "bundled"):
            plugin.disable()


def _import_plugins(plugins: list[Plugin], hooks: HookManager) -> None:
    # All their folders go on the path first, since one plugin may build on another. They go at its
    # end, so that none shadows a module of the launcher's.
    roots = [str(root) for plugin in plugins if plugin.status == "ok" for root in plugin.roots]
    sys.path += [root for root in dict.fromkeys(roots) if root not in sys.path]
    names: set[str] = set()
    for plugin in plugins:
        if plugin.status == "ok" and plugin.name in names:
            plugin.fail(tr("another plugin is already called '{plugin}'", plugin=plugin.name))
        elif plugin.status == "ok":
            hooks.add(plugin)
        names.add(plugin.name)


def _load_games(
    plugins: list[Plugin], hooks: HookManager
) -> tuple[dict[str, LoadedGame], list[str]]:
    """Build the games that the hooks offer, and start again if a plugin with a wrapper fails."""
    while True:
        hooks.collect_offers()
        wrapping = hooks.wrapping_plugins()
        others = [plugin for plugin in plugins if plugin.status == "ok" and plugin not in wrapping]
        games, problems = assemble(plugins)
        if hooks.wrapping_plugins() == wrapping:
            return games, problems
        for plugin in others:  # the wrapper may have spoiled or hidden a game that it extends
            plugin.forget_failure()


def _add_bots(plugin: Plugin, games: dict[str, LoadedGame]) -> list[str]:
    """Add a plugin's bots to the games that it names and to their variants. Return any problems.

    A bot never replaces another of the same name.
    """
    problems = []
    for game_id, bots in plugin.bots.items():
        if game_id not in games:
            problem = unknown_choice(game_id, "{name} is not a loaded game", games)
            problems.append(plugin.describe_problem(problem))
        family = [game for game in games.values() if game_id in game.lineage]
        for game in family:
            new_bots = {name: bot for name, bot in bots.items() if name not in game.bots}
            games[game.id] = game._replace(
                bots={**game.bots, **new_bots},
                added_bots=(*game.added_bots, *new_bots),
                translators=(*game.translators, *plugin.translators),
            )
    return problems
