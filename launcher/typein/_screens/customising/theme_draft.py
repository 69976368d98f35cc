"""A theme being edited."""

from dataclasses import replace

from typein._draw.theme import Theme
from typein._draw.theme_library import ThemeLibrary
from typein._files.errors import Refusal, plain
from typein._formats.art import Glyph
from typein._language.words import tr

MOST_UNDO = 500


class ThemeDraft:
    """Only what its own file says, and every earlier version of that."""

    def __init__(self, library: ThemeLibrary, name: str) -> None:
        self._library = library
        self._name = name
        self._history = self._library.lineage(self._library.files[name])[0][:1]
        self._saved = self.own
        extends = self.own.extends
        known = extends and plain(extends) in map(plain, self._library.files)
        self._parent = library.get(library.find(extends)) if known else library.root_of(self.own)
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
            raise Refusal(tr("There is nothing to undo."))
        self._history.pop()
        self.look = self.own.over(self._parent)

    def save(self) -> None:
        self._library.save(self._name, self.own, replacing=self._saved)
        self._saved = self.own

    def _change(self, theme: Theme) -> None:
        self._history = [*self._history[-MOST_UNDO:], theme]
        self.look = theme.over(self._parent)
