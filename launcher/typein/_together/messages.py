"""What the computers of a party say to each other, and the checks on the form of it.

A message is only ever data. The names of these classes and of their fields are what is sent, so
changing one needs a new PROTOCOL.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from typein._base.safe_text import sanitize_line
from typein._net import link
from typein._play import codec, record
from typein._play.round import Move, Player

PROTOCOL = 1
GREETING: link.Message = {"protocol": PROTOCOL}

HOST = ""  # a guest's computer goes by its seat, and the host's by this
MOST_GUESTS = 3
LONGEST_LINE = 1000  # characters, of a move or any other text but a variant or an option
LARGEST_NUMBER = 2**48

Topic: TypeAlias = Literal["undo", "hints", "rematch"]
Reason: TypeAlias = Literal[
    "left", "lost", "breach", "differs", "fault", "missing-game", "older-game", "newer-game"
]


class Breach(Exception):
    """A computer has sent what no arcade would."""


class Disagreement(Exception):
    """Two computers have come to different positions by the same moves."""


@dataclass(frozen=True)
class Offer:
    """The host's first message, which says what game is to be played."""

    host: str  # their name
    game: str
    title: str
    rules: Mapping[str, int]  # the version of each game whose code it runs, the nearest first
    base_title: str  # of that nearest game, which is what a guest must have
    variant: str  # its TOML, if it is a variant with no code


@dataclass(frozen=True)
class Hello:
    """A guest's answer: they have the game, and are ready."""

    name: str  # empty if they give none
    salt: str  # goes into the ids of rounds, so that the host cannot choose them


@dataclass(frozen=True)
class Setup:
    """A round to begin or to continue. It has no state, since a guest plays the log for itself."""

    seat: str  # of the guest who gets it
    guests: tuple[str, ...]  # their seats
    salts: tuple[str, ...]
    players: Mapping[str, Player]
    options: Mapping[str, bool | int | str]
    seed: int
    continues: str  # the id of a saved round, if it is one
    log: tuple[Move, ...]
    step: int
    ms: int
    helped: bool


@dataclass(frozen=True)
class Played:
    """A move. A guest sends its own to the host, who sends everyone's to all, in one order."""

    epoch: int  # counts undos and rematches, which outdate the messages that are on their way
    beat: int
    seen: int  # how many moves the mover had had from the host
    seat: str
    move: str
    ms: int = 0  # the host's stopwatch


@dataclass(frozen=True)
class Progress:
    """The beat that a computer has reached, and so the earliest at which it may still move."""

    epoch: int
    beat: int
    heard: int  # the latest beat that it has heard of from the receiver
    paused: tuple[str, ...] = ()  # computers; a guest names only its own
    cut: tuple[str, ...] = ()


@dataclass(frozen=True)
class Confirmed:
    """The host's word that all have reached a beat, with the fingerprint of the position there."""

    beat: int
    fingerprint: str


@dataclass(frozen=True)
class Vote:
    """A computer's answer to a question. Its yes to a question of its own is what asks it."""

    topic: Topic
    asker: str
    voter: str
    is_yes: bool


@dataclass(frozen=True)
class Goodbye:
    """Why the party is over, and at which computer. Each side puts that in its own words."""

    reason: Reason
    computer: str


Message: TypeAlias = Offer | Hello | Setup | Played | Progress | Confirmed | Vote | Goodbye

_KINDS = {kind.__name__: kind for kind in get_args(Message)}


def write(message: Message) -> link.Message:
    return {type(message).__name__: codec.encode(message)}


def read(data: link.Message) -> Message:
    """Return the message that a link has brought. Raise Breach unless it has the right form."""
    try:
        ((kind, fields),) = data.items()
        message: Message = codec.decode(_KINDS[kind], fields)
        json.dumps(fields, ensure_ascii=False).encode()  # half of a surrogate pair is not text
    except record.DAMAGE:
        raise Breach("it is not a message") from None
    for name, value in fields.items():
        if name not in ("variant", "options", "seed"):  # the game's own readers check those
            require(_is_plain(value), f"{name} is out of range")
    return message


def require(condition: object, breach: str) -> None:
    if not condition:
        raise Breach(breach)


def is_plain_line(text: str) -> bool:
    return len(text) <= LONGEST_LINE and sanitize_line(text) == text


def _is_plain(value: object) -> bool:
    if isinstance(value, list):
        return all(map(_is_plain, value))
    if isinstance(value, int):
        return 0 <= value <= LARGEST_NUMBER
    return not isinstance(value, str) or is_plain_line(value)
