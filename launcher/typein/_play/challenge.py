"""All that makes one game the same for two people who are not at the same computer."""

from collections.abc import Mapping
from typing import NamedTuple


class Mark(NamedTuple):
    """A result to beat."""

    name: str  # empty if its player gave none
    merit: int  # lower is better


class Challenge(NamedTuple):
    """The order of these fields is part of the share code's format, and of a save's."""

    game: str
    options: Mapping[str, bool | int | str] = {}  # over the game's own
    seed: int | None = None
    opening: tuple[str, ...] = ()  # moves before the stopwatch starts, which may deal the board
    bots: Mapping[str, str] | None = None  # by seat; None leaves the seats as the player has them
    to_beat: Mark | None = None
    rules: int = 1  # the game's version
    day: str = ""  # the date, if it is that day's challenge
