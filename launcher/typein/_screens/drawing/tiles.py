"""A board's pieces as square pictures."""

from functools import lru_cache

from PIL import Image

from typein._draw.painter import Painter
from typein._draw.scene import Bitmap, Box, Patch, compose
from typein._formats.art import CELL, Glyph
from typein._games.pieces import BoardRules, Piece

# Where each copy of a glyph stands, in quarters of the tile.
DICE = {1: [(1, 1)], 2: [(0, 2), (2, 0)], 3: [(0, 2), (1, 1), (2, 0)]}


def natural_side(painter: Painter, rules: BoardRules) -> int:
    """In pixels. At any multiple of this, every piece is crisp."""
    glyphs = painter.game.config.glyphs
    cells = max(max(glyphs.get(piece.glyph, Glyph()).cells) for piece in rules.pieces)
    return CELL * cells * (2 if _has_dice(rules) else 1)


@lru_cache(maxsize=64)
def tile(painter: Painter, rules: BoardRules, piece: Piece, side: int) -> Bitmap:
    natural = natural_side(painter, rules)
    scale = -(-side // natural)
    whole = natural * scale
    patches: list[Patch] = [(0, 0, whole, whole, painter.rgb(piece.paper or "paper"), None)]
    if piece.glyph:
        art, right, down, w, h = painter.tile(piece.glyph, piece.ink, None, scale)
        for x, y in DICE[piece.copies] if _has_dice(rules) else [(0, 0)]:
            patches.append((right + x * whole // 4, down + y * whole // 4, w, h, None, art))
    return Bitmap(
        compose(patches, Box(0, 0, whole, whole)).resize((side, side), Image.Resampling.BOX)
    )


def _has_dice(rules: BoardRules) -> bool:
    return any(piece.copies > 1 for piece in rules.pieces)
