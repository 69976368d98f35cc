"""Reading and writing a catalogue's file. It comes from a stranger, so all of it is checked."""

import base64
import io
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from typein._base import i18n, values
from typein._base.decoding import decode, sniff
from typein._base.disk import MIB
from typein._base.errors import UserError, match_choice, short_repr
from typein._base.i18n import tr
from typein._base.section import Section

FORMAT = "typein-catalogue"
VERSION = 1
KINDS = ("game", "variant", "bot", "extra", "theme")
LARGEST_CATALOGUE = 32 * MIB
LARGEST_DOWNLOAD = 64 * MIB
LARGEST_PICTURE = MIB // 4
MOST_OFFERS = 5000
PICTURE_SIZE = (640, 480)  # at most
TRANSLATED_KEYS = ("title", "summary")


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
    translations: Mapping[str, Mapping[str, str]] = {}  # of its title and summary, by language

    def translated(self) -> "Offer":
        """Return this offer with its title and summary in the player's language."""
        texts = self.translations.get(i18n.current_language(), {})
        title = texts.get("title", self.title)
        summary = texts.get("summary", self.summary)
        return self._replace(title=title, summary=summary)


class Catalogue(NamedTuple):
    """A published list of games, variants, bots and themes."""

    title: str
    offers: list[Offer]
    source: str = ""  # its address or its file; the built-in one has neither
    moved_to: str = ""  # the address that its own redirected to
    key: str = ""  # its short name among the player's, which outlasts a change of password


def is_catalogue(data: bytes) -> bool:
    """Return whether a file claims to be a catalogue, however damaged it is."""
    claim = rf'\s*\{{.*?"format"\s*:\s*"{FORMAT}"'
    return bool(re.match(claim, sniff(data[:LARGEST_CATALOGUE]), re.DOTALL))


def is_web_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def read_catalogue(data: bytes, source: str) -> Catalogue:
    text = decode(data, source)
    if not is_catalogue(data):
        raise UserError(tr("{file}: is not a catalogue of games", file=source))
    try:
        file = Section.of_file(json.loads(text), source)
        file.require_version("version", VERSION)
        offers = []
        for number, entry in enumerate(file.require("entries", _entries), start=1):
            place = tr("{file}: entry {number}", file=source, number=number)
            offers.append(_read_offer(Section.of_file(entry, place)))
        title = file.require("title", values.single_line)
    except (ValueError, RecursionError):
        raise UserError(
            tr("{file}: is damaged or cut short; download it again", file=source)
        ) from None
    refuse_duplicate_names(offers, source)
    return Catalogue(title, offers, source)


def write_catalogue(catalogue: Catalogue) -> bytes:
    entries = [
        {key: value for key, value in offer._asdict().items() if value not in ("", {})}
        for offer in catalogue.offers
    ]
    content = {"format": FORMAT, "version": VERSION, "title": catalogue.title, "entries": entries}
    return json.dumps(content, indent=1).encode()


def read_picture(picture: str) -> Image.Image | None:
    """Decode an offer's picture. Return None if it is missing, damaged or too large."""
    most_width, most_height = PICTURE_SIZE
    with suppress(Exception):  # Pillow has many ways to say that a file is damaged
        file = PngImageFile(io.BytesIO(base64.b64decode(picture)))
        if file.width <= most_width and file.height <= most_height:
            return file.convert("RGB")
    return None


def refuse_duplicate_names(offers: Iterable[Offer], source: object) -> None:
    seen: set[str] = set()
    for offer in offers:
        if offer.name in seen:
            raise UserError(
                tr("{file}: has two entries called '{name}'", file=source, name=offer.name)
            )
        seen.add(offer.name)


def read_translations(file: Section) -> dict[str, dict[str, str]]:
    """Return each language's title and summary from the `translations` of a config or an entry."""
    translations = {}
    for language, table in file.table("translations").tables():
        texts = {key: table.get(key, values.single_line, "") for key in TRANSLATED_KEYS}
        translations[language] = {key: text for key, text in texts.items() if text}
    return translations


def _read_offer(entry: Section) -> Offer:
    offer = Offer(
        name=entry.require("name", values.identifier),
        title=entry.require("title", values.single_line),
        kind=entry.require("kind", lambda kind: match_choice(kind, "{name} is not a kind", KINDS)),
        has_code=entry.require("has_code", values.boolean),
        summary=entry.get("summary", values.single_line, ""),
        version=entry.get("version", values.single_line, ""),
        size=entry.require("size", values.integer(1, LARGEST_DOWNLOAD)),
        sha256=entry.require("sha256", _digest),
        data=entry.get("data", values.text, ""),
        address=entry.get("address", _address, ""),
        picture=entry.get("picture", _picture, ""),
        translations=read_translations(entry),
    )
    if entry.problems:
        raise UserError(entry.problems[0])
    if bool(offer.data) == bool(offer.address):
        raise entry.error("data", tr("give either this or an address"))
    return offer


def _entries(value: object) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise UserError(tr("must be a list of objects"))
    if len(value) > MOST_OFFERS:
        raise UserError(tr("has more than the limit of {limit}", limit=MOST_OFFERS))
    return value


def _digest(value: object) -> str:
    digest = values.text(value).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise UserError(tr("must be 64 hexadecimal digits, not {value}", value=short_repr(value)))
    return digest


def _address(value: object) -> str:
    """Accept a web address or a file's name. A path could name any of the player's own files."""
    address = values.text(value)
    is_address = is_web_address(address) and address.isprintable() and len(address) <= 2000
    if not is_address and not re.fullmatch(r"\w[\w .+()%-]{0,200}", address):
        raise UserError(
            tr("must be a web address, or the name of a file, not {value}", value=short_repr(value))
        )
    return address


def _picture(value: object) -> str:
    picture = values.text(value)
    if len(picture) > LARGEST_PICTURE * 4 // 3 + 4:  # base64 takes four letters for three bytes
        raise UserError(
            tr("is larger than the limit of {limit} KiB", limit=LARGEST_PICTURE // 1024)
        )
    return picture
