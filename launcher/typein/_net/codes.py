"""The codes that players pass on.

The library's code is a number and two words. A nearby code adds digits, which say where the host's
own server is.
"""

import re
import unicodedata
from ipaddress import IPv4Address
from typing import NamedTuple

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._net.addresses import Server, is_local

NEARBY_PORTS = range(24000, 24200, 2)  # few, so that two digits tell them apart
USUAL_NETWORK = int(IPv4Address("192.168.0.0"))  # addresses here need the fewest digits
CHECK_MODULUS = 97  # as in a bank account's number: it finds any one wrong digit, or a swap
LONGEST = 200  # characters, with whatever is around the code
CODE = re.compile(r"([0-9]{1,6}-[a-z]{2,20}-[a-z]{2,20})((?:-[0-9]{1,14}){0,14})")


class Code(NamedTuple):
    """A code, taken apart."""

    words: str  # the library's code
    server: Server | None  # the host's own, if the code is a nearby one


def looks_like_code(text: str) -> bool:
    """Return whether a text has the form of a code."""
    return _match(text) is not None


def is_nearby(text: str) -> bool:
    """Return whether a text has the form of a code for one network."""
    match = _match(text)
    return bool(match and match[2])


def read_code(text: str) -> Code:
    """Return the code that a player has typed or pasted, or raise UserError."""
    match = _match(text)
    if not match:
        raise UserError(
            tr("That is not a code. Ask your friend for theirs, which is like 7-indigo-wallet.")
        )
    digits = match[2].replace("-", "")
    return Code(match[1], _read_digits(digits) if digits else None)


def write_code(code: Code) -> str:
    """Return a code as the host is shown it."""
    if not code.server:
        return code.words
    host, port = code.server.mailbox
    address = int(IPv4Address(host)) ^ USUAL_NETWORK
    number = address * 100 + NEARBY_PORTS.index(port)
    digits = f"{number}{_check_digits(number):02}"
    return "-".join([code.words, *re.findall(".{1,4}", digits)])


def _match(text: str) -> re.Match[str] | None:
    """Match a code, whatever its case and whatever signs are around and between its parts."""
    if len(text) > LONGEST:
        return None
    plain = unicodedata.normalize("NFKD", text).casefold()
    without_accents = "".join(letter for letter in plain if not unicodedata.combining(letter))
    parts = re.findall(r"\d+|[^\W\d_]+", without_accents)
    return CODE.fullmatch("-".join(parts))


def _read_digits(digits: str) -> Server:
    number, check = divmod(int(digits), 100)
    address, port_index = divmod(number, 100)
    if check == _check_digits(number) and address < 2**32:
        host = IPv4Address(address ^ USUAL_NETWORK)
        if is_local(host):
            return Server.at(str(host), NEARBY_PORTS[port_index])
    raise UserError(tr("A digit at the end of the code is wrong. Check it, and try again."))


def _check_digits(number: int) -> int:
    return CHECK_MODULUS + 1 - number * 100 % CHECK_MODULUS
