"""The Players screen, which lists the people who play on this computer."""

from collections.abc import Sequence

from typein._base.i18n import untranslated
from typein._store.people import People
from typein._ui.page import Page
from typein._ui.rows import Row
from typein._ui.screen import Ui


class PlayersPage(Page):
    title = untranslated("Players")

    def __init__(self, ui: Ui, people: People) -> None:
        super().__init__(ui)
        self._people = people
        self._names: list[str] = []

    def on_shown(self) -> None:
        self._names = self._people.everyone()

    def rows(self) -> Sequence[Row]:
        return [Row(name) for name in self._names]
