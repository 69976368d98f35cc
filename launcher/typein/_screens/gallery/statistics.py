"""The page of a game's statistics: its champions, each player's results, and head to head."""

from collections.abc import Iterator, Sequence
from functools import partial

from typein._base.i18n import tr
from typein._base.working import show_working
from typein._graphics.scene import Box
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import display_name
from typein._screens.descriptions import (
    describe_streak,
    describe_tally,
    join_names,
    local_date,
    outcome_labels,
)
from typein._store.scores import PersonResults, Scores
from typein._ui.key_bar import Hint
from typein._ui.node import Node, Role
from typein._ui.page import Page
from typein._ui.rows import TABLE_ROW_HEIGHT, Row, gap, heading
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import shape, text

MAX_CHARTED_ROUNDS = 56
MAX_SPOKEN_ROUNDS = 10  # in a chart's description
MAX_RIVALRIES = 100  # those who have met most: a hundred players make five thousand pairs
LARGE_DATABASE_BYTES = 1_000_000  # which is a few thousand rounds
RESULTS_CHART_HEIGHT = 26
MAX_BAR_PITCH = 28  # the width of a bar with its gap
MIN_BAR_PITCH = 7
# Wins stand above the line and losses hang below it, so that colour is not the only sign.
RESULT_BARS = {"won": (-8, 8, "good"), "drawn": (-1, 3, "dim"), "lost": (1, 8, "danger")}


class StatisticsPage(Page):
    """A page that reads a game's scores once, as it opens."""

    def __init__(self, ui: Ui, scores: Scores, game: LoadedGame) -> None:
        super().__init__(ui)
        self._scores = scores
        self._game = game
        self._rows: list[Row] = []

    def open(self) -> None:
        scores = self._scores
        game = self._game
        show_working_if_large(scores)
        self._history = scores.history(game.id)
        self._trophies = scores.trophies(game.id)
        self._rows = [
            *self._hall_of_fame_rows(),
            *self._player_rows(),
            *self._rivalry_rows(),
        ]
        super().open()

    @property
    def heading(self) -> str:
        return tr("{game}: statistics", game=self._game.title)

    def rows(self) -> Sequence[Row]:
        return self._rows or [Row(tr("No game has been finished yet."), ink="dim")]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [Hint("↑↓", tr("Scroll"))]

    def _hall_of_fame_rows(self) -> Iterator[Row]:
        if not self._trophies:
            return
        yield heading(tr("Hall of fame"))
        for trophy in self._trophies:
            champions = join_names(self._game, trophy.champions)
            others = ", ".join(map(self._display_name, trophy.others))
            if others:
                # Translators: any name may be "You", so use no word that it must agree with.
                label = tr("★ {champions}, ahead of {rest}", champions=champions, rest=others)
            else:
                label = f"★ {champions}"
            yield Row(label, local_date(trophy.finished), ink="accent", height=TABLE_ROW_HEIGHT)
        yield gap()

    def _player_rows(self) -> Iterator[Row]:
        people = self._history.people()
        if people:
            yield heading(tr("Players"))
        for person in people:
            label = self._display_name(person.name)
            if titles := sum(person.name in trophy.champions for trophy in self._trophies):
                label += f"  ★{titles}"
            counts = describe_tally(len(person.outcomes), person.outcomes.count("won"))
            streaks = describe_streak(person.streak, person.best_streak)
            yield Row(label, f"{counts} · {streaks}", height=TABLE_ROW_HEIGHT)
            yield Row(layout=partial(_results_chart, person), height=RESULTS_CHART_HEIGHT)

    def _rivalry_rows(self) -> Iterator[Row]:
        rivalries = self._history.rivalries()[:MAX_RIVALRIES]
        if rivalries:
            yield heading(tr("Head to head"))
        for rivalry in rivalries:
            tally = f"{rivalry.won} - {rivalry.lost}"
            if rivalry.drawn:
                # Translators: as in "3 - 2, 1 drawn", where one game was a tie.
                tally = tr.plural(
                    "{tally}, {n} drawn", "{tally}, {n} drawn", rivalry.drawn, tally=tally
                )
            first = self._display_name(rivalry.first)
            second = self._display_name(rivalry.second)
            # Translators: either name may be "You", so use no word that it must agree with.
            label = tr("{one} against {other}", one=first, other=second)
            yield Row(label, tally, height=TABLE_ROW_HEIGHT)

    def _display_name(self, name: str) -> str:
        return display_name(self._game, name)


def _results_chart(person: PersonResults, view: Viewport, box: Box, has_focus: bool) -> Node:
    """Return a chart with a bar for each of a person's latest rounds, the oldest first."""
    labels = outcome_labels()
    margin = max(26, view.width(labels["won"]) + 3, view.width(labels["lost"]) + 3)
    count = min(MAX_CHARTED_ROUNDS, (box.w - margin - 10) // MIN_BAR_PITCH)
    outcomes = person.outcomes[-count:]
    pitch = min(MAX_BAR_PITCH, count * MIN_BAR_PITCH // len(outcomes))
    line = Box(box.x + 6 + margin, box.y + 11, len(outcomes) * pitch, 1)
    children = [
        text(Box(box.x + 5, line.y - 10, margin, 10), labels["won"], "dim"),
        text(Box(box.x + 5, line.y + 1, margin, 10), labels["lost"], "dim"),
        shape(line, "wall"),
    ]
    for index, outcome in enumerate(outcomes):
        top, height, ink = RESULT_BARS[outcome]
        children.append(shape(Box(line.x + pitch * index, line.y + top, pitch - 2, height), ink))
    description = ", ".join(labels[outcome] for outcome in outcomes[-MAX_SPOKEN_ROUNDS:])
    return Node(Role.PICTURE, box, tr("Recent results"), description, children)


def show_working_if_large(scores: Scores) -> None:
    if scores.path.is_file() and scores.path.stat().st_size > LARGE_DATABASE_BYTES:
        show_working()
