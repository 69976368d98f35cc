"""The theme editor: colours and glyphs beside a live preview, with undo."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._draw.theme import Theme
from typein._draw.wardrobe import BASE
from typein._files import colors
from typein._files.errors import Refusal, plain
from typein._games.cartridge import Cartridge
from typein._games.option import Option
from typein._user.controls import main_key
from typein._window.dialogs import Dialog, Message
from typein._window.keyboard import Press
from typein._window.page import Page
from typein._window.pen import Hint, Pen
from typein._window.previews import Preview
from typein._window.rows import Button, Chip, Row, choice_row, gap, heading, option_row

if TYPE_CHECKING:
    from typein._window.app import App

MOST_UNDO = 500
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
    "player1_fill": "Cells that the first player owns.",
    "player2_fill": "Cells that the second player owns.",
    "win": "The box that tells of a win.",
    "loss": "The box that tells of a loss.",
}


class Workpiece:
    """A theme being edited: only what its own file says, and every earlier version of that."""

    def __init__(self, app: App, name: str) -> None:
        self._wardrobe = app.arcade.wardrobe
        self._name = name
        self._history = self._wardrobe.lineage(self._wardrobe.files[name])[0][:1]
        self._saved = self.own
        extends = self.own.extends
        known = extends and plain(extends) in map(plain, self._wardrobe.files)
        self._parent = self._wardrobe.get(self._wardrobe.find(extends) if known else BASE)
        self.look = self.own.over(self._parent)

    @property
    def own(self) -> Theme:
        return self._history[-1]

    @property
    def is_saved(self) -> bool:
        return self.own is self._saved

    def change(self, theme: Theme) -> None:
        self._history = [*self._history[-MOST_UNDO:], theme]
        self.look = theme.over(self._parent)

    def undo(self) -> None:
        if len(self._history) == 1:
            raise Refusal("There is nothing to undo.")
        self._history.pop()
        self.look = self.own.over(self._parent)

    def save(self) -> None:
        self._wardrobe.save(self._name, self.own)
        self._saved = self.own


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
        if press.is_(*self.app.arcade.settings.keys(None)["undo"]) and not (
            self.takes_text and press.char
        ):
            self.piece.undo()
        else:
            super().press(press)

    def draw_aside(self, pen: Pen, box: Box) -> None:
        if self.preview:
            self.preview.draw_framed(pen, box, self.piece.look)


class ThemeEditor(EditorPage):
    def __init__(self, app: App, name: str, game: Cartridge | None) -> None:
        super().__init__(app, Workpiece(app, name), None)
        self.title = f"Edit {self.piece.own.title}"
        for shown in [game.id] if game else list(app.arcade.catalog.games)[:1]:
            self._preview_game(shown)

    def rows(self) -> Sequence[Row]:
        rows = []
        if self.preview:
            titles = {name: game.title for name, game in self.app.arcade.catalog.games.items()}
            rows += [
                choice_row("Preview", titles, self.preview.game.id, self._preview_game),
                Row(
                    "Redraw its glyphs…", act=self._redraw, help="Change a picture pixel by pixel."
                ),
                gap(),
            ]
        rows.append(heading("Colours"))
        for role, use in USES.items():
            color, pick = self.piece.look.color(role), partial(self._pick_color, role)
            rows.append(
                Row(
                    role, act=pick, chips=[Chip(color, pick), Chip("", pick, color=color)], help=use
                )
            )
        return rows

    def buttons(self) -> Sequence[Button]:
        return [Button("Save", self._save), Button("Undo", self.piece.undo), *super().buttons()]

    def cancel(self) -> None:
        if self.piece.is_saved:
            self.close()
            return
        answers = (
            Button("Save", self._save, "y"),
            Button("Discard", self.close),
            Button("Keep editing", lambda: None),
        )
        Message(
            self.app, "Save your changes?", "This theme has changes that are not saved.", *answers
        ).open()

    def _save(self) -> None:
        self.piece.save()
        self.close()
        self.app.toast(f"Saved {self.piece.own.title}.")

    def _preview_game(self, name: str) -> None:
        self.preview = Preview(self.app.arcade.catalog.games[name]).show_mid_game()

    def _pick_color(self, role: str) -> None:
        _ColorPicker(self.app, self.piece, role).open()

    def _redraw(self) -> None:
        from typein._window.customising.glyph_editor import GlyphEditor

        assert self.preview
        if not self.preview.game.config.glyphs:
            raise Refusal(f"{self.preview.game.title} is drawn with letters alone.")
        GlyphEditor(self.app, self.piece, self.preview).open()


class _ColorPicker(Dialog):
    width = 246

    def __init__(self, app: App, piece: Workpiece, role: str) -> None:
        super().__init__(app, role)
        self._piece, self._role = piece, role

    def stage(self, pen: Pen) -> Box:
        return pen.page._replace(w=pen.page.w * 11 // 20)  # clear of the preview

    def rows(self) -> Sequence[Row]:
        color = self._piece.look.color(self._role)
        swatches = [
            Row(chips=[Chip("", partial(self._set, one), color=one) for one in line])
            for line in _palette()
        ]
        channels = [
            option_row(Option(name, 0, max=255), value, partial(self._set_channel, place))._replace(
                help=""
            )
            for place, (name, value) in enumerate(
                zip(("Red", "Green", "Blue"), colors.rgb(color), strict=True)
            )
        ]
        return [Row("Colour", color, edit=self._set), gap(3), *swatches, gap(3), *channels]

    def buttons(self) -> Sequence[Button]:
        return [Button("Done", self.close), Button("Undo", self._piece.undo)]

    def _set(self, color: str) -> None:
        own = self._piece.own
        self._piece.change(replace(own, colors={**own.colors, self._role: colors.color(color)}))

    def _set_channel(self, place: int, value: int) -> None:
        channels = list(colors.rgb(self._piece.look.color(self._role)))
        channels[place] = value
        self._set(f"#{bytes(channels).hex()}")


def _palette() -> list[list[str]]:
    """Twelve hues at four lightnesses, and a line of greys."""
    hues = [[f"hsl({30 * n},90%,{light}%)" for n in range(12)] for light in (80, 58, 36, 14)]
    greys = [f"hsl(0,0%,{round(100 * n / 11)}%)" for n in range(12)]
    return [[colors.color(one) for one in line] for line in (*hues, greys)]
