"""The session of a game by message, which shows a friend's last moves and allows no help."""

from collections.abc import Sequence

from typein._store.by_message import is_waiting
from typein._store.session import Session

SECONDS_BEFORE_A_MOVE = 0.8  # so that the player can take in the board


class MessageSession(Session):
    """A session in which the other seats move only as a letter says."""

    _arriving: Sequence[tuple[str, str]] = ()  # the friends' moves that are yet to be shown
    _next_due = 0.0

    @property
    def seat(self) -> str | None:
        return None if self._arriving else super().seat

    @property
    def is_waiting(self) -> bool:
        """Whether it is time to send the game on, or to wait for its return."""
        return is_waiting(self.round) and not self._arriving

    def show_moves(self, moves: Sequence[tuple[str, str]]) -> None:
        """Play some moves of a letter, one by one. They have been checked, and saved."""
        self._arriving = moves
        self._next_due = self._clock() + SECONDS_BEFORE_A_MOVE

    def play(self, seat: str | None, move: str | None) -> None:
        if not self._arriving:
            super().play(seat, move)

    def advance(self) -> float | None:
        if not self._arriving:
            return super().advance()
        if self.round.is_animating:
            self._next_due = self._clock() + SECONDS_BEFORE_A_MOVE
            return self.live_round.advance() or 0
        if self._clock() >= self._next_due:
            self._play_next()
            return 0
        return self._next_due - self._clock()

    def pause(self) -> None:
        while self._arriving:  # or an earlier position would be saved
            self._play_next()
        super().pause()

    @property
    def _allows_help(self) -> bool:
        return False

    def _play_next(self) -> None:
        self.round.settle()
        before = self.round.state
        self.round.play(*self._arriving[0])
        self.show_moves(self._arriving[1:])
        self._after_step(before, self.round.state)
