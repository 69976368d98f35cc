"""What the theme editor and the glyph editor share: the draft, its page and its colours' names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Self

from typein._base.colors import ROLES
from typein._base.errors import UserError, normalize_name
from typein._base.i18n import tr, untranslated
from typein._base.pixel_art import Glyph
from typein._graphics.game_colors import game_color
from typein._graphics.scene import Box
from typein._graphics.theme import Theme
from typein._graphics.theme_library import ThemeLibrary
from typein._plugins.loaded_game import LoadedGame
from typein._screens.preview import Preview
from typein._ui.events import Intent
from typein._ui.key_bar import Hint
from typein._ui.node import Node
from typein._ui.page import Page
from typein._ui.rows import Row
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import group

MOST_UNDO_STEPS = 500

ROLE_NAMES = {
    "paper": untranslated("Background"),
    "panel": untranslated("Dialogs"),
    "ink": untranslated("Text"),
    "dim": untranslated("Faint text"),
    "accent": untranslated("Highlight"),
    "title": untranslated("Headings"),
    "wall": untranslated("Walls"),
    "danger": untranslated("Danger"),
    "good": untranslated("Safety"),
    "win": untranslated("A win"),
    "loss": untranslated("A loss"),
}


class ThemeDraft:
    """One of the player's themes while it is being edited, with its history for undo."""

    def __init__(self, library: ThemeLibrary, name: str, saved: Theme, parent: Theme) -> None:
        self._library = library
        self._name = name
        self._saved = saved
        self._history = [saved]
        self._parent = parent
        self.theme = saved.inherit_from(parent)  # with all that it inherits

    @classmethod
    def load(cls, library: ThemeLibrary, name: str) -> Self:
        lineage, _ = library.read_layers(library.files[name])
        saved = lineage[0]
        return cls(library, name, saved, _parent_of(saved, library))

    @property
    def overrides(self) -> Theme:
        """What the theme's own file is to say, without what it inherits."""
        return self._history[-1]

    @property
    def is_saved(self) -> bool:
        return self.overrides is self._saved

    def recolor(self, role: str, color: str) -> None:
        self._change(replace(self.overrides, colors={**self.overrides.colors, role: color}))

    def recolor_in_game(self, game_id: str, role: str, color: str) -> None:
        """Set the colour of one of a game's own roles."""
        game_colors = {**self.overrides.game_colors, (game_id, role): color}
        self._change(replace(self.overrides, game_colors=game_colors))

    def redraw(self, game: LoadedGame, name: str, glyph: Glyph | None) -> None:
        """Replace one of a game's glyphs. With None, the inherited one shows again."""
        glyphs = dict(self.overrides.glyphs)
        if glyph:
            glyphs[game.id, name] = glyph
        else:
            glyphs.pop((game.id, name), None)
        # A theme is read without its games, so it must itself colour any role of theirs in a glyph.
        paints = chain(*glyph.pixels) if glyph else ()
        roles = game.config.colors.keys() & paints
        used = {(game.id, role): game_color(self.theme, game, role) for role in roles}
        game_colors = {**self.overrides.game_colors, **used}
        self._change(replace(self.overrides, glyphs=glyphs, game_colors=game_colors))

    def undo(self) -> None:
        if len(self._history) == 1:
            raise UserError(tr("There is nothing to undo."))
        self._history.pop()
        self.theme = self.overrides.inherit_from(self._parent)

    def save(self) -> None:
        self._library.save(self._name, self.overrides, replacing=self._saved)
        self._saved = self.overrides

    def _change(self, overrides: Theme) -> None:
        self._history = [*self._history[-MOST_UNDO_STEPS:], overrides]
        self.theme = overrides.inherit_from(self._parent)


class ThemeDraftPage(Page):
    """A page that edits a theme's draft, with undo, beside a game that is drawn in it."""

    has_aside = True

    def __init__(self, ui: Ui, draft: ThemeDraft, preview: Preview | None) -> None:
        super().__init__(ui)
        self.draft = draft
        self.preview = preview

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [*super().hints(row), self.undo_hint()]

    def undo_hint(self) -> Hint:
        return Hint(self.ui.key_for("undo"), tr("Undo"), self.draft.undo)

    def on_intent(self, intent: Intent) -> None:
        if intent.command == "undo":
            self.draft.undo()
        else:
            super().on_intent(intent)

    def aside(self, view: Viewport, box: Box) -> Node:
        return (
            self.preview.layout_with_border(view, box, self.draft.theme)
            if self.preview
            else group(box, [])
        )


def role_name(role: str) -> str:
    """Return a colour's name in plain words."""
    player = re.fullmatch(r"player(?P<number>\d)(?P<fill>_fill)?", role)
    if role not in ROLES:
        return role.replace("_", " ").capitalize()
    if not player:
        return tr(ROLE_NAMES[role])
    if player["fill"]:
        return tr("Player {number}'s cells", number=player["number"])
    return tr("Player {number}", number=player["number"])


def _parent_of(theme: Theme, library: ThemeLibrary) -> Theme:
    """Return the theme that this one extends, or the root of all themes if that is missing."""
    if theme.extends and normalize_name(theme.extends) in map(normalize_name, library.files):
        return library.get(library.find(theme.extends))
    return library.base_for(theme)
