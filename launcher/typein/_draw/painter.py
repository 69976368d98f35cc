"""A game's glyphs in a theme's colours."""

from functools import lru_cache

from PIL import Image

from typein._draw.font import font_of
from typein._draw.frame import Frame
from typein._draw.scene import Bitmap, Box, Patch, Rgb
from typein._draw.theme import Theme
from typein._formats.art import CELL, CLEAR, PEN, Glyph
from typein._formats.colors import rgb
from typein._games.loaded_game import LoadedGame

UNKNOWN = "\ufffd"


class Painter:
    def __init__(self, game: LoadedGame, theme: Theme) -> None:
        self.game = game
        self.theme = theme
        self.font = font_of(theme, bool(theme.bold))
        self.tile = lru_cache(maxsize=512)(self._tile)

    def rgb(self, paint: str) -> Rgb:
        return rgb(self.theme.color(paint))

    def glyph(self, name: str) -> Glyph | None:
        """The theme's art, for this game and then those it extends; the game's; a character."""
        for game in self.game.lineage:
            if redrawn := self.theme.glyphs.get((game, name)):
                return redrawn
        return self.game.config.glyphs.get(name) or (Glyph(char=name) if len(name) == 1 else None)

    def patches(self, frame: Frame, left: int, top: int, scale: int, clip: Box) -> list[Patch]:
        """The frame with its corner at left, top. What lies well outside `clip` is left out."""
        size, reach = CELL * scale, 8
        columns = range((clip.x - left) // size - reach, (clip.right - left) // size + 1)
        rows = range((clip.y - top) // size - reach, (clip.bottom - top) // size + 1)
        patches: list[Patch] = []
        for place, (x, y, glyph, ink, paper) in enumerate(frame.stamps):
            if y in rows and x in columns:
                tile, right, down, w, h = self.tile(glyph, ink, paper, scale)
                if place in frame.shifts:
                    across, below = frame.shifts[place]
                    right, down = right + across * scale, down + below * scale
                patches.append((left + x * size + right, top + y * size + down, w, h, None, tile))
        return patches

    def _tile(
        self, name: str, ink: str, paper: str | None, scale: int
    ) -> tuple[Bitmap, int, int, int, int]:
        """A glyph's pixels, cut down to what shows, and where in its cells they lie."""
        # The game's own art decides how many cells a glyph takes; a theme's is fitted to that.
        own = self.game.config.glyphs.get(name, Glyph())
        size = own.cells[0] * CELL * scale, own.cells[1] * CELL * scale
        glyph = self.glyph(name) or Glyph(char=UNKNOWN)
        tile = Image.new("RGBA", size, (*self.rgb(paper), 255) if paper else 0)
        if glyph.pixels:
            art = self._art(glyph, ink)
            fitted = (art.width * scale, art.height * scale) if glyph is own else size
            tile.alpha_composite(art.resize(fitted, Image.Resampling.NEAREST))
        else:
            mask = self.font.cell(glyph.char, scale * min(own.cells))
            letter = Image.new("RGBA", mask.size, self.rgb(ink))
            letter.putalpha(mask)
            tile.alpha_composite(letter)
        box = tile.getbbox() or (0, 0, 1, 1)
        tile = tile.convert("RGB") if paper else tile.crop(box)
        return Bitmap(tile), box[0], box[1], tile.width, tile.height

    def _art(self, glyph: Glyph, ink: str) -> Image.Image:
        paints = [paint for row in glyph.pixels for paint in row]
        bytes_of = {
            paint: bytes([*self.rgb(ink if paint == PEN else paint), 255]) for paint in set(paints)
        }
        bytes_of[CLEAR] = bytes(4)
        size = len(glyph.pixels[0]), len(glyph.pixels)
        return Image.frombytes("RGBA", size, b"".join(map(bytes_of.__getitem__, paints)))
