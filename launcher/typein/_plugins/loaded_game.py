"""A game as it is loaded: its config and its code, with all that it inherits."""

from collections.abc import Callable, Mapping
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from typein._api.bots import Bot, Turn
from typein._api.engine import Engine, Rng
from typein._api.hooks import BoardFormat
from typein._api.view import View
from typein._base.errors import match_choice
from typein._base.i18n import Translator
from typein._plugins.config import BOT_JOBS, Config
from typein._plugins.guard import BadOption, Guard


class LoadedGame(NamedTuple):
    """A game that is ready to be played."""

    config: Config
    engine: type[Engine[Any]]
    view: type[View[Any]]
    bots: Mapping[str, Bot]
    plugin: str
    lineage: tuple[str, ...]  # its id, then that of the game it extends, and so on
    suspect: str  # the third-party plugin whose code it runs, if any
    added_bots: tuple[str, ...] = ()  # those of its bots that other plugins have added
    formats: tuple[BoardFormat, ...] = ()
    daily: Callable[[Any, Rng], Mapping[str, Any]] | None = None
    inherits_daily: bool = False
    can_vary: Callable[[], bool] = lambda: False  # it tries the game once, when first called
    translators: tuple[Translator, ...] = ()  # its own, and then those that it inherits
    listing: Traversable | None = None  # the folder of the listing that it supplies
    rules_page: Traversable | None = None  # of that listing, or of its parent's if it adds no code
    variant_file: Traversable | None = None  # its config, if it is a variant with no code

    @property
    def id(self) -> str:
        return self.config.id

    @property
    def title(self) -> str:
        return self.config.title

    @property
    def has_daily(self) -> bool:
        """Whether it offers a daily challenge, which needs chance, levels or a `daily` function."""
        return self.can_vary()

    @property
    def playing_bots(self) -> list[str]:
        """The bots that can take a seat. One that is named after a job only advises."""
        return [bot for bot in self.bots if bot not in BOT_JOBS]

    @property
    def ladder(self) -> list[str]:
        """The game's own opponents from the weakest, which is the order it lists them in."""
        return [bot for bot in self.playing_bots if bot not in ("random", *self.added_bots)]

    @property
    def weakest_bot(self) -> str:
        return next(iter(self.ladder), "random")

    def tr(self, text: str) -> str:
        """Translate words that are stored in English, such as a preset's title or a seat's name."""
        for translator in self.translators:
            translation = translator(text)
            if translation != text:
                return translation
        return text

    def bot_named(self, name: str) -> str:
        """Return the bot that a person means by this name.

        A bot that only advises is not among the choices, but its author may try it by name.
        """
        if name in self.bots:
            return name
        return match_choice(name, "{name} is not a bot of {game}", self.playing_bots, game=self.id)

    def guard(self) -> Guard:
        return Guard(self.title, self.suspect)

    def build(self, options: Mapping[str, Any]) -> Engine[Any]:
        """Return an engine for these options over the defaults, or raise `BadOption`."""
        with self.guard():
            return self.engine(self.config.defaults | dict(options))

    def option_error(self, options: Mapping[str, Any]) -> BadOption | None:
        """Return why the engine refuses these options, or None if it accepts them."""
        try:
            self.build(options)
        except BadOption as error:
            return error
        return None

    def keep_valid_options(
        self, options: Mapping[str, Any]
    ) -> tuple[dict[str, Any], list[BadOption]]:
        """Return as many of these options as go together, and what was wrong with the rest."""
        valid = dict(options)
        errors = []
        while valid:
            error = self.option_error(valid)
            if not error:
                break
            errors.append(error)
            del valid[self._option_to_drop(valid, error.key)]
        return valid, errors

    def _option_to_drop(self, options: Mapping[str, Any], blamed: str) -> str:
        """Return an option without which the rest go together, trying the blamed one first."""
        candidates = sorted(options, key=lambda name: name != blamed)
        for candidate in candidates:
            others = {name: value for name, value in options.items() if name != candidate}
            if not self.option_error(others):
                return candidate
        return candidates[0]


def random_bot(turn: Turn[Engine[Any], Any]) -> str | None:
    """Return any legal move. While the clock runs it may also wait, or it would only ever spin."""
    moves: list[str | None] = [*sorted(turn.engine.moves(turn.state, turn.seat))]
    if turn.engine.delay(turn.state) is not None:
        moves += [None] * (2 * len(moves))
    return turn.rng.choice(moves) if moves else None
