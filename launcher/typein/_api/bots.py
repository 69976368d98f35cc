"""What a bot is given and what it answers. A bot can take a seat, or advise a person."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from typein._api.engine import Rng

E = TypeVar("E")  # the game's engine
S = TypeVar("S")  # the game's state


@dataclass(frozen=True, kw_only=True)
class Turn(Generic[E, S]):
    """Everything that a bot is told when it is asked for a move.

    The simplest bot plays any legal move::

        def careless(turn):
            return turn.rng.choice(sorted(turn.engine.moves(turn.state, turn.seat)))
    """

    engine: E
    """The game's engine, with which the bot can list moves and try them out."""
    state: S
    """The position as this seat may see it, which is what `Engine.observe` returns."""
    seat: str
    """The seat that the bot plays or advises."""
    rng: Rng
    """The bot's source of chance. The same moment of the same round gives the same numbers."""
    memory: dict[str, Any] = field(default_factory=dict)
    """A place for the bot's notes. It lasts through a round, but may be emptied at any time."""
    seconds: float = 0.0
    """The time on the stopwatch."""


@dataclass(frozen=True)
class Advice:
    """A bot's answer with an explanation, which can be shown as a hint, an overlay or a review.

    `marks`, `labels` and `heat` name a cell by any move that the cell offers in `Canvas.put`, so a
    bot need not know where the view draws it.
    """

    move: str | None
    """The move to play, or None if the advice suggests no move."""
    text: str = ""
    """The reason for the move, in a sentence for the player."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """The cells to outline, as a move and the colour role of the outline."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The cells to write on, as a move and a character or two."""
    heat: Mapping[str, float] = field(default_factory=dict)
    """The cells to rate, as a move and its danger from 0 to 1. It shows as a tint and a bar."""


Bot: TypeAlias = Callable[[Turn[Any, Any]], str | Advice | None]
"""A function that takes a `Turn` and returns a move, an `Advice`, or None to wait for a tick.

It may run in another process, and is stopped if it thinks for too long. Count its effort in
positions and not in time, so that it plays the same game on every computer.
"""
