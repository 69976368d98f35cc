"""Inviting and joining in memory, for tests and scripts that work the screens."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from network.memory import MemoryLink
from typein._net import meeting
from typein._net.codes import read_code
from typein._net.link import Ended, Invited, Joined, Message

NO_SUCH_CODE = "Nobody is waiting with that code."
LOOPBACK_DIGITS = "-3215-4583-0500-77"


class Switchboard:
    """Gives out codes, and connects whoever joins with one. It opens no socket."""

    def __init__(self) -> None:
        self.codes: list[str] = []  # all that it has given out
        self.links: list[MemoryLink] = []  # the hosts' ends, in the same order
        self._greetings: dict[str, Message] = {}  # of the hosts who still wait

    @property
    def waiting(self) -> list[str]:
        """The codes with which a friend can still join."""
        links = dict(zip(self.codes, self.links, strict=True))
        return [code for code in self._greetings if not links[code].is_closed]

    def invite(self, greeting: Message, server: str = "", digits: str = "") -> MemoryLink:
        code = f"{7 + len(self.codes)}-impartial-sterling{digits}"
        host = MemoryLink()
        host.friend = MemoryLink()
        host.friend.friend = host
        host.events.put(Invited(code))
        self.codes.append(code)
        self.links.append(host)
        self._greetings[code] = greeting
        return host

    def invite_nearby(self, greeting: Message, address: str = "") -> MemoryLink:
        return self.invite(greeting, digits=LOOPBACK_DIGITS)

    def join(self, code: str, greeting: Message, server: str = "") -> MemoryLink:
        for known, host in zip(self.codes, self.links, strict=True):
            if read_code(known) == read_code(code) and known in self.waiting:
                host.events.put(Joined(greeting))
                host.friend.events.put(Joined(self._greetings.pop(known)))
                return host.friend
        nobody = MemoryLink()
        nobody.is_closed = True
        nobody.events.put(Ended(NO_SUCH_CODE))
        return nobody


@contextmanager
def meeting_in_memory() -> Iterator[Switchboard]:
    """Yield a switchboard that stands in for every server."""
    board = Switchboard()
    with patch.multiple(
        meeting, invite=board.invite, invite_nearby=board.invite_nearby, join=board.join
    ):
        yield board
