"""Drawing text as masks: one character to a cell for games, and closely set for the launcher."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from typein._base.pixel_art import CELL
from typein._graphics.scene import Bitmap
from typein._graphics.theme import Theme

BLANK_ROW = "." * CELL
PLACEHOLDER = ["######.."] + ["#....#.."] * 5 + ["######..", BLANK_ROW]  # for an unknown letter
SPACE_WIDTH = 3
SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
# The space in a time, such as "12.34 s", where a line must not break.
_SPACE_IN_TIME = re.compile(r"(?:(?<=\.\d)|(?<=\.\d\d)) \w\b")
_SIGNS_TO_SHADES = bytes.maketrans(b"#.", b"\xff\x00")


@lru_cache(maxsize=16)
def font_of(theme: Theme, bold: bool) -> "Font":
    """Return a theme's font. It is shared, so that what it has drawn is drawn only once."""
    return Font(theme, bold)


class Font:
    """A theme's letters in one weight, which measures, wraps and draws text.

    Widths are in font pixels. Masks are in screen pixels, `scale` of them to a font pixel.
    """

    def __init__(self, theme: Theme, bold: bool) -> None:
        self._letters = theme.font
        self._bold = bold and not _is_thick(theme.font.get("H", ()))
        # Each font has caches of its own, which go when it does.
        self._trimmed_mask = lru_cache(maxsize=1024)(self._make_trimmed_mask)
        self._trimmed_rows = lru_cache(maxsize=1024)(self._make_trimmed_rows)
        self._advance = lru_cache(maxsize=1024)(self._measure_advance)
        self.line = lru_cache(maxsize=128)(self._line)
        self.wrap = lru_cache(maxsize=64)(self._wrap)
        self.fit = lru_cache(maxsize=256)(self._fit)
        self.width = lru_cache(maxsize=512)(self._width)

    def has(self, char: str) -> bool:
        """Return whether a character can be drawn without a font of the system."""
        return char in SPACES or self._plain_rows(char) is not None

    def cell(self, char: str, scale: int) -> Image.Image:
        """Return the mask of a character in the middle of a square cell."""
        size = CELL * scale
        letter = self._letter_mask(char, scale)
        letter = letter.resize((min(letter.width, size), size))
        mask = Image.new("L", (size, size))
        mask.paste(letter, ((size - letter.width) // 2, 0))
        return mask

    def _width(self, text: str) -> int:
        return max(0, sum(map(self._advance, compose_accents(text))) - 1)

    def _line(self, text: str, scale: int) -> Bitmap:
        """Return the mask of a line of closely set text."""
        letters = list(map(self._trimmed_rows, compose_accents(text)))
        if letters and all(letters):  # joining text is much quicker than pasting each letter
            rows = [".".join(row) for row in zip(*letters, strict=True)]
            return Bitmap(_mask_from_rows(rows, scale).convert("1", dither=Image.Dither.NONE))
        mask = Image.new("L", (max(1, self.width(text)) * scale, CELL * scale))
        x = 0
        for char in compose_accents(text):
            mask.paste(self._trimmed_mask(char, scale), (x * scale, 0))
            x += self._advance(char)
        return Bitmap(mask)

    def _fit(self, text: str, width: int) -> str:
        """Return the text, cut short with an ellipsis if it is wider than this."""
        if len(text) <= width and self.width(text) <= width:
            return text
        count = self._count_fitting(text, width - self._advance("…"))
        return text[:count].rstrip() + "…"

    def _wrap(self, text: str, width: int) -> tuple[str, ...]:
        """Break text into lines no wider than this, at spaces where there are any."""
        lines = []
        for rest in text.split("\n"):
            while True:
                count = max(1, self._count_fitting(rest, width))
                if count >= len(rest):
                    break
                last_space = rest.rfind(" ", 1, count + 1)
                if _SPACE_IN_TIME.match(rest, last_space):
                    last_space = rest.rfind(" ", 1, last_space)
                cut = last_space if last_space > 0 else count
                lines.append(rest[:cut])
                rest = rest[cut:].lstrip(" ")
            lines.append(rest)
        return tuple(lines)

    def _count_fitting(self, text: str, width: int) -> int:
        """Return how many of the text's characters fit in this width."""
        for count, char in enumerate(text):
            width -= self._advance(char)
            if width < -1:  # the last letter needs no gap after it
                return count
        return len(text)

    def _measure_advance(self, char: str) -> int:
        """Return a character's width, with the gap that follows it."""
        if rows := self._trimmed_rows(char):
            return len(rows[0]) + 1
        doubled_width = self._trimmed_mask(char, 2).width
        return math.ceil(doubled_width / 2) + 1

    def _make_trimmed_rows(self, char: str) -> Sequence[str]:
        """Return a letter's rows without their margins, or no rows if the font lacks it."""
        rows = self._weighted_rows(char) or ()
        inked = [x for x, column in enumerate(zip(*rows, strict=True)) if "#" in column]
        if inked:
            return [row[inked[0] : inked[-1] + 1] for row in rows]
        return ["." * SPACE_WIDTH] * CELL if rows else ()

    def _make_trimmed_mask(self, char: str, scale: int) -> Image.Image:
        letter = self._letter_mask(char, scale)
        if box := letter.getbbox():
            left, _, right, _ = box
            return letter.crop((left, 0, right, letter.height))
        return Image.new("L", (SPACE_WIDTH * scale, CELL * scale))

    def _letter_mask(self, char: str, scale: int) -> Image.Image:
        if rows := self._weighted_rows(char):
            return _mask_from_rows(rows, scale)
        from typein._graphics.system_fonts import system_letter  # noqa: PLC0415 (FreeType is large)

        return system_letter(char, scale) or _mask_from_rows(PLACEHOLDER, scale)

    def _weighted_rows(self, char: str) -> Sequence[str] | None:
        if char.isspace() or not char.isprintable():
            return [BLANK_ROW] * CELL
        rows = self._plain_rows(char)
        is_bold = self._bold and (char.isalnum() or char in "!?¡¿-.,:")
        return _emboldened(rows) if rows and is_bold else rows

    def _plain_rows(self, char: str) -> Sequence[str] | None:
        """Return the rows of a letter of the font, or of one made of a letter and an accent."""
        if char in self._letters:
            return self._letters[char]
        parts = unicodedata.normalize("NFD", char).replace("i", "ı")
        if len(parts) != 2 or not all(part in self._letters for part in parts):
            return None
        base: Sequence[str] = self._letters[parts[0]]
        accent = self._letters[parts[1]]
        if "#" in base[0] and "#" in accent[0]:  # a capital is shortened to make room
            base = [BLANK_ROW] * 2 + [base[row] for row in (0, 1, 3, 5, 6, 7)]
        # "#" sorts before ".", so `min` keeps the ink of both.
        return ["".join(map(min, *rows)) for rows in zip(base, accent, strict=True)]


def compose_accents(text: str) -> str:
    """Return text with each letter and its accents as one character, where Unicode has one."""
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def _mask_from_rows(rows: Sequence[str], scale: int) -> Image.Image:
    shades = "".join(rows).encode().translate(_SIGNS_TO_SHADES)
    mask = Image.frombytes("L", (len(rows[0]), CELL), shades)
    return mask.resize((mask.width * scale, CELL * scale), Image.Resampling.NEAREST)


def _is_thick(rows: Sequence[str]) -> bool:
    """Return whether a letter's strokes are so thick that bolder ones would fill it in."""
    return all("##" in row for row in rows if "#" in row)


def _emboldened(rows: Sequence[str]) -> list[str]:
    """Return a letter with each stroke a pixel wider, but with its gaps still open."""
    is_crowded = any("#.#.#" in row for row in rows)
    has_margins = all(row[0] + row[6:] == "..." for row in rows)
    if is_crowded and has_margins:  # M and W have no room inside, so they grow outwards
        return [re.sub(r"\.(#(?:.*#)?)\.", r"#\1#", row) for row in rows]
    return [re.sub(r"#\.(?!#)", "##", row) for row in rows]
