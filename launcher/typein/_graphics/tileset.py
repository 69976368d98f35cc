"""Reading a font from a tileset: a picture of 16×16 characters in the order of code page 437."""

import string
import struct
import unicodedata
from collections import Counter
from itertools import product

from PIL import BmpImagePlugin, Image, ImageChops, PngImagePlugin

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.pixel_art import CELL, decode_picture
from typein._graphics.letter_shapes import (
    Letter,
    fit_letters,
    is_block,
    is_garbled,
    misshapen_letters,
)

ACROSS = 16  # characters to a side
SMALLEST_CELL = 4
LARGEST_CELL = 16  # a larger one is scaled down to this first
MAGENTA = 255, 0, 255, 255
ASCII = string.punctuation + string.ascii_letters + string.digits
# Tilesets put tiles of their own, or code page 850, in the other places.
WESTERN = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ£áíóúñÑ¿¡«»"
ACCENTED_SAMPLES = "üéâäàêôöûáóñ"  # each is a plain letter below an accent
SIGNS = {"♥": 3, "◆": 4, "▶": 16, "◀": 17, "↑": 24, "↓": 25, "→": 26, "←": 27}
BOX_DRAWING = "═║╔╗╚╝█▒"  # these meet their neighbours only at their own size


def read_tileset(data: bytes) -> dict[str, Letter]:
    """Return the letters in a PNG or a BMP, or raise UserError if it is no usable tileset."""
    sheet = _open_picture(data)
    _check_size(sheet)
    strokes = _at_native_size(_strokes(sheet))
    cells = _in_code_order(_cut_into_cells(strokes))
    is_native_size = cells[0].size == (CELL, CELL)
    font = fit_letters(_drawn_characters(cells, is_native_size))
    return _legible_letters(font, is_native_size)


def _check_size(sheet: Image.Image) -> None:
    width, height = _cell_size(sheet)
    is_in_shape = min(width, height) >= SMALLEST_CELL and width / 2 <= height <= 3 * width
    if sheet.width % ACROSS or sheet.height % ACROSS or not is_in_shape:
        raise UserError(
            tr(
                "is not a tileset: {width}×{height} pixels do not make 16×16 characters; a "
                "usual size is 128×128",
                width=sheet.width,
                height=sheet.height,
            )
        )


def _in_code_order(cells: list[Image.Image]) -> list[Image.Image]:
    """Return the cells by their codes, whether the sheet runs along rows or down columns."""
    by_columns = [cells[ACROSS * (code % ACROSS) + code // ACROSS] for code in range(len(cells))]
    if _is_in_order(by_columns) and not _is_in_order(cells):
        cells = by_columns
    if cells[ord(" ")].getbbox():
        raise UserError(
            tr("is not a tileset: the place of the space, first in row 3, is not empty")
        )
    return cells


def _drawn_characters(cells: list[Image.Image], is_native_size: bool) -> dict[str, Image.Image]:
    """Return the cell of each character that the sheet has. It must have capitals and digits."""
    codes = {char: ord(char) for char in ASCII}
    if _has_western_letters(cells):
        codes |= {
            char: _cp437_code(char) for char in WESTERN + (BOX_DRAWING if is_native_size else "")
        }
        codes |= SIGNS
    drawn = {char: cells[code] for char, code in codes.items() if cells[code].getbbox()}
    if missing := [char for char in string.ascii_uppercase + string.digits if char not in drawn]:
        raise UserError(
            tr("is not a tileset in code page 437: the place of '{sign}' is empty", sign=missing[0])
        )
    if len({drawn[char].tobytes() for char in string.ascii_uppercase}) < 20:
        raise UserError(tr("is not a tileset in code page 437: its letters from A to Z look alike"))
    return drawn


def _legible_letters(font: dict[str, Letter], is_native_size: bool) -> dict[str, Letter]:
    """Leave out the few letters that cannot be read, so that the arcade's own stand in for them."""
    blocks = {char for char in font if char not in BOX_DRAWING and is_block(font[char])}
    unreadable = blocks | misshapen_letters(font)
    if is_garbled(unreadable):
        raise UserError(
            tr(
                "its letters cannot be read at 8×8 pixels, or are not in the order of code page "
                "437, so the arcade keeps its own font"
            )
        )
    # At 8×8, an odd shape is the artist's choice.
    left_out = blocks if is_native_size else unreadable
    return {char: rows for char, rows in font.items() if _unaccented(char) not in left_out}


def _has_western_letters(cells: list[Image.Image]) -> bool:
    """Return whether the accented letters are where code page 437 has them."""
    matches = [
        _contains(cells[_cp437_code(char)], cells[ord(_unaccented(char))])
        for char in ACCENTED_SAMPLES
    ]
    return 2 * sum(matches) > len(matches)


def _contains(accented: Image.Image, plain: Image.Image) -> bool:
    """Return whether a cell has much the same letter in it, perhaps moved by a pixel."""
    for step in product((-1, 0, 1), repeat=2):
        moved = ImageChops.offset(accented, *step)
        difference = ImageChops.difference(plain, moved).crop(plain.getbbox())
        if 3 * difference.histogram()[255] < plain.histogram()[255]:
            return True
    return False


def _cp437_code(char: str) -> int:
    return char.encode("cp437")[0]


def _unaccented(char: str) -> str:
    return unicodedata.normalize("NFD", char)[0]


def _is_in_order(cells: list[Image.Image]) -> bool:
    return not cells[ord(" ")].getbbox() and all(cells[ord(char)].getbbox() for char in "0AZ")


def _open_picture(data: bytes) -> Image.Image:
    kind = BmpImagePlugin.BmpImageFile if data.startswith(b"BM") else PngImagePlugin.PngImageFile
    return decode_picture(data, kind, tr("is not a PNG or BMP picture, or is damaged or cut short"))


def _strokes(sheet: Image.Image) -> Image.Image:
    """Return how much each pixel differs from the ground, which is the colour of the space."""
    width, height = _cell_size(sheet)
    by_rows = sheet.crop((0, 2 * height, width, 3 * height)).tobytes()
    by_columns = sheet.crop((2 * width, 0, 3 * width, height)).tobytes()
    pixel_counts = Counter(struct.iter_unpack("4B", by_rows + by_columns))
    ground, _ = pixel_counts.most_common(1)[0]
    difference = ImageChops.difference(sheet, Image.new("RGBA", sheet.size, ground))
    *_, ground_alpha = ground
    is_magenta = ground == MAGENTA  # which stands for transparent
    if ground_alpha and not is_magenta:
        return ImageChops.multiply(_brightness(difference), sheet.getchannel("A"))
    solid = _bilevel(_brightness(difference)) if is_magenta else sheet.getchannel("A")
    lit = ImageChops.multiply(solid, _brightness(sheet))  # which leaves out dark outlines
    return lit if _brightest_shade(lit) >= 96 else solid


def _at_native_size(strokes: Image.Image) -> Image.Image:
    """Return the sheet in black and white, scaled down if it was enlarged or is huge."""
    sheet = _bilevel(strokes)
    nearest = Image.Resampling.NEAREST
    width, height = _cell_size(sheet)
    for factor in range(min(width, height) // CELL, 1, -1):
        if width % factor == 0 and height % factor == 0:
            small = sheet.resize((sheet.width // factor, sheet.height // factor), nearest)
            if small.resize(sheet.size, nearest).tobytes() == sheet.tobytes():
                return small
    longest = max(width, height)
    if longest <= LARGEST_CELL:
        return sheet
    width = width * LARGEST_CELL // longest
    height = height * LARGEST_CELL // longest
    return _bilevel(strokes.resize((ACROSS * width, ACROSS * height), Image.Resampling.BOX))


def _cell_size(sheet: Image.Image) -> tuple[int, int]:
    return sheet.width // ACROSS, sheet.height // ACROSS


def _cut_into_cells(sheet: Image.Image) -> list[Image.Image]:
    width, height = _cell_size(sheet)
    return [
        sheet.crop((x, y, x + width, y + height))
        for y in range(0, sheet.height, height)
        for x in range(0, sheet.width, width)
    ]


def _brightness(image: Image.Image) -> Image.Image:
    red, green, blue, _ = image.split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def _brightest_shade(shades: Image.Image) -> int:
    return max(shade for shade, count in enumerate(shades.histogram()) if count)


def _bilevel(shades: Image.Image) -> Image.Image:
    """Return a grey picture in black and white."""
    threshold = max(16, 0.45 * _brightest_shade(shades))
    return shades.point([255 if shade >= threshold else 0 for shade in range(256)])
