"""Painting a game's frames in a theme's colours, as patches or as whole images."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from typein._base.colors import rgb
from typein._base.pixel_art import CELL, CLEAR, MAX_GLYPH_SIDE, PEN, Glyph
from typein._graphics.font import font_of
from typein._graphics.frame import Frame, Stamp
from typein._graphics.game_colors import game_color
from typein._graphics.scene import Bitmap, Box, Patch, Rgb, box_of, compose, moved
from typein._graphics.shapes import Shape
from typein._graphics.theme import Theme
from typein._plugins.loaded_game import LoadedGame

UNKNOWN_GLYPH = Glyph(char="\N{REPLACEMENT CHARACTER}")
MOST_CACHED_PATCHES = 15_000  # more than the largest bundled board has
LEAST_CRISP_FILL = 0.8  # of a thumbnail's room; a smaller picture is smoothed to fill it


class Tile(NamedTuple):
    """A glyph's pixels, cut down to what shows, and where in its cells they lie."""

    bitmap: Bitmap
    x: int
    y: int
    w: int
    h: int


class Painter:
    """Turns one game's frames into patches, in one theme."""

    def __init__(self, game: LoadedGame, theme: Theme) -> None:
        self.game = game
        self.theme = theme
        self.font = font_of(theme, bold=bool(theme.bold))
        self._own_colors = {role: game_color(theme, game, role) for role in game.config.colors}
        self.tile = lru_cache(maxsize=512)(self._draw_tile)
        self._placer = lru_cache(maxsize=1)(self._new_placer)

    def color(self, paint: str) -> str:
        """Return the colour of a paint, which may be one of the game's own roles."""
        return self._own_colors.get(paint) or self.theme.color(paint)

    def rgb(self, paint: str) -> Rgb:
        return rgb(self.color(paint))

    def glyph(self, name: str) -> Glyph | None:
        """Return the theme's art for a name, or else the game's own, or else that character."""
        for game_id in self.game.lineage:
            if redrawn := self.theme.glyphs.get((game_id, name)):
                return redrawn
        if name in self.game.config.glyphs:
            return self.game.config.glyphs[name]
        return Glyph(char=name) if len(name) == 1 else None

    def patches(self, frame: Frame, left: int, top: int, scale: int, clip: Box) -> list[Patch]:
        """Paint a frame with its corner at left, top. What lies well outside `clip` is left out."""
        cache_size = min(2 * frame.columns * frame.rows, MOST_CACHED_PATCHES)
        place = self._placer(left, top, scale, clip, cache_size)
        patches = list(map(place, frame.stamps))
        for index, (right, down) in frame.shifts.items():
            if patch := patches[index]:
                patches[index] = moved(patch, right * scale, down * scale)
        for beneath, shape in reversed(frame.shapes):
            patches[beneath:beneath] = self._shape_patches(shape, left, top, scale, clip)
        return list(filter(None, patches))

    def _shape_patches(
        self, shape: Shape, left: int, top: int, scale: int, clip: Box
    ) -> Iterator[Patch]:
        x = max(0, (clip.x - left) // scale)
        y = max(0, (clip.y - top) // scale)
        visible = Box(x, y, clip.w // scale + 2, clip.h // scale + 2)  # with any pixels cut in two
        if shape.paper:
            fill = self.rgb(shape.paper)
            yield from shape.patches(left, top, scale, visible, fill, is_filled=True)
        if shape.ink:
            edge = self.rgb(shape.ink)
            yield from shape.patches(left, top, scale, visible, edge, is_filled=False)

    def _new_placer(
        self, left: int, top: int, scale: int, clip: Box, cache_size: int
    ) -> Callable[[Stamp], Patch | None]:
        """Return a function from a stamp to its patch. It caches, since a move changes little."""
        cell_size = CELL * scale
        reach = MAX_GLYPH_SIDE * scale + cell_size

        @lru_cache(maxsize=cache_size)
        def place(stamp: Stamp) -> Patch | None:
            column, row, name, ink, paper = stamp
            x = left + column * cell_size
            y = top + row * cell_size
            if not (clip.x - reach < x <= clip.right and clip.y - reach < y <= clip.bottom):
                return None
            tile = self.tile(name, ink, paper, scale)
            return x + tile.x, y + tile.y, tile.w, tile.h, None, tile.bitmap

        return place

    def _draw_tile(self, name: str, ink: str, paper: str | None, scale: int) -> Tile:
        # The game's own art decides how many cells a glyph takes; a theme's is fitted to that.
        original = self.game.config.glyphs.get(name, Glyph())
        columns, rows = original.cells
        size = columns * CELL * scale, rows * CELL * scale
        glyph = self.glyph(name) or UNKNOWN_GLYPH
        image = Image.new("RGBA", size, (*self.rgb(paper), 255) if paper else 0)
        if glyph.pixels:
            art = self._draw_art(glyph, ink)
            art_size = (art.width * scale, art.height * scale) if glyph is original else size
            image.alpha_composite(art.resize(art_size, Image.Resampling.NEAREST))
        else:
            mask = self.font.cell(glyph.char, scale * min(columns, rows))
            image.alpha_composite(Bitmap(mask).colored(self.rgb(ink)))
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        image = image.convert("RGB") if paper else image.crop((left, top, right, bottom))
        return Tile(Bitmap(image), left, top, image.width, image.height)

    def _draw_art(self, glyph: Glyph, ink: str) -> Image.Image:
        """Return a glyph's pixel art at its own size."""
        paints = [paint for row in glyph.pixels for paint in row]
        rgba = {CLEAR: bytes(4)}
        for paint in set(paints) - {CLEAR}:
            color = self.rgb(ink if paint == PEN else paint)
            rgba[paint] = bytes([*color, 255])
        size = len(glyph.pixels[0]), len(glyph.pixels)
        return Image.frombytes("RGBA", size, b"".join([rgba[paint] for paint in paints]))


def frame_image(painter: Painter, frame: Frame, scale: int, margin: int = 1) -> Image.Image:
    """Return a frame as an image, with `margin` cells of paper all round."""
    patches = patches_on_paper(painter, frame, scale, margin)
    return compose(patches, box_of(patches[0]))


def patches_on_paper(painter: Painter, frame: Frame, scale: int, margin: int = 1) -> list[Patch]:
    """Return the paper, `margin` cells larger than the frame all round, and then the glyphs."""
    cell_size = CELL * scale
    whole = Box(0, 0, frame.columns + 2 * margin, frame.rows + 2 * margin).scaled(cell_size)
    paper: Patch = (*whole, painter.rgb("paper"), None)
    glyphs = painter.patches(frame, margin * cell_size, margin * cell_size, scale, whole)
    return [paper, *glyphs]


def thumbnail(painter: Painter, frame: Frame, width: int, height: int) -> Image.Image:
    """Return a frame that fits this size: crisp if a whole scale nearly fills it, else smoothed."""
    scale = min(width / (CELL * frame.columns), height / (CELL * frame.rows))
    whole_scale = int(scale)
    if scale >= 1 and whole_scale / scale >= LEAST_CRISP_FILL:
        return frame_image(painter, frame, whole_scale, margin=0)
    size = max(1, int(scale * CELL * frame.columns)), max(1, int(scale * CELL * frame.rows))
    larger = frame_image(painter, frame, whole_scale + 1, margin=0)
    return larger.resize(size, Image.Resampling.BOX)
