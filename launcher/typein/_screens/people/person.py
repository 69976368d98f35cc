"""The page of one person: what they have played and won, and what can be done with their name."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._plugins.player_names import display_name
from typein._screens.descriptions import (
    describe_setup,
    describe_streak,
    describe_tally,
    local_date,
    outcome_labels,
)
from typein._screens.people.portrait import portrait
from typein._store.arcade import Arcade
from typein._store.roster import Member, Roster
from typein._store.storage import Storage
from typein._ui.dialogs import Menu, Prompt, SteppedWork, confirm
from typein._ui.events import Action
from typein._ui.key_bar import Hint, key_bar
from typein._ui.node import Node, Role
from typein._ui.page import Page
from typein._ui.rows import TABLE_ROW_HEIGHT, Button, Chip, Row, gap, section
from typein._ui.screen import Ui
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import text

RECENT_ROUNDS = 10
BANNER_HEIGHT = 44
OUTCOME_INKS = {"won": "good", "drawn": "ink", "lost": "dim"}


class PersonPage(Page):
    """Reads a person's scores as it opens, and again after each change.

    `on_change` is then given the name that they have now.
    """

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        storage: Storage,
        roster: Roster,
        member: Member,
        on_change: Callable[[str], object],
    ) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._storage = storage
        self._roster = roster
        self._member = member
        self._on_change = on_change

    def open(self) -> None:
        self._read()
        super().open()

    @property
    def heading(self) -> str:
        return shown_name(self._arcade, self._member)

    def rows(self) -> Sequence[Row]:
        rows = [
            Row(layout=self._banner, height=BANNER_HEIGHT),
            self._actions_row(),
            *section(tr("Daily stars"), self._daily_rows()),
            *section(tr("Game by game"), self._tally_rows()),
            *section(tr("Trophies"), self._trophy_rows()),
            *section(tr("Records"), self._record_rows()),
            *section(tr("Latest games"), self._history_rows()),
        ]
        if not self._tallies:
            rows += [gap(), Row(tr("No game has been finished yet."), ink="dim")]
        return rows

    def hints(self, row: Row | None) -> Sequence[Hint]:
        if row and row.remove:
            return [*self.moving_hints(row), Hint(Action.ACCEPT, tr("Delete"))]
        return super().hints(row)

    def _read(self) -> None:
        scores = self._roster.scores_of(self._member.name)
        self._tallies = scores.tallies()
        self._dailies = scores.dailies()
        self._titles = scores.titles()
        self._records = scores.records(self._arcade.registry.games)
        self._latest = scores.latest(RECENT_ROUNDS)

    # What it shows

    def _banner(self, view: Viewport, box: Box, has_focus: bool) -> Node:
        """Return the portrait, beside the person's totals."""
        played = sum(tally.played for tally in self._tallies)
        stars = sum(daily.stars for daily in self._dailies.values())
        totals = [
            tr.plural("{n} game", "{n} games", played),
            tr.plural("{n} star", "{n} stars", stars),
            tr.plural("{n} trophy", "{n} trophies", len(self._titles)),
        ]
        square = Box(box.x + 5, box.y, 35, box.h - 4)
        children = [
            portrait(square, self._member.name, "dim" if self._member.is_placeholder else "")
        ]
        line = Box(square.right + 10, box.y + 3, box.w - square.w - 15, LINE_HEIGHT)
        for total in totals:
            children.append(text(line, total))
            line = line.below(LINE_HEIGHT)
        return Node(Role.ROW, box, ", ".join(totals), children=children)

    def _actions_row(self) -> Row:
        if self._member.is_placeholder:
            chips = [Chip(tr("Give to a player"), self._ask_whom_to_join)]
        else:
            chips = [
                Chip(tr("Rename"), self._ask_for_name),
                Chip(tr("Merge"), self._ask_whom_to_join),
            ]
        return Row(chips=[*chips, Chip(tr("Remove"), self._ask_to_remove)], spreads=True, height=20)

    def _daily_rows(self) -> Iterator[Row]:
        for game_id, daily in self._dailies.items():
            streaks = describe_streak(daily.streak, daily.best_streak)
            offer = partial(self._offer_days_to_delete, game_id) if daily.best_streak else None
            yield Row(self._title(game_id), f"★ {daily.stars} · {streaks}", offer)

    def _tally_rows(self) -> Iterator[Row]:
        for tally in self._tallies:
            counts = describe_tally(tally.played, tally.won)
            yield Row(self._title(tally.game), counts, height=TABLE_ROW_HEIGHT)

    def _trophy_rows(self) -> Iterator[Row]:
        for title in self._titles:
            label = f"★ {', '.join(map(self._title, title.games))}"
            yield Row(label, local_date(title.finished), ink="accent", height=TABLE_ROW_HEIGHT)

    def _record_rows(self) -> Iterator[Row]:
        for record in self._records:
            game = self._arcade.registry.games.get(record.game)
            label = self._title(record.game)
            if game:
                label += f": {describe_setup(game, record.score.setup)}"
            result = record.score.result(game)
            description = f"{label}\n{result} · {local_date(record.score.finished)}"
            ask_to_delete = partial(self._ask_to_delete, record.score.round, description)
            yield Row(label, result, ask_to_delete, remove=ask_to_delete)

    def _history_rows(self) -> Iterator[Row]:
        outcomes = outcome_labels()
        for played in self._latest:
            yield Row(
                self._title(played.game),
                f"{outcomes[played.outcome]} · {local_date(played.finished)}",
                ink=OUTCOME_INKS[played.outcome],
                height=TABLE_ROW_HEIGHT,
            )

    def _title(self, game_id: str) -> str:
        game = self._arcade.registry.games.get(game_id)
        return game.title if game else game_id

    # Deleting a false result

    def _offer_days_to_delete(self, game_id: str) -> None:
        """List the tries that gave a star or added to a streak, the latest first."""
        entries = []
        for attempt in reversed(self._roster.scores_of(self._member.name).daily_attempts(game_id)):
            if attempt.is_done and not attempt.is_late:
                label = f"{'★' if attempt.has_star else '●'} {attempt.day}"
                description = f"{self._title(game_id)}\n{label}"
                ask_to_delete = partial(self._ask_to_delete, attempt.round, description)
                entries.append(Row(label, tr("Delete"), ask_to_delete))
        Menu(self.ui, self._title(game_id), entries).open()

    def _ask_to_delete(self, round_id: str, description: str) -> None:
        def delete() -> None:
            self._storage.scores.delete(round_id)
            self._read()
            self._on_change(self._member.name)

        words = tr("That game will no longer count, for anyone who played in it.")
        message = f"{description}\n\n{words}"
        confirm(self.ui, tr("Delete this record?"), message, tr("Delete"), delete)

    # Renaming, merging and removing

    def _ask_for_name(self) -> None:
        def accept(typed: str) -> None:
            name, is_merge = self._roster.new_name(self._member.name, typed)
            if is_merge or self._member.is_placeholder:
                self._ask_to_join(name)
            else:
                self._rename(name)

        if self._member.is_placeholder:
            title = tr("Add a player")
            words = tr("The name will be offered in every game.")
            name = ""
        else:
            title = tr("Rename")
            words = tr("Scores, saves and replays will all have the new name.")
            name = self._member.name
        Prompt(self.ui, title, words, tr("Name"), name, accept).open()

    def _ask_whom_to_join(self) -> None:
        entries = [
            Row(other.name, callback=partial(self._ask_to_join, other.name))
            for other in self._roster.members()
            if not other.is_placeholder and other.name != self._member.name
        ]
        if self._member.is_placeholder:
            entries.append(Row(f"+ {tr('Add a player')}", callback=self._ask_for_name))
        if not entries:
            raise UserError(tr("There is nobody else here yet."))
        Menu(self.ui, tr("Who gets these games?"), entries).open()

    def _ask_to_join(self, name: str) -> None:
        words = tr(
            "Every game, record, star, trophy and seat of “{old}” will go to {new}.",
            old=self.heading,
            new=name,
        )
        message = f"{words}\n\n{tr('This cannot be undone.')}"
        verb = tr("Give") if self._member.is_placeholder else tr("Merge")
        confirm(self.ui, f"{self.heading} → {name}", message, verb, partial(self._rename, name))

    def _rename(self, name: str) -> None:
        def on_renamed() -> None:
            self._member = self._member._replace(name=name, is_placeholder=False)
            self.chip = 0
            self._read()
            self._on_change(name)

        steps = self._roster.rename_in_steps(self._member.name, name)
        _NameChangeProgress(self.ui, self.heading, tr("Working…"), steps, on_renamed).open()

    def _ask_to_remove(self) -> None:
        def on_removed() -> None:
            self._on_change("")
            self.close()

        def remove() -> None:
            steps = self._roster.remove_in_steps(self._member.name)
            _NameChangeProgress(self.ui, self.heading, tr("Working…"), steps, on_removed).open()

        summary = self._roster.removal(self._member.name).describe()
        confirm(self.ui, tr("Remove {name}?", name=self.heading), summary, tr("Remove"), remove)


class _NameChangeProgress(SteppedWork):
    """The progress of a renaming or a removal, which must not be left half done."""

    def buttons(self) -> Sequence[Button]:
        return []

    def cancel(self) -> None:
        pass

    def layout_key_bar(self, view: Viewport) -> Node:
        return key_bar(view, [])

    def on_closed(self) -> None:
        """Finish the change, if the window is closing in the middle of it."""
        with suppress(UserError):  # the person stays listed, and can be changed again
            list(self.steps)


def shown_name(arcade: Arcade, member: Member) -> str:
    """Return a member's name, which is translated if it is a placeholder."""
    if member.is_placeholder:
        for game in arcade.registry.games.values():
            if (translated := display_name(game, member.name)) != member.name:
                return translated
    return member.name
