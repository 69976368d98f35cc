"""Share codes, which hold a challenge, a variant, a pack or a game so far, and survive a chat.

After `TYPEIN2-` comes base 32 of a header and a body. The body is deflated JSON, so it is only ever
data. The header gives its length, so a reader knows where the code ends and the next word begins.
"""

import base64
import html
import json
import math
import re
import struct
import zlib
from itertools import islice
from urllib.parse import unquote

from typein._base import migrations
from typein._base.errors import TooNew, UserError
from typein._base.i18n import tr, untranslated
from typein._play import codec
from typein._play.letter import Letter
from typein._play.pack import Pack
from typein._play.round import Challenge

VERSION = 2
VARIANT_VERSION = 1  # a variant by itself needs nothing newer, so release 1.1 opens it
MAX_CODE_LENGTH = 20_000
MAX_UNPACKED_BYTES = 200_000
MAX_MESSAGE_LENGTH = 200_000  # no more of a message is searched for a code
MAX_CODES_TRIED = 10

Shared = Challenge | Letter | Pack | str  # the string is a variant's TOML

_HEADER = struct.Struct(">HI")  # the body's length, and its CRC-32
_RAW_DEFLATE = -15  # as zlib's `wbits`
_PREFIX = re.compile(r"TYPEIN(?P<version>\d{1,3})[-‐‑‒–—]")
# What mail and chat put into long words: line ends, quoting, escapes, emphasis and hidden breaks.
_WRAPPING = re.compile(r"[\s>\\*_`\u00ad\u200b-\u200f\u2060]+")
_TOO_LONG = untranslated("That share code is over the limit of {limit} characters.")
_DAMAGED = untranslated("That share code has been changed on its way. Ask for it again.")


def write(shared: Shared) -> str:
    """Return the share code of a challenge, a letter, a variant or a pack."""
    data = json.dumps(codec.encode(shared), separators=(",", ":")).encode()
    body = zlib.compress(data, level=9, wbits=_RAW_DEFLATE)
    if len(data) > MAX_UNPACKED_BYTES or _code_length(len(body)) > MAX_CODE_LENGTH:
        raise UserError(
            tr("This is too large for a share code. Export it as a file, and send that.")
        )
    header = _HEADER.pack(len(body), zlib.crc32(body))
    letters = base64.b32encode(header + body).decode().rstrip("=")
    version = VARIANT_VERSION if isinstance(shared, str) else VERSION
    return f"TYPEIN{version}-{letters}"


def is_in(message: str) -> bool:
    """Return whether a message holds the start of a share code."""
    return bool(_PREFIX.search(_unwrap(message)))


def read(message: str) -> Shared:
    """Return what the first sound code in a message holds, or raise the first code's error."""
    text = _unwrap(message)
    errors = []
    for prefix in islice(_PREFIX.finditer(text), MAX_CODES_TRIED):
        letters = re.sub(r"[^A-Z0-9]", "", text[prefix.end() :])
        try:
            return _read_code(int(prefix["version"]), letters)
        except UserError as error:
            errors.append(error)
    if errors:
        raise errors[0]
    raise UserError(tr("A share code begins with TYPEIN{version}-.", version=VERSION))


def _unwrap(message: str) -> str:
    """Undo what a link, a web page, mail or chat may have done to a code."""
    unescaped = html.unescape(unquote(message[:MAX_MESSAGE_LENGTH]))
    return _WRAPPING.sub("", unescaped).upper()


def _read_code(version: int, letters: str) -> Shared:
    if version > VERSION:
        raise TooNew(tr("That share code needs a newer Type-In Arcade."))
    body_size, checksum = _HEADER.unpack(_decode_base32(letters, body_size=0))
    if _code_length(body_size) > MAX_CODE_LENGTH:
        raise UserError(tr(_TOO_LONG, limit=MAX_CODE_LENGTH))
    body = _decode_base32(letters, body_size)[_HEADER.size :]
    if zlib.crc32(body) != checksum:
        raise UserError(tr(_DAMAGED))
    try:
        data = json.loads(_inflate(body))
        if version < VERSION:
            migrations.upgrade_challenge(data)
        shared: Shared = codec.decode(Shared, data)
        json.dumps(data, ensure_ascii=False).encode()  # half of a surrogate pair is not text
    except (zlib.error, ValueError, RecursionError):
        raise UserError(tr(_DAMAGED)) from None
    # Only the launcher says what is a day's challenge.
    return shared._replace(day="") if isinstance(shared, Challenge) else shared


def _inflate(body: bytes) -> bytes:
    data = zlib.decompressobj(_RAW_DEFLATE).decompress(body, MAX_UNPACKED_BYTES + 1)
    if len(data) > MAX_UNPACKED_BYTES:
        raise UserError(
            tr(
                "That share code unpacks to over the limit of {limit} bytes.",
                limit=MAX_UNPACKED_BYTES,
            )
        )
    return data


def _decode_base32(letters: str, body_size: int) -> bytes:
    """Return the header and a body of this size, ignoring any letters that follow them."""
    length = _code_length(body_size)
    if len(letters) < length:
        raise UserError(
            tr("That share code is cut short. Copy the whole of it, and paste it again.")
        )
    padding = "=" * (-length % 8)
    try:
        return base64.b32decode(letters[:length] + padding, map01="I")
    except ValueError:
        raise UserError(tr(_DAMAGED)) from None


def _code_length(body_size: int) -> int:
    """Return how many letters, of five bits each, hold the header and a body of this size."""
    return math.ceil(8 * (_HEADER.size + body_size) / 5)
