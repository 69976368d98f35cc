"""Who is to play in a championship."""

from collections.abc import Callable, Sequence
from functools import partial

from typein._files import values
from typein._games.config import PERSON
from typein._games.loaded_game import LoadedGame
from typein._games.option import Option
from typein._play.championship import FEWEST, MOST
from typein._play.round import Player
from typein._screens.customising.setup import player_choices
from typein._screens.option_row import option_row
from typein._toolkit.page import Page
from typein._toolkit.rows import Button, Row, choice_row, gap
from typein._toolkit.screen import Ui
from typein._user.settings import seated


class EntrantsPage(Page):
    title = "Championship"

    def __init__(self, ui: Ui, game: LoadedGame, start: Callable[[list[Player]], object]) -> None:
        super().__init__(ui)
        self._game, self._on_start = game, start
        self._count = 3
        self._entrants = [{"name": f"Player {n + 1}", "player": PERSON} for n in range(MOST)]

    def rows(self) -> Sequence[Row]:
        count = Option("Players", 3, min=FEWEST, max=MOST)
        intro = f"Everyone plays everyone at {self._game.title}, once in each seat."
        rows = [Row(intro, ink="dim"), gap(), option_row(count, self._count, self._resize)]
        choices = player_choices(self._game)
        for number, entrant in enumerate(self._entrants[: self._count], 1):
            choose = partial(entrant.__setitem__, "player")
            rows += [gap(4), choice_row(f"Player {number}", choices, entrant["player"], choose)]
            if entrant["player"] == PERSON:
                rows.append(Row("    Name", entrant["name"], edit=partial(self._rename, entrant)))
        return rows

    def buttons(self) -> Sequence[Button]:
        return [Button("▶ Start", self._start), *super().buttons()]

    def accepted(self, row: Row) -> None:
        self.move_to(self.focus + 1)

    def _resize(self, count: int) -> None:
        self._count = count

    def _rename(self, entrant: dict[str, str], name: str) -> None:
        entrant["name"] = values.line(name)

    def _start(self) -> None:
        entrants = self._entrants[: self._count]
        players = seated({str(number): entrant for number, entrant in enumerate(entrants)})
        self._on_start(list(players.values()))
