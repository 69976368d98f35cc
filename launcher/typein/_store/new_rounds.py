"""Starting a round from the settings, a recording or a challenge, and making a challenge of one."""

from collections.abc import Mapping
from typing import Any

from typein._base import values
from typein._base.errors import UserError, short_repr
from typein._base.i18n import tr
from typein._play.round import Challenge, Player, ResultToBeat, Round, fresh_id
from typein._plugins.config import PERSON
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._store.ranking import challenge_rank_value, clamp_rank_value, record_seat, seated_bots
from typein._store.settings import Settings, players_for_seats

MAX_OPENING_MOVES = 50  # in a challenge


def round_from_settings(
    game: LoadedGame, settings: Settings, fixed: Mapping[str, Any], seed: int | None = None
) -> Round:
    """Return a round as the player has set the game up, but with the `fixed` options over theirs.

    A round whose seed is chosen counts as assisted.
    """
    round_ = Round.deal(game, settings.options(game) | dict(fixed), settings.players(game), seed)
    round_.assisted |= seed is not None
    return round_


def fork_round(recording: Round, step: int) -> Round:
    """Return a new round that goes on from a step of a recording.

    It counts as helped, since its player has seen what comes next.
    """
    round_ = recording.copy()
    round_.follow(recording, step)
    round_.id = fresh_id()
    round_.ended_before = False
    round_.challenge = None
    round_.elsewhere = frozenset()
    round_.assisted = True
    round_.helped = True
    return round_


def retry_round(recording: Round) -> Round:
    """Return a new round on the same board as a recording.

    It begins where the stopwatch started, since a game may deal its board at the first move.
    """
    round_ = fork_round(recording, 0)
    while not round_.timed and round_.step + 1 < recording.step:
        round_.follow(recording, round_.step + 1)
    round_.wait_for_first_move()
    return round_


def next_level_options(round_: Round) -> dict[str, int]:
    """Return the option that leads on from a level that a person has just won, if any does."""
    game = round_.game
    name = game.config.level_option
    if not (name and round_.winner) or round_.players[round_.winner].bot:
        return {}
    level = round_.options[name] + 1
    if level > game.config.options[name].max:
        return {}
    options = {name: level}
    return {} if game.option_error(round_.options | options) else options


def game_of(registry: Registry, challenge: Challenge) -> LoadedGame:
    """Return the game that a challenge is for. Raise UserError if it is missing or too old."""
    if challenge.game not in registry.games:
        raise UserError(
            tr(
                "This is for the game {game}, which you do not have. Look for it under Get "
                "more games.",
                game=short_repr(challenge.game),
            )
        )
    game = registry.games[challenge.game]
    if challenge.rules > game.config.version:
        raise UserError(tr("This is for a newer version of {title}.", title=game.title))
    return game


def round_from_challenge(game: LoadedGame, challenge: Challenge, settings: Settings) -> Round:
    """Return the round that a challenge sets. It may be a stranger's, so all of it is checked."""
    options = game.config.read_options(challenge.options)
    players = _challenge_players(game, challenge, settings)
    round_ = Round.deal(game, options, players, challenge.seed)
    round_.assisted |= challenge.seed is not None
    first_seat = next(iter(round_.players))
    for move in challenge.opening[:MAX_OPENING_MOVES]:
        round_.play(first_seat, move)
    if round_.result:
        raise UserError(tr("That game is over before it begins."))
    if to_beat := challenge.to_beat:
        name = values.single_line(to_beat.name) if to_beat.name else ""
        rank_value = clamp_rank_value(to_beat.rank_value)
        challenge = challenge._replace(to_beat=ResultToBeat(name, rank_value, to_beat.in_tenths))
    round_.challenge = challenge
    round_.wait_for_first_move()
    return round_


def _challenge_players(
    game: LoadedGame, challenge: Challenge, settings: Settings
) -> dict[str, Player]:
    """Return the challenge's bots, with the people from the settings in the other seats."""
    if challenge.bots is None:
        return settings.players(game)
    bots = {seat: game.bot_named(bot) for seat, bot in challenge.bots.items()}
    choices = settings.get("games", game.id, "seats")
    return players_for_seats(
        {seat: choice | {"player": bots.get(seat, PERSON)} for seat, choice in choices.items()}
    )


def challenge_for(
    registry: Registry, game: LoadedGame, options: Mapping[str, Any], seed: int | None = None
) -> Challenge:
    """Return a challenge to play a game with these options.

    A friend may lack a no-code variant, so the challenge names the game that it extends.
    """
    base = game
    for parent_id in game.lineage[1:]:
        parent = registry.games[parent_id]
        if not registry.is_variant(base) or parent.config.score_by != game.config.score_by:
            break
        base = parent
    base_defaults = base.config.defaults
    chosen = game.config.defaults | dict(options)
    changed = {name: value for name, value in chosen.items() if value != base_defaults[name]}
    return Challenge(base.id, changed, seed, rules=base.config.version)


def challenge_of(registry: Registry, round_: Round) -> Challenge:
    """Return a challenge to play the same round, and to beat its result if that had no help."""
    challenge = challenge_for(registry, round_.game, round_.options, round_.seed)
    start = retry_round(round_)
    has_ticks = start.step != len(start.log)
    if len(round_.players) == 1 and not has_ticks and start.step <= MAX_OPENING_MOVES:
        challenge = challenge._replace(opening=tuple(entry.move for entry in start.log))
    rank_value = challenge_rank_value(round_)
    if rank_value is None:
        return challenge
    player = round_.players[record_seat(round_)]
    to_beat = ResultToBeat("" if player.is_unnamed else player.name, rank_value)
    return challenge._replace(bots=seated_bots(round_), to_beat=to_beat)
