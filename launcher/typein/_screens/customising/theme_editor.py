"""The theme editor: colours and glyphs beside a live preview, with undo."""

from collections.abc import Sequence
from functools import partial

from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame
from typein._language.words import tr
from typein._screens.customising.color_picker import ColorPicker
from typein._screens.customising.editor_page import EditorPage
from typein._screens.customising.glyph_editor import GlyphEditor
from typein._screens.customising.roles import USES, role_name
from typein._screens.customising.theme_draft import ThemeDraft
from typein._screens.preferences import Chosen
from typein._screens.preview import Preview
from typein._toolkit.dialogs import Message
from typein._toolkit.rows import Button, Chip, Row, choice_row, gap, heading
from typein._toolkit.screen import Ui
from typein._user.arcade import Arcade


class ThemeEditor(EditorPage):
    def __init__(self, ui: Ui, arcade: Arcade, name: str, game: LoadedGame | None) -> None:
        super().__init__(ui, ThemeDraft(arcade.themes, name), None)
        # It keeps the launcher's own look, so that no choice of colours can hide the way back.
        self._arcade, self.preferences = arcade, Chosen(arcade, wears_base=True)
        for shown in [game.id] if game else list(arcade.registry.games)[:1]:
            self._preview_game(shown)

    @property
    def heading(self) -> str:
        return tr("Edit {theme}", theme=self.draft.own.title)

    def rows(self) -> Sequence[Row]:
        rows = []
        if self.preview:
            titles = {name: game.title for name, game in self._arcade.registry.games.items()}
            rows += [
                choice_row(tr("Preview"), titles, self.preview.game.id, self._preview_game),
                Row(
                    tr("Redraw its glyphs…"),
                    act=self._redraw,
                    help=tr("Change them pixel by pixel."),
                ),
                gap(),
            ]
        rows.append(heading(tr("Colours")))
        for role, use in USES.items():
            color, pick = self.draft.look.color(role), partial(self._pick_color, role)
            chips = [Chip(color, pick), Chip("", pick, color=color)]
            rows.append(Row(role_name(role), act=pick, chips=chips, help=tr(use)))
        return rows

    def buttons(self) -> Sequence[Button]:
        return [
            Button(tr("Save"), self._save),
            Button(tr("Undo"), self.draft.undo),
            *super().buttons(),
        ]

    def cancel(self) -> None:
        if self.draft.is_saved:
            self.close()
            return
        answers = (
            Button(tr("Save"), self._save, "y"),
            Button(tr("Discard"), self.close),
            Button(tr("Keep editing")),
        )
        text = tr("This theme has changes that are not saved.")
        Message(self.ui, tr("Save your changes?"), text, *answers).open()

    def save_work(self) -> None:
        if not self.draft.is_saved:
            self.draft.save()

    def _save(self) -> None:
        self.draft.save()
        self.close()
        saved = tr("Saved {theme}.", theme=self.draft.own.title)
        caution = tr("Its text cannot be read on its paper, so menus keep the arcade's colours.")
        self.ui.toast(saved if self.draft.look.is_legible else f"{saved} {caution}")

    def _preview_game(self, name: str) -> None:
        self.preview = Preview(self._arcade.registry.games[name]).show_mid_game()

    def _pick_color(self, role: str) -> None:
        ColorPicker(self.ui, self.draft, role).open()

    def _redraw(self) -> None:
        assert self.preview
        if not self.preview.game.config.glyphs:
            raise Refusal(tr("{game} is drawn with letters alone.", game=self.preview.game.title))
        plugin = self._arcade.registry.plugin(self.preview.game.plugin)
        GlyphEditor(self.ui, self.draft, self.preview, plugin if plugin.editable else None).open()
