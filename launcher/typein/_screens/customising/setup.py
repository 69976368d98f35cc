"""What the questions and the options page share: rows for options and seats, beside a preview."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from typein._draw.scene import Box
from typein._files import values
from typein._files.errors import Refusal
from typein._games.config import PERSON
from typein._games.loaded_game import LoadedGame
from typein._games.option import Option
from typein._screens.option_row import option_row
from typein._screens.preview import Preview
from typein._toolkit.node import Node
from typein._toolkit.page import Page
from typein._toolkit.rows import Row, choice_row
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport
from typein._user.arcade import Arcade
from typein._user.settings import bot_name


class SetupPage(Page):
    has_aside = True

    def __init__(
        self, ui: Ui, arcade: Arcade, game: LoadedGame, fixed: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(ui)
        self._arcade, self.game = arcade, game
        self.fixed = fixed or {}
        self._preview = Preview(game)
        self._previewed: object = None

    @property
    def options(self) -> dict[str, Any]:
        return self._arcade.settings.options(self.game) | dict(self.fixed)

    @property
    def seats(self) -> Mapping[str, Mapping[str, str]]:
        return dict(self._arcade.settings.get("games", self.game.id, "seats"))

    def choose(self, name: str, value: Any) -> None:
        self.choose_all({name: value})

    def choose_all(self, chosen: Mapping[str, Any]) -> None:
        game = self.game
        if fault := game.objection(self.options | dict(chosen)):
            raise Refusal(fault.reason)
        path = "games", game.id, "options"
        self._arcade.store({(*path, name): value for name, value in chosen.items()})

    def shown(self, option: Option, value: Any) -> str:
        """A choice that names a seat shows as whoever sits there."""
        players = self._arcade.settings.players(self.game)
        if value in players and value not in option.labels:
            return players[value].name
        return option.shown(value)

    def option_row(self, name: str) -> Row:
        option, value = self.game.config.options[name], self.options[name]
        row = option_row(option, value, partial(self.choose, name))
        return row._replace(value=self.shown(option, value)) if option.choices else row

    def name_row(self, seat: str) -> Row:
        declared = self.game.config.seats
        label = f"{declared[seat].label}: name" if len(declared) > 1 else "Name"

        def rename(name: str) -> None:
            self._seat(seat, "name", values.line(name) if name.strip() else declared[seat].name)

        return Row(label, self.seats[seat]["name"], edit=rename)

    def player_row(self, seat: str) -> Row:
        label, chosen = self.game.config.seats[seat].label, self.seats[seat]["player"]
        choose = partial(self._seat, seat, "player")
        return choice_row(label, player_choices(self.game), chosen, choose)

    def fit(self, view: Viewport) -> None:
        super().fit(view)
        setup = self.options, self._arcade.settings.players(self.game)
        if setup != self._previewed:
            self._previewed = setup
            self._preview.show_opening(*setup)

    def aside(self, view: Viewport, box: Box) -> Node:
        return self._preview.framed(view, box, view.theme)

    def _seat(self, seat: str, key: str, value: str) -> None:
        self._arcade.store({("games", self.game.id, "seats", seat, key): value})


def player_choices(game: LoadedGame) -> dict[str, str]:
    bots = sorted(game.players, key=lambda bot: bot == "random")
    return {PERSON: "A person", **{bot: bot_name(bot) for bot in bots}}
