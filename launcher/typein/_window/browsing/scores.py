"""A game's records, and how each player has done."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from typein._draw.scene import Box
from typein._games.config import Config
from typein._games.loaded_game import LoadedGame
from typein._user.history import Results
from typein._user.merit import shown_merit
from typein._user.settings import bot_name
from typein._window.key_bar import Hint
from typein._window.page import Page
from typein._window.pen import Pen
from typein._window.rows import Row, gap, heading

if TYPE_CHECKING:
    from typein._window.app import App

RECENT = 56


class ScoresPage(Page):
    def __init__(self, app: App, game: LoadedGame) -> None:
        super().__init__(app, game)
        self.title = f"{game.title}: scores"
        self._loaded = game
        app.storage.backlog.flush()
        self._history = app.storage.scores.history(game.id)
        rows = [*self._records(), *self._players(), *self._rivalries()]
        self._rows = rows or [Row("No game has been finished yet.", ink="dim")]

    def rows(self) -> Sequence[Row]:
        return self._rows

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [Hint("↑↓", "Scroll")]

    def _records(self) -> Iterator[Row]:
        config, records = self._loaded.config, self.app.storage.scores.best(self._loaded)
        yield from [heading("Records")] * bool(records)
        for setup, entries in groupby(records, lambda best: best.setup):
            yield Row(_describe(config, setup), ink="dim")
            for place, best in enumerate(entries, 1):
                date = datetime.fromisoformat(best.finished).astimezone().date()
                figures = f"{shown_merit(setup, best.merit)}      {date}"
                ink = "accent" if place == 1 else "ink"
                yield Row(f"{place}.  {best.name}", figures, ink=ink, height=12)
            yield gap()

    def _players(self) -> Iterator[Row]:
        forms = self._history.people()
        yield from [heading("Players")] * bool(forms)
        for form in forms:
            counts = f"played {len(form.outcomes)} · won {form.outcomes.count('won')}"
            streaks = f"streak {form.streak} (best {form.best_streak})"
            yield Row(form.name, f"{counts} · {streaks}", height=12)
            yield Row(paint=partial(_draw_chart, form), height=26)

    def _rivalries(self) -> Iterator[Row]:
        rivalries = self._history.rivalries()
        yield from [heading("Head to head")] * bool(rivalries)
        for one in rivalries:
            tally = f"{one.won} - {one.lost}" + f", {one.drawn} drawn" * bool(one.drawn)
            yield Row(f"{one.first} against {one.second}", tally, height=12)


def _draw_chart(form: Results, pen: Pen, box: Box, focused: bool) -> None:
    """Wins stand above the line and losses hang below it, so colour is not the only sign."""
    line = Box(box.x + 32, box.y + 11, RECENT * 7, 1)
    pen.text(Box(box.x + 5, line.y - 10, 26, 10), "won", "dim")
    pen.text(Box(box.x + 5, line.y + 1, 26, 10), "lost", "dim")
    pen.fill(line, "wall")
    shapes = {"won": (-8, 8, "good"), "drawn": (-1, 3, "dim"), "lost": (1, 8, "danger")}
    for number, outcome in enumerate(form.outcomes[-RECENT:]):
        offset, height, role = shapes[outcome]
        pen.fill(Box(line.x + 7 * number, line.y + offset, 5, height), role)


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
