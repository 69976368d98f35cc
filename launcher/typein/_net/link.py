"""A link to one friend's computer, and the events that it reports."""

import json
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

from typein._base.errors import UserError
from typein._base.i18n import tr

Message: TypeAlias = dict[str, Any]  # whatever JSON can hold

LARGEST_MESSAGE = 1024 * 1024  # bytes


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
    """The connection is lost. The link tries to make it again until it is closed."""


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


def friend_left() -> Ended:
    """Return the event for a friend who has closed their link."""
    return Ended(tr("Your friend has left."), friend_left=True)
