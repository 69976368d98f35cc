"""A championship between its rounds: the standings, who is next, and the champion."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._play.championship import TIE_BREAK, Championship
from typein._user.controls import seat_keys
from typein._user.slot import Slot
from typein._window.dialogs import confirm
from typein._window.page import Page
from typein._window.pen import LINE, Pen
from typein._window.playing.marshal import Marshal
from typein._window.previews import Preview
from typein._window.rows import Button, Row, gap

if TYPE_CHECKING:
    from typein._window.app import App


TROPHY = """
...#########...
###############
#..#########..#
#..#########..#
.#.#########.#.
..###########..
.....#####.....
......###......
.......#.......
......###......
....#######....
...#########...
"""


class StandingsPage(Page):
    has_aside = True

    def __init__(self, app: App, championship: Championship, slot: Slot) -> None:
        super().__init__(app, championship.game)
        self.championship, self._slot = championship, slot
        self.title = f"{championship.game.title} championship"
        self._preview = Preview(championship.game)

    def surfaced(self) -> None:
        if not self.championship.over:
            coming = self.championship.next_round()
            self._preview.show_opening(coming.options, coming.players, coming.seed)

    def rows(self) -> Sequence[Row]:
        heads = "", "", "Won", "Drawn", "Lost", "Points"
        lines = [Row(paint=partial(_draw_line, heads, "dim"), height=13)]
        for standing in self.championship.standings():
            ink = "accent" if standing.place == 1 and self.championship.outcomes else "ink"
            lines.append(Row(paint=partial(_draw_line, tuple(map(str, standing)), ink), height=15))
        return [*lines, gap(10), Row(TIE_BREAK, ink="dim")]

    def buttons(self) -> Sequence[Button]:
        if self.championship.over:
            return [*super().buttons(), Button("A new championship", self._start_another)]
        begun = self.championship.current and self.championship.current.step
        play = Marshal(self.app, self.championship, self._slot).play_next
        return [
            Button("▶ Continue the round" if begun else "▶ Play the round", play),
            Button("Leave for now", self.close),
            Button("Abandon", self._ask_to_abandon),
        ]

    def draw_aside(self, pen: Pen, box: Box) -> None:
        pen.fill(box, "panel")
        pen.border(box, "wall")
        if self.championship.over:
            self._draw_champion(pen, box.inset(8))
        else:
            self._draw_next(pen, box.inset(8))

    def _ask_to_abandon(self) -> None:
        text = "Its results will be thrown away."
        confirm(self.app, "Abandon the championship?", text, "Abandon", self._start_another)

    def _start_another(self) -> None:
        from typein._window.playing.championship import EntryPage

        self.app.storage.discard(self._slot)
        self.close()
        EntryPage(self.app, self.championship.game).open()

    def _draw_next(self, pen: Pen, box: Box) -> None:
        championship, game = self.championship, self.championship.game
        keymap = self.app.arcade.settings.keymap(game)
        line = box._replace(h=LINE + 1)
        title = f"ROUND {len(championship.outcomes) + 1} OF {len(championship.fixtures)}"
        pen.text(line, title, "title", bold=True)
        for seat, who in championship.seated.items():
            player, line = championship.players[who], line.below(line.h, gap=10)
            taken = pen.text(line, game.config.seats[seat].label, "dim", "right")
            pen.text(line._replace(w=line.w - taken - 4), player.name, "accent", bold=True)
            for label, keys in () if player.bot else seat_keys(game.config, keymap, seat):
                pen.pair(line := line.below(line.h), label, keys, "ink", "ink")
        room = line.below(box.bottom - line.bottom - 8, gap=8)
        if room.h > 40:
            self._preview.draw_framed(pen, room, pen.theme)

    def _draw_champion(self, pen: Pen, box: Box) -> None:
        names = [one.name for one in self.championship.standings() if one.place == 1]
        art = TROPHY.split()
        size = max(2, min(6, (box.h - 70) // len(art)))
        block = box.centred(box.w, size * len(art) + 56)
        cup = block.centred(size * len(art[0]), block.h)
        for y, row in enumerate(art):
            for x, dot in enumerate(row):
                if dot == "#":
                    pen.fill(Box(cup.x + x * size, cup.y + y * size, size, size), "accent")
        line = Box(box.x, block.bottom - 46, box.w, 16)
        pen.text(line, "THE CHAMPION" + "S" * (len(names) > 1), "title", "centre", bold=True)
        text = " and ".join(names)
        line = line._replace(y=line.bottom + 4)
        if 2 * pen.width(text, bold=True) <= box.w:
            pen.text(line, text, "ink", "centre", bold=True, size=2)
        else:
            pen.paragraph(line._replace(h=3 * LINE), text, "ink", "centre")


def _draw_line(cells: tuple[str, ...], ink: str, pen: Pen, box: Box, focused: bool) -> None:
    place, name, *figures = cells
    pen.text(Box(box.x + 5, box.y, 12, box.h), place, ink)
    pen.text(Box(box.x + 18, box.y, box.w - 18 - 34 * len(figures), box.h), name, ink)
    for column, figure in enumerate(reversed(figures), 1):
        cell, is_points = Box(box.right - 34 * column, box.y, 34, box.h), column == 1
        pen.text(cell, figure, ink, "centre", bold=is_points and bool(place))
    pen.fill(Box(box.x, box.bottom - 1, box.w, 1), "panel")
