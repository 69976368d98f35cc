"""The list of saved games and replays."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from typein._files.errors import Refusal
from typein._files.product import ROUND_FILE
from typein._games.loaded_game import LoadedGame
from typein._games.registry import Registry
from typein._language.words import tr, untranslated
from typein._play import record
from typein._play.round import Round
from typein._screens.browsing.people import together
from typein._screens.file_picker import FilePicker
from typein._screens.setups import level_facts
from typein._toolkit.dialogs import Menu, confirm
from typein._toolkit.page import Page
from typein._toolkit.rows import Button, Row, gap, heading
from typein._toolkit.screen import Ui
from typein._user.ending import REPLAYS_KEPT
from typein._user.history import Place
from typein._user.merit import setup_today, shown_time
from typein._user.scores import Story
from typein._user.storage import Entry, Storage


class ReplayLinks(NamedTuple):
    resume: Callable[[Entry], object]
    watch: Callable[[Round], object]
    open_file: Callable[[Path], object]


class ReplaysPage(Page):
    title = untranslated("Saves and replays")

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
        self._stories: dict[str, Story] = {}

    def surfaced(self) -> None:
        self._storage.backlog.flush()
        saves, replays = (
            [entry for entry in entries if self._game is None or entry.game == self._game.id]
            for entries in (self._storage.unfinished(), self._storage.replays())
        )
        self._read_scores(replays)
        kept = tr(
            "The last {count} of each game are kept, and so is every record (★).",
            count=REPLAYS_KEPT,
        )
        self._rows = (
            [heading(tr("Unfinished")), *map(self._save_row, saves), gap()] if saves else []
        )
        self._rows += [
            heading(tr("Finished")),
            *(map(self._replay_row, replays) if replays else [Row(tr("No game has ended yet."))]),
            gap(3),
            Row(kept, ink="dim"),
        ]

    def _read_scores(self, replays: list[Entry]) -> None:
        scores, played = self._storage.scores, self._games.keys() & {one.game for one in replays}
        try:
            self._records = {
                best.round for game in played for best in scores.best(self._games[game])
            }
            self._stories = scores.stories(entry.round for entry in replays)
        except Refusal as refusal:  # the list is of use without them
            self.ui.toast(str(refusal))

    def rows(self) -> Sequence[Row]:
        return self._rows

    def buttons(self) -> Sequence[Button]:
        def pick() -> None:
            FilePicker(self.ui, tr("Open a replay"), (ROUND_FILE,), self._links.open_file).open()

        return [*super().buttons(), Button(tr("Open a file"), pick)]

    def _save_row(self, entry: Entry) -> Row:
        resume = Row(tr("Continue"), act=partial(self._links.resume, entry))
        if entry.is_championship:
            return self._row(entry, tr("championship"), [resume])
        watch = Row(tr("Watch it so far"), act=partial(self._watch, entry))
        return self._row(entry, "", [resume, watch])

    def _replay_row(self, entry: Entry) -> Row:
        watch = Row(tr("Watch"), act=partial(self._watch, entry))
        story = self._stories.get(entry.round)
        if story is None:
            return self._row(entry, "", [watch])
        game = self._games.get(entry.game)
        parts = [_ending(game, story.places), _length(entry, story)]
        if game:
            options = json.loads(setup_today(game.config, story.setup))["options"]
            parts += level_facts(game, options)
        star = "★ " if entry.round in self._records else ""
        return self._row(entry, star + " · ".join(filter(None, parts)), [watch])

    def _row(self, entry: Entry, story: str, actions: list[Row]) -> Row:
        game = self._games.get(entry.game)
        title = game.title if game else entry.game
        when = time.strftime("%Y-%m-%d  %H:%M", time.localtime(entry.changed))
        entries = [*actions, Row(tr("Delete"), act=partial(self._ask_to_delete, entry))]
        label = f"{title}: {story}" if story else title
        return Row(label, when, lambda: Menu(self.ui, title, entries).open())

    def _watch(self, entry: Entry) -> None:
        recording, _ = self._storage.open_round(entry.path, self._games)
        self._links.watch(recording)

    def _ask_to_delete(self, entry: Entry) -> None:
        def delete() -> None:
            with suppress(Refusal):  # whatever it is, it can be deleted
                played, _ = self._storage.open_round(entry.path, self._games)
                if not played.result:
                    self._storage.abandon(played)
            self._storage.delete(entry)
            self.surfaced()

        confirm(self.ui, tr("Delete it?"), tr("This cannot be undone."), tr("Delete"), delete)


def _ending(game: LoadedGame | None, places: list[Place]) -> str:
    winner = together(game, [place.name for place in places if place.outcome == "won"][:1])
    others = together(game, (place.name for place in places if place.outcome != "won"))
    if len(places) == 1:
        return tr("{name} won", name=winner) if winner else tr("{name} lost", name=others)
    if winner:
        return tr("{winner} beat {others}", winner=winner, others=others)
    # Translators: the game ended in a tie between these players.
    return tr("{names} drew", names=others)


def _length(entry: Entry, story: Story) -> str:
    """Release 1.0 kept the time only in the replay itself."""
    if story.ms is not None:
        return shown_time(story.ms)
    with suppress(Refusal):
        return shown_time(record.length(entry.path))
    return ""
