"""`typein theme`."""

from argparse import Namespace
from pathlib import Path

from typein._cli.output import say, table, warn
from typein._draw.foreign_themes import foreign_theme
from typein._draw.theme_library import BASE, ThemeLibrary
from typein._files import disk, toml
from typein._files.errors import Refusal, unknown
from typein._games.registry import Registry
from typein._user.arcade import Arcade


def list_themes(options: Namespace) -> None:
    library = _library(options)
    rows = [
        {"name": name, "title": library.get(name).title, "file": str(file)}
        for name, file in library.files.items()
    ]
    warn(dict.fromkeys(library.problems))
    table(rows, options.json)


def new(options: Namespace) -> None:
    library = _library(options)
    say(library.path(library.create(options.name, options.parent or BASE)))


def install(options: Namespace) -> None:
    name, problems = _library(options).install(Path(options.file))
    warn(problems)
    say(f"Installed the theme '{name}'. To wear it: typein config set theme {name}")


def check(options: Namespace) -> None:
    registry = Registry(safe_mode=options.safe_mode)
    library, file = ThemeLibrary(registry.plugins), Path(options.file)
    foreign = foreign_theme(file)
    theme, problems = (foreign, []) if foreign else library.examine(file)
    for game, glyph in theme.glyphs:
        own = registry.games[game].config.glyphs if game in registry.games else None
        if own is None:  # the theme may be meant for a plugin that is not installed here
            problem = unknown(game, "{name} is not a game here", registry.games)
            warn([f"{options.file}: glyphs.{game}: {problem}"])
        elif glyph not in own and len(glyph) > 1:
            problem = unknown(glyph, "{name} is not a glyph", own)
            problems.append(f"{options.file}: glyphs.{game}: {problem}")
    if problems:
        warn(problems[:-1])
        raise Refusal(problems[-1])
    say(f"{options.file} is a good theme")


def remove(options: Namespace) -> None:
    say(f"Removed. The file is kept as {Arcade(options.safe_mode).remove_theme(options.name)}")


def export(options: Namespace) -> None:
    library = _library(options)
    theme = library.portable(library.files[library.find(options.name)])
    disk.write(Path(options.output), toml.dumps(theme.table()))


def _library(options: Namespace) -> ThemeLibrary:
    return ThemeLibrary(Registry(safe_mode=options.safe_mode).plugins)
