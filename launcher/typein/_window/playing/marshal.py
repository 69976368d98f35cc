"""The host of a championship's rounds: no help, and no second attempt."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from typein._play.championship import Championship
from typein._user.scores import Best
from typein._user.session import Session
from typein._user.slot import Slot
from typein._window.dialogs import Message
from typein._window.playing.game import GameScreen
from typein._window.playing.host import Host
from typein._window.playing.result import ResultDialog
from typein._window.rows import Button, Row

if TYPE_CHECKING:
    from typein._window.app import App


class Marshal(Host):
    restart_label = "Forfeit"

    def __init__(self, app: App, championship: Championship, slot: Slot) -> None:
        super().__init__(app)
        self._championship, self._slot = championship, slot

    def play_next(self) -> None:
        app, contest = self.app, self._championship
        session = Session(contest.next_round(), app.storage, app.bot_process, self._slot, contest)
        GameScreen(app, session, self).open()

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
        screen.session.forfeit(seat)
        screen.close()
