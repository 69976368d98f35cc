"""The parser of the command line, which names the function that handles each command."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import Any, NoReturn

from typein._base.errors import UserError
from typein._cli import (
    catalogues,
    checking,
    config,
    games,
    installation,
    people,
    plugins,
    run,
    scores,
    server,
    sharing,
    themes,
    together,
    window_commands,
)

Handler = Callable[[Namespace], None]


class _Parser(ArgumentParser):
    """A parser that raises a UserError for a mistake, and takes no shortened flags."""

    def __init__(self, **settings: Any) -> None:
        # A script that shortened a flag would break as soon as a similar one was added.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see '{self.prog} --help'")


def build_parser() -> ArgumentParser:
    top = _Parser(prog="typein", description="Type-In Arcade. With no command, opens the launcher.")
    top.add_argument(
        "--version",
        action="store_const",
        dest="handler",
        const=installation.version,
        default=window_commands.launch,
        help="print the version",
    )
    top.add_argument("--safe-mode", action="store_true", help="load no third-party plugins")
    top.add_argument("--home", metavar="FOLDER", help="keep the user's files here ($TYPEIN_HOME)")
    commands = top.add_subparsers(metavar="COMMAND")
    _add_game_commands(commands)
    _add_friend_commands(commands)
    _add_people_commands(_group(commands, "people", "add, rename, merge and remove players"))
    _add_config_commands(_group(commands, "config", "read and change settings"))
    _add_theme_commands(_group(commands, "theme", "manage themes"))
    _add_plugin_commands(_group(commands, "plugin", "manage and write plugins"))
    _add_catalogue_commands(_group(commands, "catalogue", "add and publish lists of games"))
    _add_shortcut_commands(_group(commands, "shortcut", "the desktop icon and the menu entry"))
    club = _command(commands, "server", server.serve, "let a club's players meet at this computer")
    club.add_argument(
        "--listen", required=True, metavar="HOST:PORT", help="the relay takes the next port too"
    )
    _command(
        commands, "doctor", installation.doctor, "describe this installation, for a bug report"
    )
    return top


def _add_game_commands(commands: Any) -> None:
    play = _game_command(commands, "play", window_commands.play, "open one game")
    play.add_argument("--theme")
    listing = _command(commands, "listing", window_commands.listing, "type in a game's listing")
    listing.add_argument("game", nargs="?", metavar="GAME", help="leave it out for a new game")
    _json_command(commands, "list", games.list_games, "the games that loaded")
    _game_command(
        commands, "run", run.run, "play without a window, a JSON line for each input line"
    )
    match = _game_command(commands, "match", games.match, "play bots against each other")
    match.add_argument("bots", nargs="+", metavar="BOT", help="one for each seat, in order")
    match.add_argument("--games", type=_positive_integer, required=True, metavar="N")
    match.add_argument("--json", action="store_true")
    screenshot = _game_command(
        commands, "screenshot", games.screenshot, "draw an opening, or a replay"
    )
    screenshot.add_argument("-o", "--output", required=True, metavar="FILE.png")
    screenshot.add_argument("--theme")
    screenshot.add_argument("--step", type=int, metavar="N", help="with a replay's file as GAME")
    _command(commands, "replay", window_commands.replay, "open a saved game or a replay", "file")
    _command(
        commands,
        "open",
        window_commands.open_file_or_code,
        "open a file, a code or an address",
        "thing",
    )
    _json_command(commands, "inspect", sharing.inspect, "say what one is", "thing")
    share = _game_command(commands, "share", sharing.share, "print a share code")
    share.add_argument("--with-theme", action="store_true", help="add a variant's theme")
    share.add_argument("--with-keys", action="store_true", help="add your keys for a variant")
    share.add_argument("-o", "--output", metavar="FILE", help="write your game as a file instead")
    records = _json_command(commands, "scores", scores.scores, "a game's records", "game")
    records.add_argument("--delete", metavar="ID", help="delete a false record")
    records.add_argument("--yes", "-y", action="store_true", help="delete it without asking")


def _add_friend_commands(commands: Any) -> None:
    host = _game_command(commands, "host", together.host, "invite a friend elsewhere")
    host.add_argument(
        "--nearby",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="use no server, and listen on this address or on the home network",
    )
    join = _command(commands, "join", together.join, "join a friend by their code", "code")
    for command in (host, join):
        command.add_argument("--bot", metavar="NAME", help="let it play this side, with no window")
        command.add_argument("--json", action="store_true")


def _add_people_commands(group: Any) -> None:
    _json_command(group, "list", people.list_people, "everyone who plays here")
    _command(group, "add", people.add, "offer a name in every game", "name")
    rename = _command(group, "rename", people.rename, "rename, or merge two people", "old", "new")
    remove = _command(group, "remove", people.remove, "delete a person and their games", "name")
    for command in (rename, remove):
        command.add_argument("--yes", "-y", action="store_true", help="do it without asking")


def _add_config_commands(settings: Any) -> None:
    _command(settings, "get", config.get, "print the value in force, as JSON", "key")
    _command(settings, "set", config.set_value, "check a value and store it", "key", "value")
    _command(settings, "unset", config.unset, "go back to the default", "key")
    _command(settings, "path", config.path, "print where settings.toml is")


def _add_theme_commands(theme: Any) -> None:
    _json_command(theme, "list", themes.list_themes, "the themes on offer")
    new_theme = _command(theme, "new", themes.new, "start a theme of your own", "name")
    new_theme.add_argument("--from", dest="parent", metavar="THEME")
    _command(theme, "install", themes.install, "take in a theme, a palette or a tileset", "file")
    _command(theme, "check", themes.check, "list a theme file's mistakes", "file")
    _command(theme, "remove", themes.remove, "remove a theme of yours", "name")
    _command(theme, "share", themes.share, "print a theme's share code", "name")
    export = _command(theme, "export", themes.export, "write a theme as one file", "name")
    export.add_argument("-o", "--output", required=True, metavar="FILE.toml")


def _add_plugin_commands(plugin: Any) -> None:
    _json_command(plugin, "list", plugins.list_plugins, "every plugin and its status")
    _json_command(plugin, "browse", catalogues.browse, "what the catalogues offer")
    install = _command(
        plugin, "install", plugins.install, "from a file, folder, URL or name", "source"
    )
    install.add_argument("--editable", action="store_true", help="run it from its own folder")
    upgrade = _command(
        plugin, "upgrade", plugins.upgrade, "install it again from its source", "name"
    )
    for command in (install, upgrade):
        command.add_argument("--yes", "-y", action="store_true", help="run its code without asking")
        command.add_argument("--with-keys", action="store_true", help="take a variant's keys too")
        command.add_argument("--without-theme", action="store_true", help="leave a variant's theme")
        command.add_argument(
            "--replace", action="store_true", help="even over a changed or a different plugin"
        )
    _command(plugin, "remove", plugins.remove, "delete a plugin", "name")
    _command(plugin, "enable", plugins.enable, "load a plugin again", "name")
    _command(plugin, "disable", plugins.disable, "keep a plugin, but do not load it", "name")
    new = _command(plugin, "new", plugins.new, "write the project ./NAME", "name")
    new.add_argument("--extends", metavar="GAME", help="make a variant of this game")
    check = _game_command(
        plugin, "check", checking.check, "hold a game, a plugin or its folder to the contract"
    )
    check.add_argument("--games", type=_positive_integer, metavar="N", help="play so many games")


def _add_catalogue_commands(catalogue: Any) -> None:
    _json_command(catalogue, "list", catalogues.list_catalogues, "those that you have added")
    _command(catalogue, "add", catalogues.add, "by its address or its file", "source")
    _command(catalogue, "refresh", catalogues.refresh, "fetch each again, to see updates")
    _command(catalogue, "remove", catalogues.remove, "forget one; its games stay", "source")
    build = _command(catalogue, "build", catalogues.build, "from a folder of plugins", "folder")
    build.add_argument("-o", "--output", required=True, metavar="FILE")
    build.add_argument("--title")


def _add_shortcut_commands(shortcut: Any) -> None:
    add_icon = _command(shortcut, "install", installation.install_shortcut, "add them")
    remove_icon = _command(shortcut, "remove", installation.remove_shortcut, "take them away")
    for command in (add_icon, remove_icon):
        command.add_argument("game", nargs="?", metavar="GAME", help="for this game alone")


def _group(commands: Any, name: str, summary: str) -> Any:
    """Add a command that has subcommands, and return the group to add them to."""
    return _command(commands, name, None, summary).add_subparsers(required=True)


def _command(
    commands: Any, name: str, handler: Handler | None, summary: str, *arguments: str
) -> ArgumentParser:
    """Add a command that takes these positional arguments, and return its parser."""
    command: ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    command.set_defaults(handler=handler)
    command.add_argument("--safe-mode", action="store_true", default=SUPPRESS, help=SUPPRESS)
    for argument in arguments:
        command.add_argument(argument, metavar=argument.upper())
    return command


def _json_command(
    commands: Any, name: str, handler: Handler, summary: str, *arguments: str
) -> ArgumentParser:
    command = _command(commands, name, handler, summary, *arguments)
    command.add_argument("--json", action="store_true")
    return command


def _game_command(commands: Any, name: str, handler: Handler, summary: str) -> ArgumentParser:
    """Add a command that takes a game, with its options and a seed."""
    command = _command(commands, name, handler, summary, "game")
    command.add_argument(
        "--set",
        action="append",
        type=_option_and_value,
        default=[],
        metavar="K=V",
        help="an option",
    )
    command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same game")
    return command


def _option_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write OPTION=VALUE, not '{text}'")
    return key, value


def _positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number from 1, not '{text}'")
    return int(text)
