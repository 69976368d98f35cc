"""The `typein config` commands, which read and change the settings."""

import json
from argparse import Namespace
from typing import Any

from typein._base import toml
from typein._base.errors import UserError, naming_part
from typein._base.keys import key_label
from typein._cli.output import say, warn
from typein._store.arcade import Arcade
from typein._store.controls import LEAVE, control_for_key
from typein._store.settings_tree import Leaf, locate


def get(args: Namespace) -> None:
    arcade = _load_arcade(args)
    key, _ = locate(arcade.settings.tree, args.key)
    say(json.dumps(arcade.settings.get(*key)))


def set_value(args: Namespace) -> None:
    arcade = _load_arcade(args)
    key, node = locate(arcade.settings.tree, args.key)
    if not isinstance(node, Leaf):
        raise UserError(f"{args.key} is a table; set one of its keys: {', '.join(node)}")
    with naming_part(".".join(key)):
        if key[-2:-1] == ("keys",):  # a control's keys, for the launcher or for a game
            value = node.read(_parse_key_list(args.value))
            _check_clashes(arcade, key, value)
        else:
            value = node.read(args.value)
    _store(arcade, key, value)


def unset(args: Namespace) -> None:
    arcade = _load_arcade(args)
    key, _ = locate(arcade.settings.tree, args.key)
    _store(arcade, key, None)


def path(args: Namespace) -> None:
    say(args.paths.settings)


def _load_arcade(args: Namespace) -> Arcade:
    arcade = Arcade.load(args.paths, args.safe_mode)
    warn(arcade.new_problems())
    return arcade


def _store(arcade: Arcade, key: tuple[str, ...], value: Any) -> None:
    """Change a setting. A value of None restores the default."""
    match key:
        case (_, game_id, "options", option):
            game = arcade.registry.game(game_id)
            new_value = game.config.defaults[option] if value is None else value
            # This refuses a value that does not go with the game's other options.
            game.build(arcade.settings.options(game) | {option: new_value})
    arcade.settings.change(dict.fromkeys(arcade.settings.leaves(*key), value))


def _parse_key_list(text: str) -> object:
    """Read one key, several separated by commas, or a list as it is written in TOML."""
    if text.startswith("[") and text.endswith("]"):
        return toml.parse(f"keys = {text}", "the list")["keys"]
    keys = [key.strip() for key in text.split(",") if key.strip()]
    if text and not keys:  # a comma or a space is a key too
        return [text]
    return keys


def _check_clashes(arcade: Arcade, key: tuple[str, ...], new_keys: tuple[str, ...]) -> None:
    """Refuse to give a control a key that belongs to another control that is used with it."""
    *table, control = key
    others = {LEAVE: arcade.settings.keys(None)[LEAVE]} | arcade.settings.get(*table)
    del others[control]
    if table[0] == "games":
        rivals = arcade.registry.game(table[1]).config.concurrent_controls(control)
        others = {name: keys for name, keys in others.items() if name in (LEAVE, *rivals)}
    for new_key in new_keys:
        if rival := control_for_key(others, new_key):
            raise UserError(f"{key_label(new_key)} is the key of {rival}; take it from there first")
