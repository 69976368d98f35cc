"""A game as loaded: its config and code, with all that it inherits."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from typein._api.boards import BoardFormat
from typein._api.bots import Bot, Turn
from typein._api.engine import Engine
from typein._api.rng import Rng
from typein._api.view import View
from typein._files.errors import pick
from typein._games.config import BOT_JOBS, Config
from typein._games.guard import BadOption, Guard
from typein._language.words import Translator


class LoadedGame(NamedTuple):
    config: Config
    engine: type[Engine[Any]]
    view: type[View[Any]]
    bots: Mapping[str, Bot]
    plugin: str
    lineage: tuple[str, ...]  # its id, then that of the game it extends, and so on
    suspect: str  # the third-party plugin whose code it runs, if any
    guests: tuple[str, ...] = ()  # those of its bots that other plugins have added
    formats: tuple[BoardFormat, ...] = ()
    daily: Callable[[Any, Rng], Mapping[str, Any]] | None = None
    inherits_daily: bool = False
    translators: tuple[Translator, ...] = ()  # its own, and then those that it inherits

    @property
    def id(self) -> str:
        return self.config.id

    @property
    def title(self) -> str:
        return self.config.title

    @property
    def players(self) -> list[str]:
        """The bots that can take a seat. One that is named after a job only advises."""
        return [bot for bot in self.bots if bot not in BOT_JOBS]

    def tr(self, text: str) -> str:
        """For those of its config's words that are also stored: presets, names and the unit."""
        found = (translator(text) for translator in self.translators)
        return next((one for one in found if one != text), text)

    def bot_named(self, name: str) -> str:
        """One that only advises is not among the choices, but its author may try it by name."""
        if name in self.bots:
            return name
        return pick(name, "{name} is not a bot of {game}", self.players, game=self.id)

    def guard(self) -> Guard:
        return Guard(self.title, self.suspect)

    def build(self, options: Mapping[str, Any]) -> Engine[Any]:
        """An engine for these options over the defaults. Refuses those that do not go together."""
        with self.guard():
            return self.engine(self.config.defaults | dict(options))

    def salvage(self, options: Mapping[str, Any]) -> tuple[dict[str, Any], list[BadOption]]:
        """As many of these options as go together, and what was wrong with the rest."""
        kept, faults = dict(options), []
        while kept and (fault := self.objection(kept)):
            faults.append(fault)
            suspects = sorted(kept, key=lambda name: name != fault.key)
            alone = (name for name in suspects if not self.objection(_without(kept, name)))
            kept = _without(kept, next(alone, suspects[0]))
        return kept, faults

    def objection(self, options: Mapping[str, Any]) -> BadOption | None:
        try:
            self.build(options)
        except BadOption as fault:
            return fault
        return None


def random_bot(turn: Turn[Engine[Any], Any]) -> str | None:
    """Any legal move. While the clock runs it may also wait, or it would only ever spin."""
    moves: list[str | None] = [*sorted(turn.engine.moves(turn.state, turn.seat))]
    if turn.engine.delay(turn.state) is not None:
        moves += [None] * (2 * len(moves))
    return turn.rng.choice(moves) if moves else None


def _without(options: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key != name}
