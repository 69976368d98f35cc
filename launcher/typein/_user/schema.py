"""What settings.toml may hold, as a tree whose leaves know their defaults."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from typein._draw.theme_library import MACHINE, ThemeLibrary
from typein._files import values
from typein._files.errors import pick
from typein._formats import buttons, keys
from typein._games.config import PERSON, Control
from typein._games.languages import SYSTEM, Languages
from typein._games.loaded_game import LoadedGame
from typein._games.option import Option
from typein._language.words import untranslated
from typein._user.controls import LAUNCHER, LEAVE, Keys, check_way_out
from typein._user.pad_controls import LAUNCHER_BUTTONS, game_buttons

FOLLOW = "default"  # a game's theme when it follows the theme chosen for everything
TEXT_STEP = 50  # percent: the least that always changes the scale

GENERAL = {
    "text_size": Option(untranslated("Text size, %"), 100, min=100, max=300),
    "speech": Option(
        "Speech",
        False,
        help=untranslated("Reads the screen aloud, through your screen reader if you have one."),
    ),
    "volume": Option(untranslated("Volume"), 5, min=0, max=10),
    "mute": Option(untranslated("Mute"), False),
    "scanlines": Option(
        untranslated("Scanlines"),
        False,
        help=untranslated("Dark lines across the game, as on a monitor."),
    ),
    "reduce_motion": Option(
        untranslated("Reduce motion"),
        False,
        help=untranslated("No demonstrations, sparks or flashing."),
    ),
}


class Leaf(NamedTuple):
    read: Callable[[Any], Any]
    default: Any


Tree: TypeAlias = Mapping[str, "Leaf | Tree"]


def schema(games: Mapping[str, LoadedGame], library: ThemeLibrary, languages: Languages) -> Tree:
    language = partial(
        pick, sentence=untranslated("{name} is not a language"), choices=[SYSTEM, *languages.names]
    )
    return {
        "theme": _theme(library, MACHINE),
        "language": Leaf(language, SYSTEM),
        **_options(GENERAL),
        "keys": {**_keys(LAUNCHER), LEAVE: Leaf(_leave_keys, LAUNCHER[LEAVE].keys)},
        "buttons": _buttons(LAUNCHER_BUTTONS),
        "games": {name: _game(game, library) for name, game in games.items()},
    }


def locate(tree: Tree, dotted: str) -> tuple[tuple[str, ...], Leaf | Tree]:
    """The path that a person means by a dotted key, and what is there."""
    path: tuple[str, ...] = ()
    node: Leaf | Tree = tree
    for part in dotted.split("."):
        sentence = "{name} is not a key of {table}" if path else "{name} is not a setting"
        keys = {} if isinstance(node, Leaf) else node
        path += (pick(part, sentence, keys, table=".".join(path)),)
        assert not isinstance(node, Leaf)
        node = node[path[-1]]
    return path, node


def _game(game: LoadedGame, library: ThemeLibrary) -> Tree:
    player = partial(
        pick, sentence=untranslated("{name} is not a player"), choices=[PERSON, *game.players]
    )
    return {
        "theme": _theme(library, FOLLOW, MACHINE),
        "options": _options(game.config.options),
        "keys": _keys(game.config.controls),
        "buttons": _buttons(game_buttons(game.config)),
        "seats": {
            key: {"name": Leaf(values.line, seat.name), "player": Leaf(player, seat.player)}
            for key, seat in game.config.seats.items()
        },
    }


def _theme(library: ThemeLibrary, default: str, *others: str) -> Leaf:
    def read(name: object) -> str:
        return pick(name, "{name} is not a theme", [default, *others, *library.files])

    return Leaf(read, default)


def _options(options: Mapping[str, Option]) -> Tree:
    return {name: Leaf(option.read, option.default) for name, option in options.items()}


def _keys(controls: Mapping[str, Control]) -> Tree:
    return {name: Leaf(keys.key_list, control.keys) for name, control in controls.items()}


def _buttons(usual: Keys) -> Tree:
    return {name: Leaf(buttons.button_list, bound) for name, bound in usual.items()}


def _leave_keys(value: object) -> tuple[str, ...]:
    check_way_out(bound := keys.key_list(value))
    return bound
