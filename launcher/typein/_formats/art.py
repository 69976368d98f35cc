"""Pixel art as text: the glyphs of games and themes, and the letters of fonts."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from typein._files import values
from typein._files.errors import Refusal, brief
from typein._files.section import Section
from typein._formats import colors
from typein._formats.sprite_sheet import Pixels, cut
from typein._language.words import tr

CELL = 8
LARGEST = 64
PEN = "#"  # takes the ink that the view asks for
CLEAR = "."


class Glyph(NamedTuple):
    """Rows of paints (a role, a colour, PEN or CLEAR), or else a character of the font."""

    pixels: Pixels = ()
    char: str = ""

    @property
    def cells(self) -> tuple[int, int]:
        if not self.pixels:
            return 1, 1
        return -(-len(self.pixels[0]) // CELL), -(-len(self.pixels) // CELL)


def read_glyphs(
    section: Section, folder: Path | None, *, in_theme: bool = False
) -> dict[str, Glyph]:
    """A table of glyphs. `folder` is where their PNG sheets lie, if they may have any."""
    glyphs = {}
    spellings = Counter(map(str.lower, section.data))
    for name, entry in section.tables():
        try:
            # Case matters only where it tells two apart. A theme can redraw either letter.
            is_exact = spellings[name.lower()] > 1 or (in_theme and len(name) == 1)
            glyphs[name if is_exact else name.lower()] = _read_glyph(entry, folder)
        except Refusal as refusal:
            section.report(str(refusal))
    return glyphs


def read_font(section: Section) -> dict[str, tuple[str, ...]]:
    """Each key is a run of characters, and its value draws them side by side."""
    font = {}
    for characters, text in section.each(values.rows).items():
        rows = [line.split() for line in text.splitlines() if line.strip()]
        widths = {len(part) for row in rows for part in row}
        shape = len(rows), {len(row) for row in rows}
        if shape != (CELL, {len(characters)}) or max(widths) > CELL or set(text) - set("#. \n\t"):
            reason = tr(
                "draw {count} letters side by side, each 8 rows of up to 8 # and .",
                count=len(characters),
            )
            section.complain(characters, reason)
            continue
        for place, character in enumerate(characters):
            font[character] = tuple(row[place].center(CELL, CLEAR) for row in rows)
    return font


def glyph_table(glyph: Glyph) -> dict[str, Any]:
    """What `read_glyphs` reads back as this glyph."""
    if not glyph.pixels:
        return {"char": glyph.char}
    paints = sorted(set(chain(*glyph.pixels)) - {PEN, CLEAR})
    letters = dict(zip(paints, _letters(), strict=False))
    art = "".join(
        "".join(letters.get(paint, paint) for paint in row) + "\n" for row in glyph.pixels
    )
    legend = {"colors": {letter: paint for paint, letter in letters.items()}} if paints else {}
    return {"art": art, **legend}


def _letters() -> Iterator[str]:
    yield from "abcdefghijklmnopqrstuvwxyz"
    yield from map(chr, count(0x4E00))  # a PNG may bring thousands of colours


def _read_glyph(entry: Section, folder: Path | None) -> Glyph:
    legend = {PEN: PEN, CLEAR: CLEAR} | entry.table("colors").each(colors.paint)
    if "sheet" in entry:
        if folder is None:
            raise entry.refusal(
                "sheet", tr("needs a folder, so a variant in one file must use art")
            )
        area = entry.get("area", values.several(values.whole(0, 9999)), ())
        glyph = Glyph(entry.require("sheet", lambda name: cut(folder, name, area, LARGEST)))
    elif "char" in entry:
        glyph = Glyph(char=entry.require("char", _character))
    else:
        glyph = Glyph(entry.require("art", lambda art: _pixels(values.rows(art), legend)))
    entry.finish()
    return glyph


def _character(value: object) -> str:
    if len(values.text(value)) != 1:
        raise Refusal(tr("must be one character, not {value}", value=brief(value)))
    return str(value)


def _pixels(art: str, legend: dict[str, str]) -> Pixels:
    rows = art.split()
    if not rows or max(len(rows), len(rows[0])) > LARGEST:
        raise Refusal(tr("must be 1 to {limit} pixels wide and high", limit=LARGEST))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Refusal(
                tr(
                    "row {number} has {length} pixels, but row 1 has {other_length}",
                    number=number,
                    length=len(row),
                    other_length=len(rows[0]),
                )
            )
    if strange := set("".join(rows)) - set(legend):
        raise Refusal(
            tr(
                "'{sign}' has no entry in colors; use {names}",
                sign=min(strange),
                names=" ".join(legend),
            )
        )
    return tuple(tuple(map(legend.__getitem__, row)) for row in rows)
