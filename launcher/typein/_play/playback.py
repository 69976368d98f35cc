"""A recorded round, and a place within it."""

from typein._play.round import Round

SHORTEST, LONGEST = 0.2, 1.5  # seconds for which a replay dwells on a player's thinking


class Playback:
    def __init__(self, recording: Round) -> None:
        self.recording = recording
        self.round = recording.copy()
        self.seek(0)

    @property
    def at_end(self) -> bool:
        return self.round.step >= self.recording.step

    @property
    def pause(self) -> float:
        """Seconds until the next step, at the speed of play."""
        move = self.recording.move_at(self.round.step)
        if move is None:
            return (self.round.delay or 0) / 1000
        if self.round.delay is not None:
            return 0
        return min(max((move.ms - self.round.ms) / 1000, SHORTEST), LONGEST)

    def seek(self, step: int) -> None:
        self.round.follow(self.recording, max(0, min(step, self.recording.step)))
