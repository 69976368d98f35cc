"""The rules of a game: its engine, the result that it ends in, and its source of chance."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any, Generic, TypeVar

from typein._api.own_numbers import keeping_numbers, numbers_in, with_numbers
from typein._base.i18n import tr

S = TypeVar("S")  # the game's state
T = TypeVar("T")

_64_BITS = (1 << 64) - 1


class Engine(ABC, Generic[S]):
    """The rules of a game, as pure functions of a state.

    A subclass must have `start`, `moves`, `play` and `result`. The other methods are optional.

    A state is a frozen dataclass whose fields are fully annotated. Keep all that changes in the
    state, and never alter one: return a new one. The launcher can then save, undo and replay the
    game with no more help.

    A seat is one of the sides that a person or a bot can take. A game whose config lists no seats
    has one, "player". A move is a string of words parted by single spaces, such as "dig 3 4", whose
    first word is not "bot".
    """

    def __init__(self, options: Mapping[str, Any]) -> None:
        """Keep the values of the config's options, each of which is already within its range.

        To refuse a combination of values, raise `OptionError` from your own `__init__`.
        """
        self.options = options

    def __init_subclass__(cls, **kwargs: Any) -> None:
        """Make a game's rules pass on a variant's own numbers, of which they know nothing."""
        super().__init_subclass__(**kwargs)
        for name in ("play", "tick", "observe"):
            method = vars(cls).get(name)
            if isinstance(method, FunctionType):
                setattr(cls, name, keeping_numbers(method))

    @abstractmethod
    def start(self, rng: "Rng") -> S:
        """Return the opening state. To use chance later in the game, keep `rng.seed()` in it."""

    @abstractmethod
    def moves(self, state: S, seat: str) -> Collection[str]:
        """Return the moves that a seat may play now. It is not called once the game is over.

        Every seat that has moves may act, so a game of turns returns none for a seat that waits.
        """

    @abstractmethod
    def play(self, state: S, seat: str, move: str) -> S:
        """Return the state after a move. The move is always one that `moves` has listed."""

    @abstractmethod
    def result(self, state: S) -> "Result | None":
        """Return how the game ended, or None while it goes on."""

    def delay(self, state: S) -> float | None:
        """Return the milliseconds until the next `tick`, or None while the clock stands still.

        If the clock runs while a seat has moves, the game is in real time. If it runs while no
        seat has any, that is an animation, which the player can skip.
        """
        return None

    def tick(self, state: S) -> S:
        """Return the state after one step of the clock. A game with a `delay` must have this."""
        return state

    def timed(self, state: S) -> bool:
        """Return whether the stopwatch runs in this state. By default it always does."""
        return True

    def observe(self, state: S, seat: str) -> S:
        """Return the state with all that a seat cannot see blanked out. Bots get only this."""
        return state

    def refusal(self, state: S, seat: str, move: str) -> str:
        """Return a sentence that tells the player why `moves` does not list this move."""
        return tr("That move cannot be played now.")

    def notice(self, state: S) -> str | None:
        """Return a sentence that the player should read in this position, or None."""
        return None

    def figures(self, state: S, seconds: float, moves: int) -> Mapping[str, float]:
        """Return numbers that say how well a finished round was played.

        Each name must have a label under `[figures]` in the config. `seconds` is the time on the
        stopwatch, and `moves` counts the moves that people made.
        """
        return {}

    def upgrade(self, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Convert the fields of a state that was saved under an older `version` of the rules.

        When the state changes shape, raise `version` in the config and return today's fields from
        here, so that old saves and replays still open.
        """
        return data

    def summary(self, state: S) -> dict[str, Any]:
        """Return the state as JSON data for other programs. `typein run` prints it as "state"."""
        return {}

    def own_numbers(self, state: S) -> dict[str, int]:
        """Return the numbers that a variant has kept in the state, by name."""
        return numbers_in(state)

    def with_own_numbers(self, state: S, **numbers: int) -> S:
        """Return the state with these whole numbers kept in it, beside those that it had.

        This is how a variant adds to the state of the game that it extends.
        """
        changed: S = with_numbers(state, numbers_in(state) | numbers)
        return changed


@dataclass(frozen=True)
class Result:
    """How a game ended, as `Engine.result` reports it."""

    winner: str | None
    """The seat that won. None means a draw or, in a game of one seat, a loss."""
    reason: str
    """A short id that programs can tell endings apart by, such as "out-of-time"."""
    text: str = ""
    """A sentence for the player."""
    score: int | None = None
    """The score. A win must have one if the config's `score.by` is "low" or "high"."""


class OptionError(ValueError):
    """The error to raise for options that are each valid alone, but make no game together.

    `key` names the option to change, and `reason` tells the player why. If the fault lies in a
    board, `cells` are the `(row, column)` of the squares at fault, counted from 1. The board editor
    marks them.
    """

    def __init__(self, key: str, reason: str, *, cells: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(f"{key}: {reason}")
        self.key = key
        self.reason = reason
        self._cells = frozenset(cells)


class Rng:
    """A random number generator, and the only source of chance that a game may use.

    A seed gives the same numbers on every computer and every Python, which the `random` module does
    not promise. Saves, replays and share codes depend on that. The algorithm is SplitMix64.
    """

    def __init__(self, seed: int) -> None:
        self._state = seed & _64_BITS

    def seed(self) -> int:
        """Return a new seed. Keep it in a state, and make `Rng(seed)` when chance is needed."""
        self._state = (self._state + 0x9E3779B97F4A7C15) & _64_BITS
        mixed = self._state
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _64_BITS
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _64_BITS
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        """Return a whole number from 0 to `limit - 1`. Raise ValueError if there is none."""
        if limit < 1:
            raise ValueError("there is nothing to choose from")
        return (self.seed() * limit) >> 64

    def choice(self, items: Sequence[T]) -> T:
        """Return one of the items. Sort a set first, since its order differs from run to run."""
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """Return `count` of the items in random order, none twice. To shuffle, ask for them all."""
        pool = list(items)
        for index in range(count):
            chosen = index + self.below(len(pool) - index)
            pool[index], pool[chosen] = pool[chosen], pool[index]
        return pool[:count]
