"""The theme editor, which changes a theme's colours beside a live preview."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from typein._base import colors
from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._graphics.game_colors import game_color
from typein._graphics.scene import Box
from typein._graphics.theme import Theme
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.option import Option
from typein._screens.option_row import option_row
from typein._screens.preferences import PlayerPreferences
from typein._screens.preview import Preview
from typein._screens.settings.glyph_editor import GlyphEditor
from typein._screens.settings.theme_draft import ThemeDraft, ThemeDraftPage, role_name
from typein._store.arcade import Arcade
from typein._ui.dialogs import Dialog, Message
from typein._ui.node import Node, Role
from typein._ui.page import aside_left
from typein._ui.rows import Button, Chip, Row, choice_row, gap, heading
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import group, shape, text

CHANNELS = (untranslated("Red"), untranslated("Green"), untranslated("Blue"))
FADED_STRENGTH = 0.25  # of the other colours, while one is lit up
SAMPLE_LINE = 16  # font pixels
# What stands under the game's picture, line by line: each sign, with its ink and its ground.
SAMPLE = (
    [("Aa", ink, "panel") for ink in ("title", "ink", "dim", "accent")],
    [("●", player, f"{player}_fill") for player in colors.PLAYERS],
    [("▒▒", "wall", "paper"), ("♥", "good", "paper"), ("×", "danger", "paper")],
    [("★", "ink", "win"), ("×", "ink", "loss")],
)
ROLE_HELP = {
    "paper": untranslated("Behind everything else."),
    "panel": untranslated("Dialogs and cards."),
    "ink": untranslated("Ordinary text, and the cursor."),
    "dim": untranslated("Text that matters less."),
    "accent": untranslated("The key bar, prompts and whatever has the focus."),
    "title": untranslated("Titles and headings."),
    "wall": untranslated("Walls, frames and grids."),
    "danger": untranslated("Bombs, mines and mistakes."),
    "good": untranslated("What is safe."),
    "player1": untranslated("The first player."),
    "player2": untranslated("The second player."),
    "player3": untranslated("The third player."),
    "player4": untranslated("The fourth player."),
    "player1_fill": untranslated("Cells that the first player owns."),
    "player2_fill": untranslated("Cells that the second player owns."),
    "player3_fill": untranslated("Cells that the third player owns."),
    "player4_fill": untranslated("Cells that the fourth player owns."),
    "win": untranslated("The box that tells of a win."),
    "loss": untranslated("The box that tells of a loss."),
}


class ThemeEditor(ThemeDraftPage):
    """A page that lists a theme's colours, and leads to the glyph editor."""

    def __init__(self, ui: Ui, arcade: Arcade, draft: ThemeDraft, game: LoadedGame | None) -> None:
        super().__init__(ui, draft, preview=None)
        self._arcade = arcade
        # The page keeps the base theme, so that no choice of colours can hide the way back.
        self.preferences = PlayerPreferences(arcade, uses_base_theme=True)
        self._first_game = game or next(iter(arcade.registry.games.values()), None)

    def open(self) -> None:
        if self._first_game:
            self._preview_game(self._first_game.id)
        super().open()

    @property
    def heading(self) -> str:
        return tr("Edit {theme}", theme=self.draft.overrides.title)

    def rows(self) -> Sequence[Row]:
        rows = []
        if self.preview:
            titles = {game.id: game.title for game in self._arcade.registry.games.values()}
            advice = tr("Change them pixel by pixel.")
            rows += [
                choice_row(tr("Preview"), titles, self.preview.game.id, self._preview_game),
                Row(tr("Redraw its pieces…"), callback=self._open_glyph_editor, help=advice),
                gap(),
            ]
        rows.append(heading(tr("Colours")))
        rows += [self._color_row(role) for role in ROLE_HELP]
        if self.preview and self.preview.game.config.colors:
            game = self.preview.game
            rows += [gap(), heading(game.title)]
            rows += [self._color_row(role, game) for role in game.config.colors]
        return rows

    def buttons(self) -> Sequence[Button]:
        return [
            Button(tr("Save"), self._save),
            Button(tr("Undo"), self.draft.undo),
            *super().buttons(),
        ]

    def aside(self, view: Viewport, box: Box) -> Node:
        """Lay out the game above a sample of every colour. The focused colour is lit up in both."""
        role = self._lit_role
        theme = _with_others_faded(self.draft.theme, role) if role else self.draft.theme
        sample_height = len(SAMPLE) * SAMPLE_LINE
        room = box._replace(h=box.h - sample_height - 4)
        if not self.preview:
            return _layout_every_color(box._replace(h=sample_height), theme, role)
        game = self.preview.layout_with_border(view, room, theme)
        below = Box(box.x, game.box.bottom + 4, box.w, sample_height)
        return group(box, [game, _layout_every_color(below, theme, role)])

    def cancel(self) -> None:
        if self.draft.is_saved:
            self.close()
            return
        answers = (
            Button(tr("Save"), self._save, "y"),
            Button(tr("Discard"), self.close),
            Button(tr("Keep editing")),
        )
        words = tr("This theme has changes that are not saved.")
        Message(self.ui, tr("Save your changes?"), words, *answers).open()

    def save_work(self) -> None:
        if not self.draft.is_saved:
            self.draft.save()

    @property
    def _lit_role(self) -> str | None:
        """The role whose row has the focus. While a colour is picked, all show as they are."""
        if self.ui.screens[-1] is not self:
            return None
        own_roles = self.preview.game.config.colors if self.preview else {}
        first = sum(row.takes_focus for row in self.rows()) - len(ROLE_HELP) - len(own_roles)
        return dict(enumerate(ROLE_HELP, first)).get(self.focus)

    def _color_row(self, role: str, game: LoadedGame | None = None) -> Row:
        """Return the row of one of the theme's colours, or of one of a game's own."""
        picker = ColorPicker(self.ui, self.draft, role, game)
        chips = [Chip(picker.color, picker.open), Chip("", picker.open, color=picker.color)]
        advice = "" if game else tr(ROLE_HELP[role])
        return Row(picker.title, callback=picker.open, chips=chips, help=advice)

    def _save(self) -> None:
        self.draft.save()
        self.close()
        saved = tr("Saved {theme}.", theme=self.draft.overrides.title)
        caution = tr(
            "Its text cannot be read on its background, so menus keep the arcade's colours."
        )
        self.ui.toast(saved if self.draft.theme.is_legible else f"{saved} {caution}")

    def _preview_game(self, game_id: str) -> None:
        self.preview = Preview(self._arcade.registry.games[game_id]).show_mid_game()

    def _open_glyph_editor(self) -> None:
        assert self.preview
        game = self.preview.game
        if not game.config.glyphs:
            raise UserError(tr("{game} is drawn with letters alone.", game=game.title))
        plugin = self._arcade.registry.plugin(game.plugin)
        GlyphEditor(self.ui, self.draft, self.preview, plugin if plugin.editable else None).open()


class ColorPicker(Dialog):
    """A dialog that sets one colour: typed, from a palette, or by its red, green and blue."""

    width = 246
    _hides_preview = False

    def __init__(self, ui: Ui, draft: ThemeDraft, role: str, game: LoadedGame | None) -> None:
        super().__init__(ui, game.tr(role_name(role)) if game else role_name(role))
        self._game = game  # if the role is a game's own
        self._draft = draft
        self._role = role

    def available_area(self, view: Viewport) -> Box:
        return view.page._replace(w=aside_left(view))  # so that the preview is not dimmed

    def prepare_layout(self, view: Viewport) -> None:
        self._hides_preview = self.available_area(view) == view.page
        super().prepare_layout(view)

    def rows(self) -> Sequence[Row]:
        rows = [Row(tr("Colour"), self.color, edit=self._set_color)]
        if self._hides_preview:
            rows.append(Row(layout=self._layout_sample, height=12))
        rows.append(gap(3))
        rows += [self._swatch_row(swatches) for swatches in _palette()]
        rows.append(gap(3))
        rows += [self._channel_row(channel) for channel in range(len(CHANNELS))]
        return rows

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Done"), self.close), Button(tr("Undo"), self._draft.undo)]

    @property
    def color(self) -> str:
        if self._game:
            return game_color(self._draft.theme, self._game, self._role)
        return self._draft.theme.color(self._role)

    def _layout_sample(self, view: Viewport, box: Box, has_focus: bool) -> Node:
        return shape(Box(box.x + 5, box.y + 2, box.w - 10, box.h - 2), self.color, "wall")

    def _swatch_row(self, swatches: list[str]) -> Row:
        chips = [Chip("", partial(self._set_color, color), color=color) for color in swatches]
        return Row(chips=chips)

    def _channel_row(self, channel: int) -> Row:
        option = Option(tr(CHANNELS[channel]), 0, max=255)
        value = colors.rgb(self.color)[channel]
        return option_row(option, value, partial(self._set_channel, channel))._replace(help="")

    def _set_color(self, color: str) -> None:
        if self._game:
            self._draft.recolor_in_game(self._game.id, self._role, colors.color(color))
        else:
            self._draft.recolor(self._role, colors.color(color))

    def _set_channel(self, channel: int, value: int) -> None:
        channels = list(colors.rgb(self.color))
        channels[channel] = value
        self._set_color(f"#{bytes(channels).hex()}")


@lru_cache(maxsize=1)  # a picture is drawn again whenever its theme is a new object
def _with_others_faded(theme: Theme, role: str) -> Theme:
    """Return a theme in which every colour but one has faded into the background."""
    paper = theme.color("paper")
    faded = {name: colors.mix(paper, color, FADED_STRENGTH) for name, color in theme.colors.items()}
    return replace(theme, colors=faded | {role: theme.color(role)})


def _layout_every_color(box: Box, theme: Theme, lit_role: str | None) -> Node:
    """Return a sample of a theme's colours, with a frame round each part that shows one role."""
    parts = []
    for line, signs in enumerate(SAMPLE):
        for column, (sign, ink, ground) in enumerate(signs):
            left = box.w * column // len(signs)
            right = box.w * (column + 1) // len(signs)
            cell = Box(box.x + left, box.y + line * SAMPLE_LINE, right - left, SAMPLE_LINE)
            edge = "accent" if lit_role in (ink, ground) else ""
            parts.append(shape(cell, theme.color(ground), edge))
            lettering = text(cell, sign, theme.color(ink), "centre")
            parts.append(lettering._replace(role=Role.SHAPE))  # so that it is not read aloud
    return group(box, parts)


def _palette() -> list[list[str]]:
    """Return a row of twelve hues for each of four lightnesses, and a row of twelve greys."""
    rows = []
    for lightness in (80, 58, 36, 14):
        rows.append([colors.color(f"hsl({hue},90%,{lightness}%)") for hue in range(0, 360, 30)])
    rows.append([colors.color(f"hsl(0,0%,{round(100 * step / 11)}%)") for step in range(12)])
    return rows
