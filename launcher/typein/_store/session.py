"""One round as people play it: what is allowed, what counts as help, and when it is stored."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Protocol

from typein._api.bots import Advice
from typein._base.clock import AwakeClock
from typein._base.errors import UserError
from typein._play.advisers import Advisers
from typein._play.bot_process import BotProcess
from typein._play.championship import Championship
from typein._play.live_round import Controller, LiveRound, controllers_for
from typein._play.round import Round
from typein._plugins.config import Control, Lesson
from typein._store.daily import note_daily_played
from typein._store.ending import Ending
from typein._store.hot_seat import HotSeat
from typein._store.new_rounds import fork_round
from typein._store.save_file import SaveFile
from typein._store.storage import Storage

SAVE_AFTER = 1.0  # seconds from a step to its save; a crash may cost two


class SessionListener(Protocol):
    """Follows a session, as the game's screen and the spoken commentary do."""

    def on_step(self, before: Any, after: Any) -> None:
        """Note a move or a tick, given the states before and after it."""

    def on_hint(self, hint: Advice) -> None:
        """Note the arrival of a hint that the player asked for."""

    def on_undo_or_redo(self) -> None:
        """Note that the round has gone to an earlier or a later step."""


class Session:
    """A round in play, with its clock, its advisers and its save. The game's screen drives it.

    In a championship there is no help, and `save_file` is the championship's. A lesson has no help
    either, and nothing of it is stored.
    """

    def __init__(
        self,
        round_: Round,
        storage: Storage,
        bot_process: BotProcess,
        save_file: SaveFile,
        championship: Championship | None = None,
        clock: Callable[[], float] = time.perf_counter,
        lesson: Lesson | None = None,
        *,
        was_race: bool = False,
    ) -> None:
        self.round = round_
        self.championship = championship
        self.lesson = lesson
        self.save_file = save_file
        controllers = controllers_for(round_, bot_process, clock)
        self.live_round = self._new_live_round(controllers, clock)
        self.people = list(self.live_round.people)  # the seats of those at this computer
        self.hot_seat = HotSeat(round_, self.people)
        self.advisers = Advisers(round_, bot_process)
        self.listeners: list[SessionListener] = []  # they are told in this order
        self.skips_animations: Callable[[], bool] = lambda: False
        self.on_first_ending: Callable[[], list[str]] = list  # called once the round is scored
        self.remarks: list[str] = []  # what that returned, to be shown with the result
        self.ending: Ending | None = None  # set once the finished round is handed to the storage
        self._storage = storage
        self._bot_process = bot_process
        self._clock = AwakeClock(clock)
        self._save_due = self._clock() if round_.result else None
        self._is_given_up = False
        self._was_real_time = round_.is_real_time or was_race

    @property
    def seat(self) -> str | None:
        """The seat of a person who can act now, if there is one."""
        in_control = self.hot_seat.seats_in_control
        return next((seat for seat in self.round.active if seat in in_control), None)

    @property
    def has_begun(self) -> bool:
        """Whether the round is under way: it has been played in, and is not over."""
        return self.round.step > 0 and not (self.round.result or self.round.awaits_first_move)

    @property
    def can_hint(self) -> bool:
        return self._allows_help and bool(self.advisers.hint.bot)

    @property
    def can_overlay(self) -> bool:
        return self._allows_help and bool(self.advisers.overlay.bot)

    @property
    def can_undo(self) -> bool:
        is_race = len(self.people) > 1 and (self.round.is_real_time or self._was_real_time)
        if is_race or self.hot_seat.is_needed:  # what a move has uncovered cannot be unseen
            return False
        return self._allows_help and self.round.game.config.undo

    @property
    def is_stored(self) -> bool:
        """Whether the round is over, and its score has been stored or that has failed for now."""
        if self.lesson:
            return self.round.result is not None
        return self.ending is not None and not self._storage.write_queue.is_busy

    def wake_bots(self) -> None:
        """Start the bots' process if it is needed, so that it is ready when the clock starts."""
        if any(player.bot for player in self.round.players.values()):
            self._bot_process.start()

    def play(self, seat: str | None, move: str | None) -> None:
        """Play a person's move, unless the game is paused or in the middle of an animation.

        An illegal move raises UserError, except in real time, when it is ignored.
        """
        if not (move and seat and seat in self.hot_seat.seats_in_control):
            return
        if not self.live_round.running or self.round.is_animating:
            return
        if self.round.is_real_time and self.round.objection(seat, move):
            return  # nobody would have time to read why it was refused
        self.live_round.play(seat, move)

    def release(self, control_name: str) -> None:
        """Play a control's release move for each person who holds it."""
        control = self.round.game.config.controls[control_name]
        for seat in self.people:
            is_held = control.seat in ("", seat) and self._is_held(control, seat)
            if is_held and not self.round.objection(seat, control.release):
                self.live_round.play(seat, control.release)

    def resume(self) -> None:
        self._release_all()
        self.live_round.resume()

    def skip(self) -> bool:
        """Skip an animation or, among bots alone, toggle their speed. Return False if neither."""
        if not self.people:
            self.live_round.hurried = not self.live_round.hurried
            return True
        if self.round.is_animating and self.live_round.running:
            self.live_round.skip()
            return True
        return False

    def advance(self) -> float | None:
        """Do what is due. Return the seconds until more is, or None if that is up to a person."""
        delays = [self.live_round.advance()]
        if self.hot_seat.awaited and self.live_round.running:
            self.pause()
        if hint := self.advisers.poll(self._advised_seat):
            for listener in self.listeners:
                listener.on_hint(hint)
        if self._save_due is not None and self._clock() >= self._save_due:
            self._store()
        if self._save_due is not None:
            delays.append(max(0.0, self._save_due - self._clock()))
        delays.append(self.advisers.poll_delay)
        return min((delay for delay in delays if delay is not None), default=None)

    def pause(self) -> None:
        """Stop the clock, and store what there is."""
        if self._save_due is not None:
            self._store()  # first, since letting go of a control calls the plugin, which may hang
        was_running = self.live_round.running
        if was_running:
            self._release_all()
        self.live_round.pause()
        self.advisers.stop_thinking()
        if was_running or self._save_due is not None:
            self._store()

    def ask_hint(self) -> None:
        if seat := self._advised_seat:
            self._mark_helped()
            self.advisers.hint.ask(seat)

    def toggle_overlay(self) -> None:
        self._mark_helped()
        self.advisers.toggle_overlay()

    def undo(self) -> bool:
        """Take back a person's last move. Return False if there is none."""
        return self._undo_or_redo(self.live_round.undo)

    def redo(self) -> bool:
        """Bring back a move that was undone. Return False if there is none."""
        return self._undo_or_redo(self.live_round.redo)

    def unsaved(self) -> list[str]:
        """Try once more to store all that waits, and return the reasons for what still does."""
        self._storage.write_queue.flush()
        return self._storage.write_queue.at_risk

    def throw_away(self) -> None:
        """Give the round up and, if it is unfinished, remove its save."""
        self.give_up()
        if not self.round.result:
            self._storage.discard(self.save_file)
            self._storage.abandon(self.round)

    def forfeit(self, seat: str) -> None:
        """Give this round of a championship to the seat's opponent."""
        assert self.championship
        self.give_up()
        self.championship.forfeit(seat)
        self._store_championship(self.championship)

    def give_up(self) -> None:
        """Stop saving the round. After a plugin's fault, the last save is the one that is sound."""
        self._is_given_up = True

    def _new_live_round(
        self, controllers: Mapping[str, Controller], clock: Callable[[], float]
    ) -> LiveRound:
        return LiveRound(self.round, controllers, clock, self._after_step)

    @property
    def _allows_help(self) -> bool:
        return bool(self.people) and not (self.championship or self.lesson)

    @property
    def _advised_seat(self) -> str | None:
        """The seat that may be given advice now, which could give its secrets away."""
        is_overlooked = self.hot_seat.is_needed and self.seat != self.hot_seat.viewer
        return None if is_overlooked else self.seat

    def _is_held(self, control: Control, seat: str) -> bool:
        """Return whether a control is held. This goes by the log, so it survives a load or undo."""
        for entry in reversed(self.round.log):
            if entry.seat == seat and entry.move in (control.move, control.release):
                return entry.move == control.move
        return False

    def _release_all(self) -> None:
        for name, control in self.round.game.config.controls.items():
            if control.release and not self._is_given_up:
                self.release(name)

    def _mark_helped(self) -> None:
        self.round.assisted = True
        self.round.helped = True
        self._save_due = self._clock()  # at once, or killing the program would wipe the mark
        note_daily_played(self._storage, self.round, [self.round.game.id])

    def _undo_or_redo(self, action: Callable[[], bool]) -> bool:
        if self.round.result:
            self._store()  # the first ending is the one that is scored
        if not action():
            return False
        had_ended = self.ending is not None
        self.ending = None
        self.remarks = []
        self.round.ended_before |= had_ended
        self._save_due = self._clock()
        config = self.round.game.config
        if had_ended or config.hidden_information or not config.free_undo:
            self._mark_helped()
        for listener in self.listeners:
            listener.on_undo_or_redo()
        return True

    def _after_step(self, before: Any, after: Any) -> None:
        self._was_real_time |= self.round.is_real_time
        self.hot_seat.on_step()
        if self.round.result:
            self._save_due = self._clock() + 0.001  # once the last move has been drawn
        elif self._save_due is None:
            self._save_due = self._clock() + SAVE_AFTER
        for listener in self.listeners:
            listener.on_step(before, after)
        if self.skips_animations() and self.round.is_animating:
            self.live_round.skip()

    def _store(self) -> None:
        """Save the round or its championship, or store its score if it has just ended."""
        self._save_due = None
        if self.lesson:
            return
        if self.round.result:
            if not self.ending:
                self._finish()
            return
        if self._is_given_up or not (self.has_begun or self.live_round.can_redo):
            return
        if self.championship:
            self._store_championship(self.championship)
        else:
            self._storage.save(self.round, self.save_file)

    def _finish(self) -> None:
        if self.championship:
            self.ending = self._storage.finish(self.round, save_file=None)
            self.championship.finish(self.round.winner)
            self._store_championship(self.championship)
        else:
            self.ending = self._storage.finish(self.round, self.save_file)
            self.save_file = self._storage.new_save_file(self.round)  # for what follows an undo
        if not self.round.ended_before:
            self.remarks = self.on_first_ending()

    def _store_championship(self, championship: Championship) -> None:
        if championship.over:
            self._storage.finish_championship(championship, self.save_file)
        else:
            self._storage.save(championship, self.save_file)


def was_race_at_last_move(round_: Round) -> bool:
    """Return whether people last moved in real time, as in a game continued between two heats."""
    if len(round_.people) > 1 and round_.log:
        with suppress(UserError):  # an old record may not fit today's rules
            return fork_round(round_, round_.log[-1].step).is_real_time
    return False
