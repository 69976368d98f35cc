"""The end of a round: who won and why, the running score, and what comes next."""

from __future__ import annotations

import time
from collections.abc import Sequence

from typein._desktop.sound import RECORD
from typein._draw.scene import Box
from typein._files import values
from typein._games.guard import PluginFault
from typein._play.round import Round
from typein._user.controls import main_key
from typein._user.merit import shown_merit
from typein._user.scores import Best
from typein._window.dialogs import Dialog
from typein._window.key_bar import Hint, draw_key_bar
from typein._window.keyboard import Press
from typein._window.pen import Action, Pen
from typein._window.playing import hud
from typein._window.playing.game import GameScreen
from typein._window.rows import Button, Row, gap

DEAF = 0.5  # seconds for which a result takes no input
QUIET = 0.35  # ... and then until the keys have been still for this long


class ResultDialog(Dialog):
    """`choices` are its buttons: the first goes on, and the last is what Escape does."""

    width = hud.RESULT + 90

    def __init__(
        self,
        screen: GameScreen,
        summary: Sequence[Row],
        choices: Sequence[Button],
        record: Best | None,
    ) -> None:
        played = screen.round
        super().__init__(screen.app, headline(played))
        self._screen, self._summary, self._choices, self._record = screen, summary, choices, record
        winner = played.winner
        lost = winner not in played.people and bool(played.people)
        self.ground = "loss" if lost and (winner or len(played.players) == 1) else "win"
        self.ready = False
        self._ready_at = time.monotonic() + DEAF
        self._tucked_away = self._covers_board = False
        self._review = screen.advisers.review
        self._review.ask(next(iter(played.people or played.players)))
        self._name = self._first_name()
        if record:
            self.app.beep(RECORD)

    def rows(self) -> Sequence[Row]:
        played = self._screen.round
        assert played.result
        rows = [Row(played.result.text), gap()] if played.result.text else []
        if self._review.advice and self._review.advice.text:
            rows += [Row(self._review.advice.text), gap()]
        rows += self._summary
        if played.assisted and played.winner in played.people:
            rows += [gap(3), Row("Assisted, so it is not ranked.")]
        if self._record:
            merit = shown_merit(self._record.setup, self._record.merit)
            rows += [
                gap(),
                Row("★ Congratulations!", bold=True, height=12),
                Row(f"{merit} is a new record."),
            ]
        if self._name:
            rows += [gap(3), Row("Your name", self._name, edit=self._sign)]
        return rows

    def buttons(self) -> Sequence[Button]:
        look = [Button("See the board", self._tuck_away)] * self._covers_board
        return [*self._choices, *look]

    def cancel(self) -> None:
        if self.ready:
            self._choices[-1].act()

    def advance(self) -> float | None:
        left = self._ready_at - time.monotonic()
        self.ready = left <= 0
        try:
            self._review.poll()
        except PluginFault:  # the result stands without a review
            self._review.cancel()
        return self._screen.advisers.wait or (None if self.ready else left)

    def clicked(self, focus: int, action: Action | None, chip: int = 0) -> Action:
        return super().clicked(focus, action, chip) if self.ready else self._stay_deaf

    def press(self, press: Press) -> None:
        _, command = self._screen.keymap.meaning(press.names)
        commands = self._screen.commands()
        if not self.ready:
            self._stay_deaf()
        elif self._tucked_away:
            self._tucked_away = press.repeat
        elif press.repeat and not self.draft:
            return
        elif self.takes_text and press.char:
            super().press(press)
        elif command == "new":
            self.commit()
            self._choices[0].act()
        elif command == "undo" and command in commands:
            self._undo()
        else:
            super().press(press)

    def click(self, x: int, y: int, button: str) -> None:
        self._tucked_away = False
        self._stay_deaf()

    def stage(self, pen: Pen) -> Box:
        room = hud.board_room(self._screen, pen)
        self._covers_board = room == hud.whole_room(pen)
        return pen.page if self._covers_board else Box(room.right, 0, hud.RESULT, room.h)

    def draw(self, pen: Pen) -> None:
        if self._tucked_away:
            draw_key_bar(pen, [Hint("Any key", "Back to the result")])
        else:
            super().draw(pen)

    def draw_bar(self, pen: Pen) -> None:
        hints = [Hint("←→", "Move"), Hint("Enter", "Choose")]
        if "undo" in self._screen.commands() and self.ready:
            hints.append(Hint(main_key(self._screen.keymap.launcher["undo"]), "Undo", self._undo))
        leave = Hint("Esc", self._choices[-1].label, self.cancel)
        draw_key_bar(pen, hints, [leave], self._screen.board.frame.status_text)

    def _stay_deaf(self) -> None:
        if not self.ready:
            self._ready_at = max(self._ready_at, time.monotonic() + QUIET)

    def _tuck_away(self) -> None:
        self._tucked_away = True

    def _undo(self) -> None:
        self._screen.commands()["undo"]()
        self.close()

    def _first_name(self) -> str:
        """The name to offer for a record. None if the player gave one before the round."""
        played = self._screen.round
        if not self._record or self._screen.session.championship:
            return ""
        if any(seat.ask for seat in played.game.config.seats.values()):
            return ""
        name: str = self.app.window.memory.recall("name", values.line, self._record.name)
        self.app.storage.sign(self._record.round, name)
        return name

    def _sign(self, name: str) -> None:
        assert self._record
        self._name = values.line(name)
        self.app.window.memory.remember("name", self._name)
        self.app.storage.sign(self._record.round, self._name)


def headline(played: Round) -> str:
    winner = played.winner
    if winner is None:
        return "A draw" if len(played.players) > 1 else "Game over"
    name = played.players[winner].name
    if name == "You":
        return "You win!"
    is_only_loser = len(played.people) == 1 and winner not in played.people
    name = name if len(name) <= 18 else f"{name[:17]}…"
    return "You lose" if is_only_loser else f"{name} wins!"
