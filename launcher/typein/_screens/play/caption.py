"""What the line under a board says, including the countdown before a real-time game."""

import math
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from typein._base.i18n import tr
from typein._play.round import Challenge, Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import display_name
from typein._screens.descriptions import describe_result_to_beat
from typein._store.by_message import is_waiting, whose_turn
from typein._store.daily import daily_goal
from typein._store.session import Session
from typein._ui.node import Callback

FIRST_COUNT = 3
SECONDS_PER_COUNT = 0.6
GOAL_MS = 3000  # for how long a daily's goal stays, in a game that does not wait for its player


class CaptionMessage(NamedTuple):
    text: str
    ink: str


class Countdown:
    """Counts three, two, one before the clock of a real-time game runs."""

    def __init__(self, clock: Callable[[], float], on_count: Callback, on_zero: Callback) -> None:
        self.count = 0  # while it is not running
        self._clock = clock
        self._on_count = on_count
        self._on_zero = on_zero
        self._ends_at: float | None = None

    def start(self) -> None:
        self._ends_at = self._clock() + FIRST_COUNT * SECONDS_PER_COUNT

    def stop(self) -> None:
        self._ends_at = None
        self.count = 0

    def advance(self) -> float | None:
        """Count down if that is due, and return the seconds until the next count."""
        if self._ends_at is None:
            return None
        remaining = self._ends_at - self._clock()
        if remaining <= 0:
            self.stop()
            self._on_zero()
            return None
        count = min(FIRST_COUNT, math.ceil(remaining / SECONDS_PER_COUNT))
        if count != self.count:
            self.count = count
            self._on_count()
        return remaining % SECONDS_PER_COUNT


class Caption:
    """Chooses the most pressing message to show under the board."""

    def __init__(self, session: Session, countdown: Countdown) -> None:
        self.objection = ""  # to what the player has just tried
        self.held_text = ""
        self.waiting = ""  # what a game with friends elsewhere is waiting for
        self._session = session
        self._countdown = countdown

    def hold(self, text: str) -> None:
        """Show a text until the player does something. A real-time game waits for that."""
        self._countdown.stop()
        self.held_text = text

    def end_hold(self) -> None:
        self.held_text = ""
        self._countdown.start()

    def show_objection(self, text: str) -> None:
        self.objection = text
        self.held_text = ""

    def clear(self) -> None:
        self.objection = ""
        self.held_text = ""

    def message(self, *, with_countdown: bool) -> CaptionMessage:
        if self.waiting or self.held_text:
            return CaptionMessage(self.waiting or self.held_text, "accent")
        if self._countdown.count and with_countdown:
            return CaptionMessage(tr("Get ready: {count}", count=self._countdown.count), "accent")
        if self.objection:
            return CaptionMessage(self.objection, "danger")
        return _session_message(self._session)


def _session_message(session: Session) -> CaptionMessage:
    round_ = session.round
    if session.advisers.hint.is_thinking:
        return CaptionMessage(tr("Thinking…"), "dim")
    for advice in reversed(session.advisers.advice):
        if text := advice.text or advice.move:
            return CaptionMessage(text, "ink")
    if round_.is_by_message and is_waiting(round_):
        return CaptionMessage(whose_turn(round_), "accent")
    sentences = [
        daily_goal(round_.game) if _is_daily_beginning(round_) else "",
        round_.notice_for(session.hot_seat.viewer),
        tr("When you have seen enough, pass the keyboard.") if session.hot_seat.awaited else "",
    ]
    if any(sentences):
        return CaptionMessage(" ".join(filter(None, sentences)), "accent")
    if round_.active and not session.seat and not round_.is_real_time:
        name = display_name(round_.game, round_.players[round_.active[0]].name)
        return CaptionMessage(tr("{name} is thinking…", name=name), "dim")
    if round_.challenge and round_.assisted and not round_.helped:
        return _challenge_message(round_.game, round_.challenge)
    if round_.is_by_message:
        return CaptionMessage(tr("After your move, you get a code to send."), "dim")
    if round_.elsewhere:
        return _own_seat_message(session)
    if round_.assisted and session.people and not session.lesson:
        return CaptionMessage(tr("Assisted: this game sets no record."), "dim")
    return CaptionMessage("", "dim")


def _own_seat_message(session: Session) -> CaptionMessage:
    """Tell someone who plays with a friend elsewhere which side is theirs."""
    seats = session.round.game.config.seats
    if session.seat and not session.round.is_real_time:
        return CaptionMessage(tr("Your turn: {seat}", seat=seats[session.seat].label), "accent")
    labels = ", ".join(seats[seat].label for seat in session.people)
    return CaptionMessage(tr("Your side: {seat}", seat=labels) if labels else "", "dim")


def _is_daily_beginning(round_: Round) -> bool:
    if not (round_.challenge and round_.challenge.day) or round_.result:
        return False
    return round_.awaits_first_move or (round_.is_real_time and round_.ms < GOAL_MS)


def _challenge_message(game: LoadedGame, challenge: Challenge) -> CaptionMessage:
    if challenge.to_beat:
        return CaptionMessage(describe_result_to_beat(game, challenge.to_beat), "accent")
    if challenge.day == date.today().isoformat():
        return CaptionMessage(tr("Today's challenge"), "dim")
    if challenge.day:
        return CaptionMessage(tr("The challenge of {date}", date=challenge.day), "dim")
    return CaptionMessage(tr("A shared game sets no record."), "dim")
