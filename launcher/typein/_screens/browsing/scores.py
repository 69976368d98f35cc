"""A game's records, and how each player has done."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby

from typein._games.loaded_game import LoadedGame
from typein._screens.browsing.charts import CHART, RECENT, progress_chart, results_chart
from typein._screens.setups import setup_name
from typein._toolkit.key_bar import Hint
from typein._toolkit.page import Page
from typein._toolkit.rows import Row, gap, heading
from typein._toolkit.screen import Ui
from typein._user.merit import shown_merit
from typein._user.scores import Scores


class ScoresPage(Page):
    def __init__(self, ui: Ui, scores: Scores, game: LoadedGame) -> None:
        super().__init__(ui)
        self.title = f"{game.title}: scores"
        self._config, self._best = game.config, scores.best(game)
        self._history, self._trophies = scores.history(game.id), scores.trophies(game.id)
        self._wins = scores.latest_wins(game)
        rows = [*self._records(), *self._hall_of_fame(), *self._players(), *self._rivalries()]
        self._rows = rows or [Row("No game has been finished yet.", ink="dim")]

    def rows(self) -> Sequence[Row]:
        return self._rows

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [Hint("↑↓", "Scroll")]

    def _records(self) -> Iterator[Row]:
        config, records = self._config, self._best
        if records:
            yield heading("Records")
        for setup, entries in groupby(records, lambda best: best.setup):
            yield Row(setup_name(config, setup), ink="dim")
            for place, best in enumerate(entries, 1):
                figures = f"{shown_merit(setup, best.merit)}      {_day(best.finished)}"
                ink = "accent" if place == 1 else "ink"
                yield Row(f"{place}.  {best.name}", figures, ink=ink, height=12)
            yield from self._progress(setup)
            yield gap()

    def _progress(self, setup: str) -> Iterator[Row]:
        """Of whoever has won at this level last."""
        wins = [win for win in self._wins if win.setup == setup]
        own = [win for win in wins if win.name == wins[-1].name][-RECENT:]
        if len(own) > 1:
            yield Row(layout=partial(progress_chart, self._config, own), height=CHART)

    def _hall_of_fame(self) -> Iterator[Row]:
        if self._trophies:
            yield heading("Hall of fame")
        for trophy in self._trophies:
            champions, others = " and ".join(trophy.champions), ", ".join(trophy.others)
            label = f"★ {champions}, ahead of {others}" if others else f"★ {champions}"
            yield Row(label, _day(trophy.finished), ink="accent", height=12)
        if self._trophies:
            yield gap()

    def _players(self) -> Iterator[Row]:
        if people := self._history.people():
            yield heading("Players")
        for one in people:
            counts = f"played {len(one.outcomes)} · won {one.outcomes.count('won')}"
            streaks = f"streak {one.streak} (best {one.best_streak})"
            cups = sum(one.name in trophy.champions for trophy in self._trophies)
            name = f"{one.name}  ★{cups}" if cups else one.name
            yield Row(name, f"{counts} · {streaks}", height=12)
            yield Row(layout=partial(results_chart, one), height=26)

    def _rivalries(self) -> Iterator[Row]:
        if rivalries := self._history.rivalries():
            yield heading("Head to head")
        for one in rivalries:
            tally = f"{one.won} - {one.lost}"
            shown = f"{tally}, {one.drawn} drawn" if one.drawn else tally
            yield Row(f"{one.first} against {one.second}", shown, height=12)


def _day(finished: str) -> str:
    return str(datetime.fromisoformat(finished).astimezone().date())
