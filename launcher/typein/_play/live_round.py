"""Playing a round against the real clock, with a controller that makes the moves of each seat."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from typein._base.clock import AwakeClock
from typein._base.i18n import tr
from typein._play.bot_process import BotProcess
from typein._play.bot_request import BotRequest
from typein._play.bots import checked_move
from typein._play.round import Round
from typein._plugins.guard import PluginFault

POLL_SECONDS = 0.004  # between two checks on a bot that is thinking
BOT_PAUSE_SECONDS = 0.45  # so that a person can see a bot take its turn
MAX_LAG_SECONDS = 0.25  # after a longer stall, the clock drops the ticks that it missed
MAX_WAIT_SECONDS = 1.0  # a longer gap between calls would look as if the computer had slept
NOBODY = "-"  # in place of a bot's name, for a seat that moves only if it must


class LiveRound:
    """A round as it is played: it runs the ticks and the stopwatch, and does undo and redo.

    It has no timer of its own. Its owner calls `advance`, which says when to call again. After each
    move or tick, it calls `on_step` with the states before and after.
    """

    def __init__(
        self,
        round_: Round,
        controllers: Mapping[str, Controller],
        clock: Callable[[], float],
        on_step: Callable[[Any, Any], None] = lambda before, after: None,
    ) -> None:
        self.round = round_
        self.running = False
        self.hurried = False  # bots play on as fast as they can
        self.people = {
            seat: controller
            for seat, controller in controllers.items()
            if isinstance(controller, Person)
        }
        self._controllers = controllers
        self._on_step = on_step
        self._clock = AwakeClock(clock)
        self._stopwatch_updated = 0.0
        self._tick_due: float | None = None
        self._before_undo: Round | None = None  # what redo brings back

    @property
    def can_redo(self) -> bool:
        return self._before_undo is not None and self._before_undo.step > self.round.step

    def resume(self) -> None:
        if not self.running:
            self.running = True
            self._stopwatch_updated = self._clock()
            self._tick_due = None

    def pause(self) -> None:
        self._update_stopwatch()
        self.running = False
        self._cancel_controllers()

    def play(self, seat: str, move: str) -> None:
        """Play the move of a person at this computer, at once."""
        self.people[seat].choose(move)
        self._play_ready_move(seat)

    def tick(self) -> None:
        self._step(self.round.tick)

    def skip(self) -> None:
        """Jump to the end of an animation."""
        self._step(self.round.settle)

    def advance(self) -> float | None:
        """Do what is due. Return the seconds until more is, or None if that is up to a person."""
        if not self.running:
            return None
        self._update_stopwatch()
        for seat in self._controllers:
            self._play_ready_move(seat)
        self._run_clock()
        for seat in self.round.active:
            self._controllers[seat].prompt(self.hurried)
        self._refuse_if_stuck()
        delays = self._poll_delays()
        if self._tick_due is not None and not (self.hurried and delays):
            delays.append(max(0.0, self._tick_due - self._clock()))
        return min(MAX_WAIT_SECONDS, *delays) if delays else None

    def undo(self) -> bool:
        """Take back a person's last move and all after it. Return False if there is none."""
        controls = self.round.game.config.controls.values()
        # Letting go of a key is undone together with pressing it.
        releases = {control.release for control in controls}
        releases -= {control.move for control in controls}
        for entry in reversed(self.round.log):
            if entry.seat in self.people and entry.move not in releases:
                self._before_undo = self._before_undo or self.round.copy()
                self._go_to(self._before_undo, entry.step)
                return True
        return False

    def redo(self) -> bool:
        """Bring back what was undone, up to a person's next move. Return False if nothing was."""
        recording = self._before_undo
        if recording is None or not self.can_redo:
            return False
        later_steps = (
            entry.step
            for entry in recording.log
            if entry.seat in self.people and entry.step > self.round.step
        )
        self._go_to(recording, next(later_steps, recording.step))
        return True

    def _refuse_if_stuck(self) -> None:
        round_ = self.round
        if not (round_.result or round_.active or round_.delay is not None):
            raise PluginFault(
                tr("{title} is stuck: it is not over, yet nobody can move", title=round_.game.title)
            )

    def _go_to(self, recording: Round, step: int) -> None:
        self._update_stopwatch()
        self._cancel_controllers()
        ms = self.round.ms
        self.round.follow(recording, step)
        self.round.ms = ms  # undo takes back moves, not time
        self._tick_due = None

    def _step(self, change_round: Callable[[], None]) -> None:
        self._update_stopwatch()
        before = self.round.state
        change_round()
        self._before_undo = None  # even a tick may depart from what was undone
        if self.round.delay is None:
            self._tick_due = None
        self._on_step(before, self.round.state)

    def _update_stopwatch(self) -> None:
        now = self._clock()
        if self.running and self.round.is_stopwatch_due and not self.hurried:
            self.round.ms += 1000 * (now - self._stopwatch_updated)
        self._stopwatch_updated = now

    def _run_clock(self) -> None:
        """Schedule the next tick, or run the one that is due."""
        now = self._clock()
        delay = self.round.delay
        if delay is not None:
            if self._tick_due is None:
                self._tick_due = now + delay / 1000
            elif self.hurried:
                if not self._poll_delays():  # every bot has had its say
                    self.round.ms += delay  # the stopwatch shows the time that it would have taken
                    self._run_due_tick(now)
            elif now >= self._tick_due:
                self._run_due_tick(now)
        if self.hurried and self._tick_due is not None:
            self._tick_due = now

    def _run_due_tick(self, now: float) -> None:
        self.tick()
        for controller in self._controllers.values():
            controller.on_tick()
        if self._tick_due is not None and self.round.delay is not None:
            # Counting from the deadline, not from now, keeps the rate exact.
            self._tick_due = max(self._tick_due + self.round.delay / 1000, now - MAX_LAG_SECONDS)

    def _play_ready_move(self, seat: str) -> None:
        move = self._controllers[seat].take_move()
        if move is not None:
            self._step(partial(self.round.play, seat, move))

    def _poll_delays(self) -> list[float]:
        """Return the `poll_delay` of each controller that is still choosing a move."""
        delays = (controller.poll_delay for controller in self._controllers.values())
        return [delay for delay in delays if delay is not None]

    def _cancel_controllers(self) -> None:
        for controller in self._controllers.values():
            controller.cancel()


class Controller:
    """The source of one seat's moves. This base class never moves, as for a friend elsewhere."""

    def prompt(self, is_hurried: bool) -> None:
        """Start choosing a move, since the seat can act now."""

    def take_move(self) -> str | None:
        """Hand over the move that has been chosen, if there is one."""
        return None

    @property
    def poll_delay(self) -> float | None:
        """The seconds until `take_move` is worth calling again, or None if no move is coming."""
        return None

    def on_tick(self) -> None:
        """Note that the game's clock has moved on."""

    def cancel(self) -> None:
        """Forget any move that is being chosen, since the game was paused or taken back."""


class Person(Controller):
    """The controller of a seat that a person at this computer plays."""

    def __init__(self) -> None:
        self._move: str | None = None

    def choose(self, move: str) -> None:
        self._move = move

    def take_move(self) -> str | None:
        move = self._move
        self._move = None
        return move


class BotController(Controller):
    """The controller of a seat that a bot plays, from the bots' process."""

    def __init__(
        self, round_: Round, seat: str, bot: str, process: BotProcess, clock: Callable[[], float]
    ) -> None:
        self._round = round_
        self._seat = seat
        self._bot = bot
        self._process = process
        self._clock = clock
        self._request: BotRequest | None = None
        self._move_due = 0.0  # when its answer may be played
        self._has_answered = False  # in real time it has one say between ticks

    def prompt(self, is_hurried: bool) -> None:
        has_had_its_say = self._has_answered and self._round.is_real_time  # a move may end that
        if not self._request and not has_had_its_say:
            self._request = self._process.ask(self._round, self._seat, self._bot)
            pause = 0 if self._round.is_real_time or is_hurried else BOT_PAUSE_SECONDS
            self._move_due = self._clock() + pause

    def take_move(self) -> str | None:
        request = self._request
        if not request or self._clock() < self._move_due:
            return None
        advice = self._process.collect(request)
        if not advice:
            return None
        round_ = self._round
        self._request = None
        self._has_answered = round_.is_real_time
        if request.state is round_.state:
            return checked_move(round_, self._seat, self._bot, advice)
        # The game went on meanwhile, as it does for a person. The move counts if it is still legal.
        if round_.is_real_time and advice.move and not round_.objection(self._seat, advice.move):
            return advice.move
        return None

    @property
    def poll_delay(self) -> float | None:
        return max(POLL_SECONDS, self._move_due - self._clock()) if self._request else None

    def on_tick(self) -> None:
        self._has_answered = False

    def cancel(self) -> None:
        if self._request:
            self._process.drop(self._request)
        self._request = None
        self._has_answered = False


class StandIn(BotController):
    """The controller of a lesson's other seat. It moves only if nothing else could happen."""

    def prompt(self, is_hurried: bool) -> None:
        round_ = self._round
        if round_.delay is None and set(round_.people).isdisjoint(round_.active):
            super().prompt(is_hurried)


def controllers_for(
    round_: Round, process: BotProcess, clock: Callable[[], float]
) -> dict[str, Controller]:
    """Return a controller for the player in each seat of a round."""
    controllers: dict[str, Controller] = {}
    for seat, player in round_.players.items():
        if seat in round_.elsewhere:
            controllers[seat] = Controller()
        elif player.bot is None:
            controllers[seat] = Person()
        elif player.bot == NOBODY:
            controllers[seat] = StandIn(round_, seat, round_.game.weakest_bot, process, clock)
        else:
            controllers[seat] = BotController(round_, seat, player.bot, process, clock)
    return controllers
