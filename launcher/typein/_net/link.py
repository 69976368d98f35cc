"""A link to one friend's computer, and the events that it reports."""

import json
import math
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

from typein._base.errors import UserError
from typein._base.i18n import tr

Message: TypeAlias = dict[str, Any]  # whatever JSON can hold

LARGEST_MESSAGE = 1024 * 1024  # bytes
DEEPEST_MESSAGE = 32  # lists and tables, one inside another


@dataclass(frozen=True)
class Invited:
    """The host's code is ready to be passed on."""

    code: str


@dataclass(frozen=True)
class Joined:
    """The friend is there. What their greeting says has not been checked."""

    greeting: Message


@dataclass(frozen=True)
class Received:
    """The friend's next message. What it says has not been checked."""

    message: Message


@dataclass(frozen=True)
class Cut:
    """The connection is lost. The link tries for ten minutes to make it again."""


@dataclass(frozen=True)
class Back:
    """The connection is made again, and no message was lost."""


@dataclass(frozen=True)
class Ended:
    """The link's last event. The reason is for the player."""

    reason: str
    friend_left: bool = False  # by closing their link, so nothing went wrong


Event: TypeAlias = Invited | Joined | Received | Cut | Back | Ended


class Link(ABC):
    """Carries messages both ways, in order and once each, even across a cut."""

    def __init__(self) -> None:
        self.events: SimpleQueue[Event] = SimpleQueue()

    @abstractmethod
    def send(self, message: Message) -> None:
        """Send a message as soon as there is a connection. Raise UserError if it is too large."""

    @abstractmethod
    def close(self) -> None:
        """Send what is waiting, and tell the friend that we have left."""

    def poll(self, wait: float = 0) -> list[Event]:
        """Return the events since the last call, waiting up to so many seconds for the first."""
        events = []
        with suppress(Empty):
            events.append(self.events.get(timeout=wait))
            while True:
                events.append(self.events.get_nowait())
        return events


def encode(message: Message) -> bytes:
    """Return a message as it is sent, or raise UserError if it is too large."""
    data = json.dumps(message, separators=(",", ":"), allow_nan=False).encode()
    if len(data) > LARGEST_MESSAGE:
        raise UserError(tr("This game is too large to send to your friend."))
    return data


def decode(data: bytes) -> Message:
    """Return the message that a friend has sent, or raise ValueError if it is not one."""
    try:
        message = json.loads(data.decode(), parse_float=_finite, parse_constant=_finite)
    except RecursionError:
        raise ValueError("the message is nested too deeply") from None
    if not isinstance(message, dict) or _depth(message) > DEEPEST_MESSAGE:
        raise ValueError("the message is not a table, or is nested too deeply")
    return message


def friend_left() -> Ended:
    """Return the event for a friend who has closed their link."""
    return Ended(tr("Your friend has left."), friend_left=True)


def unreadable() -> Ended:
    """Return the event for a friend who has sent what no arcade would."""
    return Ended(
        tr(
            "Your friend's arcade sent something that this one cannot read. You should both "
            "update Type-In Arcade, and try again."
        )
    )


def _finite(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(f"{text} is not a finite number")
    return float(text)


def _depth(message: Message) -> int:
    depth = 0
    level: list[Any] = [message]
    while level:
        depth += 1
        contents = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in contents for item in items if isinstance(item, dict | list)]
    return depth
