"""All that settings.toml may hold, as a tree.

Its leaves know how to read a value, and what its default is. A setting is named by its path in the
tree, such as `("keys", "pause")`.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from typein._base import values
from typein._base.errors import match_choice
from typein._base.i18n import untranslated
from typein._base.keys import button_list, key_list
from typein._graphics.theme_library import MACHINE_CHOICE, ThemeLibrary
from typein._net.addresses import read_server
from typein._plugins.config import PERSON, Control
from typein._plugins.languages import SYSTEM, Languages
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.option import Option
from typein._store.controls import (
    LAUNCHER_BUTTONS,
    LAUNCHER_CONTROLS,
    LEAVE,
    Keys,
    check_way_out,
    game_buttons,
)

FOLLOW = "default"  # a game's theme when it follows the theme chosen for everything

ELSEWHERE = "friend-elsewhere"
BY_MESSAGE = "friend-by-message"
# Who may have a seat besides a person here or a bot, with the label of each kind of friend.
FRIENDS = {
    ELSEWHERE: untranslated("A friend elsewhere"),
    BY_MESSAGE: untranslated("A friend, by message"),
}

# The settings that belong to no game. An entry here is all that a new one needs: it gets a key in
# the file and a row on the Settings page, and `arcade.settings.get(name)` reads it.
GENERAL = {
    "text_size": Option(untranslated("Text size, %"), default=100, min=100, max=300),
    "speech": Option(
        untranslated("Speech"),
        default=False,
        help=untranslated("Reads the screen aloud, through your screen reader if you have one."),
    ),
    "volume": Option(untranslated("Volume"), default=5, min=0, max=10),
    "mute": Option(untranslated("Mute"), default=False),
    "scanlines": Option(
        untranslated("Scanlines"),
        default=False,
        help=untranslated("Dark lines across the game, as on a monitor."),
    ),
    "reduce_motion": Option(
        untranslated("Reduce motion"),
        default=False,
        help=untranslated("No demonstrations, sparks or flashing."),
    ),
}


class Leaf(NamedTuple):
    """One setting in the tree. `read` returns the value that was meant, or raises UserError."""

    read: Callable[[Any], Any]
    default: Any


Tree: TypeAlias = Mapping[str, "Leaf | Tree"]
SettingPath = tuple[str, ...]


def keys_path(game: LoadedGame | None, on_pad: bool = False) -> SettingPath:
    """Return the path of the table that has a game's keys or buttons, or else the launcher's."""
    table = "buttons" if on_pad else "keys"
    return ("games", game.id, table) if game else (table,)


def theme_path(game: LoadedGame | None) -> SettingPath:
    """Return the path of a game's theme, or else of the theme for everything."""
    return ("games", game.id, "theme") if game else ("theme",)


def locate(tree: Tree, dotted_key: str) -> tuple[SettingPath, Leaf | Tree]:
    """Return the path that a person means by a dotted key, and what is there in the tree."""
    path: SettingPath = ()
    node: Leaf | Tree = tree
    for part in dotted_key.split("."):
        sentence = "{name} is not a key of {table}" if path else "{name} is not a setting"
        children = {} if isinstance(node, Leaf) else node
        key = match_choice(part, sentence, children, table=".".join(path))
        path += (key,)
        node = children[key]
    return path, node


def build_tree(
    games: Mapping[str, LoadedGame], library: ThemeLibrary, languages: Languages
) -> Tree:
    """Return the tree of every setting, for the games, themes and languages that there are."""
    read_language = partial(
        match_choice,
        sentence=untranslated("{name} is not a language"),
        choices=[SYSTEM, *languages.names],
    )
    leave = Leaf(_read_leave_keys, LAUNCHER_CONTROLS[LEAVE].keys)
    return {
        "theme": _theme_leaf(library, MACHINE_CHOICE),
        "language": Leaf(read_language, SYSTEM),
        **_options_tree(GENERAL),
        "network": {"server": Leaf(read_server, "")},
        "keys": {**_keys_tree(LAUNCHER_CONTROLS), LEAVE: leave},
        "buttons": _buttons_tree(LAUNCHER_BUTTONS),
        "games": {game_id: _game_tree(game, library) for game_id, game in games.items()},
    }


def _game_tree(game: LoadedGame, library: ThemeLibrary) -> Tree:
    read_player = partial(
        match_choice,
        sentence=untranslated("{name} is not a player"),
        choices=[PERSON, *game.playing_bots, *(FRIENDS if len(game.config.seats) > 1 else ())],
    )
    seats = {
        key: {"name": Leaf(values.single_line, seat.name), "player": Leaf(read_player, seat.player)}
        for key, seat in game.config.seats.items()
    }
    return {
        "theme": _theme_leaf(library, FOLLOW, MACHINE_CHOICE),
        "options": _options_tree(game.config.options),
        "keys": _keys_tree(game.config.controls),
        "buttons": _buttons_tree(game_buttons(game.config)),
        "seats": seats,
    }


def _theme_leaf(library: ThemeLibrary, default: str, *other_choices: str) -> Leaf:
    def read(name: object) -> str:
        # The library is asked each time, since themes come and go while the launcher runs.
        choices = [default, *other_choices, *library.files]
        return match_choice(name, "{name} is not a theme", choices)

    return Leaf(read, default)


def _options_tree(options: Mapping[str, Option]) -> Tree:
    return {name: Leaf(option.read, option.default) for name, option in options.items()}


def _keys_tree(controls: Mapping[str, Control]) -> Tree:
    return {name: Leaf(key_list, control.keys) for name, control in controls.items()}


def _buttons_tree(defaults: Keys) -> Tree:
    return {name: Leaf(button_list, buttons) for name, buttons in defaults.items()}


def _read_leave_keys(value: object) -> tuple[str, ...]:
    keys = key_list(value)
    check_way_out(keys)
    return keys
