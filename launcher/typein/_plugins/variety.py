"""Finding out whether a game can differ from one day to the next, as a daily challenge must."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import Any, NoReturn

from typein._api.engine import Engine, Rng
from typein._base.errors import UserError
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.public_names import named_as_parent

TRIAL_SEEDS = (1, 2, 3)
TRIAL_STEPS = 12
TRIAL_MOVES = 10  # of each seat's, since a large board has thousands


class _ChanceWanted(BaseException):
    """Stops a game at its first call for chance. A game's own `except Exception` lets it pass."""


@named_as_parent
class _StoppingRng(Rng):
    def seed(self) -> NoReturn:
        raise _ChanceWanted


def can_vary(game: LoadedGame, parent: LoadedGame | None) -> bool:
    """Return whether a game has levels, chance, or a `daily` function that makes use of chance.

    A game that fails when it is tried has none.
    """
    try:
        if game.daily and _daily_varies(game, parent):
            return True
        if not game.daily and _has_two_levels(game):
            return True
        return _has_chance(game, daily_options(game, Rng(0)))
    except UserError:
        return False


def daily_options(game: LoadedGame, rng: Rng) -> dict[str, Any]:
    """Return the options that a game's `daily` function gives, if it has one and they are valid."""
    if not game.daily:
        return {}
    try:
        with game.guard():
            chosen = dict(game.daily(game.build({}), rng))
        options = game.config.read_options(chosen)
    except UserError:
        if game.inherits_daily:  # a variant may have stricter options, or stricter rules
            return {}
        raise
    return {} if game.option_error(options) else options


def _daily_varies(game: LoadedGame, parent: LoadedGame | None) -> bool:
    assert game.daily
    if not _wants_chance(game, partial(game.daily, game.build({}))):
        return False
    # Running it to its end may be slow, so that is done only if its options may be refused.
    may_be_refused = parent and game.inherits_daily and _ranges(game) != _ranges(parent)
    return not may_be_refused or bool(daily_options(game, Rng(0)))


def _ranges(game: LoadedGame) -> list[object]:
    return [(option.min, option.max, option.choices) for option in game.config.options.values()]


def _has_two_levels(game: LoadedGame) -> bool:
    name = game.config.level_option
    if not name:
        return False
    option = game.config.options[name]
    return option.min < option.max and not game.option_error({name: option.min + 1})


def _has_chance(game: LoadedGame, options: Mapping[str, Any]) -> bool:
    """Return whether a game's start asks for chance, if only to keep a seed for later.

    A drawn board often leaves that chance nothing to decide, so there it must be seen to matter.
    """
    engine = game.build(options)
    if not _wants_chance(game, engine.start):
        return False
    if not any(option.board and option.default for option in game.config.options.values()):
        return True
    seats = list(game.config.seats_under(options))
    with game.guard():
        first, *others = (_trial(engine, seats, seed) for seed in TRIAL_SEEDS)
        return any(other != first for other in others)


def _wants_chance(game: LoadedGame, function: Callable[[Rng], object]) -> bool:
    """Return whether a game's function uses its `Rng`, without waiting for it to deal a board."""
    with game.guard():
        try:
            function(_StoppingRng(0))
        except _ChanceWanted:
            return True
    return False


def _trial(engine: Engine[Any], seats: list[str], seed: int) -> list[object]:
    """Play a few steps, and return what the first seat sees of them, apart from a kept seed."""
    kept_seed = Rng(seed).seed()
    chooser = Rng(0)  # so that each trial makes the same moves
    state = engine.start(Rng(seed))
    seen: list[object] = []
    for step in range(TRIAL_STEPS):
        observed = engine.observe(state, seats[0])
        values = [getattr(observed, field.name) for field in dataclasses.fields(observed)]
        seen += [value for value in values if value != kept_seed]
        if engine.result(state):
            break
        moves = [
            (seat, move)
            for seat in seats
            for move in sorted(islice(engine.moves(state, seat), TRIAL_MOVES))
        ]
        is_tick_due = engine.delay(state) is not None and step % 2 == 1
        if moves and not is_tick_due:
            state = engine.play(state, *chooser.choice(moves))
        else:
            state = engine.tick(state)
    return seen
