"""Checking an engine's `upgrade`, as far as that can be done with no older save to give it."""

from typing import Any

from typein._check.blame import error_at_method
from typein._play import codec
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame

MOST_VERSIONS_TRIED = 20
SHAPE_ERRORS = LookupError, TypeError, AttributeError, ValueError  # that other fields may cause


def check_upgrade(game: LoadedGame) -> None:
    """Give `upgrade` today's fields as each older version's, and excuse what they alone cause."""
    round_ = Round.deal(game, {}, seed=0)
    for version in range(1, max(2, game.config.version))[-MOST_VERSIONS_TRIED:]:
        with round_.guard:
            try:
                upgraded = round_.engine.upgrade(version, codec.encode(round_.state))
            except SHAPE_ERRORS as error:
                if _fails_without_looking(round_, version, error):
                    raise
                continue
        if not isinstance(upgraded, dict):
            problem = f"it must return a dict of fields, not {upgraded!r}"
            raise error_at_method(round_.engine, "upgrade", problem)


def _fails_without_looking(round_: Round, version: int, error: Exception) -> bool:
    """Return whether `upgrade` raises this same error when it is given no fields to look at."""
    no_fields: Any = object()
    try:
        round_.engine.upgrade(version, no_fields)
    except SHAPE_ERRORS as other:
        return repr(other) == repr(error)
    return False
