"""Where this computer is on its own network."""

import os
import re
import socket
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr
from typein._net.addresses import is_local

ELSEWHERE = ("192.0.2.1", 9)  # reserved for examples, so it is no one's address
# What the adapters of VPNs and of virtual machines are called, on Linux, a Mac and Windows.
VIRTUAL_ADAPTER = re.compile(
    r"tun|\btap|vpn|virtual|^(wg|ppp|ipsec|zt|zerotier|docker|br-|virbr|vboxnet|vmnet)",
    re.IGNORECASE,
)
LONGEST_PREFIX = 30  # bits; a longer one leaves no room for a router and a friend


def nearby_address(chosen: str) -> IPv4Address:
    """Return the address at which to meet a friend on the same network, or raise UserError."""
    text = chosen or os.environ.get("TYPEIN_NEARBY") or _home_address()
    try:
        address = IPv4Address(text.strip())
    except ValueError:
        address = None
    if address is None or not is_local(address):
        raise UserError(
            tr(
                "{address} is not an address on a home network. Invite your friend through a "
                "server instead.",
                address=short_repr(text),
            )
        )
    return address


def _home_address() -> str:
    """Return the address from which this computer would send, unless that is through a VPN."""
    outgoing = _outgoing_address()
    wired_or_wifi = list(_addresses_on_real_networks())
    if wired_or_wifi and outgoing not in wired_or_wifi:
        return wired_or_wifi[0]
    if not outgoing:
        raise UserError(
            tr("This computer is not on a network. Connect it, then invite your friend again.")
        )
    return outgoing


def _outgoing_address() -> str | None:
    """Return the address from which this computer would send. Connecting by UDP sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(ELSEWHERE)
        return str(probe.getsockname()[0])
    return None


def _addresses_on_real_networks() -> Iterator[str]:
    for adapter in ifaddr.get_adapters():
        if VIRTUAL_ADAPTER.search(adapter.nice_name):
            continue
        for entry in adapter.ips:
            if entry.is_IPv4 and entry.network_prefix <= LONGEST_PREFIX:
                address = IPv4Address(entry.ip)
                # Windows gives an unplugged adapter a link-local address.
                if is_local(address) and not (address.is_loopback or address.is_link_local):
                    yield str(address)
