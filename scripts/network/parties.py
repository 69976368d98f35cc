"""A host and their guests, seated over links in memory."""

from collections.abc import Sequence

from network.memory import linked_pair
from typein._play.round import Round
from typein._plugins.registry import Registry
from typein._together.guest import Guest
from typein._together.host import Host
from typein._together.messages import GREETING
from typein._together.party import Party

NAMES = ("Ben", "Cleo", "Dev")


def seated(registry: Registry, round_: Round, names: Sequence[str] = NAMES) -> list[Party]:
    """Return a host and the guests for a round's seats that are elsewhere, ready to play."""
    host = Host(registry, round_)
    parties: list[Party] = [host]
    for seat, name in zip(list(host.friends), names, strict=False):
        to_guest, to_host = linked_pair(GREETING, GREETING)
        host.invite(seat, to_guest)
        parties.append(Guest(registry, to_host, name))
    for party in parties * 3:
        party.poll()
    return parties
