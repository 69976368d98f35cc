"""Inviting a friend, and joining one. Each call returns at once, and any failure is an event.

The library is large, so it is loaded only now, and away from the window's thread.
"""

import atexit
import logging
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._net.addresses import PUBLIC, Server, chosen_server
from typein._net.link import Ended, Link, Message, encode

if TYPE_CHECKING:
    from typein._net.introduction import Introduction

logger = logging.getLogger(__name__)

Steps: TypeAlias = Callable[["Introduction"], Coroutine[Any, Any, None]]

EXIT_SECONDS = 2  # for saying goodbye as the program ends


def invite(greeting: Message, server: str) -> Link:
    """Return a link that waits for a friend at the server that `network.server` names."""
    return _WormholeLink(greeting, lambda host: host.invite(server), is_host=True)


def invite_nearby(greeting: Message, address: str = "") -> Link:
    """Return a link that waits for a friend at this address, or else on the home network."""
    return _WormholeLink(greeting, lambda host: host.invite_nearby(address), is_host=True)


def join(code: str, greeting: Message, server: str) -> Link:
    """Return a link to the host who has this code. A nearby code needs no server."""
    return _WormholeLink(greeting, lambda guest: guest.join(code, server), is_host=False)


def server_name(server: str) -> str:
    """Return what to call the server that `network.server` comes down to."""
    return PUBLIC.mailbox.host if is_public(server) else str(chosen_server(server).mailbox)


def is_public(server: str) -> bool:
    """Return whether `network.server` comes down to the library's public server."""
    return chosen_server(server) == PUBLIC


@contextmanager
def serving(server: Server) -> Iterator[None]:
    """Run a mailbox and a relay in the network's thread, or raise UserError."""
    _load_library()
    from typein._net.reactor import call_and_wait  # noqa: PLC0415
    from typein._net.servers import RunningServer  # noqa: PLC0415

    running = call_and_wait(lambda: RunningServer(server))
    try:
        yield
    finally:
        call_and_wait(running.stop)


def _load_library() -> None:
    """Load the library, or raise UserError."""
    try:
        import typein._net.introduction  # noqa: F401, PLC0415
    except Exception as error:  # a library that does not suit this system may raise anything
        logger.error("cannot load the library for playing with a friend", exc_info=error)
        raise UserError(
            tr(
                "Playing with a friend elsewhere needs magic-wormhole, which is missing or does "
                "not work on this computer. Install the arcade again, or use another computer."
            )
        ) from None


class _WormholeLink(Link):
    """The caller's side of a link, which passes each request to the network's thread."""

    def __init__(self, greeting: Message, steps: Steps, is_host: bool) -> None:
        super().__init__()
        self.finished = threading.Event()
        self._lock = threading.Lock()
        self._early: list[Callable[[], None]] = []  # requests made while the library loads
        self._call_soon: Callable[[Callable[[], None]], None] = self._early.append
        _unfinished.add(self)
        arguments = greeting, steps, is_host
        threading.Thread(target=self._load, args=arguments, name="loader", daemon=True).start()

    def send(self, message: Message) -> None:
        data = encode(message)
        with self._lock:
            self._call_soon(lambda: self._conversation.send(data))

    def close(self) -> None:
        with self._lock:
            self._call_soon(lambda: self._conversation.leave())

    def _load(self, greeting: Message, steps: Steps, is_host: bool) -> None:
        try:
            _load_library()
        except UserError as error:
            self.events.put(Ended(str(error)))
            self._finish()
            return
        from typein._net.introduction import Introduction  # noqa: PLC0415
        from typein._net.reactor import call_soon  # noqa: PLC0415

        introduction = Introduction(greeting, self.events.put, is_host)
        self._conversation = introduction.conversation
        self._conversation.finished.addCallback(lambda _: self._finish())
        with self._lock:
            call_soon(introduction.start, steps(introduction))
            for request in self._early:
                call_soon(request)
            self._call_soon = call_soon

    def _finish(self) -> None:
        _unfinished.discard(self)
        self.finished.set()


_unfinished: set[_WormholeLink] = set()


@atexit.register
def _say_goodbye() -> None:
    """Close the links that are left, so that no friend takes the program's end for a cut."""
    deadline = time.monotonic() + EXIT_SECONDS
    links = _unfinished.copy()
    for link in links:
        link.close()
    for link in links:
        link.finished.wait(deadline - time.monotonic())
