"""A round in real time: the clock, the stopwatch, the bots, undo and redo."""

from collections.abc import Callable
from typing import Any

from typein._api.bots import Advice
from typein._games.guard import PluginFault
from typein._play.bot_process import BotProcess, Request
from typein._play.bots import obey
from typein._play.round import Round
from typein._system.clock import AwakeClock

POLL = 0.004  # seconds between looks at a thinking bot
BOT_PAUSE = 0.45  # so that a person can see a bot take its turn
MOST_LAG = 0.25  # after a longer stall the clock drops the steps that it missed


class LiveRound:
    def __init__(
        self,
        played: Round,
        bot_process: BotProcess,
        on_step: Callable[[Any, Any], None] = lambda before, after: None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        self.round = played
        self.running = False
        self.hurried = False  # bots play on as fast as they can
        self._bot_process = bot_process
        self._on_step = on_step
        self._clock = AwakeClock(clock)
        self._synced = 0.0
        self._tick_due: float | None = None
        self._requests: dict[str, tuple[Request, float]] = {}  # with when each may be played
        self._answered: set[str] = set()  # the bots that have had their say since the last tick
        self._future: Round | None = None  # what redo brings back

    @property
    def can_redo(self) -> bool:
        return self._future is not None and self._future.step > self.round.step

    def resume(self) -> None:
        if not self.running:
            self.running, self._synced, self._tick_due = True, self._clock(), None

    def pause(self) -> None:
        self._sync()
        self.running = False
        self._forget()

    def play(self, seat: str, move: str) -> None:
        self._step(lambda: self.round.play(seat, move))

    def skip(self) -> None:
        self._step(self.round.settle)

    def advance(self) -> float | None:
        """Do what is due. Gives the seconds until more is, or None if that is up to a person."""
        if not self.running:
            return None
        self._sync()
        self._hear_bots()
        self._run_clock()
        self._ask_bots()
        played = self.round
        if not (played.result or played.active or played.delay is not None):
            raise PluginFault(f"{played.game.title} is stuck: it is not over, yet nobody can move")
        waits = [max(POLL, due - self._clock()) for _, due in self._requests.values()]
        if self._tick_due is not None and not (self.hurried and waits):
            waits.append(max(0.0, self._tick_due - self._clock()))
        return min(1.0, *waits) if waits else None  # a longer wait would be taken for sleep

    def undo(self) -> bool:
        """Take back a person's last move, and all that followed it."""
        people = self.round.people
        last = next((move for move in reversed(self.round.log) if move.seat in people), None)
        if last:
            self._future = self._future or self.round.copy()
            self._go_to(self._future, last.step)
        return last is not None

    def redo(self) -> bool:
        future, people = self._future, self.round.people
        if future is None or not self.can_redo:
            return False
        later = [move.step for move in future.log if move.seat in people]
        self._go_to(future, next((step for step in later if step > self.round.step), future.step))
        return True

    def _go_to(self, record: Round, step: int) -> None:
        self._sync()
        self._forget()
        ms = self.round.ms  # undo takes back moves, not time
        self.round.follow(record, step)
        self.round.ms, self._tick_due = ms, None

    def _step(self, change: Callable[[], None]) -> None:
        self._sync()
        before = self.round.state
        change()
        self._future = None  # even a tick may depart from what was undone
        if self.round.delay is None:
            self._tick_due = None
        self._on_step(before, self.round.state)

    def _sync(self) -> None:
        now = self._clock()
        if self.running and self.round.timed and not self.hurried:
            self.round.ms += 1000 * (now - self._synced)
        self._synced = now

    def _run_clock(self) -> None:
        now, played = self._clock(), self.round
        if self._tick_due is not None and played.delay is not None:
            is_due = not self._requests if self.hurried else now >= self._tick_due
            if is_due:
                played.ms += played.delay * self.hurried
                self._step(played.tick)
                self._answered.clear()
                if self._tick_due is not None and played.delay is not None:
                    # Counting from the deadline, not from now, keeps the rate exact.
                    self._tick_due = max(self._tick_due + played.delay / 1000, now - MOST_LAG)
        elif played.delay is not None:
            self._tick_due = now + played.delay / 1000
        if self.hurried and self._tick_due is not None:
            self._tick_due = now

    def _ask_bots(self) -> None:
        played = self.round
        for seat in played.active:
            bot = played.players[seat].bot
            if bot and seat not in self._requests and seat not in self._answered:
                pause = 0 if played.live or self.hurried else BOT_PAUSE
                self._requests[seat] = (
                    self._bot_process.ask(played, seat, bot),
                    self._clock() + pause,
                )

    def _hear_bots(self) -> None:
        for seat, (request, due) in list(self._requests.items()):
            if self._clock() >= due and (advice := self._bot_process.collect(request)):
                del self._requests[seat]
                self._heed(request, advice)

    def _heed(self, request: Request, advice: Advice) -> None:
        played, seat = self.round, request.seat
        if played.live:
            self._answered.add(seat)
        if request.state is played.state:
            if advice.move or not played.live:
                self._step(lambda: obey(played, seat, request.bot, advice))
        elif played.live and advice.move and not played.objection(seat, advice.move):
            self.play(seat, advice.move)  # the game went on meanwhile, as it does for a person

    def _forget(self) -> None:
        for request, _ in self._requests.values():
            self._bot_process.drop(request)
        self._requests.clear()
        self._answered.clear()
