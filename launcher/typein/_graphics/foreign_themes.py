"""Themes from files that were made for other programs: palettes and tilesets."""

import re
from pathlib import Path

from typein._base import disk, toml
from typein._base.decoding import decode, sniff
from typein._base.errors import naming_part
from typein._base.safe_text import sanitize
from typein._graphics import palettes
from typein._graphics.palette_roles import roles_from
from typein._graphics.theme import Theme
from typein._graphics.tileset import read_tileset

LARGEST_FOREIGN_THEME = 16 * disk.MIB
LONGEST_TITLE = 60
# A suffix counts only for a file too damaged to recognise, so as to say what is wrong with it.
_READER_BY_SUFFIX = {
    ".gpl": palettes.read_gimp,
    ".hex": palettes.read_hex,
    ".json": palettes.read_json,
    ".yaml": palettes.read_base16,
    ".yml": palettes.read_base16,
}
_PICTURE_SUFFIXES = (".png", ".bmp", ".jpg", ".jpeg", ".gif", ".webp")
FOREIGN_SUFFIXES = (*_READER_BY_SUFFIX, ".pal", ".png", ".bmp")

_THEME_KEY = r"""(?imx) ^[ \t]*+ (?: \[ [ \t]*+ (?:colou?rs|glyphs|font) [ \t]*+ [.\]]
    | (?:title|extends|bold|colou?rs|glyphs|font) (?:\.[\w.]++)? [ \t]*+ = )"""
_GAME_KEY = r"""(?im)^[ \t]*+["']?(?:id|api)["']?[ \t]*+="""


def looks_like_theme(data: bytes) -> bool:
    """Return whether this is a palette, a tileset or a theme of our own, sound or damaged."""
    text = _sniff_text(data)
    return _is_picture(data) or _is_theme_toml(text) or palettes.reader_for(text) is not None


def foreign_theme(file: Path) -> Theme | None:
    """Return the theme that a palette or a tileset makes, or None if the file is neither."""
    data = disk.read(file, LARGEST_FOREIGN_THEME)
    suffix = file.suffix.lower()
    text = _sniff_text(data)
    if _is_theme_toml(text):
        return None
    reader = palettes.reader_for(text)
    if _is_picture(data) or (suffix in _PICTURE_SUFFIXES and not reader):
        with naming_part(file):
            return Theme(_title("", file), font=read_tileset(data))
    reader = reader or _READER_BY_SUFFIX.get(suffix)
    if not text or not reader:
        return None
    text = _without_code_fences(decode(data, file))  # unlike sniffing, this refuses bad bytes
    if not text:
        return None
    with naming_part(file):
        palette = reader(text)
        return Theme(_title(palette.title, file), colors=roles_from(palette))


def _is_picture(data: bytes) -> bool:
    is_bmp = data.startswith(b"BM") and data[6:10] == bytes(4)  # those bytes are reserved
    return is_bmp or data.startswith(b"\x89PNG")


def _is_theme_toml(text: str) -> bool:
    """Return whether text has the keys of one of our themes, and not those of a game."""
    top_level = re.split(r"(?m)^[ \t]*+\[", text, maxsplit=1)[0]
    return bool(re.search(_THEME_KEY, text)) and not re.search(_GAME_KEY, top_level)


def _sniff_text(data: bytes) -> str:
    return _without_code_fences(sniff(data)) if len(data) <= toml.MAX_BYTES else ""


def _without_code_fences(text: str) -> str:
    """Return text without the fences that a chat puts around code."""
    lines = toml.normalized(text).splitlines()
    return "\n".join("" if line.startswith("```") else line for line in lines)


def _title(given: str, file: Path) -> str:
    """Return the title that a file gives itself, or else one made from its name."""
    capitalized_stem = file.stem[:1].upper() + file.stem[1:]
    words = given.split() or re.split(r"[\s_]+", capitalized_stem)
    title = sanitize(" ".join(words)).encode(errors="replace").decode()
    return title[:LONGEST_TITLE].strip() or "Theme"
