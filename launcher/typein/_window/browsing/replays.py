"""The list of saved games and replays."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typein._files import disk
from typein._games.cartridge import Cartridge
from typein._play import record
from typein._user.shelf import REPLAYS_KEPT, SUFFIX, Entry
from typein._window.dialogs import Menu, confirm
from typein._window.files import FilePicker
from typein._window.page import Page
from typein._window.playing.replay import ReplayScreen, open_round
from typein._window.rows import Button, Row, gap, heading

if TYPE_CHECKING:
    from typein._window.app import App


class ReplaysPage(Page):
    title = "Saves and replays"

    def __init__(self, app: App, game: Cartridge | None) -> None:
        super().__init__(app, game)
        self._rows: list[Row] = []
        self._records: set[str] = set()

    def surfaced(self) -> None:
        shelf = self.app.shelf
        saves, replays = (
            [entry for entry in entries if self.game is None or entry.game == self.game.id]
            for entries in (shelf.saves(), shelf.replays())
        )
        with self.app.notices.tolerating_disk():
            games = {entry.game for entry in replays}
            self._records = {best.round for game in games for best in self.app.scores.best(game)}
        self._rows = [
            *[heading("Unfinished")] * bool(saves),
            *(self._row(entry, "Continue") for entry in saves),
            *[gap()] * bool(saves),
            heading("Finished"),
            *(self._row(entry, "Watch") for entry in replays),
            gap(3),
            Row(
                f"The last {REPLAYS_KEPT} of each game are kept, and so is every record (★).",
                ink="dim",
            ),
        ]

    def rows(self) -> Sequence[Row]:
        return self._rows

    def buttons(self) -> Sequence[Button]:
        def pick() -> None:
            FilePicker(self.app, "Open a replay", (SUFFIX,), self._open).open()

        return [*super().buttons(), Button("Open a file", pick)]

    def _row(self, entry: Entry, verb: str) -> Row:
        game = self.app.arcade.catalog.games.get(entry.game)
        title = (game.title if game else entry.game) + "  ★" * (entry.round in self._records)
        when = time.strftime("%Y-%m-%d  %H:%M", time.localtime(entry.changed))
        delete = partial(
            confirm,
            self.app,
            "Delete it?",
            "This cannot be undone.",
            "Delete",
            partial(self._delete, entry.path),
        )
        entries = [
            Row(verb, act=partial(self._open, entry.path)),
            *[Row("Watch it so far", act=partial(self._watch, entry.path))] * (verb != "Watch"),
            Row("Delete", act=delete),
        ]
        return Row(title, when, lambda: Menu(self.app, title, entries).open())

    def _open(self, path: Path) -> None:
        open_round(self.app, record.load(path, self.app.arcade.catalog.games))

    def _watch(self, path: Path) -> None:
        ReplayScreen(self.app, record.load(path, self.app.arcade.catalog.games)).open()

    def _delete(self, path: Path) -> None:
        disk.remove(path)
        self.surfaced()
