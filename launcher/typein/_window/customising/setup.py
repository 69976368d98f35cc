"""What the questions and the options page share: rows for options and seats, beside a preview."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from typein._draw.scene import Box
from typein._files import values
from typein._files.errors import Refusal
from typein._games.config import PERSON
from typein._games.loaded_game import LoadedGame
from typein._games.option import Option
from typein._user.settings import bot_name
from typein._window.page import Page
from typein._window.pen import Pen
from typein._window.previews import Preview
from typein._window.rows import Row, choice_row, option_row

if TYPE_CHECKING:
    from typein._window.app import App


class SetupPage(Page):
    has_aside = True

    def __init__(self, app: App, game: LoadedGame, fixed: Mapping[str, Any] | None = None) -> None:
        super().__init__(app, game)
        self.loaded = game
        self.fixed = fixed or {}
        self.on_entry = self.options
        self._preview = Preview(game)
        self._previewed: object = None

    @property
    def options(self) -> dict[str, Any]:
        return self.app.arcade.settings.options(self.loaded) | dict(self.fixed)

    @property
    def seats(self) -> Mapping[str, Mapping[str, str]]:
        return dict(self.app.arcade.settings.get("games", self.loaded.id, "seats"))

    def surfaced(self) -> None:
        self.on_entry = self.options

    def choose(self, name: str, value: Any) -> None:
        self.choose_all({name: value})

    def choose_all(self, chosen: Mapping[str, Any]) -> None:
        game = self.loaded
        if fault := game.objection(self.options | dict(chosen)):
            raise Refusal(fault.reason)
        path = "games", game.id, "options"
        self.app.store({(*path, name): value for name, value in chosen.items()})

    def shown(self, option: Option, value: Any) -> str:
        """A choice that names a seat shows as whoever sits there."""
        players = self.app.arcade.settings.players(self.loaded)
        if value in players and value not in option.labels:
            return players[value].name
        return option.shown(value)

    def option_row(self, name: str) -> Row:
        option, value = self.loaded.config.options[name], self.options[name]
        row = option_row(option, value, partial(self.choose, name))
        return row._replace(value=self.shown(option, value)) if option.choices else row

    def name_row(self, seat: str) -> Row:
        declared = self.loaded.config.seats
        label = f"{declared[seat].label}: name" if len(declared) > 1 else "Name"

        def rename(name: str) -> None:
            self._seat(seat, "name", values.line(name) if name.strip() else declared[seat].name)

        return Row(label, self.seats[seat]["name"], edit=rename)

    def player_row(self, seat: str) -> Row:
        label, chosen = self.loaded.config.seats[seat].label, self.seats[seat]["player"]
        choose = partial(self._seat, seat, "player")
        return choice_row(label, player_choices(self.loaded), chosen, choose)

    def draw_aside(self, pen: Pen, box: Box) -> None:
        setup = self.options, self.app.arcade.settings.players(self.loaded)
        if setup != self._previewed:
            self._previewed = setup
            self._preview.show_opening(*setup)
        self._preview.draw_framed(pen, box, pen.theme)

    def _seat(self, seat: str, key: str, value: str) -> None:
        self.app.store({("games", self.loaded.id, "seats", seat, key): value})


def player_choices(game: LoadedGame) -> dict[str, str]:
    bots = sorted(game.players, key=lambda bot: bot == "random")
    return {PERSON: "A person", **{bot: bot_name(bot) for bot in bots}}
