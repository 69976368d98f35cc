"""The bots that advise and do not move: the hint, the overlay and the review after a game."""

from typein._api.bots import Advice
from typein._play.bot_process import BotProcess
from typein._play.bot_request import BotRequest
from typein._play.live_round import POLL_SECONDS
from typein._play.round import Round


class Advisers:
    """The three advisers of one round."""

    def __init__(self, round_: Round, bot_process: BotProcess) -> None:
        self.hint = Adviser(round_, bot_process, "hint")
        self.overlay = Adviser(round_, bot_process, "overlay")
        self.review = Adviser(round_, bot_process, "review")
        self._is_overlay_on = False

    @property
    def advice(self) -> list[Advice]:
        """The advice that is on show, with the most pressing last."""
        advisers = [self.hint, self.review]
        if self._is_overlay_on:
            advisers.insert(0, self.overlay)
        return [adviser.advice for adviser in advisers if adviser.advice]

    @property
    def poll_delay(self) -> float | None:
        """The seconds until `poll` should be called again, or None if no adviser is thinking."""
        is_thinking = self.hint.is_thinking or self.overlay.is_thinking or self.review.is_thinking
        return 4 * POLL_SECONDS if is_thinking else None

    def toggle_overlay(self) -> None:
        self._is_overlay_on = not self._is_overlay_on

    def poll(self, seat: str | None) -> Advice | None:
        """Keep the overlay up to date for a seat, and return a hint if one has just arrived."""
        if self._is_overlay_on and seat:
            self.overlay.ask(seat)
        self.overlay.poll()
        return self.hint.poll()

    def forget(self) -> None:
        """Drop the hint and the overlay's advice, which were meant for someone else."""
        self.hint.cancel()
        self.overlay.cancel()

    def stop_thinking(self) -> None:
        """Cancel a hint or an overlay that has not arrived yet."""
        for adviser in (self.hint, self.overlay):
            if adviser.is_thinking:
                adviser.cancel()


class Adviser:
    """One bot's opinion of the current position, which lapses as soon as the position changes."""

    def __init__(self, round_: Round, bot_process: BotProcess, job: str) -> None:
        self.bot = round_.game.config.bots.get(job)  # None if the game has no bot for the job
        self._round = round_
        self._bot_process = bot_process
        self._request: BotRequest | None = None
        self._advice: Advice | None = None

    @property
    def advice(self) -> Advice | None:
        return self._advice if self._is_current else None

    @property
    def is_thinking(self) -> bool:
        return self._is_current and self._advice is None

    def ask(self, seat: str) -> None:
        """Ask the bot about the current position, unless it has been asked already."""
        if self.bot and not self._is_current:
            self.cancel()
            self._request = self._bot_process.ask(self._round, seat, self.bot)

    def poll(self) -> Advice | None:
        """Return the advice if it has just arrived, and None at any other time."""
        if not (self._request and self.is_thinking):
            return None
        self._advice = self._bot_process.collect(self._request)
        return self._advice

    def cancel(self) -> None:
        if self._request:
            self._bot_process.drop(self._request)
        self._request = None
        self._advice = None

    @property
    def _is_current(self) -> bool:
        """Whether the last request still applies to the position."""
        if self._request is None:
            return False
        if self._request.state is self._round.state:
            return True
        # In real time the position moves on while the bot thinks, so a late answer must do.
        return self._round.is_real_time and not self._advice
