"""Hints, the overlay and the review after a game: bots that advise, and do not move."""

from typein._api.bots import Advice
from typein._play.round import Round
from typein._play.thinker import Thinker, Thought


class Adviser:
    """One bot's opinion of the current position. It lapses as soon as the position changes."""

    def __init__(self, played: Round, thinker: Thinker, job: str) -> None:
        self.bot = played.game.config.bots.get(job)
        self._round = played
        self._thinker = thinker
        self._thought: Thought | None = None
        self._advice: Advice | None = None

    @property
    def advice(self) -> Advice | None:
        return self._advice if self._is_current else None

    @property
    def is_thinking(self) -> bool:
        return self._is_current and self._advice is None

    def ask(self, seat: str) -> None:
        if self.bot and not self._is_current:
            self.cancel()
            self._thought = self._thinker.ask(self._round, seat, self.bot)

    def poll(self) -> Advice | None:
        """The advice, at the moment that it arrives."""
        if not (self._thought and self.is_thinking):
            return None
        self._advice = self._thinker.collect(self._thought)
        return self._advice

    def cancel(self) -> None:
        if self._thought:
            self._thinker.drop(self._thought)
        self._thought = self._advice = None

    @property
    def _is_current(self) -> bool:
        """In real time the position moves on while the bot thinks, so a late answer must do."""
        if self._thought is None:
            return False
        return self._thought.state is self._round.state or (self._round.live and not self._advice)
