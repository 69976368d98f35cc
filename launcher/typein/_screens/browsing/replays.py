"""The list of saved games and replays."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame
from typein._games.registry import Registry
from typein._play import record
from typein._play.round import Round
from typein._screens.file_picker import FilePicker
from typein._toolkit.dialogs import Menu, confirm
from typein._toolkit.page import Page
from typein._toolkit.rows import Button, Row, gap, heading
from typein._toolkit.screen import Ui
from typein._user.ending import REPLAYS_KEPT
from typein._user.scores import Seated
from typein._user.storage import Entry, Storage


class ReplayLinks(NamedTuple):
    resume: Callable[[Entry], object]
    watch: Callable[[Round], object]
    open_file: Callable[[Path], object]


class ReplaysPage(Page):
    title = "Saves and replays"

    def __init__(
        self,
        ui: Ui,
        registry: Registry,
        storage: Storage,
        game: LoadedGame | None,
        links: ReplayLinks,
    ) -> None:
        super().__init__(ui)
        self._games, self._storage, self._game, self._links = registry.games, storage, game, links
        self._rows: list[Row] = []
        self._records: set[str] = set()
        self._seats: dict[str, list[Seated]] = {}

    def surfaced(self) -> None:
        self._storage.backlog.flush()
        saves, replays = (
            [entry for entry in entries if self._game is None or entry.game == self._game.id]
            for entries in (self._storage.unfinished(), self._storage.replays())
        )
        self._read_scores(replays)
        kept = f"The last {REPLAYS_KEPT} of each game are kept, and so is every record (★)."
        self._rows = [heading("Unfinished"), *map(self._save_row, saves), gap()] if saves else []
        self._rows += [
            heading("Finished"),
            *(map(self._replay_row, replays) if replays else [Row("No game has ended yet.")]),
            gap(3),
            Row(kept, ink="dim"),
        ]

    def _read_scores(self, replays: list[Entry]) -> None:
        scores, played = self._storage.scores, self._games.keys() & {one.game for one in replays}
        try:
            self._records = {
                best.round for game in played for best in scores.best(self._games[game])
            }
            self._seats = scores.seats(entry.round for entry in replays)
        except Refusal as refusal:  # the list is of use without them
            self.ui.toast(str(refusal))

    def rows(self) -> Sequence[Row]:
        return self._rows

    def buttons(self) -> Sequence[Button]:
        def pick() -> None:
            FilePicker(self.ui, "Open a replay", (record.SUFFIX,), self._links.open_file).open()

        return [*super().buttons(), Button("Open a file", pick)]

    def _save_row(self, entry: Entry) -> Row:
        resume = Row("Continue", act=partial(self._links.resume, entry))
        if entry.is_championship:
            return self._row(entry, "championship", [resume])
        watch = Row("Watch it so far", act=partial(self._watch, entry))
        return self._row(entry, "", [resume, watch])

    def _replay_row(self, entry: Entry) -> Row:
        story = _story(self._seats.get(entry.round, []))
        if entry.round in self._records:
            story += "  ★"
        return self._row(entry, story, [Row("Watch", act=partial(self._watch, entry))])

    def _row(self, entry: Entry, story: str, actions: list[Row]) -> Row:
        game = self._games.get(entry.game)
        title = game.title if game else entry.game
        when = time.strftime("%Y-%m-%d  %H:%M", time.localtime(entry.changed))
        entries = [*actions, Row("Delete", act=partial(self._ask_to_delete, entry))]
        label = f"{title}: {story}" if story else title
        return Row(label, when, lambda: Menu(self.ui, title, entries).open())

    def _watch(self, entry: Entry) -> None:
        recording, _ = self._storage.open_round(entry.path, self._games)
        self._links.watch(recording)

    def _ask_to_delete(self, entry: Entry) -> None:
        def delete() -> None:
            self._storage.delete(entry)
            self.surfaced()

        confirm(self.ui, "Delete it?", "This cannot be undone.", "Delete", delete)


def _story(seats: list[Seated]) -> str:
    winners = [seat.name for seat in seats if seat.outcome == "won"]
    others = " and ".join(seat.name for seat in seats if seat.outcome != "won")
    if len(seats) == 1:
        return "won" if winners else "lost"
    if not seats:
        return ""
    return f"{winners[0]} beat {others}" if winners else f"{others} drew"
