"""Reading and writing pixel art: the glyphs of games and themes, and the letters of fonts.

Art is drawn as text in a TOML file. A glyph may also be cut from a PNG sheet.
"""

import io
import math
import string
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from itertools import chain, count
from pathlib import Path
from typing import IO, Any, NamedTuple

from PIL import Image

from typein._base import colors, disk, values
from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr
from typein._base.section import Section

CELL = 8  # the side of a letter, and of a board's cell, in pixels
MAX_GLYPH_SIDE = 64
MAX_SHEET_SIDE = 2048

PEN = "#"  # a pixel in whichever ink the view asks for
CLEAR = "."

Pixels = tuple[Sequence[str], ...]  # rows of paints: each a role, a colour, PEN or CLEAR


class Glyph(NamedTuple):
    """A small picture: either rows of pixels, or a character of the font."""

    pixels: Pixels = ()
    char: str = ""

    @property
    def cells(self) -> tuple[int, int]:
        """The number of cells that it covers, across and down."""
        if not self.pixels:
            return 1, 1
        return math.ceil(len(self.pixels[0]) / CELL), math.ceil(len(self.pixels) / CELL)


def read_glyphs(
    section: Section, folder: Path | None, own_roles: Collection[str], *, in_theme: bool = False
) -> dict[str, Glyph]:
    """Read a table of glyphs. Their PNG sheets are in `folder`; with None, they may have none."""
    glyphs = {}
    spellings = Counter(name.lower() for name in section.data)
    for name, entry in section.tables():
        # Case matters only where it tells two apart. A theme can redraw either case of a letter.
        keeps_case = spellings[name.lower()] > 1 or (in_theme and len(name) == 1)
        try:
            glyphs[name if keeps_case else name.lower()] = _read_glyph(entry, folder, own_roles)
        except UserError as error:
            section.report(str(error))
    return glyphs


def read_font(section: Section) -> dict[str, tuple[str, ...]]:
    """Read a font's table. Each key is a run of characters, which its value draws side by side."""
    font = {}
    for characters, art in section.read_all(values.multiline).items():
        rows = [line.split() for line in art.splitlines() if line.strip()]
        if set(art) - set("#. \n\t") or not _holds_letters(rows, len(characters)):
            reason = tr(
                "draw {count} letters side by side, each 8 rows of up to 8 # and .",
                count=len(characters),
            )
            section.report_key(characters, reason)
            continue
        for index, character in enumerate(characters):
            font[character] = tuple(row[index].center(CELL, CLEAR) for row in rows)
    return font


def glyph_table(glyph: Glyph) -> dict[str, Any]:
    """Return the TOML table that `read_glyphs` reads back as this glyph."""
    if not glyph.pixels:
        return {"char": glyph.char}
    paints = sorted(set(chain(*glyph.pixels)) - {PEN, CLEAR})
    # A PNG may bring thousands of colours, so Chinese characters follow the alphabet.
    alphabet = chain(string.ascii_lowercase, map(chr, count(0x4E00)))
    letters = dict(zip(paints, alphabet, strict=False))
    lines = ["".join(letters.get(paint, paint) for paint in row) for row in glyph.pixels]
    table: dict[str, Any] = {"art": "\n".join(lines) + "\n"}
    if letters:
        table["colors"] = {letter: paint for paint, letter in letters.items()}
    return table


def decode_picture(
    data: bytes, kind: Callable[[IO[bytes]], Image.Image], refusal: str
) -> Image.Image:
    """Return a picture of one of Pillow's kinds as RGBA. If it is damaged, raise the refusal."""
    try:
        image = kind(io.BytesIO(data))
        if max(image.size) <= MAX_SHEET_SIDE:
            return image.convert("RGBA")
    except Exception:  # Pillow has many ways to say that a file is damaged
        raise UserError(refusal) from None
    raise UserError(tr("is larger than the limit of {limit}×{limit} pixels", limit=MAX_SHEET_SIDE))


def _holds_letters(rows: list[list[str]], letter_count: int) -> bool:
    """Return whether these rows draw that many letters, each one cell high and no wider."""
    return (
        len(rows) == CELL
        and all(len(row) == letter_count for row in rows)
        and all(len(part) <= CELL for part in chain(*rows))
    )


def _read_glyph(entry: Section, folder: Path | None, own_roles: Collection[str]) -> Glyph:
    read_paint = partial(colors.paint, own_roles=own_roles)
    legend = {PEN: PEN, CLEAR: CLEAR} | entry.table("colors").read_all(read_paint)
    if "sheet" in entry:
        if folder is None:
            raise entry.error("sheet", tr("needs a folder, so a variant in one file must use art"))
        area = entry.get("area", values.list_of(values.integer(0, 9999)), ())
        glyph = Glyph(entry.require("sheet", lambda name: _cut(_open_sheet(folder, name), area)))
    elif "char" in entry:
        glyph = Glyph(char=entry.require("char", _read_character))
    else:
        glyph = Glyph(entry.require("art", lambda art: _read_art(art, legend)))
    entry.report_unknown_keys()
    return glyph


def _read_character(value: object) -> str:
    if len(values.text(value)) != 1:
        raise UserError(tr("must be one character, not {value}", value=short_repr(value)))
    return str(value)


def _read_art(art: object, legend: dict[str, str]) -> Pixels:
    """Read a glyph that is drawn as text. The legend gives the paint for each sign in it."""
    rows = values.multiline(art).split()
    if not rows or max(len(rows), len(rows[0])) > MAX_GLYPH_SIDE:
        raise UserError(tr("must be 1 to {limit} pixels wide and high", limit=MAX_GLYPH_SIDE))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise UserError(
                tr(
                    "row {number} has {length} pixels, but row 1 has {other_length}",
                    number=number,
                    length=len(row),
                    other_length=len(rows[0]),
                )
            )
    if unknown_signs := set("".join(rows)) - set(legend):
        raise UserError(
            tr(
                "'{sign}' has no entry in colors; use {names}",
                sign=min(unknown_signs),
                names=" ".join(legend),
            )
        )
    return tuple(tuple(legend[sign] for sign in row) for row in rows)


def _open_sheet(folder: Path, name: object) -> Image.Image:
    path = folder / values.text(name).replace("\\", "/")
    # A shared theme must not carry off other pictures when it is exported.
    if not path.is_relative_to(folder) or ".." in path.relative_to(folder).parts:
        raise UserError(tr("must lie in this file's own folder"))
    return _decode_png(disk.read(path, 8 * disk.MIB))


@lru_cache(maxsize=1)  # many glyphs in a row are cut from one sheet
def _decode_png(data: bytes) -> Image.Image:
    from PIL import PngImagePlugin  # noqa: PLC0415 (no bundled glyph is cut from a sheet)

    return decode_picture(
        data, PngImagePlugin.PngImageFile, tr("is not a PNG picture, or is damaged")
    )


def _cut(sheet: Image.Image, area: Sequence[int]) -> Pixels:
    """Return the pixels of an area (x, y, width, height), or of the whole sheet if it is empty."""
    if len(area) not in (0, 4):
        raise UserError(tr("its area must be [x, y, width, height]"))
    x, y, width, height = area or (0, 0, *sheet.size)
    if x + width > sheet.width or y + height > sheet.height:
        raise UserError(
            tr(
                "its area lies outside the sheet of {width}×{height}",
                width=sheet.width,
                height=sheet.height,
            )
        )
    if not (0 < width <= MAX_GLYPH_SIDE and 0 < height <= MAX_GLYPH_SIDE):
        raise UserError(
            tr(
                "a glyph is 1 to {largest} pixels wide and high; set area = [x, y, w, h]",
                largest=MAX_GLYPH_SIDE,
            )
        )
    data = sheet.crop((x, y, x + width, y + height)).tobytes()
    paints = [_pixel_paint(data[start : start + 4]) for start in range(0, len(data), 4)]
    return tuple(tuple(paints[start : start + width]) for start in range(0, len(paints), width))


def _pixel_paint(rgba: bytes) -> str:
    is_opaque = rgba[3] >= 128
    return f"#{rgba[:3].hex()}" if is_opaque else CLEAR
