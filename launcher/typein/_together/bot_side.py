"""One computer's side of a party, played by a bot in this process."""

import time
from collections.abc import Callable

from typein._play.bots import LocalBots, checked_move
from typein._play.live_round import Controller
from typein._play.round import Round
from typein._together.party import Party
from typein._together.shared_round import SharedRound


def played_by_bot(
    party: Party, bot: str, clock: Callable[[], float] = time.perf_counter
) -> SharedRound:
    """Return a party's round, running, with a bot in place of the people at this computer."""
    round_ = party.round
    assert round_
    controllers: dict[str, Controller] = {}
    for seat, player in round_.players.items():
        is_here = seat not in round_.elsewhere
        controllers[seat] = _LocalBot(round_, seat, player.bot or bot) if is_here else Controller()
    shared_round = SharedRound(party, controllers, clock)
    shared_round.resume()
    return shared_round


class _LocalBot(Controller):
    """A bot that answers at once. In real time it has one say between ticks."""

    def __init__(self, round_: Round, seat: str, bot: str) -> None:
        self._round = round_
        self._seat = seat
        self._bot = bot
        self._bots = LocalBots(round_)
        self._has_answered = False

    def take_move(self) -> str | None:
        round_ = self._round
        if self._seat not in round_.active or (self._has_answered and round_.is_real_time):
            return None
        self._has_answered = True
        advice = self._bots.consult(self._seat, self._bot)
        return checked_move(round_, self._seat, self._bot, advice)

    def on_tick(self) -> None:
        self._has_answered = False
