"""How a game was set up, in a few words."""

import json
from collections.abc import Mapping
from typing import Any

from typein._games.config import Config
from typein._games.names import bot_name
from typein._play.challenge import Mark
from typein._user.merit import shown_mark


def level_facts(config: Config, options: Mapping[str, Any]) -> list[str]:
    """The preset that these options are, or else how they differ from the game's own."""
    for title, preset in config.presets.items():
        if config.defaults | dict(preset) == options:
            return [title]
    level = next((one for one in config.levels if _holds(config, one, options)), "")
    named = config.defaults | (config.level_options(level) if level else {})
    changes = [
        _shown(config, name, options[name])
        for name in config.options
        if options[name] != named[name] or name == config.stage
    ]
    return ([level, *changes] if level else changes) or ["Standard"]


def setup_name(config: Config, setup: str) -> str:
    """Of a setup as it is stored with a score."""
    stored = json.loads(setup)
    rivals = [f"against the {bot_name(bot)}" for bot in stored["bots"].values()]
    return " · ".join([*level_facts(config, stored["options"]), *rivals])


def _holds(config: Config, level: str, options: Mapping[str, Any]) -> bool:
    return config.level_options(level).items() <= options.items()


def _shown(config: Config, name: str, value: Any) -> str:
    option = config.options[name]
    if option.board:
        return option.label
    shown = config.seats[value].label if value in config.seats else option.shown(value)
    return f"{option.label.rstrip('?')}: {shown}"


def mark_to_beat(config: Config, mark: Mark) -> str:
    result = shown_mark(config, mark.merit)
    return f"To beat: {result}, by {mark.name}." if mark.name else f"To beat: {result}."
