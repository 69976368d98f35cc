"""The list of saved games and replays, and the page on which many replays are deleted at once."""

import json
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

from typein._base.disk import MIB
from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._base.paths import ROUND_FILE
from typein._play.round import BY_MESSAGE_PREFIX
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.option import Option
from typein._plugins.registry import Registry
from typein._screens.code_dialog import CodeDialog
from typein._screens.descriptions import join_names, level_facts
from typein._screens.file_picker import FilePicker
from typein._screens.gallery.statistics import show_working_if_large
from typein._screens.navigator import Navigator
from typein._screens.option_row import option_row
from typein._store.by_message import letter_of, whose_turn
from typein._store.ending import AFTER_UNDO
from typein._store.ranking import current_setup, format_time
from typein._store.scores import RoundSummary, SeatResult
from typein._store.storage import Storage, StorageEntry
from typein._ui.dialogs import Menu, confirm
from typein._ui.events import Action, Intent
from typein._ui.key_bar import Hint
from typein._ui.page import Page
from typein._ui.rows import Button, Chip, Row, gap, heading
from typein._ui.screen import Ui

ENTRIES_PER_PAGE = 20


class _PagedList(Page, ABC):
    """A list of stored games. Only one page of it is looked up in the scores and laid out."""

    def __init__(self, ui: Ui, registry: Registry, storage: Storage) -> None:
        super().__init__(ui)
        self._registry = registry
        self._storage = storage
        self._entries: list[StorageEntry] = []
        self._record_rounds: set[str] = set()  # their ids
        self._page = 1
        self._labels: dict[StorageEntry, str] = {}  # of the entries on this page

    @abstractmethod
    def _choose(self, entry: StorageEntry) -> None:
        """Act on a click on an entry, or on Enter."""

    def _show(self, entries: list[StorageEntry]) -> None:
        self._entries = entries
        self._turn_to(self._page)

    @property
    def _page_count(self) -> int:
        return max(1, math.ceil(len(self._entries) / ENTRIES_PER_PAGE))

    def _turn_to(self, page: int) -> None:
        self._page = min(page, self._page_count)
        start = (self._page - 1) * ENTRIES_PER_PAGE
        shown = self._entries[start : start + ENTRIES_PER_PAGE]
        games = self._registry.games
        scores = self._storage.scores
        summaries: dict[str, RoundSummary] = {}
        try:
            summaries = scores.summaries(entry.round for entry in shown if entry.is_replay)
            listed = games.keys() & {entry.game for entry in self._entries}
            self._record_rounds = {
                best.round for game in listed for best in scores.best(games[game])
            }
        except UserError as error:  # the list is of use without them
            self.ui.toast(str(error))
        self._labels = {entry: self._label(entry, summaries.get(entry.round)) for entry in shown}

    def _page_rows(self) -> list[Row]:
        """Return the row that turns the pages, if there are several."""
        if self._page_count == 1:
            return []
        label = tr("Page (of {count})", count=self._page_count)
        option = Option(label, 1, min=1, max=self._page_count)
        return [option_row(option, self._page, self._turn_to)._replace(help=""), gap(3)]

    def _entry_row(self, entry: StorageEntry) -> Row:
        when = time.strftime("%Y-%m-%d  %H:%M", time.localtime(entry.changed))
        return Row(self._labels[entry], when, partial(self._choose, entry))

    def _title(self, entry: StorageEntry) -> str:
        games = self._registry.games
        return ", ".join(games[game].title if game in games else game for game in entry.games)

    def _label(self, entry: StorageEntry, summary: RoundSummary | None) -> str:
        title = self._title(entry)
        if entry.is_championship:
            return f"{title}: {tr('championship')}"
        if AFTER_UNDO in entry.round:
            return f"{title}: {tr('played on after an undo')}"
        if entry.round.startswith(BY_MESSAGE_PREFIX) and not entry.is_replay:
            with suppress(UserError):
                round_, _ = self._storage.open_round(entry.path, self._registry.games)
                round_.settle()
                return f"{title} · {tr('by message')} · {whose_turn(round_)}"
        if summary is None or not entry.is_replay:
            return title
        game = self._registry.games.get(entry.game)
        parts = [
            _describe_ending(game, summary.seat_results),
            format_time(summary.ms) if summary.ms else "",
        ]
        if game:
            options = json.loads(current_setup(game.config, summary.setup))["options"]
            parts += level_facts(game, options)
        star = "★ " if entry.round in self._record_rounds else ""
        return f"{title}: {star}{' · '.join(filter(None, parts))}"


class ReplaysPage(_PagedList):
    """A list of the saves and replays of one game or, if none is given, of every game."""

    title = untranslated("Saves and replays")

    def __init__(
        self,
        ui: Ui,
        registry: Registry,
        storage: Storage,
        game: LoadedGame | None,
        navigator: Navigator,
    ) -> None:
        super().__init__(ui, registry, storage)
        self._game = game
        self._navigator = navigator
        self._replays: list[StorageEntry] = []
        self._replays_total = ""

    def on_shown(self) -> None:
        self._storage.write_queue.flush()
        self._replays = self._of_this_game(self._storage.replays())
        self._replays_total = _count_and_size(self._replays)
        self._show(self._of_this_game(self._storage.unfinished()) + self._replays)

    def rows(self) -> Sequence[Row]:
        saves = [self._entry_row(entry) for entry in self._labels if not entry.is_replay]
        replays = [self._entry_row(entry) for entry in self._labels if entry.is_replay]
        rows = self._page_rows()
        if saves:
            rows += [heading(tr("Unfinished")), *saves, gap()]
        if self._replays:
            return [*rows, heading(tr("Finished"))._replace(value=self._replays_total), *replays]
        return [*rows, heading(tr("Finished")), Row(tr("There are no replays."))]

    def buttons(self) -> Sequence[Button]:
        buttons = [*super().buttons(), Button(tr("Open a file"), self._pick_file)]
        if self._replays:
            buttons.append(Button(tr("Delete several"), self._delete_several))
        return buttons

    def hints(self, row: Row | None) -> Sequence[Hint]:
        if row and row.callback:
            return [*super().hints(row), Hint(Action.DELETE, tr("Delete"))]
        return super().hints(row)

    def _of_this_game(self, entries: list[StorageEntry]) -> list[StorageEntry]:
        return [entry for entry in entries if self._game is None or self._game.id in entry.games]

    def _entry_row(self, entry: StorageEntry) -> Row:
        return super()._entry_row(entry)._replace(remove=partial(self._ask_to_delete, entry))

    def _choose(self, entry: StorageEntry) -> None:
        resume = Row(tr("Continue"), callback=partial(self._navigator.resume, entry))
        watch = partial(self._watch, entry)
        if entry.is_replay:
            actions = [Row(tr("Watch"), callback=watch)]
        elif entry.is_championship:
            actions = [resume]
        else:
            actions = [resume, Row(tr("Watch it so far"), callback=watch)]
        if entry.is_replay and entry.round.startswith(BY_MESSAGE_PREFIX):
            actions.append(Row(tr("Copy my code"), callback=partial(self._copy_code, entry)))
        actions.append(Row(tr("Delete"), callback=partial(self._ask_to_delete, entry)))
        Menu(self.ui, self._title(entry), actions).open()

    def _pick_file(self) -> None:
        open_file = self._navigator.open_round_file
        FilePicker(self.ui, tr("Open a replay"), (ROUND_FILE,), open_file).open()

    def _delete_several(self) -> None:
        _DeleteReplaysPage(self.ui, self._registry, self._storage, self._replays).open()

    def _watch(self, entry: StorageEntry) -> None:
        recording, _ = self._storage.open_round(entry.path, self._registry.games)
        self._navigator.watch(recording)

    def _copy_code(self, entry: StorageEntry) -> None:
        recording, _ = self._storage.open_round(entry.path, self._registry.games)
        CodeDialog(self.ui, letter_of(self._registry, recording)).open()

    def _ask_to_delete(self, entry: StorageEntry) -> None:
        def delete() -> None:
            with suppress(UserError):  # whatever it is, it can be deleted
                round_, _ = self._storage.open_round(entry.path, self._registry.games)
                if not round_.result:
                    self._storage.abandon(round_)
            self._storage.delete(entry)
            self.on_shown()

        message = f"{self._labels[entry]}\n\n{tr('This cannot be undone.')}"
        confirm(self.ui, tr("Delete it?"), message, tr("Delete"), delete)


class _DeleteReplaysPage(_PagedList):
    """A list in which the player ticks replays, on any page, and deletes them together."""

    title = untranslated("Delete several")

    def __init__(
        self, ui: Ui, registry: Registry, storage: Storage, replays: list[StorageEntry]
    ) -> None:
        super().__init__(ui, registry, storage)
        self._ticked: set[StorageEntry] = set()
        self._entries = replays

    def open(self) -> None:
        self._turn_to(1)
        super().open()

    def rows(self) -> Sequence[Row]:
        chips = [
            Chip(tr("All"), partial(self._ticked.update, self._entries)),
            Chip(tr("All but records"), self._tick_all_but_records),
            Chip(tr("This page"), partial(self._ticked.update, self._labels)),
            Chip(tr("Untick all"), self._ticked.clear),
        ]
        return [
            Row(tr("Tick"), chips=chips),
            *self._page_rows(),
            heading(tr("Ticked"))._replace(value=_count_and_size(self._ticked)),
            *map(self._entry_row, self._labels),
        ]

    def buttons(self) -> Sequence[Button]:
        return [*super().buttons(), Button(tr("Delete"), self._ask_to_delete)]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [*super().hints(row), Hint(Action.DELETE, tr("Delete ticked"), self._ask_to_delete)]

    def on_intent(self, intent: Intent) -> None:
        if intent.action is Action.DELETE:
            self._ask_to_delete()
        else:
            super().on_intent(intent)

    def _entry_row(self, entry: StorageEntry) -> Row:
        row = super()._entry_row(entry)
        if entry in self._ticked:
            return row._replace(label=f"[✓] {row.label}", ink="danger")
        return row._replace(label=f"[  ] {row.label}")

    def _choose(self, entry: StorageEntry) -> None:
        self._ticked ^= {entry}

    def _tick_all_but_records(self) -> None:
        """Tick the replays that are known to be no record, which needs their game and scores."""
        games = self._registry.games
        scores = self._storage.scores
        show_working_if_large(scores)
        listed = games.keys() & {entry.game for entry in self._entries}
        records = {round_id for game in listed for round_id in scores.record_rounds(games[game])}
        self._ticked = {
            entry for entry in self._entries if entry.game in games and entry.round not in records
        }

    def _ask_to_delete(self) -> None:
        if not self._ticked:
            raise UserError(tr("Tick the replays that you want to delete."))
        paragraphs = [
            _count_and_size(self._ticked),
            tr("Scores and records stay."),
            tr("This cannot be undone."),
        ]
        message = "\n".join(paragraphs)
        confirm(self.ui, tr("Delete the ticked replays?"), message, tr("Delete"), self._delete)

    def _delete(self) -> None:
        try:
            for entry in self._ticked:
                self._storage.delete(entry)
        finally:  # the list beneath then shows what is left
            self.close()


def _count_and_size(replays: Collection[StorageEntry]) -> str:
    size = sum(entry.size for entry in replays)
    if size < MIB:
        space = tr("{size} KiB", size=math.ceil(size / 1024))
    else:
        space = tr("{size} MiB", size=f"{size / MIB:.1f}")
    return tr.plural("{n} replay, {space}", "{n} replays, {space}", len(replays), space=space)


def _describe_ending(game: LoadedGame | None, results: list[SeatResult]) -> str:
    winners = [result.name for result in results if result.outcome == "won"]
    winner = join_names(game, winners[:1])
    others = join_names(game, [result.name for result in results if result.outcome != "won"])
    if len(results) == 1:
        return tr("{name} won", name=winner) if winner else tr("{name} lost", name=others)
    if winner:
        # Translators: any name may be "You", so word this with no verb or case that must agree.
        return tr("{winner} beat {losers}", winner=winner, losers=others)
    # Translators: the game ended in a tie between these players.
    return tr("{names} drew", names=others)
