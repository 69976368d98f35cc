"""The rules of a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from typein._api.rng import Rng
from typein._language.words import tr

S = TypeVar("S")


class OptionError(ValueError):
    """Raised by an engine whose options, each valid alone, do not make a game together.

    If the fault lies in a board, `cells` are its rows and columns, counted from 1.
    """

    def __init__(self, key: str, reason: str, *, cells: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(f"{key}: {reason}")
        self.key = key
        self.reason = reason
        self._cells = frozenset(cells)


@dataclass(frozen=True)
class Result:
    """How a game ended. No winner means a draw or, for one seat, a loss."""

    winner: str | None
    reason: str
    text: str = ""
    score: int | None = None


class Engine(ABC, Generic[S]):
    """Pure rules over a frozen dataclass `S`. Four methods are required; the rest are optional."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = options

    @abstractmethod
    def start(self, rng: Rng) -> S:
        """The opening position."""

    @abstractmethod
    def moves(self, state: S, seat: str) -> Collection[str]:
        """What the seat may play now. Not asked once the game is over."""

    @abstractmethod
    def play(self, state: S, seat: str, move: str) -> S:
        """The state after one of the listed moves."""

    @abstractmethod
    def result(self, state: S) -> Result | None:
        """How the game ended, or None while it goes on."""

    def delay(self, state: S) -> float | None:
        """Milliseconds until the next `tick`, or None while the clock stands still."""
        return None

    def tick(self, state: S) -> S:
        """The state after one step of the clock."""
        return state

    def timed(self, state: S) -> bool:
        """Whether the stopwatch runs."""
        return True

    def observe(self, state: S, seat: str) -> S:
        """The state with everything blanked out that the seat cannot see. Bots get only this."""
        return state

    def refusal(self, state: S, seat: str, move: str) -> str:
        """Why a move is not listed."""
        return tr("That move cannot be played now.")

    def notice(self, state: S) -> str | None:
        """Something that the player should know about this position."""
        return None

    def figures(self, state: S, seconds: float, moves: int) -> Mapping[str, float]:
        """How well a finished round was played, by the names in the config's `figures`."""
        return {}

    def upgrade(self, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """A state stored under an older `version` of the rules, in today's shape."""
        return data

    def summary(self, state: S) -> dict[str, Any]:
        """The "state" that `typein run` prints."""
        return {}
