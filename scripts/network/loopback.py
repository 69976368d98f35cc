"""Servers on loopback, and the variables that keep the arcade away from any others."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from typein._net import meeting
from typein._net.addresses import Server

LOOPBACK = "127.0.0.1"


def loopback_only() -> dict[str, str]:
    """Return the environment under which inviting and joining reach only this computer."""
    port = _unserved_socket().getsockname()[1]
    return {"TYPEIN_SERVER": f"{LOOPBACK}:{port}", "TYPEIN_NEARBY": LOOPBACK}


@contextmanager
def local_server() -> Iterator[str]:
    """Run a mailbox and a relay, and yield the value of `network.server` that names them."""
    mailbox, relay = neighbouring_sockets()
    server = Server.at(*mailbox.getsockname())
    mailbox.close()
    relay.close()
    with meeting.serving(server):
        yield str(server.mailbox)


def neighbouring_sockets() -> tuple[socket.socket, socket.socket]:
    """Return sockets that are bound to a free port and to the next one."""
    while True:
        first, second = socket.socket(), socket.socket()
        first.bind((LOOPBACK, 0))
        with suppress(OSError, OverflowError):
            second.bind((LOOPBACK, first.getsockname()[1] + 1))
            return first, second
        first.close()
        second.close()


@cache
def _unserved_socket() -> socket.socket:
    """Return a socket whose port refuses every connection, for as long as this process lives."""
    unserved = socket.socket()
    unserved.bind((LOOPBACK, 0))
    return unserved
