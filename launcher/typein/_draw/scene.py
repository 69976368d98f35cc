"""A picture as a list of patches, so that two pictures can be compared without drawing either."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from PIL import Image

MOST_BOXES = 200  # beyond this, one large repaint is quicker than sorting out the small ones
REGION_COST = 6000  # what a separate repaint costs, in pixels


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
    """An image that compares by identity. Whoever makes one caches it."""

    __slots__ = ("image",)

    def __init__(self, image: Image.Image) -> None:
        self.image = image


Rgb = tuple[int, int, int]

# x, y, width, height, then: a colour to fill with, a picture, or a colour and its mask.
# A bitmap that is lower than its patch repeats downwards. Plain tuples: a screen has thousands.
Patch = tuple[int, int, int, int, Rgb | None, Bitmap | None]


def compose(patches: Iterable[Patch], region: Box) -> Image.Image:
    left, top, right, bottom = region.x, region.y, region.right, region.bottom
    picture = Image.new("RGB", (region.w, region.h))
    for x, y, w, h, color, bitmap in patches:
        if x >= right or y >= bottom or x + w <= left or y + h <= top:
            continue
        x, y = x - left, y - top
        if bitmap is None:
            picture.paste(color or 0, (x, y, x + w, y + h))
            continue
        image = bitmap.image
        mask = None if image.mode == "RGB" else image
        first = y + max(0, -y) // image.height * image.height
        for row in range(first, min(y + h, region.h), image.height):
            picture.paste(color or image, (x, row), mask)
    return picture


def changes(before: Sequence[Patch], after: Sequence[Patch], whole: Box) -> list[Box]:
    """Regions that cover all that differs."""
    differing = set(before).symmetric_difference(after)
    # Among the patches that both have, one may now lie above another, or be there twice.
    kept = ([patch for patch in patches if patch not in differing] for patches in (before, after))
    for old, new in zip_longest(*kept):
        if old != new:
            differing.update(filter(None, (old, new)))
    boxes = [Box(*area).within(whole) for area in {patch[:4] for patch in differing}]
    boxes = [box for box in boxes if box.area]
    return [hull(boxes)] if len(boxes) > MOST_BOXES else _gathered(boxes)


def hull(boxes: list[Box]) -> Box:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)


def _gathered(boxes: list[Box]) -> list[Box]:
    """Each joins the first region that grows by less than a repaint of its own would cost."""
    regions: list[tuple[int, int, int, int]] = []  # plain tuples, since every move waits for this
    for x, y, w, h in sorted(boxes, key=lambda box: (-box.area, box.y, box.x)):
        for place, (left, top, across, down) in enumerate(regions):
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
