"""The Players screen, which lists the people who play on this computer."""

from collections.abc import Sequence
from functools import partial

from typein._base.i18n import tr, untranslated
from typein._graphics.scene import Box
from typein._screens.navigator import Navigator
from typein._screens.people.person import PersonPage, shown_name
from typein._screens.people.portrait import portrait
from typein._store.arcade import Arcade
from typein._store.roster import Member, Roster
from typein._store.storage import Storage
from typein._ui.dialogs import Prompt
from typein._ui.node import Node
from typein._ui.page import Page
from typein._ui.rows import Button, Row, gap, section
from typein._ui.screen import Ui
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import group, text

MEMBER_HEIGHT = 28
CROWD = "Ada", "Ben", "Cleo", "Dev", "Eve"  # only their portraits are shown
CROWD_PITCH = 38


class PlayersPage(Page):
    """Lists the people, and then the placeholders whose games can be given to one of them."""

    title = untranslated("Players")

    def __init__(
        self, ui: Ui, arcade: Arcade, storage: Storage, roster: Roster, navigator: Navigator
    ) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._storage = storage
        self._roster = roster
        self._navigator = navigator
        self._members: list[Member] = []

    def on_shown(self) -> None:
        self._members = self._roster.members()

    def rows(self) -> Sequence[Row]:
        entries = [self._member_row(member) for member in self._members]
        people_count = sum(not member.is_placeholder for member in self._members)
        rows = [] if people_count else self._welcome_rows()
        add = Row(f"+ {tr('Add a player')}", callback=self._ask_for_name, centred=not people_count)
        unnamed = section(tr("Played with no name"), entries[people_count:])
        return [*rows, add, gap(3), *entries[:people_count], *unnamed]

    def buttons(self) -> Sequence[Button]:
        return [*super().buttons(), Button(tr("Championship"), self._navigator.start_championship)]

    def _welcome_rows(self) -> list[Row]:
        words = tr("Add your name, and your stars, streaks and records will be your own.")
        return [
            Row(layout=_crowd, height=CROWD_PITCH),
            Row(tr("Who plays here?"), ink="title", bold=True, centred=True),
            Row(words, ink="dim", centred=True),
            gap(),
        ]

    def _member_row(self, member: Member) -> Row:
        name = shown_name(self._arcade, member)
        played = tr.plural("{n} game", "{n} games", member.played)

        def layout(view: Viewport, box: Box, has_focus: bool) -> Node:
            square = Box(box.x + 4, box.y, 24, box.h)
            line = Box(square.right + 6, box.y + 3, box.w - square.w - 14, LINE_HEIGHT)
            children = [
                portrait(square, member.name, "dim" if member.is_placeholder else ""),
                text(line, name, "accent" if has_focus else "ink", bold=True),
                text(line.below(LINE_HEIGHT), played, "dim"),
            ]
            return group(box, children)

        open_page = partial(self._open_page, member)
        return Row(name, played, open_page, layout=layout, height=MEMBER_HEIGHT)

    def _open_page(self, member: Member) -> None:
        PersonPage(self.ui, self._arcade, self._storage, self._roster, member, self._reload).open()

    def _ask_for_name(self) -> None:
        def add(typed: str) -> None:
            self._reload(self._roster.add(typed))

        words = tr("The name will be offered in every game.")
        Prompt(self.ui, tr("Add a player"), words, tr("Name"), "", add).open()

    def _reload(self, focused_name: str) -> None:
        """Read the people again, and put the focus on one of them, or else at the top."""
        self._members = self._roster.members()
        names = [member.name for member in self._members]
        self.move_to(names.index(focused_name) + 1 if focused_name in names else 0)


def _crowd(view: Viewport, box: Box, has_focus: bool) -> Node:
    names = CROWD[: box.w // CROWD_PITCH]
    line = box.centred(CROWD_PITCH * len(names), box.h)
    squares = (
        Box(line.x + CROWD_PITCH * index, line.y, CROWD_PITCH, box.h).inset(4)
        for index in range(len(names))
    )
    return group(box, map(portrait, squares, names))
