"""The theme editor: colours and glyphs beside a live preview, with undo."""

from collections.abc import Sequence
from functools import partial

from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame
from typein._screens.customising.color_picker import ColorPicker
from typein._screens.customising.editor_page import EditorPage
from typein._screens.customising.glyph_editor import GlyphEditor
from typein._screens.customising.theme_draft import ThemeDraft
from typein._screens.preferences import Chosen
from typein._screens.preview import Preview
from typein._toolkit.dialogs import Message
from typein._toolkit.rows import Button, Chip, Row, choice_row, gap, heading
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade

USES = {
    "paper": "The background.",
    "panel": "Dialogs and cards.",
    "ink": "Ordinary text, and the cursor.",
    "dim": "Text that matters less.",
    "accent": "The key bar, prompts and whatever has the focus.",
    "title": "Titles and headings.",
    "wall": "Walls, frames and grids.",
    "danger": "Bombs, mines and mistakes.",
    "good": "What is safe.",
    "player1": "The first player.",
    "player2": "The second player.",
    "player3": "The third player.",
    "player4": "The fourth player.",
    "player1_fill": "Cells that the first player owns.",
    "player2_fill": "Cells that the second player owns.",
    "player3_fill": "Cells that the third player owns.",
    "player4_fill": "Cells that the fourth player owns.",
    "win": "The box that tells of a win.",
    "loss": "The box that tells of a loss.",
}


class ThemeEditor(EditorPage):
    def __init__(self, ui: Ui, arcade: Arcade, name: str, game: LoadedGame | None) -> None:
        super().__init__(ui, ThemeDraft(arcade.themes, name), None)
        # It keeps the launcher's own look, so that no choice of colours can hide the way back.
        self._arcade, self.preferences = arcade, Chosen(arcade, wears_base=True)
        self.title = f"Edit {self.draft.own.title}"
        for shown in [game.id] if game else list(arcade.registry.games)[:1]:
            self._preview_game(shown)

    def rows(self) -> Sequence[Row]:
        rows = []
        if self.preview:
            titles = {name: game.title for name, game in self._arcade.registry.games.items()}
            rows += [
                choice_row("Preview", titles, self.preview.game.id, self._preview_game),
                Row("Redraw its glyphs…", act=self._redraw, help="Change them pixel by pixel."),
                gap(),
            ]
        rows.append(heading("Colours"))
        for role, use in USES.items():
            color, pick = self.draft.look.color(role), partial(self._pick_color, role)
            chips = [Chip(color, pick), Chip("", pick, color=color)]
            rows.append(Row(role, act=pick, chips=chips, help=use))
        return rows

    def buttons(self) -> Sequence[Button]:
        return [Button("Save", self._save), Button("Undo", self.draft.undo), *super().buttons()]

    def cancel(self) -> None:
        if self.draft.is_saved:
            self.close()
            return
        answers = (
            Button("Save", self._save, "y"),
            Button("Discard", self.close),
            Button("Keep editing"),
        )
        text = "This theme has changes that are not saved."
        Message(self.ui, "Save your changes?", text, *answers).open()

    def save_work(self) -> None:
        if not self.draft.is_saved:
            self.draft.save()

    def _save(self) -> None:
        self.draft.save()
        self.close()
        saved = f"Saved {self.draft.own.title}."
        caution = "Its text cannot be read on its paper, so menus keep the arcade's colours."
        self.ui.toast(saved if self.draft.look.is_legible else f"{saved} {caution}")

    def _preview_game(self, name: str) -> None:
        self.preview = Preview(self._arcade.registry.games[name]).show_mid_game()

    def _pick_color(self, role: str) -> None:
        ColorPicker(self.ui, self.draft, role).open()

    def _redraw(self) -> None:
        assert self.preview
        if not self.preview.game.config.glyphs:
            raise Refusal(f"{self.preview.game.title} is drawn with letters alone.")
        plugin = self._arcade.registry.plugin(self.preview.game.plugin)
        GlyphEditor(self.ui, self.draft, self.preview, plugin if plugin.editable else None).open()
