"""A game's records, and how each player has done."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import Any

from typein._draw.scene import Box
from typein._games.config import Config
from typein._games.loaded_game import LoadedGame
from typein._toolkit.key_bar import Hint
from typein._toolkit.node import Node, Role
from typein._toolkit.page import Page
from typein._toolkit.rows import Row, gap, heading
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import shape, text
from typein._user.history import Results
from typein._user.merit import shown_merit
from typein._user.scores import Scores
from typein._user.settings import bot_name

RECENT = 56


class ScoresPage(Page):
    def __init__(self, ui: Ui, scores: Scores, game: LoadedGame) -> None:
        super().__init__(ui)
        self.title = f"{game.title}: scores"
        self._config, self._best, self._history = (
            game.config,
            scores.best(game),
            scores.history(game.id),
        )
        rows = [*self._records(), *self._players(), *self._rivalries()]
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
            yield Row(_describe(config, setup), ink="dim")
            for place, best in enumerate(entries, 1):
                date = datetime.fromisoformat(best.finished).astimezone().date()
                figures = f"{shown_merit(setup, best.merit)}      {date}"
                ink = "accent" if place == 1 else "ink"
                yield Row(f"{place}.  {best.name}", figures, ink=ink, height=12)
            yield gap()

    def _players(self) -> Iterator[Row]:
        if people := self._history.people():
            yield heading("Players")
        for one in people:
            counts = f"played {len(one.outcomes)} · won {one.outcomes.count('won')}"
            streaks = f"streak {one.streak} (best {one.best_streak})"
            yield Row(one.name, f"{counts} · {streaks}", height=12)
            yield Row(layout=partial(_chart, one), height=26)

    def _rivalries(self) -> Iterator[Row]:
        if rivalries := self._history.rivalries():
            yield heading("Head to head")
        for one in rivalries:
            tally = f"{one.won} - {one.lost}"
            shown = f"{tally}, {one.drawn} drawn" if one.drawn else tally
            yield Row(f"{one.first} against {one.second}", shown, height=12)


def _chart(results: Results, view: Viewport, box: Box, has_focus: bool) -> Node:
    """Wins stand above the line and losses hang below it, so colour is not the only sign."""
    line = Box(box.x + 32, box.y + 11, RECENT * 7, 1)
    children = [
        text(Box(box.x + 5, line.y - 10, 26, 10), "won", "dim"),
        text(Box(box.x + 5, line.y + 1, 26, 10), "lost", "dim"),
        shape(line, "wall"),
    ]
    bars = {"won": (-8, 8, "good"), "drawn": (-1, 3, "dim"), "lost": (1, 8, "danger")}
    for number, outcome in enumerate(results.outcomes[-RECENT:]):
        offset, height, role = bars[outcome]
        children.append(shape(Box(line.x + 7 * number, line.y + offset, 5, height), role))
    return Node(Role.PICTURE, box, "Recent results", children=children)


def _describe(config: Config, setup: str) -> str:
    stored = json.loads(setup)
    options = stored["options"]
    presets = [
        title for title, own in config.presets.items() if config.defaults | dict(own) == options
    ]
    parts = presets[:1] or [
        f"{option.label.rstrip('?')}: {_shown(config, name, options[name])}"
        for name, option in config.options.items()
        if options[name] != option.default
    ]
    rivals = [f"against the {bot_name(bot)}" for bot in stored["bots"].values()]
    return " · ".join((parts or ["Standard"]) + rivals)


def _shown(config: Config, name: str, value: Any) -> str:
    return config.seats[value].label if value in config.seats else config.options[name].shown(value)
