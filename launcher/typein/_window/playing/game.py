"""A round being played: the player's input goes in, and the board comes out."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING, Any

from typein._api.bots import Advice
from typein._desktop.sound import COUNT, REFUSED
from typein._files.errors import Refusal
from typein._play.live_round import POLL
from typein._user.controls import LAUNCHER, LEAVE, Keymap
from typein._user.session import Session
from typein._window.board import DIRECTIONS, Board
from typein._window.keyboard import Press
from typein._window.pen import Action, Pen
from typein._window.playing import hud, interruptions
from typein._window.playing.countdown import Countdown
from typein._window.playing.host import Host
from typein._window.screen import Screen

if TYPE_CHECKING:
    from typein._window.app import App

LAST_LOOK = 0.3  # seconds for which the final position stands alone


class GameScreen(Screen):
    runs_game = True

    def __init__(self, app: App, session: Session, host: Host) -> None:
        super().__init__(app, session.round.game)
        self.session, self.round, self.host = session, session.round, host
        self.live_round, self.advisers = session.live_round, session.advisers
        session.on_step, session.on_hint = self._stepped, self._show_hint
        self.board = Board(self.round)
        self.countdown = Countdown(partial(app.beep, COUNT), self.live_round.resume)
        self.objection = ""
        self.shows_result = False
        self._result_due: float | None = None

    @property
    def keymap(self) -> Keymap:
        return self.app.arcade.settings.keymap(self.game)

    @property
    def seat(self) -> str | None:
        return self.session.seat

    def label(self, command: str) -> str:
        return self.host.restart_label if command == "new" else LAUNCHER[command].label

    def commands(self) -> dict[str, Action]:
        """The launcher's controls that apply to this round."""
        session = self.session
        commands: dict[str, Action] = {
            "help": partial(interruptions.show_help, self),
            "new": partial(self.host.restart, self),
            LEAVE: partial(interruptions.ask_to_leave, self),
            "pause": lambda: interruptions.Pause(self).open(),
            "mute": self._toggle_mute,
        }
        if session.can_hint:
            commands["hint"] = self._ask_hint
        if session.can_overlay:
            commands["overlay"] = session.toggle_overlay
        if session.can_undo:
            commands["undo"] = partial(self._travel, session.undo, "undo")
            commands["redo"] = partial(self._travel, session.redo, "redo")
        return commands

    def surfaced(self) -> None:
        self.live_round.pause()
        if len(self.round.people) < len(self.round.players):
            self.app.bot_process.start()  # so that the bots are awake when the clock starts
        if self.round.live:
            self.countdown.start()
        else:
            self.live_round.resume()

    def covered(self) -> None:
        self.countdown.stop()
        if not self.runs_game:
            self.session.give_up()
        self.session.pause()

    def save_work(self) -> None:
        self.covered()

    def blurred(self) -> None:
        if not self.round.result:
            interruptions.Pause(self).open()

    def refused(self, refusal: Refusal) -> None:
        self.objection = str(refusal)
        self.app.beep(REFUSED)

    def advance(self) -> float | None:
        played = self.round
        waits = [
            self.countdown.advance(),
            self.session.advance(),
            self._conclude() if played.result else None,
        ]
        if played.timed and self.live_round.running:
            waits.append(1 - played.ms / 1000 % 1)
        return min((wait for wait in waits if wait is not None), default=None)

    def draw(self, pen: Pen) -> None:
        hud.draw(self, pen)

    def press(self, press: Press) -> None:
        control, command = self.keymap.meaning(press.names)
        is_held = press.repeat and command not in (*DIRECTIONS, "undo", "redo")
        if self.round.result or is_held:
            return
        if command != LEAVE and press.is_(*self.keymap.skip) and self.skip():
            return
        if command in DIRECTIONS:
            self.board.typed = self.objection = ""
            self.board.move_cursor(command)
        elif control:
            self.use(control)
        elif command in self.commands():
            self.commands()[command]()
        elif self.round.game.config.coordinates:
            self._type(press)

    def click(self, x: int, y: int, button: str) -> None:
        control, _ = self.keymap.meaning([button])
        needs_cell = control and not self.round.game.config.controls[control].move
        if self.board.point(x, y) or not needs_cell or self.round.busy or not self.round.people:
            self.press(Press((button,)))

    def point(self, x: int, y: int) -> None:
        self.board.point(x, y)

    def scroll(self, right: int, down: int) -> None:
        self.board.scroll(right, down)

    def use(self, name: str) -> None:
        """Work one of the game's own controls."""
        played, control = self.round, self.round.game.config.controls[name]
        seat, move = control.seat or self.seat, control.move or self.board.offered(name)
        self.board.typed = ""
        if not (self.live_round.running and move and seat and seat in played.people) or played.busy:
            return
        # In real time nobody can read why a move was refused, so it is only dropped.
        if not (played.live and played.objection(seat, move)):
            self.live_round.play(seat, move)

    def skip(self) -> bool:
        """Cut a chain short or, among bots alone, speed them up."""
        if not self.round.people:
            self.live_round.hurried = not self.live_round.hurried
        elif self.round.busy and self.live_round.running:
            self.live_round.skip()
        else:
            return False
        return True

    def _type(self, press: Press) -> None:
        if press.digit and self.seat:
            self.objection = ""
            if control := self.board.type_digit(press.digit):
                self.use(control)
        elif press.is_("backspace", "delete"):
            self.board.typed = ""

    def _stepped(self, before: Any, after: Any) -> None:
        self.objection = ""
        played, settings = self.round, self.app.arcade.settings
        sounds = self.board.camera.sounds(before, after)
        self.app.beep(sum((played.game.config.sounds.get(name, ()) for name in sounds), ()))
        if played.busy and settings.get("reduce_motion"):
            self.live_round.skip()

    def _conclude(self) -> float | None:
        """The result shows once the score has been stored, or that has failed for now."""
        self._result_due = self._result_due or time.monotonic() + LAST_LOOK
        if (left := self._result_due - time.monotonic()) > 0:
            return left
        if not self.session.ending or self.app.storage.backlog.is_busy:
            return POLL
        if not self.shows_result:
            self.shows_result = True
            self.host.announce(self, self.session.ending.record)
        return None

    def _show_hint(self, hint: Advice) -> None:
        self.board.go_to(self.board.frame.offering.get(hint.move or ""))
        if self.round.live or not hint.move:  # the next tick would wipe it unread
            self.app.notices.toast(hint.text or hint.move or "Nothing to advise just now.")

    def _ask_hint(self) -> None:
        self.objection = ""
        self.session.ask_hint()

    def _toggle_mute(self) -> None:
        muted = not self.app.arcade.settings.get("mute")
        self.app.notices.toast("Sound off" if muted else "Sound on")
        self.app.store({("mute",): muted})

    def _travel(self, go: Action, verb: str) -> None:
        if not go():
            raise Refusal(f"There is nothing to {verb}.")
        self.shows_result, self.objection, self._result_due = False, "", None
        self.surfaced()
