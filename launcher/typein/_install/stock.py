"""A folder of plugins as a catalogue's offers. None of their code is run."""

import base64
import configparser
import email
import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from typein._api.hooks import PROJECT
from typein._files import disk, toml, values
from typein._files.errors import Refusal
from typein._files.folders import listing
from typein._files.product import THEME_FILE, VARIANT_FILE
from typein._files.section import Section
from typein._install import wheels
from typein._install.catalogue import (
    LARGEST_DOWNLOAD,
    LARGEST_PICTURE,
    Offer,
    read_translations,
    refuse_namesakes,
)
from typein._install.offer_words import LOCALE, read_languages, with_tables, with_translations
from typein._language.words import tr

PICTURES = "pictures"  # within the folder: NAME.png for each that has one


def offers_in(folder: Path) -> list[Offer]:
    """Its projects, wheels, variants and themes, each with its file inside it."""
    offers, languages = [], read_languages(listing(folder / LOCALE, ".mo"))
    for path in listing(folder):
        if (path / "pyproject.toml").is_file():
            data = wheels.pack(path)
        elif path.suffix.lower() in (".whl", ".toml", VARIANT_FILE, THEME_FILE):
            data = disk.read(path, LARGEST_DOWNLOAD)
        else:
            continue
        if is_wheel(data):
            offer = describe_wheel(data, path)
        else:
            offer = with_translations(describe_text(path), languages)
            data = with_tables(data, languages) if offer.kind == "variant" else data
        offers.append(
            offer._replace(
                size=len(data),
                sha256=hashlib.sha256(data).hexdigest(),
                data=as_text(data),
                picture=_picture(folder / PICTURES / f"{offer.name}.png"),
            )
        )
    refuse_namesakes(offers, folder)
    return offers


def as_text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def is_wheel(data: bytes) -> bool:
    return data.startswith(b"PK")


def describe_text(path: Path) -> Offer:
    """A variant has an id. A theme is called after its file."""
    file = Section.of_file(toml.load(path), path)
    if "id" in file:
        name, kind = file.require("id", values.identifier), "variant"
    elif any(key in file for key in ("colors", "glyphs", "font")):
        name, kind = values.identifier_for(path.stem), "theme"
    else:
        raise Refusal(tr("{file}: is neither a variant nor a theme", file=path))
    summary = file.get("summary", values.line, "") or _opening_comment(toml.read_text(path))
    title = file.get("title", values.line, name)
    return Offer(name, title, kind, False, summary, translations=read_translations(file))


def describe_wheel(data: bytes, shown_as: object) -> Offer:
    """A game is told by its config. Without one, a plugin adds themes or else bots."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as wheel:
            about = email.message_from_string(next(_texts(wheel, r"[^/]+\.dist-info/METADATA")))
            points = configparser.ConfigParser(interpolation=None)
            points.read_string(next(_texts(wheel, r"[^/]+\.dist-info/entry_points\.txt")))
            name = values.identifier(next(iter(points[PROJECT])))
            tables = [toml.parse(text, shown_as) for text in _texts(wheel, r".+\.toml")]
            compiled = _members(wheel, rf".+/{LOCALE}/\w+\.mo")
            languages = read_languages(zipfile.Path(wheel, member) for member in compiled)
    except (StopIteration, KeyError, configparser.Error):
        raise Refusal(tr("{file}: is not a Type-In Arcade plugin", file=shown_as)) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        raise Refusal(tr("{file}: is damaged or cut short", file=shown_as)) from None
    kind = "theme" if any("colors" in table for table in tables) else "bot"
    title, summary = re.sub("[-_]", " ", name).title(), str(about.get("Summary", ""))[:200]
    own = {}
    if configs := [table for table in tables if "id" in table]:
        config = Section.of_file(configs[0], shown_as)
        kind = "variant" if "extends" in config else "game"
        title = config.get("title", values.line, title)
        summary = config.get("summary", values.line, summary)
        own = read_translations(config)
    offer = Offer(name, title, kind, True, summary, str(about.get("Version", "")), translations=own)
    return with_translations(offer, languages)


def _picture(file: Path) -> str:
    if not file.exists():
        return ""
    if len(data := disk.read(file, disk.MIB)) > LARGEST_PICTURE:
        raise Refusal(
            tr(
                "{file}: is larger than the limit of {limit} KiB",
                file=file,
                limit=LARGEST_PICTURE // 1024,
            )
        )
    return as_text(data)


def _members(wheel: zipfile.ZipFile, pattern: str) -> Iterator[str]:
    for member in wheel.infolist():
        if re.fullmatch(pattern, member.filename) and member.file_size <= toml.LARGEST:
            yield member.filename


def _texts(wheel: zipfile.ZipFile, pattern: str) -> Iterator[str]:
    for member in _members(wheel, pattern):
        yield wheel.read(member).decode("utf-8-sig", errors="replace")


def _opening_comment(text: str) -> str:
    first = text.partition("\n")[0]
    return first.lstrip("# ").strip()[:200] if first.startswith("#") else ""
