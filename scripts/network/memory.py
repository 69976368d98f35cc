"""Two links joined in memory, with no thread and no socket."""

from collections import deque

from typein._net.link import (
    Back,
    Cut,
    Event,
    Invited,
    Joined,
    Link,
    Message,
    Received,
    decode,
    encode,
    friend_left,
)

CODE = "7-indigo-wallet"


class MemoryLink(Link):
    """One of a pair. What it sends arrives at once, unless it is held."""

    friend: "MemoryLink"

    def __init__(self) -> None:
        super().__init__()
        self.is_closed = False
        self.is_held = False
        self.on_the_way: deque[Event] = deque()

    def send(self, message: Message) -> None:
        self._post(Received(decode(encode(message))))

    def close(self) -> None:
        self._post(friend_left())
        self.is_closed = True

    def hold(self) -> None:
        """Keep back what this side sends from now on, as a slow network would."""
        self.is_held = True

    def deliver(self, count: int) -> None:
        """Let up to so many of the held messages arrive."""
        for _ in range(min(count, len(self.on_the_way))):
            event = self.on_the_way.popleft()
            if not self.friend.is_closed:
                self.friend.events.put(event)

    def release(self) -> None:
        """Let all the held messages arrive, and hold no more."""
        self.is_held = False
        self.deliver(len(self.on_the_way))

    def cut(self) -> None:
        """Cut the connection, for both sides."""
        for side in (self, self.friend):
            side.hold()
            side.events.put(Cut())

    def mend(self) -> None:
        """Bring the connection back, for both sides."""
        for side in (self, self.friend):
            side.events.put(Back())
        for side in (self, self.friend):
            side.release()

    def _post(self, event: Event) -> None:
        if self.is_closed:
            return
        self.on_the_way.append(event)
        if not self.is_held:
            self.release()


def linked_pair(host_greeting: Message, guest_greeting: Message) -> tuple[MemoryLink, MemoryLink]:
    """Return the links of a host and of a guest who has just joined."""
    host, guest = MemoryLink(), MemoryLink()
    host.friend, guest.friend = guest, host
    host.events.put(Invited(CODE))
    host.events.put(Joined(decode(encode(guest_greeting))))
    guest.events.put(Joined(decode(encode(host_greeting))))
    return host, guest
