"""A catalogue's file: what it offers, with pictures. It is a stranger's, so all is checked."""

import base64
import io
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from typein._files import values
from typein._files.disk import MIB
from typein._files.errors import Refusal, brief, pick
from typein._files.section import Section

FORMAT, VERSION = "typein-catalogue", 1
KINDS = ("game", "variant", "bot", "theme")
LARGEST, LARGEST_DOWNLOAD, LARGEST_PICTURE = 32 * MIB, 64 * MIB, MIB // 4
MOST_OFFERS = 5000
PICTURE_SIZE = 640, 480  # at most


class Offer(NamedTuple):
    """What a catalogue says of one thing. Only its file can show whether that is true."""

    name: str
    title: str
    kind: str
    has_code: bool
    summary: str = ""
    version: str = ""
    size: int = 0
    sha256: str = ""
    data: str = ""  # the file itself, in base64
    address: str = ""  # ... or where it is: on the web, or by its name beside the catalogue
    picture: str = ""  # a PNG, in base64


class Catalogue(NamedTuple):
    title: str
    offers: list[Offer]
    source: str = ""  # its address or its file; the built-in one has neither


def is_catalogue(data: bytes) -> bool:
    """Whether it claims to be one, however damaged it is."""
    claim = rb'(\xef\xbb\xbf)?\s*\{.*?"format"\s*:\s*"%b"' % FORMAT.encode()
    return bool(re.match(claim, data[:LARGEST], re.DOTALL))


def is_web_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def read_catalogue(data: bytes, source: str) -> Catalogue:
    if re.match(rb"(?i)\s*<(!doctype|html)", data):
        raise Refusal(f"{source}: is a web page, not a catalogue; use the address of the file")
    if not is_catalogue(data):
        raise Refusal(f"{source}: is not a catalogue of games")
    try:
        file = Section.of_file(json.loads(data), source)
        file.require_version("version", VERSION)
        entries = enumerate(file.require("entries", _entries), start=1)
        offers = [_read_offer(Section.of_file(one, f"{source}: entry {n}")) for n, one in entries]
        title = file.require("title", values.line)
    except (ValueError, RecursionError):
        raise Refusal(f"{source}: is damaged or cut short; download it again") from None
    refuse_namesakes(offers, source)
    return Catalogue(title, offers, source)


def write_catalogue(catalogue: Catalogue) -> bytes:
    entries = [
        {key: value for key, value in offer._asdict().items() if value != ""}
        for offer in catalogue.offers
    ]
    whole = {"format": FORMAT, "version": VERSION, "title": catalogue.title, "entries": entries}
    return json.dumps(whole, indent=1).encode()


def read_picture(picture: str) -> Image.Image | None:
    """None if it is missing, damaged or too large: an offer is good without it."""
    with suppress(Exception):  # Pillow has many ways to say that a file is damaged
        file = PngImageFile(io.BytesIO(base64.b64decode(picture)))
        if file.width <= PICTURE_SIZE[0] and file.height <= PICTURE_SIZE[1]:
            return file.convert("RGB")
    return None


def refuse_namesakes(offers: Iterable[Offer], source: object) -> None:
    seen: set[str] = set()
    for offer in offers:
        if offer.name in seen:
            raise Refusal(f"{source}: has two entries called '{offer.name}'")
        seen.add(offer.name)


def _read_offer(entry: Section) -> Offer:
    offer = Offer(
        entry.require("name", values.identifier),
        entry.require("title", values.line),
        entry.require("kind", lambda kind: pick(kind, "{name} is not a kind", KINDS)),
        entry.require("has_code", values.flag),
        entry.get("summary", values.line, ""),
        entry.get("version", values.line, ""),
        entry.require("size", values.whole(1, LARGEST_DOWNLOAD)),
        entry.require("sha256", _digest),
        entry.get("data", values.text, ""),
        entry.get("address", _address, ""),
        entry.get("picture", _picture, ""),
    )
    if entry.problems:
        raise Refusal(entry.problems[0])
    if bool(offer.data) == bool(offer.address):
        raise entry.refusal("data", "give either this or an address")
    return offer


def _entries(value: object) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(one, dict) for one in value):
        raise Refusal("must be a list of objects")
    if len(value) > MOST_OFFERS:
        raise Refusal(f"has more than the limit of {MOST_OFFERS}")
    return value


def _digest(value: object) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", digest := values.text(value).lower()):
        raise Refusal(f"must be 64 hexadecimal digits, not {brief(value)}")
    return digest


def _address(value: object) -> str:
    """Never a path, which could name any of the player's own files."""
    address = values.text(value)
    if not re.fullmatch(r"(?ai)https?://[!-~]{1,2000}|\w[\w.+-]{0,200}", address):
        raise Refusal(f"must be a web address, or the name of a file, not {brief(value)}")
    return address


def _picture(value: object) -> str:
    if len(picture := values.text(value)) > LARGEST_PICTURE * 4 // 3 + 4:
        raise Refusal(f"is larger than the limit of {LARGEST_PICTURE // 1024} KiB")
    return picture
