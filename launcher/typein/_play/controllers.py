"""Whoever makes a seat's moves."""

from collections.abc import Callable

from typein._play.bot_line import Request
from typein._play.bot_process import BotProcess
from typein._play.bots import vetted
from typein._play.round import Round

POLL = 0.004  # seconds between looks at a thinking bot
BOT_PAUSE = 0.45  # so that a person can see a bot take its turn
NOBODY = "-"  # in place of a bot's name


class Controller:
    """The live round asks each seat's controller for moves, and does not care where they arise."""

    def prompt(self, is_hurried: bool) -> None:
        """Its seat can act now."""

    def take_move(self) -> str | None:
        raise NotImplementedError

    @property
    def wait(self) -> float | None:
        """While it is making up its mind, the seconds until it should be asked again."""
        return None

    def ticked(self) -> None:
        """The game's clock has moved on."""

    def rest(self) -> None:
        """The game is paused or taken back, so any move that it was preparing has lapsed."""


class Person(Controller):
    """At this computer."""

    def __init__(self) -> None:
        self._move: str | None = None

    def choose(self, move: str) -> None:
        self._move = move

    def take_move(self) -> str | None:
        move, self._move = self._move, None
        return move


class Absent(Controller):
    """It never moves, as a rival in a lesson may not."""

    def take_move(self) -> str | None:
        return None


class Computer(Controller):
    def __init__(
        self, played: Round, seat: str, bot: str, process: BotProcess, clock: Callable[[], float]
    ) -> None:
        self._round, self._seat, self._bot = played, seat, bot
        self._process, self._clock = process, clock
        self._request: Request | None = None
        self._due = 0.0  # when its answer may be played
        self._has_answered = False  # in real time it has one say between ticks

    def prompt(self, is_hurried: bool) -> None:
        if not self._request and not self._has_answered:
            self._request = self._process.ask(self._round, self._seat, self._bot)
            self._due = self._clock() + (0 if self._round.live or is_hurried else BOT_PAUSE)

    def take_move(self) -> str | None:
        played, request = self._round, self._request
        if not request or self._clock() < self._due:
            return None
        if not (advice := self._process.collect(request)):
            return None
        self._request, self._has_answered = None, played.live
        if request.state is played.state:
            return vetted(played, self._seat, self._bot, advice)
        # The game went on meanwhile, as it does for a person.
        still_fits = played.live and advice.move and not played.objection(self._seat, advice.move)
        return advice.move if still_fits else None

    @property
    def wait(self) -> float | None:
        return max(POLL, self._due - self._clock()) if self._request else None

    def ticked(self) -> None:
        self._has_answered = False

    def rest(self) -> None:
        if self._request:
            self._process.drop(self._request)
        self._request, self._has_answered = None, False


def controllers_for(
    played: Round, process: BotProcess, clock: Callable[[], float]
) -> dict[str, Controller]:
    def controller(seat: str, bot: str | None) -> Controller:
        if bot is None:
            return Person()
        return Absent() if bot == NOBODY else Computer(played, seat, bot, process, clock)

    return {seat: controller(seat, player.bot) for seat, player in played.players.items()}
