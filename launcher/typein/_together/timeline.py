"""One computer's copy of a shared round: the position that all agree on, and a guess beyond it.

Time is counted in *beats*. A beat is a tick of the game's clock, or nothing while that stands
still. Each computer counts its own, and stamps its moves with them. Moves are played in the order
of their beats and, within a beat, in the order that the host gave them.

Once every computer has reached a beat, no move can come before it, so the position there is
*confirmed*. The player is *shown* that position, played on to this computer's beat with the moves
that are known. A move that comes late rolls back what is shown, which is then played on again.
"""

import dataclasses
import hashlib
import json
import math
from bisect import bisect_right, insort
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from functools import partial
from typing import Any, NamedTuple

from typein._play import codec
from typein._play.round import MAX_ANIMATION_TICKS, Round
from typein._together.messages import HOST, Breach, Played, require

MOST_UNCONFIRMED_MOVES = 2000
# From the confirmed position to the one that is shown. Only a skipped animation takes many steps.
MOST_LIVE_TICKS = 2000
MOST_STEPS = MAX_ANIMATION_TICKS + MOST_LIVE_TICKS


class IllegalMove(Breach):
    """A computer has made a move that it knew could not be played."""

    def __init__(self, computer: str) -> None:
        super().__init__("a move is not legal")
        self.computer = computer


class _Ordered(NamedTuple):
    """A move that the host has put in order."""

    beat: int
    number: int
    played: Played


class Timeline:
    """The confirmed round and the shown one, with the moves that lie between them."""

    # `_reset` sets these.
    beat: int  # this computer's own
    confirmed_beat: int
    move_count: int  # of those that the host has put in order
    proposed: deque[Played]  # a guest's own moves, until the host has put them in order
    _ordered: list[_Ordered]  # only those that are not confirmed
    _latest_confirmed: dict[str, int]  # the highest number among each computer's moves
    _is_stale: bool  # a move has come late
    _holds_ending: bool  # what is shown stops one step short of an ending

    def __init__(self, round_: Round, guests: Collection[str]) -> None:
        self.confirmed = round_
        self.shown = round_.copy()
        self.on_step: Callable[[Any, Any], None] = lambda before, after: None  # of what is shown
        self.on_undo: Callable[[], None] = lambda: None
        self._guests = guests
        self._shared_steps = round_.step  # so far, what is shown has the confirmed history
        self._reset()

    def computer_of(self, seat: str) -> str:
        return seat if seat in self._guests else HOST

    @property
    def is_clock_running(self) -> bool:
        """Whether beats pass by themselves. An animation stops at an ending that is held back."""
        return self.shown.is_real_time or (self.shown.is_animating and not self._holds_ending)

    def has_unconfirmed_move(self, computer: str) -> bool:
        return any(self.computer_of(played.seat) == computer for played in self._unconfirmed())

    def last_step_of(self, computer: str) -> int | None:
        """Return the step of the last confirmed move by a person at a computer, if there is one."""
        for move in reversed(self.confirmed.log):
            is_person = not self.confirmed.players[move.seat].bot
            if is_person and self.computer_of(move.seat) == computer:
                return move.step
        return None

    def propose(self, played: Played) -> None:
        """Show a guest's own move at once, although the host has yet to put it in order."""
        self.proposed.append(played)
        self._show(partial(_play_if_legal, self.shown, played))

    def add(self, played: Played) -> None:
        """Take the next move in the host's order."""
        require(played.beat >= self.confirmed_beat, "a move is before the confirmed beat")
        require(played.seen <= self.move_count, "a mover has seen moves that were never made")
        require(len(self._ordered) < MOST_UNCONFIRMED_MOVES, "too many moves are waiting")
        insort(self._ordered, _Ordered(played.beat, self.move_count, played))
        self.move_count += 1
        if self.proposed and self.proposed[0] == dataclasses.replace(played, ms=0):
            self.proposed.popleft()  # it is shown already
        elif played.beat == self.beat and not (self.proposed or self._is_stale):
            self._show(partial(_play_if_legal, self.shown, played))
        elif played.beat <= self.beat:
            self._is_stale = True

    def roll_back_if_stale(self) -> None:
        """Put right what is shown, once for all the moves that have come late."""
        if self._is_stale:
            before = self.shown.state
            self._predict()
            self._tell_of_change(before)

    def next_beat(self) -> None:
        self._go_to_beat(self.beat + 1)

    def catch_up(self, beat: int) -> None:
        """Go on towards another computer's beat, for as long as the clock stands still."""
        while self.beat < beat and not self.is_clock_running:
            later = (move.beat for move in self._ordered if move.beat > self.beat)
            self._go_to_beat(min(next(later, beat), beat))

    def can_confirm(self, beat: int) -> bool:
        """Return whether confirming a beat would bring anything new."""
        return beat > self.confirmed_beat or any(move.beat <= beat for move in self._ordered[:1])

    def confirm(self, beat: int) -> None:
        """Play the confirmed round on to a beat that every computer has reached."""
        round_ = self.confirmed
        count = bisect_right(self._ordered, beat, key=lambda move: move.beat)
        for move in self._ordered[:count]:
            _run_ticks(round_, move.beat - self.confirmed_beat)
            self.confirmed_beat = move.beat
            self._confirm_move(move)
        del self._ordered[:count]
        _run_ticks(round_, beat - self.confirmed_beat)
        self.confirmed_beat = beat
        if round_.result:
            self.show_confirmed()

    def show_confirmed(self) -> None:
        """Drop the guess, since the round is over or cannot go on."""
        before = self.shown.state
        self._ordered.clear()
        self.proposed.clear()
        self._is_stale = self._holds_ending = False
        self._roll_back()
        if self.confirmed.result:
            self.shown.ms = self.confirmed.ms
        self._tell_of_change(before)

    def undo(self, step: int) -> None:
        """Go back to a confirmed step, and count the beats anew from there."""
        round_ = self.confirmed
        ms = round_.ms
        round_.follow(round_.copy(), step)
        round_.ms = ms  # undo takes back moves, not time
        self.mark_helped()
        self._reset()
        self._shared_steps = 0
        self._roll_back()
        self.on_undo()

    def mark_helped(self) -> None:
        self.confirmed.helped = self.shown.helped = True

    def fingerprint(self) -> str:
        """Return a short text that is the same on two computers only if they agree."""
        round_ = self.confirmed
        with round_.guard:
            facts = [round_.step, round(round_.ms), _in_fixed_order(round_.state)]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]

    def _reset(self) -> None:
        self.beat = 0
        self.confirmed_beat = 0
        self.move_count = 0
        self.proposed = deque()
        self._ordered = []
        self._latest_confirmed = {}
        self._is_stale = False
        self._holds_ending = False

    def _unconfirmed(self) -> list[Played]:
        moves = [*(move.played for move in self._ordered), *self.proposed]
        return sorted(moves, key=lambda played: played.beat)

    def _confirm_move(self, move: _Ordered) -> None:
        """Play a move. An illegal one is dropped if it crossed another, and is else a breach."""
        round_ = self.confirmed
        played = move.played
        mover = self.computer_of(played.seat)
        latest = self._latest_confirmed
        has_crossed = any(latest[other] >= played.seen for other in latest if other != mover)
        latest[mover] = max(move.number, latest.get(mover, 0))
        if round_.timed and round_.delay is None:  # ticks time themselves
            round_.ms = max(round_.ms, played.ms)
        if not (_play_if_legal(round_, played) or has_crossed or round_.result):
            raise IllegalMove(mover)

    def _go_to_beat(self, beat: int) -> None:
        self.beat = beat
        if self.shown.delay is not None:
            self._show(self.shown.tick)
        for move in self._ordered:
            if move.beat == beat:
                self._show(partial(_play_if_legal, self.shown, move.played))

    def _show(self, step: Callable[[], object]) -> None:
        """Take one more step in what is shown."""
        if self._holds_ending:
            return
        before = self.shown.state
        was_clock_running = self.shown.delay is not None
        step()
        if self.shown.result and was_clock_running:
            self._predict()
        self._tell_of_change(before)

    def _predict(self) -> None:
        """Show the confirmed round as it would be by now.

        An ending that comes while the clock runs is held back, since a late move may yet avert it.
        """
        shown = self.shown
        stopwatch = shown.ms
        self._guess(math.inf)
        self._holds_ending = False
        if shown.result and shown.step > self.confirmed.step:
            self._guess(shown.step - 1)
            self._holds_ending = shown.delay is not None
            if not self._holds_ending:
                self._guess(math.inf)
        shown.ms = stopwatch
        self._is_stale = False

    def _roll_back(self) -> None:
        """Show the confirmed position. Only the recent history is copied, since it may be long."""
        self.shown.jump_to(self.confirmed, self._shared_steps)
        self._shared_steps = self.confirmed.step

    def _guess(self, last_step: float) -> None:
        """Roll back what is shown, and play it on with the known moves, but not past a step."""
        self._roll_back()
        round_ = self.shown
        round_.ms = self.confirmed.ms
        beat = self.confirmed_beat
        for played in self._unconfirmed():
            if played.beat <= self.beat:
                _run_ticks(round_, min(played.beat - beat, last_step - round_.step))
                require(round_.step - self.confirmed.step < MOST_STEPS, "too little is confirmed")
                beat = played.beat
                if round_.step < last_step:
                    _play_if_legal(round_, played)
        _run_ticks(round_, min(self.beat - beat, last_step - round_.step))

    def _tell_of_change(self, before: Any) -> None:
        if self.shown.state != before:
            self.on_step(before, self.shown.state)


def _run_ticks(round_: Round, beats: float) -> None:
    """Tick once for each beat, or until the clock stands still."""
    live_ticks = 0
    for count in range(int(beats)):
        if round_.delay is None:
            return
        live_ticks += round_.is_real_time
        require(live_ticks < MOST_LIVE_TICKS and count < MOST_STEPS, "a beat is too far ahead")
        if round_.timed:
            round_.ms += round_.delay
        round_.tick()


def _play_if_legal(round_: Round, played: Played) -> bool:
    with round_.guard:
        moves = (
            round_.engine.moves(round_.state, played.seat) if played.seat in round_.active else ()
        )
        is_legal = played.move in moves
    if is_legal:
        round_.play(played.seat, played.move)
    return is_legal


def _in_fixed_order(value: Any) -> Any:
    """Return a state as JSON data that does not depend on the order in which it was filled in."""
    items: Iterable[Any]
    if isinstance(value, Set | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return sorted(json.dumps(_in_fixed_order(item)) for item in items)
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, tuple | list):
        return [_in_fixed_order(item) for item in value]
    return codec.encode(value)
