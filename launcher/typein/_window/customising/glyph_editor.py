"""Redrawing a glyph pixel by pixel."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from typein._draw.painter import Painter
from typein._draw.scene import Box
from typein._formats.art import CELL, CLEAR, PEN, Glyph
from typein._formats.colors import ROLES
from typein._formats.sprite_sheet import Pixels
from typein._window.customising.workpiece import EditorPage, Workpiece
from typein._window.key_bar import Hint
from typein._window.keyboard import Press
from typein._window.pen import Pen
from typein._window.previews import Preview
from typein._window.rows import Button, Row, choice_row, gap

if TYPE_CHECKING:
    from typein._window.app import App

BRUSHES = {PEN: "the game's ink", CLEAR: "eraser", **{role: role for role in ROLES}}
SAMPLE = 36
GRID = 2  # the place of the pixels among the rows that take the focus


class GlyphEditor(EditorPage):
    title = "Redraw a glyph"

    def __init__(self, app: App, piece: Workpiece, preview: Preview) -> None:
        super().__init__(app, piece, preview)
        self._game = preview.game
        self._name = next(iter(self._game.config.glyphs))
        self._brush = PEN
        self._cursor = 0, 0
        self._side = 128
        self._painter = Painter(self._game, piece.look)
        # Show each glyph in the ink that the game gives it.
        stamps = preview.frame.stamps if preview.frame else ()
        self._inks = {glyph: ink for _, _, glyph, ink, _ in stamps}

    def rows(self) -> Sequence[Row]:
        names = {name: name for name in self._game.config.glyphs}
        return [
            choice_row("Glyph", names, self._name, self._choose_glyph),
            choice_row("Brush", BRUSHES, self._brush, self._choose_brush),
            gap(),
            Row(key=self._work_grid, paint=self._draw_grid, height=self._side),
        ]

    def buttons(self) -> Sequence[Button]:
        return [
            Button("Done", self.close),
            Button("Undo", self.piece.undo),
            Button("Clear", self._clear),
            Button("Original", self._restore),
        ]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        if self.focus != GRID:
            return super().hints(row)
        return [
            Hint("↑↓←→", "Move"),
            Hint("Space", "Paint"),
            Hint("Delete", "Erase"),
            Hint("Tab", "Buttons"),
            super().hints(row)[-1],
        ]

    def draw(self, pen: Pen) -> None:
        self._side = max(64, pen.page.h - 116)
        super().draw(pen)

    def draw_aside(self, pen: Pen, box: Box) -> None:
        """Under the game, the glyph by itself: the game may not be showing it."""
        super().draw_aside(pen, box._replace(h=box.h - SAMPLE - 6))
        strip = Box(box.x, box.bottom - SAMPLE, box.w, SAMPLE)
        pen.fill(strip, self.piece.look.color("paper"))
        pen.border(strip, "wall")
        if self._painter.theme is not self.piece.look:
            self._painter = Painter(self._game, self.piece.look)
        cells = max(self._game.config.glyphs[self._name].cells)
        scale = max(1, pen.scale * (SAMPLE - 4) // (CELL * cells))
        tile, _, _, width, height = self._painter.tile(self._name, self._ink, "paper", scale)
        pen.patches.append((*strip.scaled(pen.scale).centred(width, height), None, tile))

    @property
    def _ink(self) -> str:
        return self._inks.get(self._name, "accent")

    @property
    def _pixels(self) -> Pixels:
        painter = Painter(self._game, self.piece.look)
        glyph = painter.glyph(self._name) or Glyph(char=" ")
        if glyph.pixels:
            return glyph.pixels
        dots = painter.font.cell(glyph.char, 1).tobytes()
        paints = [PEN if dot > 127 else CLEAR for dot in dots]
        return tuple(tuple(paints[n : n + CELL]) for n in range(0, CELL * CELL, CELL))

    def _choose_glyph(self, name: str) -> None:
        self._name, self._cursor = name, (0, 0)

    def _choose_brush(self, brush: str) -> None:
        self._brush = brush

    def _work_grid(self, press: Press) -> bool:
        (x, y), pixels = self._cursor, self._pixels
        right, down = press.arrow()
        if right or down:
            inside = 0 <= x + right < len(pixels[0]) and 0 <= y + down < len(pixels)
            self._cursor = (x + right, y + down) if inside else (x, y)
            return inside
        if press.is_("space", "enter", "delete", "backspace"):
            self._paint(x, y, self._brush if press.is_("space", "enter") else CLEAR)
            return True
        return False

    def _paint(self, x: int, y: int, paint: str) -> None:
        rows = [list(row) for row in self._pixels]
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]):
            self.focus, self._cursor = GRID, (x, y)
            if rows[y][x] != paint:
                rows[y][x] = paint
                self._set(tuple(map(tuple, rows)))

    def _clear(self) -> None:
        self._set(tuple((CLEAR,) * len(row) for row in self._pixels))

    def _set(self, pixels: Pixels) -> None:
        self.piece.redraw(self._game.id, self._name, Glyph(pixels))

    def _restore(self) -> None:
        self.piece.redraw(self._game.id, self._name, None)

    def _draw_grid(self, pen: Pen, room: Box, focused: bool) -> None:
        pixels, look = self._pixels, self.piece.look
        size = max(1, min(room.w // len(pixels[0]), (room.h - 2) // len(pixels)))
        grid = room.centred(size * len(pixels[0]), size * len(pixels))
        meanings = {PEN: self._ink, CLEAR: "paper"}
        pen.fill(grid.inset(-1), "accent" if focused else "wall")
        pen.fill(grid, "panel")
        for y, row in enumerate(pixels):
            for x, paint in enumerate(row):
                dot = Box(grid.x + x * size, grid.y + y * size, size, size).scaled(pen.scale)
                color = pen.rgb(look.color(meanings.get(paint, paint)))
                pen.patches.append((dot.x, dot.y, dot.w - 1, dot.h - 1, color, None))
        if focused:
            x, y = self._cursor
            pen.border(Box(grid.x + x * size, grid.y + y * size, size, size).inset(-1), "accent")
        pen.drag(grid, lambda x, y: self._paint(x // size, y // size, self._brush))
