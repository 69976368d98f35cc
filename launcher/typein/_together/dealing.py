"""Making the same round on every computer, from the host's description of it."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress

from typein._base import values
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.working import show_working
from typein._play.round import Move, Round
from typein._plugins.config import UNNAMED
from typein._plugins.guard import PluginFault
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import fold_name
from typein._plugins.registry import Registry
from typein._together.messages import MOST_GUESTS, Breach, Disagreement, Setup, require

MOST_STEPS = 100_000  # of a round that is continued


def rules_of(registry: Registry, game: LoadedGame) -> dict[str, int]:
    """Return the version of each game that this one is built on, but for no-code variants."""
    family = (registry.games[game_id] for game_id in game.lineage)
    return {one.id: one.config.version for one in family if not registry.is_variant(one)}


def is_name(text: str) -> bool:
    """Return whether a name is one that a player could have typed."""
    try:
        return values.single_line(text) == text
    except UserError:
        return False


def deal(game: LoadedGame, setup: Setup, epoch: int) -> Round:
    """Return the round that a setup describes. Raise Disagreement if our game cannot play it."""
    _check_seats(setup)
    require(setup.step <= MOST_STEPS, "the round is too long")
    try:
        options = game.config.read_stored_options(setup.options)
        round_ = Round.deal(game, options, setup.players, setup.seed)
        if round_.players != setup.players or options.keys() != setup.options.keys():
            raise Disagreement
        _play_log(round_, setup.log, setup.step, setup.ms)
    except PluginFault:
        raise
    except UserError:
        raise Disagreement from None
    # No peer chooses the id, which names the round's files.
    round_.id = hashlib.sha256(json.dumps([setup.salts, epoch]).encode()).hexdigest()[:24]
    round_.assisted = True  # a record would rest on a friend's word for the deal and the time
    round_.helped = setup.helped
    return round_


def refuse_unless_dealable(round_: Round) -> None:
    """Raise UserError unless a guest could come to this position, given only the moves."""
    if not round_.step:
        return
    if round_.step > MOST_STEPS:
        raise UserError(tr("This game is too large to send to your friend."))
    again = Round.deal(round_.game, round_.options, round_.players, round_.seed)
    with suppress(Breach):
        _play_log(again, round_.log, round_.step, round_.ms)
        if again.state == round_.state:
            return
    raise UserError(tr("This record does not fit the rules of the game."))


def _check_seats(setup: Setup) -> None:
    guests = set(setup.guests)
    people = {seat for seat, player in setup.players.items() if player.bot is None}
    bots = [player.bot for player in setup.players.values() if player.bot is not None]
    require(len(guests) == len(setup.guests) <= MOST_GUESTS, "there are too many guests")
    require(guests <= people and guests != setup.players.keys(), "the seats are not shared out")
    names = [player.name for player in setup.players.values()]
    folded = set(map(fold_name, names))
    require(
        all(map(is_name, names + bots)) and len(folded) == len(names), "the names are not names"
    )
    require(fold_name(UNNAMED) not in folded, "a player would be taken for the one here")


def _play_log(round_: Round, log: Sequence[Move], step: int, ms: float) -> None:
    if step:
        show_working()
    recording = round_.copy()
    recording.log = list(log)
    recording.step = step
    recording.ms = ms
    round_.follow(recording, step)
    require(round_.log == recording.log, "the log is out of order")
    require(not (round_.result and step), "the round is over already")
