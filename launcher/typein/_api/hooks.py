"""The hooks through which a plugin offers games, bots, themes and languages, and follows play."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import pluggy

from typein._api.bots import Bot
from typein._api.engine import Engine, Result, Rng
from typein._api.view import View

PROJECT = "typein"
OFFER_HOOKS = "typein_games", "typein_bots", "typein_themes", "typein_languages"
HOOKS = *OFFER_HOOKS, "typein_round_started", "typein_round_finished", "typein_person_renamed"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""The decorator for a plugin's hooks, which the launcher knows by their names.

They are `typein_games`, `typein_bots`, `typein_themes`, `typein_languages`,
`typein_round_started`, `typein_round_finished` and `typein_person_renamed`.
"""


@dataclass(frozen=True, kw_only=True)
class Game:
    """The parts of one game. A plugin offers it like this::

        @hookimpl
        def typein_games():
            config = Path(__file__).parent / "config.toml"
            return [Game(config=config, engine=MyEngine, view=MyView)]

    A game whose config `extends` another game inherits every part that it leaves out.
    """

    config: Traversable
    """The path of the TOML file that holds the game's id, title, options, seats and keys."""
    glyphs: Traversable | None = None
    """The path of a second TOML file for the `[glyphs]` tables, if they crowd the config."""
    engine: type[Engine[Any]] | None = None
    """The subclass of `Engine` that has the rules."""
    view: type[View[Any]] | None = None
    """The subclass of `View` that draws a state."""
    overlay: type[View[Any]] | None = None
    """A second view, drawn over the first. With it a variant adds to the picture it inherits."""
    bots: Mapping[str, Bot] = field(default_factory=dict)
    """The game's bots by name, from the weakest. Every game also has one called "random"."""
    formats: Sequence["BoardFormat"] = ()
    """The file formats that the game's boards can be read from and written to."""
    daily: Callable[[Any, Rng], Mapping[str, Any]] | None = None
    """A function that takes an engine and an `Rng`, and returns the options of a day's challenge.

    Without it, only the seed changes from day to day, and the level if the game has levels.
    """
    listing: Traversable | None = None
    """The path of a folder with the `config.toml` and `rules.py` that a player's listing starts as.

    Without it, the launcher writes a config from the game's options, and an empty subclass.
    """


@dataclass(frozen=True, kw_only=True)
class BoardFormat:
    """A file format for a game's boards, so that players can swap them with other programs."""

    title: str
    """The format's name, as the player sees it."""
    suffix: str
    """The ending of its files' names, with the dot, such as ".mbf"."""
    read: Callable[[bytes], Mapping[str, Any] | None]
    """A function that takes a file's bytes, and returns the options that play its board.

    It returns None for a file of another format. For a damaged file of this format, it raises an
    `OptionError` that names the cause.
    """
    write: Callable[[Mapping[str, Any]], bytes] | None = None
    """A function that takes options and returns a file's bytes, if the format can be written."""


@dataclass(frozen=True, kw_only=True)
class RoundInfo:
    """A read-only record of a round, as the hooks for its start and its finish get it."""

    game: str
    """The game's id."""
    options: Mapping[str, Any]
    """The value of each of the game's options."""
    players: Mapping[str, str]
    """The name of whoever plays each seat."""
    bots: Mapping[str, str]
    """The bot in each seat that has one. People play the other seats."""
    result: Result | None
    """How the round ended, or None at its start."""
    seconds: float
    """The time on the stopwatch."""
    assisted: bool
    """Whether the round can set no record, as after a hint or an undo."""
    figures: Mapping[str, float]
    """The numbers from `Engine.figures`. There are none at the start."""


class Hooks:
    """The functions that a plugin's module may have. Each must be marked with `hookimpl`."""

    @hookspec
    def typein_games(self) -> Iterable[Game]:
        """Return the plugin's games."""
        return ()

    @hookspec
    def typein_bots(self) -> Mapping[str, Mapping[str, Bot]]:
        """Return bots for other plugins' games, by the game's id and then by the bot's name."""
        return {}

    @hookspec
    def typein_themes(self) -> Iterable[Traversable]:
        """Return the paths of the plugin's theme files."""
        return ()

    @hookspec
    def typein_languages(self) -> Iterable[Traversable]:
        """Return the paths of compiled gettext files, such as it.mo.

        Each brings a whole language, and may translate the launcher and any game.
        """
        return ()

    @hookspec
    def typein_round_started(self, round: RoundInfo, folder: Path) -> None:
        """Note that a new round has been dealt. `folder` is for the plugin's own files."""

    @hookspec
    def typein_round_finished(self, round: RoundInfo, folder: Path) -> str | None:
        """Note that a round has ended. A sentence that this returns is shown with the result."""
        return None

    @hookspec
    def typein_person_renamed(self, old: str, new: str | None, folder: Path) -> None:
        """Note that a person has another name, which may be someone else's, or None if removed."""
