"""The `typein theme` commands, which list, start, install, check and export themes."""

from argparse import Namespace
from pathlib import Path

from typein._check.offers import theme_mistakes
from typein._cli.arguments import load_registry, load_themes, look_up, survey_plugins
from typein._cli.output import fail_if_any, say, table, warn, write_output
from typein._graphics.theme_library import BASE_THEME, ThemeLibrary
from typein._install.file_kinds import ThemeFile, wrong_kind
from typein._install.no_code import install_theme
from typein._install.packing import pack_theme
from typein._play import share_code
from typein._store.arcade import Arcade


def list_themes(args: Namespace) -> None:
    library = load_themes(args)
    rows = [
        {"name": name, "title": library.get(name).title, "file": str(file)}
        for name, file in library.files.items()
    ]
    warn(dict.fromkeys(library.problems))
    table(rows, args.json)


def new(args: Namespace) -> None:
    library = load_themes(args)
    name = library.create(args.name, args.parent or BASE_THEME)
    say(library.path(name))


def install(args: Namespace) -> None:
    installed = install_theme(_theme_file(args), load_themes(args))
    name = installed.theme
    warn(installed.problems)
    say(f"Installed the theme '{name}'. To use it: typein config set theme {name}")


def check(args: Namespace) -> None:
    registry = load_registry(args)
    library = ThemeLibrary.load(args.paths, registry.plugins)
    problems, warnings = theme_mistakes(_theme_file(args).path, library, registry.games)
    warn(warnings)
    fail_if_any(problems)
    say(f"{args.file} is a good theme")


def remove(args: Namespace) -> None:
    arcade = Arcade.load(args.paths, args.safe_mode)
    backup = arcade.remove_theme(args.name)
    say(f"Removed. The file is kept as {backup}")


def export(args: Namespace) -> None:
    library = load_themes(args)
    write_output(Path(args.output), library.export(library.find(args.name)))


def share(args: Namespace) -> None:
    library = load_themes(args)
    say(share_code.write(pack_theme(library, library.find(args.name))))


def _theme_file(args: Namespace) -> ThemeFile:
    item = look_up(args.paths, args.file, survey_plugins(args).games)
    if not isinstance(item, ThemeFile):
        raise wrong_kind(item, args.file)
    return item
