"""A picture as a list of patches, so that two pictures can be compared without drawing either."""

from collections.abc import Iterable, Sequence
from itertools import compress, count, zip_longest
from operator import ne
from typing import NamedTuple

from PIL import Image

MOST_BOXES = 200  # beyond this, one large repaint is quicker than sorting out the small ones
REGION_COST = 6000  # what a separate repaint costs, in pixels
PIXEL = 4  # bytes: blue, green, red and a spare one


class Box(NamedTuple):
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

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, by: int) -> "Box":
        return Box(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)

    def below(self, h: int, gap: int = 0) -> "Box":
        return Box(self.x, self.bottom + gap, self.w, h)

    def centred(self, w: int, h: int) -> "Box":
        return Box(self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h)

    def scaled(self, by: int) -> "Box":
        return Box(self.x * by, self.y * by, self.w * by, self.h * by)

    def within(self, other: "Box") -> "Box":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(0, right - x), max(0, bottom - y))


class Bitmap:
    """An image that compares by identity. Whoever makes one caches it.

    It is kept ready to paste: with blue first, as screens have it, and with a mask of one bit.
    """

    __slots__ = ("image", "mask")

    def __init__(self, image: Image.Image) -> None:
        self.mask: Image.Image | None = None
        if image.mode == "RGB":
            self.image = _blue_first(image.convert("RGBA"))
        elif image.mode == "RGBA":
            self.image, self.mask = _blue_first(image), _simplest(image.getchannel("A"))
        else:
            self.image = self.mask = _simplest(image)


def _blue_first(image: Image.Image) -> Image.Image:
    red, green, blue, alpha = image.split()
    return Image.merge("RGBA", (blue, green, red, alpha))


def _simplest(mask: Image.Image) -> Image.Image:
    has_shades = any(mask.histogram()[1:255])
    return mask if has_shades else mask.convert("1", dither=Image.Dither.NONE)


Rgb = tuple[int, int, int]

# x, y, width, height, then: a colour to fill with, a picture, or a colour and its mask.
# A bitmap that is lower than its patch repeats downwards. Plain tuples: a screen has thousands.
Patch = tuple[int, int, int, int, Rgb | None, Bitmap | None]


def compose(patches: Iterable[Patch], region: Box) -> Image.Image:
    pixels = memoryview(bytearray(PIXEL * region.area))
    compose_into(pixels, touching(patches, region), region)
    return Image.frombytes("RGB", (region.w, region.h), pixels, "raw", "BGRX")


def compose_into(pixels: memoryview, patches: Iterable[Patch], region: Box) -> None:
    """Over what the memory holds. The screen can take it from there as it is."""
    size = region.w, region.h
    picture = Image.frombuffer("RGBA", size, pixels, "raw", "RGBA", 0, 1)  # type: ignore[arg-type]
    picture.readonly, in_place = False, picture.im  # or Pillow would draw on a copy
    for x, y, w, h, color, bitmap in patches:
        x, y, ink = x - region.x, y - region.y, color and color[::-1]
        if bitmap is None:
            picture.paste(ink or 0, (x, y, x + w, y + h))
            continue
        step = bitmap.image.height
        for row in range(y + max(0, -y) // step * step, min(y + h, region.h), step):
            picture.paste(ink or bitmap.image, (x, row), bitmap.mask)
    if picture.im is not in_place:  # Pillow does not promise to heed that flag
        pixels[:] = picture.tobytes()


def touching(patches: Iterable[Patch], region: Box) -> list[Patch]:
    left, top, right, bottom = region.x, region.y, region.right, region.bottom
    return [
        patch
        for patch in patches
        if patch[1] < bottom
        and patch[1] + patch[3] > top
        and patch[0] < right
        and patch[0] + patch[2] > left
    ]


def changes(before: Sequence[Patch], after: Sequence[Patch], whole: Box) -> list[Box]:
    """Regions that cover all that differs."""
    start = _length_alike(before, after)
    before, after = before[start:][::-1], after[start:][::-1]
    start = _length_alike(before, after)
    before, after = before[start:], after[start:]
    differing = set(before).symmetric_difference(after)
    # Among the patches that both have, one may now lie above another, or be there twice.
    kept = ([patch for patch in patches if patch not in differing] for patches in (before, after))
    for old, new in zip_longest(*kept):
        if old != new:
            differing.update(filter(None, (old, new)))
    boxes = [Box(*area) for area in {patch[:4] for patch in differing}]
    regions = [hull(boxes)] if len(boxes) > MOST_BOXES else _gathered(boxes)
    return [seen for region in regions if (seen := region.within(whole)).area]


def _length_alike(first: Sequence[Patch], second: Sequence[Patch]) -> int:
    """How many patches they begin with in common."""
    return next(compress(count(), map(ne, first, second)), min(len(first), len(second)))


def hull(boxes: list[Box]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)


def _gathered(boxes: list[Box]) -> list[Box]:
    """Each joins the first region that grows by less than a repaint of its own would cost."""
    regions: list[tuple[int, int, int, int]] = []  # plain tuples, since every move waits for this
    for x, y, w, h in sorted(boxes, key=lambda box: (-box.w * box.h, box.y, box.x)):
        for place, (left, top, across, down) in enumerate(regions):
            if left <= x <= left + across - w and top <= y <= top + down - h:
                break
            wide = max(x + w, left + across) - min(x, left)
            high = max(y + h, top + down) - min(y, top)
            if wide * high <= across * down + w * h + REGION_COST:
                regions[place] = min(x, left), min(y, top), wide, high
                break
        else:
            regions.append((x, y, w, h))
    return [Box(*region) for region in regions]


def outline(box: Box, color: Rgb, thickness: int) -> list[Patch]:
    x, y, w, h = box
    return [
        (x, y, w, thickness, color, None),
        (x, y + h - thickness, w, thickness, color, None),
        (x, y, thickness, h, color, None),
        (x + w - thickness, y, thickness, h, color, None),
    ]
