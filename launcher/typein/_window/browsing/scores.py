"""A game's records, and how each player has done."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from typein._draw.scene import Box
from typein._games.cartridge import Cartridge
from typein._games.config import Config
from typein._user.scores import Form, shown_merit
from typein._user.settings import bot_name
from typein._window.page import Page
from typein._window.pen import Hint, Pen
from typein._window.rows import Row, gap, heading

if TYPE_CHECKING:
    from typein._window.app import App

RECENT = 40


class ScoresPage(Page):
    def __init__(self, app: App, game: Cartridge) -> None:
        super().__init__(app, game)
        self.title = f"{game.title}: scores"
        self._config = game.config
        rows = [*self._records(), *self._players(), *self._rivalries()]
        notices = [Row(app.scores.notices.pop(), ink="danger") for _ in app.scores.notices[:]]
        self._rows = notices + (rows or [Row("No game has been finished yet.", ink="dim")])

    def rows(self) -> Sequence[Row]:
        return self._rows

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [Hint("↑↓", "Scroll")]

    def _records(self) -> Iterator[Row]:
        for setup, entries in groupby(
            self.app.scores.best(self._config.id), lambda best: best.setup
        ):
            yield heading(f"Best: {_describe(self._config, setup)}")
            for place, best in enumerate(entries, 1):
                date = datetime.fromisoformat(best.finished).astimezone().date()
                figures = f"{shown_merit(self._config, best.merit)}      {date}"
                yield Row(
                    f"{place}.  {best.name}",
                    figures,
                    ink="accent" if place == 1 else "ink",
                    height=12,
                )
            yield gap()

    def _players(self) -> Iterator[Row]:
        forms = self.app.scores.forms(self._config.id)
        yield from [heading("Players: wins above the line, losses below")] * bool(forms)
        for form in forms:
            counts = f"played {len(form.outcomes)} · won {form.outcomes.count('won')}"
            yield Row(
                form.name, f"{counts} · streak {form.streak} (best {form.best_streak})", height=12
            )
            yield Row(paint=partial(_draw_chart, form), height=24)

    def _rivalries(self) -> Iterator[Row]:
        rivalries = self.app.scores.rivalries(self._config.id)
        yield from [heading("Head to head")] * bool(rivalries)
        for one in rivalries:
            drawn = f", {one.drawn} drawn" * bool(one.drawn)
            yield Row(
                f"{one.first} against {one.second}", f"{one.won} - {one.lost}{drawn}", height=12
            )


def _draw_chart(form: Form, pen: Pen, box: Box, focused: bool) -> None:
    """Wins stand above the line and losses hang below it, so colour is not the only sign."""
    line = Box(box.x + 5, box.y + 10, RECENT * 7, 1)
    pen.fill(line, "wall")
    shapes = {"won": (-8, 8, "good"), "drawn": (-1, 3, "dim"), "lost": (1, 8, "danger")}
    for number, outcome in enumerate(form.outcomes[-RECENT:]):
        offset, height, role = shapes[outcome]
        pen.fill(Box(line.x + 7 * number, line.y + offset, 5, height), role)


def _describe(config: Config, setup: str) -> str:
    stored = json.loads(setup)
    changed = {
        name: value
        for name, value in stored["options"].items()
        if name in config.options and value != config.options[name].default
    }
    presets = [
        title
        for title, preset in config.presets.items()
        if config.defaults | dict(preset) == config.defaults | changed
    ]
    parts = presets[:1] or [
        f"{config.options[name].label.rstrip('?')} {_shown(config, name, value)}"
        for name, value in changed.items()
    ]
    rivals = [f"against the {bot_name(bot)}" for bot in stored["bots"].values()]
    return ", ".join(parts + rivals) or "standard"


def _shown(config: Config, name: str, value: Any) -> str:
    return config.seats[value].label if value in config.seats else config.options[name].shown(value)
