"""Starting or resuming a championship."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typein._files import disk, values
from typein._files.errors import Refusal
from typein._games.config import PERSON
from typein._games.loaded_game import LoadedGame
from typein._games.option import Option
from typein._play.championship import FEWEST, MOST, Championship
from typein._user.settings import seated
from typein._window.customising.setup import player_choices
from typein._window.dialogs import confirm
from typein._window.page import Page
from typein._window.playing.standings import StandingsPage
from typein._window.rows import Button, Row, choice_row, gap, option_row

if TYPE_CHECKING:
    from typein._window.app import App


def open_championship(app: App, game: LoadedGame, path: Path | None = None) -> None:
    """The one in this file, or else the latest, or else a new one."""
    own = (one for one in app.storage.unfinished() if one.is_championship and one.game == game.id)
    if not (file := path or next((entry.path for entry in own), None)):
        EntryPage(app, game).open()
        return
    try:
        saved, slot = app.storage.open_championship(file, {game.id: game})
    except Refusal as refusal:

        def start_afresh() -> None:
            disk.move_aside(file, "aside")
            EntryPage(app, game).open()

        text = f"{refusal}\n\nThe file stays on disk."
        confirm(app, "Cannot resume", text, "Start a new one", start_afresh)
    else:
        StandingsPage(app, saved, slot).open()


class EntryPage(Page):
    title = "Championship"

    def __init__(self, app: App, game: LoadedGame) -> None:
        super().__init__(app, game)
        self._loaded = game
        self._count = 3
        self._entrants = [{"name": f"Player {n + 1}", "player": PERSON} for n in range(MOST)]

    def rows(self) -> Sequence[Row]:
        count = Option("Players", 3, min=FEWEST, max=MOST)
        intro = f"Everyone plays everyone at {self._loaded.title}, once in each seat."
        rows = [Row(intro, ink="dim"), gap(), option_row(count, self._count, self._resize)]
        choices = player_choices(self._loaded)
        for number, entrant in enumerate(self._entrants[: self._count], 1):
            choose = partial(entrant.__setitem__, "player")
            rows += [gap(4), choice_row(f"Player {number}", choices, entrant["player"], choose)]
            if entrant["player"] == PERSON:
                rows.append(Row("    Name", entrant["name"], edit=partial(self._rename, entrant)))
        return rows

    def buttons(self) -> Sequence[Button]:
        return [Button("▶ Start", self._start), *super().buttons()]

    def entered(self, row: Row) -> None:
        self.move_to(self.focus + 1)

    def _resize(self, count: int) -> None:
        self._count = count

    def _rename(self, entrant: dict[str, str], name: str) -> None:
        entrant["name"] = values.line(name)

    def _start(self) -> None:
        entrants = self._entrants[: self._count]
        players = seated({str(number): entrant for number, entrant in enumerate(entrants)})
        options = self.app.arcade.settings.options(self._loaded)
        championship = Championship(self._loaded, options, list(players.values()))
        self.app.storage.save(championship, slot := self.app.storage.new_slot(championship))
        self.close()
        StandingsPage(self.app, championship, slot).open()
