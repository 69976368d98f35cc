"""Choosing the colour of one role."""

from collections.abc import Sequence
from functools import partial

from typein._draw.scene import Box
from typein._formats import colors
from typein._games.option import Option
from typein._language.words import tr, untranslated
from typein._screens.customising.roles import role_name
from typein._screens.customising.theme_draft import ThemeDraft
from typein._screens.option_row import option_row
from typein._toolkit.dialog import Dialog
from typein._toolkit.node import Node
from typein._toolkit.page import aside_begins
from typein._toolkit.rows import Button, Chip, Row, gap
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import shape

CHANNELS = untranslated("Red"), untranslated("Green"), untranslated("Blue")


class ColorPicker(Dialog):
    width = 246
    _hides_preview = False

    def __init__(self, ui: Ui, draft: ThemeDraft, role: str) -> None:
        super().__init__(ui, role_name(role))
        self._draft, self._role = draft, role

    def stage(self, view: Viewport) -> Box:
        return view.page._replace(w=aside_begins(view))  # the preview stays bright

    def fit(self, view: Viewport) -> None:
        self._hides_preview = self.stage(view) == view.page
        super().fit(view)

    def rows(self) -> Sequence[Row]:
        color = self._draft.look.color(self._role)
        swatches = [
            Row(chips=[Chip("", partial(self._set, one), color=one) for one in line])
            for line in _palette()
        ]
        channels = [
            option_row(
                Option(tr(name), 0, max=255), value, partial(self._set_channel, place)
            )._replace(help="")
            for place, (name, value) in enumerate(zip(CHANNELS, colors.rgb(color), strict=True))
        ]
        sample = [Row(layout=partial(_sample, color), height=12)] if self._hides_preview else []
        typed = Row(tr("Colour"), color, edit=self._set)
        return [typed, *sample, gap(3), *swatches, gap(3), *channels]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Done"), self.close), Button(tr("Undo"), self._draft.undo)]

    def _set(self, color: str) -> None:
        self._draft.recolor(self._role, colors.color(color))

    def _set_channel(self, place: int, value: int) -> None:
        channels = list(colors.rgb(self._draft.look.color(self._role)))
        channels[place] = value
        self._set(f"#{bytes(channels).hex()}")


def _sample(color: str, view: Viewport, box: Box, has_focus: bool) -> Node:
    return shape(Box(box.x + 5, box.y + 2, box.w - 10, box.h - 2), color, "wall")


def _palette() -> list[list[str]]:
    """Twelve hues at four lightnesses, and a line of greys."""
    hues = [[f"hsl({30 * n},90%,{light}%)" for n in range(12)] for light in (80, 58, 36, 14)]
    greys = [f"hsl(0,0%,{round(100 * n / 11)}%)" for n in range(12)]
    return [[colors.color(one) for one in line] for line in (*hues, greys)]
