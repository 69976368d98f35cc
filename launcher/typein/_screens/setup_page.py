"""The base of the pages that set up a game, with rows for its options and seats."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._play.letter import is_played_in_turns
from typein._plugins.config import PERSON, UNNAMED
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.option import Option
from typein._plugins.player_names import bot_label, display_name
from typein._screens.option_row import option_row
from typein._screens.preview import Preview
from typein._store.arcade import Arcade
from typein._store.people import People
from typein._store.settings_tree import BY_MESSAGE, FRIENDS
from typein._ui.node import Node
from typein._ui.page import Page
from typein._ui.rows import Row, choice_row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport


class SeatChoice(NamedTuple):
    """A person, a friend or a bot that can be chosen for a seat."""

    player: str  # a bot, a kind of friend, or PERSON
    name: str = ""  # of the person

    @classmethod
    def of(cls, seat: Mapping[str, str]) -> "SeatChoice":
        """Return the choice that a seat's settings hold."""
        if seat["player"] == PERSON:
            return cls(PERSON, seat["name"])
        return cls(seat["player"])


class SetupPage(Page):
    """A page that stores each choice at once, and shows the opening position beside its rows.

    The `fixed` options come from the command line, and override the stored ones.
    """

    has_aside = True

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        people: People,
        game: LoadedGame,
        fixed: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(ui)
        self.game = game
        self.fixed = fixed or {}
        self._arcade = arcade
        self._people = people
        self._names_by_seat: dict[str, list[str]] = {}
        self._beaten_by_person: dict[str, set[str]] = {}
        self._preview = Preview(game)

    def open(self) -> None:
        # The names are read once, so that a seat's choices hold still while the page is open.
        known_names = self._people.names()
        for seat, stored in self._arcade.settings.get("games", self.game.id, "seats").items():
            names = [stored["name"], *known_names, self.game.config.seats[seat].name]
            self._names_by_seat[seat] = list(dict.fromkeys(names))
        super().open()

    @property
    def options(self) -> dict[str, Any]:
        return self._arcade.settings.options(self.game) | dict(self.fixed)

    @property
    def seats(self) -> Mapping[str, Mapping[str, str]]:
        """The settings of each seat that is in play under the current options."""
        stored = self._arcade.settings.get("games", self.game.id, "seats")
        return {seat: stored[seat] for seat in self.game.config.seats_under(self.options)}

    def choose(self, name: str, value: Any) -> None:
        self.choose_all({name: value})

    def choose_all(self, changes: Mapping[str, Any]) -> None:
        """Store some options, unless the game objects to them or their level is still locked."""
        stage = self.game.config.level_option
        if stage and stage in changes:
            last_unlocked = self._people.last_unlocked(self.game, stage)
            if changes[stage] > max(last_unlocked, self.options[stage]):
                raise UserError(tr("Win level {level} first.", level=last_unlocked))
        if objection := self.game.option_error(self.options | dict(changes)):
            raise UserError(objection.reason)
        path = ("games", self.game.id, "options")
        self._arcade.store({(*path, name): value for name, value in changes.items()})

    def rename(self, seat: str, typed: str) -> None:
        """Seat the person whose name was typed or, if none was, a person with no name."""
        name = self.game.config.seats[seat].name
        if typed.strip():
            name = self._people.stored_name(self.game, typed)
        self._people.seat(self.game, seat, name)

    def value_label(self, option: Option, value: Any) -> str:
        """Return a value as it is shown. One that names a seat shows as whoever sits there."""
        players = self._arcade.settings.players(self.game)
        if value in players and value not in option.labels:
            return display_name(self.game, players[value].name)
        return option.shown(value)

    def option_row(self, name: str) -> Row:
        option = self.game.config.options[name]
        value = self.options[name]
        row = option_row(option, value, partial(self.choose, name))
        return row._replace(value=self.value_label(option, value)) if option.choices else row

    def name_row(self, seat: str) -> Row:
        """Return the row in which the person in a seat types their name."""
        declared = self.game.config.seats
        rename = partial(self.rename, seat)
        label = tr("{seat}: name", seat=declared[seat].label) if len(declared) > 1 else tr("Name")
        return Row(label, display_name(self.game, self.seats[seat]["name"]), edit=rename)

    def player_row(self, seat: str) -> Row:
        """Return the row that gives a seat to a bot, a friend, or any of the people here."""

        def choose(choice: SeatChoice) -> None:
            if choice.player == PERSON:
                self._people.seat(self.game, seat, choice.name)
            else:
                self._arcade.store(
                    {("games", self.game.id, "seats", seat, "player"): choice.player}
                )

        label = self.game.config.seats[seat].label
        return choice_row(label, self._seat_choices(seat), SeatChoice.of(self.seats[seat]), choose)

    def ladder_rows(self) -> list[Row]:
        """Return the rows that list the game's bots by strength, and star the beaten ones."""
        bots = self.game.ladder
        if len(self.seats) == 1 or not bots:
            return []
        beaten = self._beaten_bots()
        labels = []
        for bot in bots:
            level = self.game.tr(bot.capitalize()).lower()  # it is translated with a capital
            labels.append(f"★ {level}" if bot in beaten else level)
        return [
            gap(4),
            Row(tr("A star marks those that you have beaten."), ink="dim"),
            Row(" · ".join(labels)),
        ]

    def prepare_layout(self, view: Viewport) -> None:
        super().prepare_layout(view)
        self._preview.show_opening(self.options, self._arcade.settings.players(self.game))

    def aside(self, view: Viewport, box: Box) -> Node:
        return self._preview.layout_with_border(view, box, view.theme)

    def _seat_choices(self, seat: str) -> dict[SeatChoice, str]:
        """Return a label for each person, friend and bot that can have a seat."""
        game = self.game
        names = self._names_by_seat[seat]
        if self.seats[seat]["name"] not in names:
            names = [self.seats[seat]["name"], *names]
        # Friends come first, so that a second person here is one step from the computer.
        choices = {SeatChoice(kind): tr(FRIENDS[kind]) for kind in self._friend_kinds(seat)}
        choices |= {SeatChoice(PERSON, name): display_name(game, name) for name in reversed(names)}
        if (usual_name := game.config.seats[seat].name) != UNNAMED:
            choices[SeatChoice(PERSON, usual_name)] = tr("A person")
        for bot in sorted(game.playing_bots, key=lambda bot: bot == "random"):
            star = "★ " if bot in self._beaten_bots() else ""
            choices[SeatChoice(bot)] = star + bot_label(game, bot)
        return choices

    def _friend_kinds(self, seat: str) -> list[str]:
        """Return the kinds of friend to offer for a seat. A game's friends are all of one kind."""
        chosen = [choice["player"] for choice in self.seats.values() if choice["player"] in FRIENDS]
        own = self.seats[seat]["player"]
        if len(chosen) > (own in FRIENDS):  # another seat has a friend
            return chosen
        offered = list(FRIENDS) if len(self.seats) > 1 else []
        return [kind for kind in offered if kind != BY_MESSAGE or self._has_turns] + chosen

    @cached_property
    def _has_turns(self) -> bool:
        return is_played_in_turns(self.game, self.options)

    def _beaten_bots(self) -> set[str]:
        """Return the bots that the first of the seated people has beaten."""
        names = [seat["name"] for seat in self.seats.values() if seat["player"] == PERSON]
        if not names:
            return set()
        first = names[0]
        if first not in self._beaten_by_person:
            self._beaten_by_person[first] = self._people.beaten(self.game, first)
        return self._beaten_by_person[first]
