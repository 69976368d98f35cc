"""A championship between its rounds: the standings, who is next, and the champion."""

from collections.abc import Iterator, Sequence
from functools import partial

from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._graphics.scene import Box
from typein._play.championship import DECIDER, Championship, Standing, TieBreak
from typein._plugins.player_names import display_name
from typein._screens.effects import Confetti
from typein._screens.preferences import PlayerPreferences
from typein._screens.preview import Preview
from typein._store.arcade import Arcade
from typein._store.controls import seat_keys
from typein._ui.dialogs import confirm
from typein._ui.node import Callback, Node, Role, Style
from typein._ui.page import Page
from typein._ui.row_layout import ROW_PADDING, plain_rows
from typein._ui.rows import Button, Row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import dots, fit_title, group, picture, shape, text

PLACE_WIDTH = 18
MIN_COLUMN_WIDTH = 34
ROOM_FOR_BUTTONS = 64
RULES = untranslated(
    "A win scores 2 and a draw 1. A tie goes to the points between the tied players, "
    "then to most wins, then to the fewest steps spent on those wins."
)
MIXED_GAMES_RULE = untranslated("Steps are compared only between wins at the same games.")
DECIDER_RULE = untranslated("Leaders who are still level play one more pair of rounds.")
TIE_BREAK_HEADINGS = {
    "mutual": untranslated("A tie went to the points between them:"),
    "wins": untranslated("A tie went to most wins:"),
    "steps": untranslated("A tie went to the fewest steps spent on wins:"),
    DECIDER: untranslated("Points in the decider for first place:"),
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
    """Shows the standings as a table, or as two lines a player where a table would not fit."""

    has_aside = True

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        championship: Championship,
        *,
        play_next: Callback,
        skip_game: Callback,
        start_another: Callback,
        play_fanfare: Callback,
    ) -> None:
        super().__init__(ui)
        self.championship = championship
        self._arcade = arcade
        self._play_next = play_next
        self._skip_game = skip_game
        self._start_another = start_another
        self._play_fanfare = play_fanfare
        self._preview: Preview | None = None
        self._problem = ""  # why the next round cannot be played
        self._confetti: Confetti | None = None
        self._has_table = True

    @property
    def heading(self) -> str:
        if len(self.championship.legs) > 1:
            return tr("Championship")
        return tr("{game} championship", game=self.championship.leg.title)

    def on_shown(self) -> None:
        self.preferences = PlayerPreferences(self._arcade, self.championship.leg.game)
        self._problem = ""
        if self.championship.over:
            self._play_fanfare()
            if not self._arcade.settings.get("reduce_motion"):
                self._confetti = Confetti(self.ui.now())
            return
        try:
            next_round = self.championship.next_round()
        except UserError as error:
            self._problem = str(error)
            self._preview = None
        else:
            self._preview = Preview(next_round.game)
            self._preview.show_opening(next_round.options, next_round.players, next_round.seed)

    def advance(self) -> float | None:
        return self._confetti.advance(self.ui.now()) if self._confetti else None

    def prepare_layout(self, view: Viewport) -> None:
        super().prepare_layout(view)
        has_table = self._table_width(view) <= self.rows_width(view)
        if has_table != self._has_table:
            self._has_table = has_table
            super().prepare_layout(view)

    def layout(self, view: Viewport) -> Node:
        confetti = self._confetti.patches(view, view.page) if self._confetti else []
        return group(view.bounds, [super().layout(view), picture(view.page, confetti)])

    def rows(self) -> Sequence[Row]:
        standings = self._table_rows() if self._has_table else self._list_rows()
        return [*standings, *self._tie_rows(), gap(10), *self._rule_rows()]

    def all_rows(self) -> Sequence[Row]:
        """Return the rows. If the aside has no room, its news comes before the standings."""
        return self.rows() if self.shows_aside else [*self.aside_rows(), gap(), *self.rows()]

    def buttons(self) -> Sequence[Button]:
        if self.championship.over:
            return [*super().buttons(), Button(tr("A new championship"), self._leave_for_another)]
        buttons = []
        if not self._problem:
            has_begun = self.championship.current and self.championship.current.step
            play_label = tr("▶ Continue the round") if has_begun else tr("▶ Play the round")
            buttons.append(Button(play_label, self._play_next))
        buttons.append(Button(tr("Leave for now"), self.close))
        if len(self.championship.legs) > 1 or (self._problem and self.championship.in_decider):
            buttons.append(Button(tr("Skip this game"), self._ask_to_skip_game))
        return [*buttons, Button(tr("Abandon"), self._ask_to_abandon)]

    def aside_rows(self) -> Sequence[Row]:
        if self.championship.over:
            title, names = self._champion_title_and_names()
            return [Row(title, ink="title", bold=True), Row(f"★ {names}", ink="accent", bold=True)]
        return list(self._problem_rows() if self._problem else self._next_round_rows())

    def aside_fits(self, view: Viewport, box: Box) -> bool:
        return plain_rows(view, self.aside_rows(), box.inset(3)).box.h <= box.h - ROOM_FOR_BUTTONS

    def aside(self, view: Viewport, box: Box) -> Node:
        if self.championship.over:
            children = self._layout_champion(view, box.inset(8))
        else:
            children = self._layout_next_round(view, box.inset(8))
        return Node(Role.GROUP, box, children=children, style=Style("panel", "wall"))

    def _ask_to_skip_game(self) -> None:
        title = tr("Go on without {game}?", game=self.championship.leg.title)
        if self.championship.in_decider:
            words = tr(
                "The decider will begin again at another game. "
                "If there is none, the title will be shared."
            )
        else:
            words = tr("None of its rounds will count in the table. The other games' results stay.")
        confirm(self.ui, title, words, tr("Skip this game"), self._skip_game)

    def _ask_to_abandon(self) -> None:
        title = tr("Abandon the championship?")
        words = tr("Its results will be thrown away.")
        confirm(self.ui, title, words, tr("Abandon"), self._leave_for_another)

    def _leave_for_another(self) -> None:
        self.close()
        self._start_another()

    # The standings

    def _standings(self) -> list[Standing]:
        """Return the standings, with each name as it is shown."""
        return [
            standing._replace(name=_shown_name(self.championship, standing.name))
            for standing in self.championship.standings()
        ]

    def _ink_for(self, standing: Standing) -> str:
        return "accent" if standing.place == 1 and self.championship.outcomes else "ink"

    def _table_width(self, view: Viewport) -> int:
        name_width = max(view.width(standing.name) for standing in self._standings())
        return PLACE_WIDTH + name_width + sum(_column_widths(view))

    def _table_rows(self) -> Iterator[Row]:
        yield Row(layout=_layout_table_head, height=13, spoken=tr("Standings"))
        for standing in self._standings():
            layout = partial(_layout_standing, standing, self._ink_for(standing))
            yield Row(layout=layout, height=15, spoken=_sentence(standing))

    def _list_rows(self) -> Iterator[Row]:
        for standing in self._standings():
            *results, points = _labelled_figures(standing)
            label = f"{standing.place}. {standing.name}"
            ink = self._ink_for(standing)
            yield Row(label, points, ink=ink, height=12, spoken=_sentence(standing))
            yield Row(" · ".join(results), ink="dim", spoken="")
            yield gap(4)

    def _tie_rows(self) -> Iterator[Row]:
        championship = self.championship
        if championship.in_decider and not championship.over:
            yield gap(4)
            yield Row(tr("First place is tied, so those who share it play a decider."))
        elif championship.in_decider and len(self._leaders()) > 1:
            yield gap(4)
            yield Row(tr("The decider was level too, so the title is shared."))
        for tie_break in championship.tie_breaks():
            yield gap(4)
            yield from tie_break_rows(championship, tie_break)

    def _rule_rows(self) -> Iterator[Row]:
        rules = [tr(RULES), tr(DECIDER_RULE)]
        if len(self.championship.legs) > 1:
            yield Row(" · ".join(leg.title for leg in self.championship.legs), ink="title")
            rules.insert(1, tr(MIXED_GAMES_RULE))
        yield Row(" ".join(rules), ink="dim")

    def _leaders(self) -> list[str]:
        return [standing.name for standing in self._standings() if standing.place == 1]

    # The aside

    def _problem_rows(self) -> Iterator[Row]:
        yield Row(tr("{game} cannot be played.", game=self.championship.leg.title), ink="danger")
        yield Row(self._problem)
        yield gap(4)
        yield Row(tr("The championship is kept, so you can come back to it."), ink="dim")

    def _next_round_rows(self) -> Iterator[Row]:
        championship = self.championship
        game = championship.leg.require_game()
        yield Row(self._round_title(), ink="title", bold=True, height=12)
        if len(championship.legs) > 1:
            yield Row(game.title, bold=True, height=12)
        for seat, entrant in championship.seated.items():
            player = championship.players[entrant]
            name = _shown_name(championship, player.name)
            yield gap(4)
            yield Row(name, game.config.seats[seat].label, ink="accent", bold=True, height=12)
            if not player.bot:
                yield from self._key_rows(seat)

    def _round_title(self) -> str:
        number = len(self.championship.outcomes) + 1
        total = len(self.championship.fixtures)
        if not self.championship.in_decider:
            return tr("ROUND {number} OF {total}", number=number, total=total)
        before = self.championship.main_round_count
        return tr(
            "DECIDER: ROUND {number} OF {total}", number=number - before, total=total - before
        )

    def _key_rows(self, seat: str) -> list[Row]:
        next_round = self.championship.next_round()
        keymap = self._arcade.settings.keymap(next_round.game, next_round, on_pad=self.ui.on_pad)
        keys = seat_keys(next_round.game.config, keymap, seat)
        return [Row(label, key, height=12) for label, key in keys]

    def _layout_next_round(self, view: Viewport, box: Box) -> list[Node]:
        rows = plain_rows(view, self.aside_rows(), box.inset(-ROW_PADDING)._replace(y=box.y))
        top = rows.box.bottom + 8
        preview_box = box._replace(y=top, h=box.bottom - top)
        if self._preview is None or preview_box.h <= 40:
            return [rows]
        return [rows, self._preview.layout_with_border(view, preview_box, view.theme)]

    def _champion_title_and_names(self) -> tuple[str, str]:
        names = self._leaders()
        title = tr("THE CHAMPIONS") if len(names) > 1 else tr("THE CHAMPION")
        return title, " & ".join(names)

    def _layout_champion(self, view: Viewport, box: Box) -> list[Node]:
        art = TROPHY.split()
        dot_size = max(2, min(6, (box.h - 70) // len(art)))
        block = box.centred(box.w, dot_size * len(art) + 56)
        cup = block.centred(dot_size * len(art[0]), block.h)
        title, names = self._champion_title_and_names()
        title_box = Box(box.x, block.bottom - 46, box.w, 16)
        large_names = fit_title(view, names, box.w)
        names_box = title_box.below(large_names.height, gap=3)
        words = [
            text(title_box, title, "title", "centre", bold=True),
            large_names.layout(names_box, "ink", "centre"),
        ]
        return [
            Node(Role.PICTURE, cup, tr("A trophy"), children=dots(cup, art, dot_size, "accent")),
            Node(
                Role.ROW, title_box._replace(h=names_box.bottom - title_box.y), title, names, words
            ),
        ]


def points_rows(championship: Championship) -> list[Row]:
    """Return the standings in short, with only the points."""
    rows = [Row(tr("Points"), bold=True, height=12)]
    for standing in championship.standings():
        name = _shown_name(championship, standing.name)
        rows.append(_figure_row(name, standing.points, _points(standing.points)))
    return rows


def tie_break_rows(championship: Championship, tie_break: TieBreak) -> list[Row]:
    rows = [Row(tr(TIE_BREAK_HEADINGS[tie_break.rule]), ink="title")]
    for name, figure in tie_break.figures.items():
        if tie_break.rule == "steps":
            amount = tr.plural("{n} step", "{n} steps", figure)
        elif tie_break.rule == "wins":
            amount = tr.plural("{n} win", "{n} wins", figure)
        else:
            amount = _points(figure)
        rows.append(_figure_row(_shown_name(championship, name), figure, amount))
    return rows


def _figure_row(name: str, figure: int, spoken_amount: str) -> Row:
    return Row(name, str(figure), height=11, spoken=f"{name}: {spoken_amount}")


def _shown_name(championship: Championship, name: str) -> str:
    games = [leg.game for leg in championship.legs if leg.game]
    return display_name(games[0], name) if games else name


def _points(count: int) -> str:
    return tr.plural("{n} point", "{n} points", count)


def _sentence(standing: Standing) -> str:
    # Translators: this is spoken for a row of a championship's table. The name may be "You".
    return tr(
        "Place {place}: {name}, with {points}. Won {won}, drawn {drawn}, lost {lost}.",
        **standing._asdict() | {"points": _points(standing.points)},
    )


def _column_labels() -> Sequence[str]:
    # Translators: these head the narrow columns of a championship's table.
    return tr("Won"), tr("Drawn"), tr("Lost"), tr("Points")


def _column_widths(view: Viewport) -> list[int]:
    return [max(MIN_COLUMN_WIDTH, view.width(label) + 4) for label in _column_labels()]


def _figures(standing: Standing) -> list[str]:
    return [str(standing.won), str(standing.drawn), str(standing.lost), str(standing.points)]


def _labelled_figures(standing: Standing) -> list[str]:
    columns = zip(_column_labels(), _figures(standing), strict=True)
    return [f"{label}: {figure}" for label, figure in columns]


def _layout_table_head(view: Viewport, box: Box, has_focus: bool) -> Node:
    cells = _layout_cells(view, box, ["", "", *_column_labels()], "dim", bold_points=False)
    return Node(Role.ROW, box, tr("Standings"), children=cells)


def _layout_standing(
    standing: Standing, ink: str, view: Viewport, box: Box, has_focus: bool
) -> Node:
    texts = [str(standing.place), standing.name, *_figures(standing)]
    cells = _layout_cells(view, box, texts, ink, bold_points=True)
    return Node(Role.ROW, box, _sentence(standing), children=cells)


def _layout_cells(
    view: Viewport, box: Box, texts: Sequence[str], ink: str, *, bold_points: bool
) -> list[Node]:
    """Lay out one line of the table, with a rule beneath it."""
    place, name, *figures = texts
    widths = _column_widths(view)
    cell = Box(box.x + PLACE_WIDTH, box.y, box.w - PLACE_WIDTH - sum(widths), box.h)
    nodes = [text(Box(box.x + 5, box.y, 12, box.h), place, ink), text(cell, name, ink)]
    for figure, width in zip(figures, widths, strict=True):
        cell = cell._replace(x=cell.right, w=width)
        is_points = cell.right == box.right
        nodes.append(text(cell, figure, ink, "centre", bold=bold_points and is_points))
    nodes.append(shape(Box(box.x, box.bottom - 1, box.w, 1), "panel"))
    return nodes
