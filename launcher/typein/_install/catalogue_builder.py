"""Making a catalogue from a folder of plugins and themes. None of their code is run."""

import base64
import configparser
import email
import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from gettext import NullTranslations
from importlib.resources.abc import Traversable
from pathlib import Path

from typein._api.hooks import PROJECT
from typein._base import disk, toml, values
from typein._base.decoding import decode
from typein._base.errors import UserError
from typein._base.i18n import read_catalog, tr
from typein._base.paths import list_folder
from typein._base.section import Section
from typein._graphics.theme_library import theme_as_one_file
from typein._install import wheels
from typein._install.catalogue import (
    LARGEST_CATALOGUE,
    LARGEST_DOWNLOAD,
    LARGEST_PICTURE,
    Catalogue,
    Offer,
    read_catalogue,
    read_translations,
    refuse_duplicate_names,
    write_catalogue,
)
from typein._install.classify import TOML_ENDINGS, Unrecognised, classify, theme_pack_in
from typein._install.file_kinds import CodePlugin, Installable, Origin, ThemePack, Variant
from typein._install.theme_packs import PackContents
from typein._plugins.config import TEXTS

Languages = Mapping[str, NullTranslations]  # gettext's translations, by their language's code

LOCALE = "locale"
PICTURES_FOLDER = "pictures"  # a folder that holds NAME.png for each offer that has a picture
DOCUMENT = r"(readme|licen[cs]e)(\.txt|\.rst)?|.*\.md"
LARGEST_EMBEDDED = disk.MIB // 4  # everybody downloads what is in the catalogue, wanted or not
LONGEST_SUMMARY = 200


def offers_in(folder: Path, notes: list[str] | None = None) -> list[Offer]:
    """Return an offer for each plugin, variant, theme and pack in a folder, with its file inside.

    Any file that is passed over, and any mistake in a theme, is added to `notes`.
    """
    offers = []
    notes = [] if notes is None else notes
    languages = _read_languages(list_folder(folder / LOCALE, ".mo"))
    for path in list_folder(folder):
        if _is_accessory(path):
            continue
        item = _installable_at(path)
        if item is None:
            notes.append(tr("{file}: is no plugin or theme, so it was left out", file=path))
            continue
        offer, data = describe(item, languages, notes)
        offer = offer._replace(
            size=len(data),
            sha256=hashlib.sha256(data).hexdigest(),
            data=to_base64(data),
            picture=_read_picture(folder / PICTURES_FOLDER / f"{offer.name}.png"),
        )
        offers.append(offer)
    refuse_duplicate_names(offers, folder)
    return offers


def publish(catalogue: Catalogue, output: Path) -> list[Path]:
    """Write a catalogue, and beside it any files that are too large for it. Return their paths."""
    offers = []
    large_files = {}
    for offer in catalogue.offers:
        if offer.size > LARGEST_EMBEDDED:
            name = f"{offer.name}-{offer.sha256[:12]}{suffix_of(offer)}"
            large_files[output.with_name(name)] = base64.b64decode(offer.data)
            offer = offer._replace(data="", address=name)
        offers.append(offer)
    data = write_catalogue(catalogue._replace(offers=offers))
    if len(data) > LARGEST_CATALOGUE:
        limit = LARGEST_CATALOGUE // disk.MIB
        raise UserError(
            tr("{file}: would pass the limit of {limit} MiB; make two", file=output, limit=limit)
        )
    read_catalogue(data, str(output))  # a mistake shows here, and not on a player's screen
    for path, content in large_files.items():
        disk.write(path, content)
    disk.write(output, data)
    return [output, *large_files]


def suffix_of(offer: Offer) -> str:
    """Return the ending for the file that an offer holds: a wheel, a pack of themes or TOML."""
    if offer.has_code:
        return ".whl"
    return ".zip" if base64.b64decode(offer.data).startswith(b"PK\3\4") else ".toml"


def describe(item: Installable, languages: Languages, notes: list[str]) -> tuple[Offer, bytes]:
    """Return what a catalogue is to say of an item, and the one file that holds all of it."""
    shown_as = item.origin.name
    if isinstance(item, CodePlugin):
        path = Path(item.location)
        data = wheels.pack(path) if path.is_dir() else disk.read(path, LARGEST_DOWNLOAD)
        return describe_wheel(data, shown_as), data
    if isinstance(item, Variant):
        offer = _describe_toml(item.id, "variant", item.text, shown_as)
        data = _embed_translations(item.text.encode(), languages)
    elif isinstance(item, ThemePack):
        contents = PackContents.read(item)
        notes.extend(contents.unreadable + contents.mistakes)
        offer = _describe_theme_pack(item.name, contents, shown_as)
        data = contents.zipped()
    else:
        name, data, problems = theme_as_one_file(item.path)
        notes.extend(problems)
        offer = _describe_toml(name, "theme", data.decode(), shown_as)
    return _with_translations(offer, languages), data


def describe_wheel(data: bytes, shown_as: object) -> Offer:
    """Describe a plugin by its game's config. One with none is themes, bots or an extra."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as wheel:
            metadata = email.message_from_string(next(_texts(wheel, r"[^/]+\.dist-info/METADATA")))
            entry_points = configparser.ConfigParser(interpolation=None)
            entry_points.read_string(next(_texts(wheel, r"[^/]+\.dist-info/entry_points\.txt")))
            name = values.identifier(next(iter(entry_points[PROJECT])))
            tables = [toml.parse(text, shown_as) for text in _texts(wheel, r".+\.toml")]
            has_bots = any(b"typein_bots" in wheel.read(py) for py in _members(wheel, r".+\.py"))
            mo_files = _members(wheel, rf".+/{LOCALE}/\w+\.mo")
            languages = _read_languages(zipfile.Path(wheel, member) for member in mo_files)
    except (StopIteration, KeyError, configparser.Error):
        raise UserError(tr("{file}: is not a Type-In Arcade plugin", file=shown_as)) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        raise UserError(tr("{file}: is damaged or cut short", file=shown_as)) from None
    has_themes = any("colors" in table for table in tables)
    offer = Offer(
        name,
        title=re.sub("[-_]", " ", name).title(),
        kind="theme" if has_themes else "bot" if has_bots else "extra",
        has_code=True,
        summary=str(metadata.get("Summary", ""))[:LONGEST_SUMMARY],
        version=str(metadata.get("Version", "")),
    )
    if configs := [table for table in tables if "id" in table]:
        config = Section.of_file(configs[0], shown_as)
        offer = offer._replace(
            kind="variant" if "extends" in config else "game",
            title=config.get("title", values.single_line, offer.title),
            summary=config.get("summary", values.single_line, offer.summary),
            translations=read_translations(config),
        )
    return _with_translations(offer, languages)


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _is_accessory(path: Path) -> bool:
    """Return whether an entry only goes with the offers, as a readme or a theme's sheet does."""
    name = path.name.lower()
    if name.endswith(".png"):
        toml_files = list_folder(path.parent, TOML_ENDINGS)
        return any(name in toml.read_text(file).lower() for file in toml_files)
    return name in (LOCALE, PICTURES_FOLDER) or bool(re.fullmatch(DOCUMENT, name))


def _installable_at(path: Path) -> Installable | None:
    """Return the plugin, variant or theme at a path, if there is one. Refuse a damaged one."""
    if path.is_dir() and not (path / "pyproject.toml").is_file():
        return theme_pack_in(path, Origin(str(path), str(path)), path.name)
    # Any picture may be a tileset, so one that is not is no mistake.
    harmless = UserError if path.suffix.lower() == ".png" else Unrecognised
    try:
        item = classify(path, {})
    except harmless:
        return None
    return item if isinstance(item, Installable) else None


def _describe_toml(name: str, kind: str, text: str, shown_as: str) -> Offer:
    file = Section.parse(text, shown_as)
    return Offer(
        name,
        file.get("title", values.single_line, name),
        kind,
        has_code=False,
        summary=file.get("summary", values.single_line, "") or _opening_comment(text),
        version=file.get("version", values.single_line, "") if kind == "variant" else "",
        translations=read_translations(file),
    )


def _describe_theme_pack(name: str, contents: PackContents, shown_as: str) -> Offer:
    """Describe a pack by its own name, and by the titles of its themes."""
    titles = [
        _describe_toml(theme, "theme", data.decode(), shown_as).title
        for theme, data in contents.themes.items()
    ]
    summary = ", ".join(titles)[:LONGEST_SUMMARY]
    return Offer(name, name.replace("-", " ").title(), "theme", has_code=False, summary=summary)


def _opening_comment(text: str) -> str:
    first_line = text.partition("\n")[0]
    return first_line.lstrip("# ").strip()[:LONGEST_SUMMARY] if first_line.startswith("#") else ""


def _read_picture(file: Path) -> str:
    if not file.exists():
        return ""
    data = disk.read(file, disk.MIB)
    if len(data) > LARGEST_PICTURE:
        limit = LARGEST_PICTURE // 1024
        raise UserError(
            tr("{file}: is larger than the limit of {limit} KiB", file=file, limit=limit)
        )
    return to_base64(data)


def _members(wheel: zipfile.ZipFile, pattern: str) -> Iterator[str]:
    for member in wheel.infolist():
        if re.fullmatch(pattern, member.filename) and member.file_size <= toml.MAX_BYTES:
            yield member.filename


def _texts(wheel: zipfile.ZipFile, pattern: str) -> Iterator[str]:
    for member in _members(wheel, pattern):
        yield decode(wheel.read(member), member)


def _read_languages(mo_files: Iterable[Traversable]) -> Languages:
    languages = {}
    for file in mo_files:
        if translations := read_catalog(file):
            languages[file.name[: -len(".mo")]] = translations
    return languages


def _with_translations(offer: Offer, languages: Languages) -> Offer:
    """Add gettext's translations to an offer. Those that it has already take precedence."""
    tables = _translate({"title": offer.title, "summary": offer.summary}, languages)
    for language, texts in offer.translations.items():
        tables.setdefault(language, {}).update(texts)
    return offer._replace(translations=tables)


def _embed_translations(variant: bytes, languages: Languages) -> bytes:
    """Append its translations to a variant, since that is installed as one file."""
    config = Section.parse(variant.decode(), "")
    tables = _translate({key: config.get(key, read, "") for key, read in TEXTS.items()}, languages)
    if "translations" in config or not tables:
        return variant
    return variant + b"\n" + toml.dumps({"translations": tables})


def _translate(texts: Mapping[str, str], languages: Languages) -> dict[str, dict[str, str]]:
    """Return a table for each language, with those of a config's texts that it translates."""
    tables: dict[str, dict[str, str]] = {}
    for language, translations in languages.items():
        for key, text in texts.items():
            translated = translations.gettext(text)
            if text and translated != text:
                with suppress(UserError):  # one that is too long stays in English
                    tables.setdefault(language, {})[key] = TEXTS[key](translated)
    return tables
