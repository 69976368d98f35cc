"""The host of a championship's rounds: no help, and no second attempt."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from typein._play.championship import Championship
from typein._play.round import Round
from typein._user.scores import Best
from typein._window.dialogs import Message
from typein._window.playing.game import GameScreen
from typein._window.playing.host import Host
from typein._window.playing.result import ResultDialog
from typein._window.rows import Button, Row

if TYPE_CHECKING:
    from typein._window.app import App


class Marshal(Host):
    allows_help = False
    restart_label = "Forfeit"

    def __init__(self, app: App, championship: Championship) -> None:
        super().__init__(app)
        self._championship = championship

    def play_next(self) -> None:
        GameScreen(self.app, self._championship.next_round(), self).open()

    def keep(self, played: Round) -> None:
        self.app.shelf.save_championship(self._championship)

    def archive(self, played: Round) -> Best | None:
        self._championship.finish(played.winner)
        self.keep(played)
        return super().archive(played)

    def announce(self, screen: GameScreen, record: Best | None) -> None:
        standings = self._championship.standings()
        points = [Row(one.name, f"{one.points} points", height=11) for one in standings]
        ResultDialog(screen, points, [Button("Standings", screen.close)], record).open()

    def restart(self, screen: GameScreen) -> None:
        played = screen.round
        answers = [
            Button(f"{played.players[seat].name} forfeits", partial(self._forfeit, screen, seat))
            for seat in played.people or played.players
        ]
        text = "A championship round cannot be played again. Whoever wants to restart it loses it."
        Message(self.app, "Forfeit the round?", text, Button("Keep playing"), *answers).open()

    def _forfeit(self, screen: GameScreen, seat: str) -> None:
        self._championship.forfeit(seat)
        self.keep(screen.round)
        screen.close()
