"""The challenge of the day. It follows from the game's id and the date, so it needs no server."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import product, takewhile
from typing import Any, NamedTuple

from typein._api.engine import Rng
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.working import show_working
from typein._play.round import Challenge, Player, Round
from typein._plugins.config import PERSON, UNNAMED
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import fold_name
from typein._plugins.public_names import named_as_parent
from typein._plugins.variety import daily_options
from typein._store.daily_results import ONE_DAY, given_name
from typein._store.save_file import SaveFile
from typein._store.settings import Settings
from typein._store.storage import Storage

MAX_OPENINGS_TRIED = 30
MAX_LEVELS = 1000  # from which the day's level is chosen
SEEDS_A_DAY = 30  # each is tried only if those before it repeat another day
MANY_DRAWS = 25  # options that took so much chance to choose will hardly repeat


@named_as_parent
class _CountingRng(Rng):
    draws = 0

    def seed(self) -> int:
        self.draws += 1
        return super().seed()


class _Deal(NamedTuple):
    """A way for a day's challenge to start."""

    seed: int
    options: dict[str, Any]
    rng: _CountingRng  # as the choice of options left it
    identity: object  # what must differ from one day to the next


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
    deal = _choose_deal(game, day)
    return Challenge(
        game=game.id,
        options=deal.options,
        seed=deal.seed,
        opening=_choose_opening(Round.deal(game, deal.options, seed=deal.seed), deal.rng),
        bots=_choose_bots(game, deal.options),
        rules=game.config.version,
        day=day.isoformat(),
    )


def daily_player(settings: Settings, game: LoadedGame) -> str:
    """Return the name of the person who is to play a game's daily challenge."""
    seat = game.config.daily_seat({})
    return given_name(game, settings.get("games", game.id, "seats")[seat]["name"])


def note_daily_shown(storage: Storage, round_: Round, game_ids: Iterable[str], name: str) -> None:
    """Note that a person sees a round, if it has the board of a challenge that can earn a star.

    A friend's code or replay may have it too, and the friend's date may be a day ahead.
    """
    days = {str(date.today()), str(date.today() + ONE_DAY)}
    if round_.challenge and round_.challenge.day and not round_.result:
        days.add(round_.challenge.day)
    for game_id, day in product(game_ids, days):
        if round_.seed in _daily_seeds(game_id, day):
            showing = (game_id, day, round_.id, given_name(round_.game, name), round_.helped)
            add_showing = partial(storage.scores.daily.add_showing, *showing)
            storage.write_queue.add(showing, add_showing, can_wait=True)


def note_daily_played(storage: Storage, round_: Round, game_ids: Iterable[str]) -> None:
    """Note that each person in a round sees its board, as `note_daily_shown` does for one."""
    for name in [round_.players[seat].name for seat in round_.people] or [UNNAMED]:
        note_daily_shown(storage, round_, game_ids, name)


def saved_try(
    storage: Storage, game: LoadedGame, day: str, name: str
) -> tuple[Round, SaveFile] | None:
    """Return a person's latest unfinished try at a day's challenge, with the file that holds it."""
    for round_, save_file in _saved_tries(storage, {game.id: game}, name):
        if round_.challenge and round_.challenge.day == day:
            return round_, save_file
    return None


def take_over_unnamed_tries(storage: Storage, games: Mapping[str, LoadedGame], name: str) -> None:
    """Give a person the unfinished tries that have no name, and those under a seat's own name."""
    for round_, save_file in _saved_tries(storage, games, UNNAMED):
        round_.players |= {seat: Player(name) for seat in round_.people}
        storage.save(round_, save_file)
    for game in games.values():
        for attempt in storage.scores.daily.attempts(game.id):
            if attempt.name != UNNAMED and given_name(game, attempt.name) == UNNAMED:
                storage.rename(attempt.name, name, attempt.round)


def _saved_tries(
    storage: Storage, games: Mapping[str, LoadedGame], name: str
) -> Iterator[tuple[Round, SaveFile]]:
    """Yield a person's unfinished tries at these games' daily challenges, the latest first."""
    for entry in storage.unfinished():
        if entry.game in games and not entry.is_championship:
            with suppress(UserError):  # its card reports a save that cannot be opened
                round_, save_file = storage.open_round(entry.path, games)
                names = [
                    given_name(round_.game, round_.players[seat].name) for seat in round_.people
                ]
                is_theirs = fold_name(name) in map(fold_name, names)
                if is_theirs and round_.challenge and round_.challenge.day:
                    yield round_, save_file


def _daily_seeds(game_id: str, day: str) -> range:
    first = zlib.crc32(f"{game_id} {day}".encode())
    return range(first, first + SEEDS_A_DAY)


def _choose_deal(game: LoadedGame, day: date) -> _Deal:
    """Return a deal that is neither yesterday's nor tomorrow's.

    Every other day takes its first deal, and those between avoid both their neighbours. So no day
    depends on a long chain of earlier ones.
    """
    levels = _levels(game)
    is_odd = day.toordinal() % 2
    if len(levels) == 2:  # two neighbours might leave none
        return next(_deals(game, day, [levels[is_odd]]))
    first = next(_deals(game, day, levels))
    if is_odd or first.rng.draws >= MANY_DRAWS:
        return first
    neighbours = [next(_deals(game, day + by, levels)).identity for by in (-ONE_DAY, ONE_DAY)]
    fresh = (deal for deal in _deals(game, day, levels) if deal.identity not in neighbours)
    return next(fresh, first)


def _deals(game: LoadedGame, day: date, levels: list[dict[str, int]]) -> Iterator[_Deal]:
    """Yield a deal for each of a day's seeds: at one of the levels, or else as the game chooses."""
    for seed in _daily_seeds(game.id, day.isoformat()):
        rng = _CountingRng(seed)
        options = rng.choice(levels) if levels else daily_options(game, rng)
        state = None if len(levels) > 1 else Round.deal(game, options, seed=seed).state
        yield _Deal(seed, options, rng, identity=(options, state))


def _levels(game: LoadedGame) -> list[dict[str, int]]:
    """Return the options of each level, unless the game has a `daily` function to choose them."""
    name = game.config.level_option
    if game.daily or not name:
        return []
    option = game.config.options[name]
    levels = ({name: level} for level in range(option.min, option.max + 1)[:MAX_LEVELS])
    return list(takewhile(lambda level: not game.option_error(level), levels))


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
    """Return a bot for every seat but the player's."""
    players_seat = game.config.daily_seat(options)
    bots = {}
    for key, seat in game.config.seats_under(options).items():
        if key != players_seat:
            usual_bot = game.weakest_bot if seat.player == PERSON else seat.player
            bots[key] = game.config.daily_rival or usual_bot
    return bots
