"""The list of saved games and replays."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typein._games.loaded_game import LoadedGame
from typein._play import record
from typein._user.ending import REPLAYS_KEPT
from typein._user.scores import Seated
from typein._user.storage import Entry
from typein._window.dialogs import Menu, confirm
from typein._window.files import FilePicker
from typein._window.page import Page
from typein._window.playing.championship import open_championship
from typein._window.playing.replay import ReplayScreen, open_round
from typein._window.rows import Button, Row, gap, heading

if TYPE_CHECKING:
    from typein._window.app import App


class ReplaysPage(Page):
    title = "Saves and replays"

    def __init__(self, app: App, game: LoadedGame | None) -> None:
        super().__init__(app, game)
        self._rows: list[Row] = []
        self._records: set[str] = set()
        self._seats: dict[str, list[Seated]] = {}

    def surfaced(self) -> None:
        storage, scores = self.app.storage, self.app.storage.scores
        storage.backlog.flush()
        saves, replays = (
            [entry for entry in entries if self.game is None or entry.game == self.game.id]
            for entries in (storage.unfinished(), storage.replays())
        )
        with self.app.notices.tolerating_disk():
            games = self.app.arcade.registry.games
            played = games.keys() & {entry.game for entry in replays}
            self._records = {best.round for game in played for best in scores.best(games[game])}
            self._seats = scores.seats(entry.round for entry in replays)
        kept = f"The last {REPLAYS_KEPT} of each game are kept, and so is every record (★)."
        self._rows = [
            *[heading("Unfinished"), *map(self._save_row, saves), gap()] * bool(saves),
            heading("Finished"),
            *(map(self._replay_row, replays) if replays else [Row("No game has ended yet.")]),
            gap(3),
            Row(kept, ink="dim"),
        ]

    def rows(self) -> Sequence[Row]:
        return self._rows

    def buttons(self) -> Sequence[Button]:
        def pick() -> None:
            FilePicker(self.app, "Open a replay", (record.SUFFIX,), self._open).open()

        return [*super().buttons(), Button("Open a file", pick)]

    def _save_row(self, entry: Entry) -> Row:
        resume = Row("Continue", act=partial(self._resume, entry))
        if entry.is_championship:
            return self._row(entry, "championship", [resume])
        watch = Row("Watch it so far", act=partial(self._watch, entry))
        return self._row(entry, "", [resume, watch])

    def _replay_row(self, entry: Entry) -> Row:
        story = _story(self._seats.get(entry.round, [])) + "  ★" * (entry.round in self._records)
        return self._row(entry, story, [Row("Watch", act=partial(self._watch, entry))])

    def _row(self, entry: Entry, story: str, actions: list[Row]) -> Row:
        game = self.app.arcade.registry.games.get(entry.game)
        title = game.title if game else entry.game
        when = time.strftime("%Y-%m-%d  %H:%M", time.localtime(entry.changed))
        entries = [*actions, Row("Delete", act=partial(self._ask_to_delete, entry))]
        label = f"{title}: {story}" if story else title
        return Row(label, when, lambda: Menu(self.app, title, entries).open())

    def _resume(self, entry: Entry) -> None:
        if entry.is_championship:
            open_championship(self.app, self.app.arcade.registry.game(entry.game), entry.path)
        else:
            self._open(entry.path)

    def _open(self, path: Path) -> None:
        open_round(self.app, *self.app.storage.open_round(path, self.app.arcade.registry.games))

    def _watch(self, entry: Entry) -> None:
        played, _ = self.app.storage.open_round(entry.path, self.app.arcade.registry.games)
        ReplayScreen(self.app, played).open()

    def _ask_to_delete(self, entry: Entry) -> None:
        def delete() -> None:
            self.app.storage.delete(entry)
            self.surfaced()

        confirm(self.app, "Delete it?", "This cannot be undone.", "Delete", delete)


def _story(seats: list[Seated]) -> str:
    winners = [seat.name for seat in seats if seat.outcome == "won"]
    others = " and ".join(seat.name for seat in seats if seat.outcome != "won")
    if len(seats) < 2:
        return "".join(seat.outcome for seat in seats)
    return f"{winners[0]} beat {others}" if winners else f"{others} drew"
