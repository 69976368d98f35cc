"""Where a server is."""

import os
import re
from ipaddress import IPv4Address
from typing import NamedTuple, Self

from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr

HOST_AND_PORT = re.compile(r"((?:[a-z0-9_-]{1,63}\.){0,9}[a-z0-9_-]{1,63}):([0-9]{1,5})")
LAST_PORT = 65535


class Address(NamedTuple):
    """A computer's name or number, and a port."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Server(NamedTuple):
    """A mailbox, where two sides meet, and a relay, which then carries what they say."""

    mailbox: Address
    relay: Address

    @classmethod
    def at(cls, host: str, port: int) -> Self:
        """Return one of our own servers, whose relay is on the port after its mailbox."""
        return cls(Address(host, port), Address(host, port + 1))


PUBLIC = Server(
    mailbox=Address("relay.magic-wormhole.io", 4000),
    relay=Address("transit.magic-wormhole.io", 4001),
)


def read_address(value: object) -> Address:
    """Return the address that a HOST:PORT means, or raise UserError."""
    match = HOST_AND_PORT.fullmatch(str(value).strip().lower())
    if not match or not 0 < int(match[2]) < LAST_PORT:
        raise UserError(
            tr(
                "{value} is not a server's name and port, such as club.example.org:4000",
                value=short_repr(value),
            )
        )
    return Address(match[1], int(match[2]))


def read_server(value: object) -> str:
    """Return a value for `network.server`, which is a HOST:PORT or empty, or raise UserError."""
    return str(read_address(value)) if str(value).strip() else ""


def chosen_server(setting: str) -> Server:
    """Return the server that `network.server` comes down to, or raise UserError."""
    chosen = setting or os.environ.get("TYPEIN_SERVER")
    return Server.at(*read_address(chosen)) if chosen else PUBLIC


def is_local(address: IPv4Address) -> bool:
    """Return whether an address is one computer's, and means nothing on the internet."""
    is_special = address.is_multicast or address.is_unspecified or address.is_reserved
    return not (address.is_global or is_special)
