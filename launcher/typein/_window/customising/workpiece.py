"""A theme being edited, and what the pages that edit it share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._draw.theme import Theme
from typein._draw.theme_library import BASE
from typein._files.errors import Refusal, plain
from typein._formats.art import Glyph
from typein._user.controls import main_key
from typein._window.key_bar import Hint
from typein._window.keyboard import Press
from typein._window.page import Page
from typein._window.pen import Pen
from typein._window.previews import Preview
from typein._window.rows import Row

if TYPE_CHECKING:
    from typein._window.app import App


MOST_UNDO = 500


class Workpiece:
    """A theme being edited: only what its own file says, and every earlier version of that."""

    def __init__(self, app: App, name: str) -> None:
        self._library = app.arcade.themes
        self._name = name
        self._history = self._library.lineage(self._library.files[name])[0][:1]
        self._saved = self.own
        extends = self.own.extends
        known = extends and plain(extends) in map(plain, self._library.files)
        self._parent = self._library.get(self._library.find(extends) if known else BASE)
        self.look = self.own.over(self._parent)

    @property
    def own(self) -> Theme:
        return self._history[-1]

    @property
    def is_saved(self) -> bool:
        return self.own is self._saved

    def recolor(self, role: str, color: str) -> None:
        self._change(replace(self.own, colors={**self.own.colors, role: color}))

    def redraw(self, game: str, name: str, glyph: Glyph | None) -> None:
        """With no glyph, the inherited one shows again."""
        glyphs = {**self.own.glyphs, (game, name): glyph}
        self._change(replace(self.own, glyphs={key: one for key, one in glyphs.items() if one}))

    def undo(self) -> None:
        if len(self._history) == 1:
            raise Refusal("There is nothing to undo.")
        self._history.pop()
        self.look = self.own.over(self._parent)

    def save(self) -> None:
        self._library.save(self._name, self.own, replacing=self._saved)
        self._saved = self.own

    def _change(self, theme: Theme) -> None:
        self._history = [*self._history[-MOST_UNDO:], theme]
        self.look = theme.over(self._parent)


class EditorPage(Page):
    """Keeps the launcher's own look, so that no choice of colours can hide the way back."""

    has_aside = True
    wears_base = True

    def __init__(self, app: App, piece: Workpiece, preview: Preview | None) -> None:
        super().__init__(app)
        self.piece, self.preview = piece, preview

    def hints(self, row: Row | None) -> Sequence[Hint]:
        undo = self.app.arcade.settings.keys(None)["undo"]
        return [*super().hints(row), Hint(main_key(undo), "Undo", self.piece.undo)]

    def press(self, press: Press) -> None:
        is_typing = self.takes_text and press.char
        if press.is_(*self.app.arcade.settings.keys(None)["undo"]) and not is_typing:
            self.piece.undo()
        else:
            super().press(press)

    def draw_aside(self, pen: Pen, box: Box) -> None:
        if self.preview:
            self.preview.draw_framed(pen, box, self.piece.look)
