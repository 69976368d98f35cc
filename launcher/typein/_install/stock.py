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
from typein._install.catalogue import LARGEST_DOWNLOAD, LARGEST_PICTURE, Offer, refuse_namesakes

PICTURES = "pictures"  # within the folder: NAME.png for each that has one


def offers_in(folder: Path) -> list[Offer]:
    """Its projects, wheels, variants and themes, each with its file inside it."""
    offers = []
    for path in listing(folder):
        if (path / "pyproject.toml").is_file():
            data = wheels.pack(path)
        elif path.suffix.lower() in (".whl", ".toml", VARIANT_FILE, THEME_FILE):
            data = disk.read(path, LARGEST_DOWNLOAD)
        else:
            continue
        offer = describe_wheel(data, path) if is_wheel(data) else describe_text(path)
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
        raise Refusal(f"{path}: is neither a variant nor a theme")
    summary = file.get("summary", values.line, "") or _opening_comment(toml.read_text(path))
    return Offer(name, file.get("title", values.line, name), kind, False, summary)


def describe_wheel(data: bytes, shown_as: object) -> Offer:
    """A game is told by its config. Without one, a plugin adds themes or else bots."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as wheel:
            about = email.message_from_string(next(_texts(wheel, r"[^/]+\.dist-info/METADATA")))
            points = configparser.ConfigParser(interpolation=None)
            points.read_string(next(_texts(wheel, r"[^/]+\.dist-info/entry_points\.txt")))
            name = values.identifier(next(iter(points[PROJECT])))
            tables = [toml.parse(text, shown_as) for text in _texts(wheel, r".+\.toml")]
    except (StopIteration, KeyError, configparser.Error):
        raise Refusal(f"{shown_as}: is not a Type-In Arcade plugin") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        raise Refusal(f"{shown_as}: is damaged or cut short") from None
    kind = "theme" if any("colors" in table for table in tables) else "bot"
    title, summary = re.sub("[-_]", " ", name).title(), str(about.get("Summary", ""))[:200]
    if configs := [table for table in tables if "id" in table]:
        config = Section.of_file(configs[0], shown_as)
        kind = "variant" if "extends" in config else "game"
        title = config.get("title", values.line, title)
        summary = config.get("summary", values.line, summary)
    return Offer(name, title, kind, True, summary, str(about.get("Version", "")))


def _picture(file: Path) -> str:
    if not file.exists():
        return ""
    if len(data := disk.read(file, disk.MIB)) > LARGEST_PICTURE:
        raise Refusal(f"{file}: is larger than the limit of {LARGEST_PICTURE // 1024} KiB")
    return as_text(data)


def _texts(wheel: zipfile.ZipFile, pattern: str) -> Iterator[str]:
    for member in wheel.infolist():
        if re.fullmatch(pattern, member.filename) and member.file_size <= toml.LARGEST:
            yield wheel.read(member).decode("utf-8-sig", errors="replace")


def _opening_comment(text: str) -> str:
    first = text.partition("\n")[0]
    return first.lstrip("# ").strip()[:200] if first.startswith("#") else ""
