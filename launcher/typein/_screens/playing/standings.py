"""A championship between its rounds: the standings, who is next, and the champion."""

from collections.abc import Iterator, Sequence
from functools import partial

from typein._draw.scene import Box
from typein._play.championship import Championship
from typein._screens.effects import Confetti
from typein._screens.preview import Preview
from typein._toolkit.dialogs import confirm
from typein._toolkit.node import Callback, Look, Node, Role
from typein._toolkit.page import Page
from typein._toolkit.rows import Button, Row, gap
from typein._toolkit.screen import Ui
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import group, pair, paragraph, picture, shape, text
from typein._user.arcade import Arcade
from typein._user.controls import seat_keys

RULES = (
    "A win scores 2 and a draw 1. A tie goes to the points between the tied players, "
    "then to most wins, then to the fewest steps spent on those wins."
)
DECIDED_BY = {
    "mutual": "A tie went to the points between them:",
    "wins": "A tie went to most wins:",
    "steps": "A tie went to the fewest steps spent on wins:",
}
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

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        championship: Championship,
        play: Callback,
        start_another: Callback,
        fanfare: Callback,
    ) -> None:
        super().__init__(ui)
        self.championship = championship
        self.title = f"{championship.game.title} championship"
        self._arcade, self._play, self._start_another = arcade, play, start_another
        self._preview = Preview(championship.game)
        self._fanfare = fanfare
        self._confetti: Confetti | None = None

    def surfaced(self) -> None:
        if not self.championship.over:
            coming = self.championship.next_round()
            self._preview.show_opening(coming.options, coming.players, coming.seed)
            return
        self._fanfare()
        if not self._arcade.settings.get("reduce_motion"):
            self._confetti = Confetti(self.ui.now())

    def advance(self) -> float | None:
        return self._confetti.advance(self.ui.now()) if self._confetti else None

    def layout(self, view: Viewport) -> Node:
        confetti = self._confetti.patches(view, view.page) if self._confetti else ()
        return group(view.whole, [super().layout(view), picture(view.page, confetti)])

    def rows(self) -> Sequence[Row]:
        heads = "", "", "Won", "Drawn", "Lost", "Points"
        lines = [Row(layout=partial(_line, heads, "dim"), height=13)]
        for standing in self.championship.standings():
            ink = "accent" if standing.place == 1 and self.championship.outcomes else "ink"
            lines.append(Row(layout=partial(_line, tuple(map(str, standing)), ink), height=15))
        for tie in self.championship.tie_breaks():
            lines += [gap(4), Row(DECIDED_BY[tie.rule], ink="title")]
            lines += [Row(name, str(figure), height=11) for name, figure in tie.figures.items()]
        return [*lines, gap(10), Row(RULES, ink="dim")]

    def buttons(self) -> Sequence[Button]:
        if self.championship.over:
            return [*super().buttons(), Button("A new championship", self._leave_for_another)]
        begun = self.championship.current and self.championship.current.step
        return [
            Button("▶ Continue the round" if begun else "▶ Play the round", self._play),
            Button("Leave for now", self.close),
            Button("Abandon", self._ask_to_abandon),
        ]

    def aside(self, view: Viewport, box: Box) -> Node:
        content = self._champion if self.championship.over else self._next_round
        children = list(content(view, box.inset(8)))
        return Node(Role.GROUP, box, children=children, look=Look("panel", "wall"))

    def _ask_to_abandon(self) -> None:
        words = "Its results will be thrown away."
        confirm(self.ui, "Abandon the championship?", words, "Abandon", self._leave_for_another)

    def _leave_for_another(self) -> None:
        self.close()
        self._start_another()

    def _next_round(self, view: Viewport, box: Box) -> Iterator[Node]:
        championship, game = self.championship, self.championship.game
        keymap = self._arcade.settings.keymap(game)
        line = box._replace(h=LINE + 1)
        title = f"ROUND {len(championship.outcomes) + 1} OF {len(championship.fixtures)}"
        yield text(line, title, "title", bold=True)
        for seat, who in championship.seated.items():
            player, line = championship.players[who], line.below(line.h, gap=10)
            role = game.config.seats[seat].label
            yield text(line, role, "dim", "right")
            beside = line._replace(w=line.w - view.width_within(line.w, role) - 4)
            yield text(beside, player.name, "accent", bold=True)
            for label, keys in () if player.bot else seat_keys(game.config, keymap, seat):
                yield pair(view, line := line.below(line.h), label, keys, "ink", "ink")
        room = line.below(box.bottom - line.bottom - 8, gap=8)
        if room.h > 40:
            yield self._preview.framed(view, room, view.theme)

    def _champion(self, view: Viewport, box: Box) -> Iterator[Node]:
        names = [one.name for one in self.championship.standings() if one.place == 1]
        art = TROPHY.split()
        size = max(2, min(6, (box.h - 70) // len(art)))
        block = box.centred(box.w, size * len(art) + 56)
        cup = block.centred(size * len(art[0]), block.h)
        dots = [
            shape(Box(cup.x + x * size, cup.y + y * size, size, size), "accent")
            for y, row in enumerate(art)
            for x, dot in enumerate(row)
            if dot == "#"
        ]
        yield Node(Role.PICTURE, cup, "A trophy", children=dots)
        line = Box(box.x, block.bottom - 46, box.w, 16)
        title = "THE CHAMPIONS" if len(names) > 1 else "THE CHAMPION"
        yield text(line, title, "title", "centre", bold=True)
        together, line = " and ".join(names), line._replace(y=line.bottom + 4)
        if 2 * view.width(together, bold=True) <= box.w:
            yield text(line, together, "ink", "centre", bold=True, size=2)
        else:
            yield paragraph(view, line._replace(h=3 * LINE), together, "ink", "centre")


def _line(cells: tuple[str, ...], ink: str, view: Viewport, box: Box, has_focus: bool) -> Node:
    place, name, *figures = cells
    children = [
        text(Box(box.x + 5, box.y, 12, box.h), place, ink),
        text(Box(box.x + 18, box.y, box.w - 18 - 34 * len(figures), box.h), name, ink),
    ]
    for column, figure in enumerate(reversed(figures), 1):
        cell, is_points = Box(box.right - 34 * column, box.y, 34, box.h), column == 1
        children.append(text(cell, figure, ink, "centre", bold=is_points and bool(place)))
    children.append(shape(Box(box.x, box.bottom - 1, box.w, 1), "panel"))
    return Node(Role.ROW, box, name, " ".join(figures), children)
