"""Playing a party's round against the real clock, in step with the other computers."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from typein._base.i18n import tr
from typein._play.live_round import Controller, LiveRound
from typein._play.round import MAX_ANIMATION_TICKS
from typein._together.party import Party

LIVE_POLL_SECONDS = 0.008  # between two looks at the links, in real time
POLL_SECONDS = 0.03  # at any other time
MOST_LEAD_SECONDS = 1.0  # the clock waits rather than guess further than this
LEAST_LEAD_BEATS = 3  # however slow the game is
TOLERATED_MS = 50  # a clock that is further ahead of another slows down
SLOWING = 0.2  # by this share of each tick
SMOOTHING = 0.15  # the weight of the latest measure of its lead, since jitter spoils any one
FIRST_COUNT = 3
SECONDS_PER_COUNT = 0.5


class SharedRound(LiveRound):
    """A live round whose moves and ticks go through a party. Call `advance` even in a pause.

    A pause stops everyone in real time. At any other time it stops only this computer's people.
    """

    def __init__(
        self,
        party: Party,
        controllers: Mapping[str, Controller],
        clock: Callable[[], float],
        on_step: Callable[[Any, Any], None] = lambda before, after: None,
    ) -> None:
        assert party.timeline
        super().__init__(party.timeline.shown, controllers, clock, on_step)
        self.timeline = party.timeline
        self.timeline.on_step = on_step
        self._party = party
        self._goes_on_at = 0.0  # when the countdown ends
        self._is_skipping = False
        self._beats_ahead = 0.0

    @property
    def is_over(self) -> bool:
        """Whether the party has ended, or has gone on to a rematch."""
        return bool(self._party.ending) or self._party.timeline is not self.timeline

    @property
    def countdown(self) -> int:
        """The count before a game in real time goes on, or else 0."""
        if self._is_held or not self.round.is_real_time:
            return 0
        count = math.ceil((self._goes_on_at - self._clock()) / SECONDS_PER_COUNT)
        return max(0, min(count, FIRST_COUNT))

    @property
    def takes_moves(self) -> bool:
        return not (self._is_held or self.countdown or self._party.agreed_topic == "undo")

    @property
    def waiting(self) -> str:
        """What the game is waiting for, as a sentence, if that is not simply someone's move."""
        party = self._party
        if self.is_over:
            return ""
        if party.is_cut:
            return tr("The connection is lost. Waiting for it to come back…")
        if party.agreed_topic:
            return tr("Waiting for an answer…")
        awaited = {self.timeline.computer_of(seat) for seat in self.round.active}
        for computer in party.paused:
            if self.round.is_real_time or (awaited == {computer}):
                return tr("{name} has paused the game.", name=party.name_of(computer))
        return tr("Waiting for your friend's computer…") if self._is_too_far_ahead else ""

    def resume(self) -> None:
        if not self.running:
            self._restart_countdown()
        super().resume()

    def skip(self) -> None:
        """Jump to the end of an animation at the next `advance`. Each computer skips for itself."""
        self._is_skipping = self.round.is_animating

    def tick(self) -> None:
        self._party.next_beat()

    def advance(self) -> float | None:
        self._update_stopwatch()
        self._poll()
        if self.is_over:
            self._cancel_controllers()
            return None
        if self._is_held:
            self._restart_countdown()
        self._skip_if_asked()
        if self.takes_moves:
            for seat in self._controllers:
                self._play_ready_move(seat)
        self._run_clock()
        if self.takes_moves:
            for seat in self.round.active:
                self._controllers[seat].prompt(self.hurried)
        self._refuse_if_stuck()
        self._poll()  # so that the others hear of this tick at once
        delays = [LIVE_POLL_SECONDS if self.round.is_real_time else POLL_SECONDS]
        if self._tick_due is not None:
            delays.append(max(0.0, self._tick_due - self._clock()))
        return min(delays + (self._poll_delays() if self.takes_moves else []))

    @property
    def _is_held(self) -> bool:
        is_paused = not self.running or bool(self._party.paused)
        return self.is_over or self._party.is_cut or (self.round.is_real_time and is_paused)

    @property
    def _is_too_far_ahead(self) -> bool:
        if not self.round.is_real_time or self.round.delay is None:
            return False
        lead = self.timeline.beat - self.timeline.confirmed_beat
        return lead >= max(LEAST_LEAD_BEATS, 1000 * MOST_LEAD_SECONDS / self.round.delay)

    def _restart_countdown(self) -> None:
        self._goes_on_at = self._clock() + FIRST_COUNT * SECONDS_PER_COUNT

    def _poll(self) -> None:
        if not self.is_over:
            self._party.is_paused = not self.running
            self._party.poll()

    def _skip_if_asked(self) -> None:
        if not self._is_skipping:
            return
        before = self.round.state
        self.timeline.on_step = lambda before, after: None  # a skip is one step to the listeners
        for _ in range(MAX_ANIMATION_TICKS):
            if self.is_over or not (self.round.is_animating and self.timeline.is_clock_running):
                break
            self.tick()
        self.timeline.on_step = self._on_step
        self._is_skipping = False
        self._tick_due = None
        if self.round.state != before:
            self._on_step(before, self.round.state)

    def _update_stopwatch(self) -> None:
        if self._is_held or self.countdown:
            self._stopwatch_updated = self._clock()
        super()._update_stopwatch()

    def _run_clock(self) -> None:
        now = self._clock()
        delay = self.round.delay
        is_stopped = self._is_held or self.countdown or self._is_too_far_ahead
        if is_stopped or delay is None or not self.timeline.is_clock_running:
            self._tick_due = None
        elif self._tick_due is None:
            self._tick_due = now + delay / 1000
        elif now >= self._tick_due:
            self._beats_ahead += SMOOTHING * (self._party.beats_ahead - self._beats_ahead)
            if self.round.is_real_time and self._beats_ahead * delay > TOLERATED_MS:
                self._tick_due += SLOWING * delay / 1000
            self._run_due_tick(now)

    def _play_ready_move(self, seat: str) -> None:
        move = self._controllers[seat].take_move()
        if move is not None and not self.is_over:
            self._update_stopwatch()
            self._party.play(seat, move)
