"""Playing a recording back against the clock, through the moments between its steps."""

import math

from typein._play.record import Playback
from typein._play.round import Move, Round


class TimedPlayback(Playback):
    """A playback that also knows how long it has stood at its step. Its stopwatch runs on."""

    def __init__(self, recording: Round) -> None:
        super().__init__(recording)
        self._begin_step()

    @property
    def last_move(self) -> Move | None:
        return self.round.log[-1] if self.round.log else None

    @property
    def next_move(self) -> Move | None:
        played = len(self.round.log)
        return self.recording.log[played] if played < len(self.recording.log) else None

    @property
    def seconds_to_next_step(self) -> float:
        return max(0.0, self._step_seconds - self._waited)

    @property
    def seconds_since_last_move(self) -> float:
        """The time since the last move, leaving out an animation that has ended."""
        ticks = self.round.step - self.last_move.step - 1 if self.last_move else 0
        return ticks * self._tick_seconds + self._waited

    @property
    def seconds_to_next_move(self) -> float:
        """The time until the next move. It is infinite while that cannot be told."""
        if self.next_move is None or self.round.is_animating:
            return math.inf
        later_ticks = max(0, self.next_move.step - self.round.step - 1)
        return self.seconds_to_next_step + later_ticks * self._tick_seconds

    def seek(self, step: int) -> None:
        self.round.ms = self._ms_at_step
        super().seek(step)
        self._begin_step()

    def wait(self, seconds: float) -> None:
        """Let some of the time before the next step pass."""
        self._waited += seconds
        if self.round.timed and self.round.delay is None and self.next_move:
            self.round.ms = min(self._ms_at_step + 1000 * self._waited, self.next_move.ms)

    @property
    def _tick_seconds(self) -> float:
        return (self.round.delay or 0) / 1000

    def _begin_step(self) -> None:
        self._ms_at_step = self.round.ms
        self._step_seconds = super().seconds_to_next_step
        self._waited = 0.0
