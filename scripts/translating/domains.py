"""Finding each `locale` folder, and the words that belong in it."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from translating import code
from translating.code import Phrase
from typein._base import i18n, toml
from typein._base.errors import UserError
from typein._base.paths import Paths
from typein._base.section import Section
from typein._install import catalogue_builder, wheels
from typein._install.catalogue_builder import LOCALE
from typein._install.classify import classify
from typein._install.file_kinds import Installable
from typein._plugins import discovery
from typein._plugins.assembly import assemble
from typein._plugins.config import TEXTS, Config, translated
from typein._plugins.hook_manager import HookManager
from typein._plugins.listing_pages import NEW_GAME, Pages, paragraphs_in
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.plugin import Plugin

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "plugins" / "examples"


class Domain(NamedTuple):
    """A `locale` folder, and the phrases that its files translate."""

    folder: Path
    phrases: list[Phrase]


def of_repository() -> list[Domain]:
    """Return the domains of the launcher, the bundled games and the examples."""
    bundled = _load_bundled_plugins()
    domains = [_of_launcher(bundled)]
    games, _ = assemble(bundled)
    domains += [_of_plugin(plugin, games) for plugin in bundled if plugin.games]
    for file in sorted(EXAMPLES.glob("*/pyproject.toml")):
        domains += _of_project(file.parent, bundled)
    return [*domains, _of_single_files(EXAMPLES)]


def of_folder(folder: Path) -> list[Domain]:
    """Return the domains of a folder of variants and themes, or of a plugin, whose code is run."""
    if (folder / "pyproject.toml").is_file():
        return _of_project(folder, _load_bundled_plugins())
    return [_of_single_files(folder)]


def _load_bundled_plugins() -> list[Plugin]:
    plugins = [plugin for plugin in discovery.discover(Paths.find()) if plugin.kind == "bundled"]
    _load(plugins)
    return plugins


def _load(plugins: list[Plugin]) -> None:
    hooks = HookManager(Paths.find())
    for plugin in plugins:
        hooks.add(plugin)
    hooks.collect_offers()


def _of_launcher(bundled: list[Plugin]) -> Domain:
    """Return the launcher's domain. It has our themes' titles too, since a theme has no folder."""
    phrases = [Phrase(Config().score_phrases, ROOT / "launcher/typein/_plugins/config.py")]
    phrases += code.in_folder(i18n.LOCALE_FOLDER.parents[1])
    phrases += _of_listing(NEW_GAME)
    themes = [Path(str(theme)) for plugin in bundled for theme in plugin.themes]
    for file in [*sorted(themes), *sorted(EXAMPLES.glob("*.toml"))]:
        data = toml.load(file)
        if "id" not in data:  # a variant has one
            phrases.append(Phrase(data["title"], file, "A theme's title."))
    return Domain(i18n.LOCALE_FOLDER, phrases)


def _of_project(project: Path, bundled: list[Plugin]) -> list[Domain]:
    sys.path += [str(project), str(project / "src")]
    try:
        entry_points = discovery.declared_entry_points(project)
        plugins = [Plugin(entry.name, "installed", entry) for entry in entry_points]
        _load(plugins)
    finally:
        del sys.path[-2:]
    games, _ = assemble([*bundled, *plugins])
    domains = [_of_plugin(plugin, games) for plugin in plugins]
    if not any(plugin.games for plugin in plugins):
        offer = catalogue_builder.describe_wheel(wheels.pack(project), project)
        domains[0].phrases.extend(
            _phrases([offer.title, offer.summary], project / "pyproject.toml")
        )
    return domains


def _of_plugin(plugin: Plugin, games: dict[str, LoadedGame]) -> Domain:
    if plugin.error or not plugin.entry:
        raise UserError(f"{plugin.name}: {plugin.error}")
    module = Path(str(sys.modules[plugin.entry.module].__file__))
    phrases: list[Phrase] = []
    for name, offered in zip(plugin.games, plugin.offered, strict=True):
        game = games[name]
        inherited = {text for parent in game.lineage[1:] for text in _words_of(games[parent])}
        new_texts = [text for text in _words_of(game) if text not in inherited]
        phrases += _phrases(new_texts, Path(str(offered.config)))
        if game.config.score_unit_one and game.config.score_phrases != Config().score_phrases:
            phrases.append(Phrase(game.config.score_phrases, Path(str(offered.config))))
        if offered.listing:
            phrases += _of_listing(Path(str(offered.listing)))
    bot_names = [bot.capitalize() for bots in plugin.bots.values() for bot in bots]
    phrases += _phrases(bot_names, module)
    phrases += code.in_folder(module.parent)
    return Domain(module.with_name(LOCALE), phrases)


def _of_listing(folder: Path) -> Iterator[Phrase]:
    note = "A comment in a listing. Words in quotes are typed, and stay in English."
    for name, text in Pages.read(folder).files.items():
        for paragraph in paragraphs_in(text):
            yield Phrase(paragraph, folder / name, note)


def _words_of(game: LoadedGame) -> list[str]:
    """Return the texts of a game's config, and the names of its bots."""
    config = game.config
    texts = []

    def collect(text: str) -> str:
        texts.append(text)
        return text

    translated(config, collect)
    texts += config.presets
    if not config.score_unit_one:
        texts.append(config.score_unit)
    texts += [seat.name for seat in config.seats.values()]
    texts += [bot.capitalize() for bot in game.playing_bots if bot != "random"]
    return texts


def _of_single_files(folder: Path) -> Domain:
    phrases: list[Phrase] = []
    for file in sorted(folder.glob("*.toml")):
        installable = classify(file, {})
        assert isinstance(installable, Installable)
        offer, _ = catalogue_builder.describe(installable, languages={}, notes=[])
        data = Section.of_file(toml.load(file), file)
        texts = [data.get(key, read, "") for key, read in TEXTS.items()]
        phrases += _phrases([offer.title, offer.summary, *texts], file)
    return Domain(folder / LOCALE, phrases)


def _phrases(texts: Iterable[str], file: Path) -> Iterator[Phrase]:
    """Make a phrase of each text that has a letter, since a number needs no translating."""
    return (Phrase(text, file) for text in texts if any(map(str.isalpha, text)))
