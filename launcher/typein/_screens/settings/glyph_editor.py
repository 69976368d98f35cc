"""The glyph editor, which redraws a game's glyphs in a theme, pixel by pixel."""

from collections.abc import Sequence
from functools import partial

from typein._base.colors import ROLES
from typein._base.i18n import tr, untranslated
from typein._base.pixel_art import CELL, CLEAR, PEN, Glyph, Pixels
from typein._graphics.painter import Painter
from typein._graphics.scene import Box, Patch
from typein._plugins.editable import save_glyph
from typein._plugins.plugin import Plugin
from typein._screens.preview import Preview
from typein._screens.settings.theme_draft import ThemeDraft, ThemeDraftPage, role_name
from typein._store.drafts import spots_on_line
from typein._ui.events import ACCEPT_ACTIONS, REMOVE_ACTIONS, Action, Intent
from typein._ui.key_bar import Hint
from typein._ui.node import Drag, Node, Role, Style
from typein._ui.rows import Button, Row, choice_row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import group, shape

SAMPLE_HEIGHT = 36
GRID_ROW = 2  # among the rows that take the focus


class GlyphEditor(ThemeDraftPage):
    """A page that shows one glyph as a grid of large pixels, to be painted by keys or mouse.

    `project` is the game's plugin if that runs from its author's folder. A glyph can then be
    saved there too.
    """

    title = untranslated("Redraw a glyph")

    def __init__(
        self, ui: Ui, draft: ThemeDraft, preview: Preview, project: Plugin | None = None
    ) -> None:
        super().__init__(ui, draft, preview)
        self._project = project
        self._game = preview.game
        self._glyph_name = next(iter(self._game.config.glyphs))
        self._brush = PEN
        self._cursor = (0, 0)
        self._dragged_to = (0, 0)
        self._grid_height = 128
        self._painter = Painter(self._game, draft.theme)
        # Show each glyph in the ink that the game gives it.
        stamps = preview.frame.stamps if preview.frame else ()
        self._inks = {glyph: ink for _, _, glyph, ink, _ in stamps}

    def rows(self) -> Sequence[Row]:
        names = {name: name for name in self._game.config.glyphs}
        return [
            # Translators: a small picture in a game, such as a bomb.
            choice_row(tr("Piece"), names, self._glyph_name, self._choose_glyph),
            choice_row(tr("Brush"), self._brush_names, self._brush, self._choose_brush),
            gap(),
            Row(intercept=self._act_on_grid, layout=self._layout_grid, height=self._grid_height),
        ]

    def buttons(self) -> Sequence[Button]:
        buttons = [
            Button(tr("Done"), self.close),
            Button(tr("Undo"), self.draft.undo),
            Button(tr("Clear"), self._clear),
            Button(tr("Original"), self._restore_original),
        ]
        if self._project:
            save = partial(self._save_to_project, self._project)
            buttons.append(Button(tr("Save to the project"), save))
        return buttons

    def hints(self, row: Row | None) -> Sequence[Hint]:
        if self.focus != GRID_ROW:
            return super().hints(row)
        return [
            Hint("↑↓←→", tr("Move")),
            Hint(Action.SECONDARY, tr("Paint")),
            Hint(Action.DELETE, tr("Erase")),
            Hint(Action.NEXT, tr("Buttons")),
            self.undo_hint(),
        ]

    def prepare_layout(self, view: Viewport) -> None:
        self._grid_height = max(66, view.page.h - (96 if view.is_low else 116))
        # An undo may have brought back a smaller glyph.
        pixels = self._pixels
        x, y = self._cursor
        self._cursor = (min(x, len(pixels[0]) - 1), min(y, len(pixels) - 1))
        if self._painter.theme is not self.draft.theme:
            self._painter = Painter(self._game, self.draft.theme)
        super().prepare_layout(view)

    def aside(self, view: Viewport, box: Box) -> Node:
        """Lay out the game, and under it the glyph alone, since the game may not be showing it."""
        game_box = box._replace(h=box.h - SAMPLE_HEIGHT - 6)
        sample_box = Box(box.x, box.bottom - SAMPLE_HEIGHT, box.w, SAMPLE_HEIGHT)
        return group(box, [super().aside(view, game_box), self._layout_sample(view, sample_box)])

    @property
    def _brush_names(self) -> dict[str, str]:
        special = {PEN: tr("The game's colour"), CLEAR: tr("Eraser")}
        return special | {role: role_name(role) for role in (*ROLES, *self._game.config.colors)}

    @property
    def _ink(self) -> str:
        return self._inks.get(self._glyph_name, "accent")

    @property
    def _pixels(self) -> Pixels:
        """The glyph's pixels. Those of a glyph that is a letter come from the font."""
        painter = Painter(self._game, self.draft.theme)
        glyph = painter.glyph(self._glyph_name) or Glyph(char=" ")
        if glyph.pixels:
            return glyph.pixels
        greys = painter.font.cell(glyph.char, 1).tobytes()
        pixels = [PEN if grey > 127 else CLEAR for grey in greys]
        return tuple(tuple(pixels[start : start + CELL]) for start in range(0, CELL * CELL, CELL))

    def _choose_glyph(self, name: str) -> None:
        self._glyph_name = name
        self._cursor = (0, 0)

    def _choose_brush(self, brush: str) -> None:
        self._brush = brush

    def _act_on_grid(self, intent: Intent) -> bool:
        """Move the cursor or paint. Return False at an edge, so that the focus leaves the grid."""
        right, down = intent.direction()
        if right or down:
            x, y = self._cursor
            if not _is_inside(self._pixels, x + right, y + down):
                return False
            self._cursor = (x + right, y + down)
        elif intent.action in ACCEPT_ACTIONS:
            self._paint([self._cursor], self._brush)
        elif intent.action in REMOVE_ACTIONS:
            self._paint([self._cursor], CLEAR)
        else:
            return False
        return True

    def _drag(self, pixel_size: int, drag: Drag) -> None:
        end = (drag.x // pixel_size, drag.y // pixel_size)
        start = end if drag.is_start else self._dragged_to
        self._paint(spots_on_line(start, end), self._brush)
        self._dragged_to = end

    def _paint(self, points: Sequence[tuple[int, int]], brush: str) -> None:
        before = self._pixels
        rows = [list(row) for row in before]
        for x, y in points:
            if _is_inside(before, x, y):
                self.focus = GRID_ROW
                self._cursor = (x, y)
                rows[y][x] = brush
        after = tuple(tuple(row) for row in rows)
        if after != before:
            self._set_pixels(after)

    def _clear(self) -> None:
        self._set_pixels(tuple((CLEAR,) * len(row) for row in self._pixels))

    def _set_pixels(self, pixels: Pixels) -> None:
        self.draft.redraw(self._game, self._glyph_name, Glyph(pixels))

    def _restore_original(self) -> None:
        self.draft.redraw(self._game, self._glyph_name, None)

    def _save_to_project(self, project: Plugin) -> None:
        path = save_glyph(project, self._game.id, self._glyph_name, Glyph(self._pixels))
        self.ui.toast(tr("Saved in {path}", path=path))

    def _layout_sample(self, view: Viewport, box: Box) -> Node:
        cells = max(self._game.config.glyphs[self._glyph_name].cells)
        scale = max(1, view.scale * (SAMPLE_HEIGHT - 4) // (CELL * cells))
        tile, _, _, width, height = self._painter.tile(self._glyph_name, self._ink, "paper", scale)
        patches = [(*box.scaled(view.scale).centred(width, height), None, tile)]
        look = Style(self.draft.theme.color("paper"), "wall")
        return Node(Role.PICTURE, box, self._glyph_name, style=look, patches=patches)

    def _layout_grid(self, view: Viewport, room: Box, has_focus: bool) -> Node:
        pixels = self._pixels
        columns = len(pixels[0])
        size = max(1, min(room.w // columns, (room.h - 2) // len(pixels)))
        grid = room.centred(size * columns, size * len(pixels))
        x, y = self._cursor
        outlines = [shape(grid.inset(-1), edge="accent" if has_focus else "wall")]
        if has_focus:
            outlines.append(shape(_pixel_box(grid, size, x, y).inset(-1), edge="accent"))
        return Node(
            Role.PICTURE,
            grid,
            label=tr("Row {row}, column {column}", row=y + 1, column=x + 1),
            value=self._brush_names.get(pixels[y][x], pixels[y][x]),
            children=outlines,
            style=Style("panel"),
            patches=self._pixel_patches(view, pixels, grid, size),
            has_focus=has_focus,
            on_drag=partial(self._drag, size),
        )

    def _pixel_patches(self, view: Viewport, pixels: Pixels, grid: Box, size: int) -> list[Patch]:
        roles = {PEN: self._ink, CLEAR: "paper"}
        patches: list[Patch] = []
        for y, row in enumerate(pixels):
            for x, brush in enumerate(row):
                box = _pixel_box(grid, size, x, y).scaled(view.scale)
                color = self._painter.rgb(roles.get(brush, brush))
                patches.append((box.x, box.y, box.w - 1, box.h - 1, color, None))
        return patches


def _is_inside(pixels: Pixels, x: int, y: int) -> bool:
    return 0 <= x < len(pixels[0]) and 0 <= y < len(pixels)


def _pixel_box(grid: Box, size: int, x: int, y: int) -> Box:
    return Box(grid.x + x * size, grid.y + y * size, size, size)
