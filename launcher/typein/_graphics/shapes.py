"""Lines, rectangles, ovals and polygons, as patches on the same grid of pixels as the glyphs."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from PIL import Image, ImageDraw

from typein._base.pixel_art import CELL
from typein._graphics.scene import Bitmap, Box, Patch, Rgb

LARGEST_MASK_SIDE = 16  # pixels of the grid; Tk is slow to show a large image with holes in it

Kind = Literal["line", "rectangle", "ellipse", "polygon"]  # as Pillow names them
Piece = tuple[Box, Bitmap | None]  # in screen pixels; with no mask, the whole box is filled


class Shape(NamedTuple):
    """A shape that a view has drawn, in pixels of the glyphs' grid."""

    kind: Kind
    box: Box
    points: tuple[tuple[int, int], ...]  # from the corner of its box
    ink: str | None
    paper: str | None

    @classmethod
    def through(
        cls, kind: Kind, points: Sequence[tuple[float, float]], ink: str | None, paper: str | None
    ) -> Self:
        """Return the shape with these points, which are in cells."""
        xs = [_nearest_pixel(x) for x, _ in points]
        ys = [_nearest_pixel(y) for _, y in points]
        box = Box(min(xs), min(ys), max(1, max(xs) - min(xs)), max(1, max(ys) - min(ys)))
        # A point lies between pixels, so one on the right or bottom edge takes the pixel before it.
        xs = [min(x - box.x, box.w - 1) for x in xs]
        ys = [min(y - box.y, box.h - 1) for y in ys]
        if kind in ("rectangle", "ellipse"):
            xs.sort()
            ys.sort()
        return cls(kind, box, tuple(zip(xs, ys, strict=True)), ink, paper)

    def patches(
        self, left: int, top: int, scale: int, visible: Box, color: Rgb, *, is_filled: bool
    ) -> list[Patch]:
        """Paint what is visible of the outline or fill, on a board whose corner is left, top."""
        shown = self.box.intersection(visible)
        if not shown.area:
            return []
        # Only what shows is drawn, and from its own corner, so that a shape that moves is reused.
        points = tuple((x + self.box.x - shown.x, y + self.box.y - shown.y) for x, y in self.points)
        pieces = _pieces(self.kind, points, (shown.w, shown.h), scale, is_filled=is_filled)
        left += shown.x * scale
        top += shown.y * scale
        return [(left + box.x, top + box.y, box.w, box.h, color, mask) for box, mask in pieces]


def _nearest_pixel(cells: float) -> int:
    return math.floor(cells * CELL + 0.5)  # `round` goes to even, so a moving shape would wobble


@lru_cache(maxsize=512)
def _pieces(
    kind: Kind,
    points: tuple[tuple[int, int], ...],
    size: tuple[int, int],
    scale: int,
    *,
    is_filled: bool,
) -> list[Piece]:
    mask = Image.new("1", size)
    draw = getattr(ImageDraw.Draw(mask), kind)
    if kind == "line" or is_filled:
        draw(points, fill=1)
    else:
        draw(points, outline=1)
    if kind == "ellipse" and len(set(points)) == 1:  # Pillow draws nothing for so small an oval
        mask.putpixel((0, 0), 1)
    if max(size) <= LARGEST_MASK_SIDE:
        enlarged = Box(0, 0, *size).scaled(scale)
        return [(enlarged, Bitmap(mask.resize((enlarged.w, enlarged.h), Image.Resampling.NEAREST)))]
    return [(box.scaled(scale), None) for box in _solid_boxes(mask)]


def _solid_boxes(mask: Image.Image) -> Iterator[Box]:
    """Yield boxes that cover a mask: each run of pixels, joined with equal runs below it."""
    pixels = mask.convert("L").tobytes()
    top_by_run: dict[tuple[int, int], int] = {}
    for y in range(mask.height + 1):  # the last row is empty, and so ends every box
        row = pixels[y * mask.width : (y + 1) * mask.width]
        runs = [run.span() for run in re.finditer(b"\xff+", row)]
        for (left, right), top in top_by_run.items():
            if (left, right) not in runs:
                yield Box(left, top, right - left, y - top)
        top_by_run = {run: top_by_run.get(run, y) for run in runs}
