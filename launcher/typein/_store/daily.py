"""The challenge of the day. It follows from the game's id and the date, so it needs no server."""

import zlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from itertools import product, takewhile
from typing import Any, NamedTuple

from typein._api.engine import Rng
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.working import show_working
from typein._play.round import Challenge, Round
from typein._plugins.config import PERSON
from typein._plugins.loaded_game import LoadedGame
from typein._store.save_file import SaveFile
from typein._store.storage import Storage

MAX_OPENINGS_TRIED = 30
MAX_LEVELS = 1000  # from which the day's level is chosen
ONE_DAY = timedelta(days=1)


class Streak(NamedTuple):
    """How one person stands in a game's daily challenges."""

    name: str  # as it is stored
    days: int  # in a row
    has_star: bool  # today's


class DailySummary(NamedTuple):
    """What a card or a game's page says of today's challenge."""

    goal: str
    streaks: list[Streak]  # of those who have one, the longest first


def daily_summary(storage: Storage, game: LoadedGame) -> DailySummary:
    """Return a game's goal and its streaks, without making the day's board."""
    return DailySummary(daily_goal(game), [])


def daily_goal(game: LoadedGame) -> str:
    """Return a sentence that says what to do in a game's daily challenge."""
    config = game.config
    if config.daily_goal:
        return config.daily_goal
    if len(config.seats_under({})) > 1:
        return tr("Beat the computer.")
    if config.score_by == "high":
        return tr("Score as high as you can.")
    if config.score_by == "low":
        return tr("Win with as low a score as you can.")
    return tr("Win as fast as you can.")


def daily_challenge(game: LoadedGame, day: date) -> Challenge:
    """Return a game's challenge for a day, which is the same on every computer."""
    show_working()
    seed = _daily_seed(game.id, day.isoformat())
    rng = Rng(seed)
    options = _choose_options(game, rng)
    return Challenge(
        game=game.id,
        options=options,
        seed=seed,
        opening=_choose_opening(Round.deal(game, options, seed=seed), rng),
        bots=_choose_bots(game, options),
        rules=game.config.version,
        day=day.isoformat(),
    )


def note_daily_shown(storage: Storage, round_: Round, game_ids: Iterable[str]) -> None:
    """Note that a round is on show, if it has the board of a day's challenge in one of the games.

    A friend's code or replay may have it too, and the friend's date may be a day ahead.
    """
    days = {str(date.today()), str(date.today() + ONE_DAY)}
    if round_.challenge and round_.challenge.day and not round_.result:
        days.add(round_.challenge.day)
    for game_id, day in product(game_ids, days):
        if round_.seed == _daily_seed(game_id, day):
            showing = (game_id, day, round_.id, round_.helped)
            add_showing = partial(storage.scores.add_showing, *showing)
            storage.write_queue.add(showing, add_showing, can_wait=True)


def saved_try(storage: Storage, game: LoadedGame, day: str) -> tuple[Round, SaveFile] | None:
    """Return the latest unfinished try at a day's challenge, with the file that holds it."""
    for entry in storage.unfinished():
        if entry.game == game.id and not entry.is_championship:
            with suppress(UserError):  # its card reports a save that cannot be opened
                round_, save_file = storage.open_round(entry.path, {game.id: game})
                if round_.challenge and round_.challenge.day == day:
                    return round_, save_file
    return None


def streak(days_won: Collection[date], today: date) -> int:
    """Return how many days in a row have been won. Today does not break it, as it is not over."""
    day = today if today in days_won else today - ONE_DAY
    length = 0
    while day in days_won:
        length += 1
        day -= ONE_DAY
    return length


def _daily_seed(game_id: str, day: str) -> int:
    return zlib.crc32(f"{game_id} {day}".encode())


def _choose_options(game: LoadedGame, rng: Rng) -> dict[str, Any]:
    """Return the options that the game's `daily` function gives, or else a random level."""
    if game.daily:
        try:
            with game.guard():
                chosen = dict(game.daily(game.build({}), rng))
            options = game.config.read_options(chosen)
        except UserError:
            if game.inherits_daily:  # a variant may have stricter options, or stricter rules
                return {}
            raise
        return {} if game.option_error(options) else options
    if stage := game.config.level_option:
        option = game.config.options[stage]
        in_range = range(option.min, option.max + 1)[:MAX_LEVELS]
        levels = list(takewhile(lambda level: not game.option_error({stage: level}), in_range))
        if levels:
            return {stage: rng.choice(levels)}
    return {}


def _choose_opening(round_: Round, rng: Rng) -> tuple[str, ...]:
    """Return a first move for all to share, if the game waits for one and so may deal by it."""
    if round_.timed or len(round_.players) > 1 or not round_.active:
        return ()
    seat = round_.active[0]
    with round_.guard:
        moves = sorted(round_.engine.moves(round_.state, seat))
    for move in rng.sample(moves, min(len(moves), MAX_OPENINGS_TRIED)):
        attempt = round_.copy()
        attempt.play(seat, move)
        if attempt.timed:
            return (move,)
    return ()


def _choose_bots(game: LoadedGame, options: dict[str, Any]) -> dict[str, str]:
    """Return a bot for every seat but the player's, which is the first that is for a person."""
    seats = game.config.seats_under(options)
    for_people = [key for key, seat in seats.items() if seat.player == PERSON]
    players_seat = next(iter(for_people or seats))
    bots = {}
    for key, seat in seats.items():
        if key != players_seat:
            usual_bot = game.weakest_bot if seat.player == PERSON else seat.player
            bots[key] = game.config.daily_rival or usual_bot
    return bots
