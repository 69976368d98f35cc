"""Where this computer is on its own network."""

import os
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr
from typein._net.addresses import is_local

ELSEWHERE = ("192.0.2.1", 9)  # reserved for examples, so it is no one's address
# What adapters are called on Linux, a Mac and Windows.
VPN_NAMES = re.compile(r"tun|\btap|vpn|anyconnect|pangp|^(wg|ppp|ipsec|zt|zerotier)", re.IGNORECASE)
VIRTUAL_MACHINE_NAMES = re.compile(
    r"virtual|^(br-|bridge|docker|podman|lx[cd]|virbr|vboxnet|vmnet)", re.IGNORECASE
)
LONGEST_PREFIX = 30  # bits; a longer one leaves no room for a router and a friend


class _Connection(NamedTuple):
    """One of this computer's addresses."""

    adapter_name: str
    address: str
    prefix: int  # bits

    @property
    def is_vpn(self) -> bool:
        return self.prefix > LONGEST_PREFIX or bool(VPN_NAMES.search(self.adapter_name))

    @property
    def may_be_home(self) -> bool:
        address = IPv4Address(self.address)
        # Windows gives an unplugged adapter a link-local address.
        leads_nowhere = address.is_loopback or address.is_link_local
        is_virtual = self.is_vpn or VIRTUAL_MACHINE_NAMES.search(self.adapter_name)
        return is_local(address) and not (leads_nowhere or is_virtual)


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
    connections = _connections()
    address = _outgoing_address()
    if not address or any(one.is_vpn and one.address == address for one in connections):
        address = next((one.address for one in connections if one.may_be_home), address)
    if not address:
        raise UserError(
            tr("This computer is not on a network. Connect it, then invite your friend again.")
        )
    return address


def _outgoing_address() -> str | None:
    """Return the address from which this computer would send. Connecting by UDP sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(ELSEWHERE)
        return str(probe.getsockname()[0])
    return None


def _connections() -> list[_Connection]:
    return [
        _Connection(adapter.nice_name, str(entry.ip), entry.network_prefix)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
    ]
