"""The questions before a game. Return takes each default, and answers become the next defaults."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from typein._games.loaded_game import LoadedGame
from typein._games.option import Option
from typein._user.controls import main_key
from typein._window.customising.setup import SetupPage
from typein._window.help import Help
from typein._window.key_bar import Hint
from typein._window.keyboard import Press
from typein._window.pen import Action
from typein._window.rows import Button, Chip, Row, choice_row, gap, heading

if TYPE_CHECKING:
    from typein._window.app import App

MOST_CHIPS = 9


class Questions(SetupPage):
    def __init__(self, app: App, game: LoadedGame, fixed: Mapping[str, Any], deal: Action) -> None:
        super().__init__(app, game, fixed)
        self.title = game.title
        self._deal = deal

    def asked(self) -> list[Row]:
        return [row for row in self._questions() if row.takes_focus]

    def _questions(self) -> list[Row]:
        config = self.loaded.config
        players = self.app.arcade.settings.players(self.loaded)
        names = [  # a computer's name keeps its row, so that nothing moves under the mouse
            Row(seat.label, players[key].name, ink="dim")
            if players[key].bot
            else self.name_row(key)
            for key, seat in config.seats.items()
            if seat.ask
        ]
        asked = [name for name, one in config.options.items() if one.ask and name not in self.fixed]
        return names + [self._question(name, config.options[name]) for name in asked]

    def rows(self) -> Sequence[Row]:
        asked = [row._replace(height=20) for row in self._questions()]
        seats = self.loaded.config.seats
        players = [gap(10), heading("Who plays"), *map(self.player_row, seats)]
        return [
            Row(self.loaded.config.summary, ink="dim"),
            gap(),
            *asked,
            *players * (len(seats) > 1),
        ]

    def buttons(self) -> Sequence[Button]:
        from typein._window.customising.options import OptionsPage

        return [
            Button("▶ Start", self._start),
            Button("More options", lambda: OptionsPage(self.app, self.loaded).open()),
            Button("Instructions", self._help),
            *super().buttons(),
        ]

    def hints(self, row: Row | None) -> Sequence[Hint]:
        help_key = main_key(self.app.arcade.settings.keys(None)["help"])
        enter = "Choose" if row is None else "Start" if self._enter_starts else "Next"
        return [Hint("Enter", enter), *super().hints(row)[:-1], Hint(help_key, "Help", self._help)]

    def press(self, press: Press) -> None:
        if press.is_(*self.app.arcade.settings.keys(None)["help"]) and not press.char:
            self._help()
        else:
            super().press(press)

    def entered(self, row: Row) -> None:
        if self._enter_starts:
            self._start()
        else:
            self.move_to(self.focus + 1)

    @property
    def _enter_starts(self) -> bool:
        return self.focus >= len(self.asked()) - 1

    def player_row(self, seat: str) -> Row:
        """Keep the focus on this row, though the name above it comes and goes."""
        row = super().player_row(seat)

        def step(by: int) -> None:
            assert row.step
            before = len(self.asked())
            row.step(by)
            self.focus += len(self.asked()) - before

        return row._replace(step=step)

    def _question(self, name: str, option: Option) -> Row:
        value = self.options[name]
        few = option.is_number and option.max - option.min < MOST_CHIPS
        offer = option.offer or option.choices or (range(option.min, option.max + 1) if few else ())
        if not offer or len(offer) > MOST_CHIPS:
            return self.option_row(name)
        # What the player had set stays on offer, even after they have stepped away from it.
        answers = list(dict.fromkeys([*offer, self.on_entry[name], value]))
        labels = {answer: self.shown(option, answer) for answer in answers}
        choose = partial(self.choose, name)

        def typed(press: Press) -> bool:
            key = press.digit or press.letter
            initials = {label[:1].lower(): answer for answer, label in reversed(labels.items())}
            meant = {**initials, **option.letters}
            if key in meant:
                choose(meant[key])
            return key in meant

        chips = [Chip(label, partial(choose, one), one == value) for one, label in labels.items()]
        row = choice_row(option.label, labels, value, choose)
        return row._replace(key=typed, chips=chips, help=option.help)

    def _help(self) -> None:
        self.commit()
        Help(self.app, self.game).open()

    def _start(self) -> None:
        self.close()
        self._deal()
