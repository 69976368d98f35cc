"""A picture as a list of patches, so that two pictures can be compared without drawing either."""

import io
from collections.abc import Iterable, Sequence
from itertools import cycle, islice, zip_longest
from typing import NamedTuple

from PIL import Image

Rgb = tuple[int, int, int]


class Box(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def area(self) -> int:
        return self.w * self.h

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, by: int) -> "Box":
        return Box(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)

    def below(self, h: int, gap: int = 0) -> "Box":
        """Return a box of the same width that lies under this one."""
        return Box(self.x, self.bottom + gap, self.w, h)

    def centred(self, w: int, h: int) -> "Box":
        """Return a box of the given size in the middle of this one."""
        return Box(self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h)

    def scaled(self, by: int) -> "Box":
        return Box(self.x * by, self.y * by, self.w * by, self.h * by)

    def intersection(self, other: "Box") -> "Box":
        """Return the part that both boxes cover. It has no area if they do not overlap."""
        x = max(self.x, other.x)
        y = max(self.y, other.y)
        right = min(self.right, other.right)
        bottom = min(self.bottom, other.bottom)
        return Box(x, y, max(0, right - x), max(0, bottom - y))


class Bitmap:
    """A picture (RGB or RGBA) or a mask (1 or L). It compares by identity, so cache it."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.area = image.width * image.height

    def colored(self, color: Rgb | None) -> Image.Image:
        """Return a mask filled with the colour, or a picture as it is."""
        if color is None:
            return self.image
        filled = Image.new("RGB", self.image.size, color)
        filled.putalpha(self.image)
        return filled


class Veil(NamedTuple):
    """A see-through tint, such as scan lines."""

    shades: bytes  # the opacity of each row of pixels, in a pattern that repeats downwards

    def rows(self, first: int, count: int) -> bytes:
        """Return the opacities of a run of rows."""
        return bytes(islice(cycle(self.shades), first, first + count))

    def mask(self, width: int, height: int) -> Image.Image:
        column = Image.frombytes("L", (1, height), self.rows(0, height))
        return column.resize((width, height), Image.Resampling.NEAREST)


# x, y, width, height, then: a colour to fill with, a picture, or a colour and its mask or veil.
# They are plain tuples, since a screen can have thousands.
Patch = tuple[int, int, int, int, Rgb | None, Bitmap | Veil | None]


def box_of(patch: Patch) -> Box:
    x, y, w, h, _, _ = patch
    return Box(x, y, w, h)


def moved(patch: Patch, right: int, down: int) -> Patch:
    x, y, w, h, color, texture = patch
    return x + right, y + down, w, h, color, texture


def outline(box: Box, color: Rgb, thickness: int) -> list[Patch]:
    """Return the four sides of a border, which lies just inside the box."""
    x, y, w, h = box
    return [
        (x, y, w, thickness, color, None),
        (x, y + h - thickness, w, thickness, color, None),
        (x, y, thickness, h, color, None),
        (x + w - thickness, y, thickness, h, color, None),
    ]


def compose(patches: Iterable[Patch], region: Box) -> Image.Image:
    """Paint a region of a picture, with no window."""
    picture = Image.new("RGB", (region.w, region.h))
    for left, top, w, h, color, texture in patches:
        x = left - region.x
        y = top - region.y
        if not (-w < x < region.w and -h < y < region.h):
            continue
        if isinstance(texture, Bitmap):
            image = texture.image
            mask = None if image.mode == "RGB" else image
            picture.paste(color or image, (x, y), mask)
        elif color and w > 0 and h > 0:
            mask = texture.mask(w, h) if texture else None
            picture.paste(color, (x, y, x + w, y + h), mask)
    return picture


def changed_region(before: Sequence[Patch], after: Sequence[Patch], whole: Box) -> Box:
    """Return one box that covers all that differs. It has no area if nothing does."""
    differing = set(before).symmetric_difference(after)
    # Among the patches that both have, one may now lie above another, or be there twice.
    old_order = [patch for patch in before if patch not in differing]
    new_order = [patch for patch in after if patch not in differing]
    for old, new in zip_longest(old_order, new_order):
        if old != new:
            differing.update(filter(None, (old, new)))
    boxes = [box_of(patch) for patch in differing]
    left = min((box.x for box in boxes), default=0)
    top = min((box.y for box in boxes), default=0)
    right = max((box.right for box in boxes), default=0)
    bottom = max((box.bottom for box in boxes), default=0)
    return Box(left, top, right - left, bottom - top).intersection(whole)


def image_file_bytes(image: Image.Image, file_format: str, **options: object) -> bytes:
    """Return the contents of an image file, in a format and with options that Pillow knows."""
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()
