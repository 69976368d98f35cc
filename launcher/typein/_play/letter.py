"""A letter, which is a game of turns so far, on its way in a share code to whoever is next."""

import json
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from typein._base.errors import UserError
from typein._play import codec
from typein._play.round import Player, Round
from typein._plugins.loaded_game import LoadedGame

TRIAL_MOVES = 20


class Letter(NamedTuple):
    """What a letter holds. The order of these fields is part of the format."""

    id: int  # of the round, which is the same at every computer
    game: str
    variant: str  # its TOML, if the letter is for a friend who has yet to join
    rules: int  # the game's version
    options: Mapping[str, bool | int | str]  # over the game's defaults
    seed: int
    players: Mapping[str, Player]
    starter_seats: tuple[str, ...]
    moves: tuple[tuple[str, str], ...]  # each with its seat first
    checksum: int  # of the position that they lead to


def moves_of(round_: Round) -> tuple[tuple[str, str], ...]:
    return tuple((entry.seat, entry.move) for entry in round_.log)


def checksum_of(round_: Round) -> int:
    """Return a number that differs if two copies of a game have not reached the same position."""
    with round_.guard:
        position = [round_.options, codec.encode(round_.state)]
    return zlib.crc32(json.dumps(position, sort_keys=True).encode())


def is_played_in_turns(game: LoadedGame, options: Mapping[str, Any]) -> bool:
    """Try a game's first moves, and return whether its clock always waits for the players."""
    try:
        round_ = Round.deal(game, options, seed=0)
        for _ in range(TRIAL_MOVES):
            round_.settle()
            if round_.is_real_time or not round_.active:
                break
            seat = round_.active[0]
            with round_.guard:
                move = next(iter(round_.engine.moves(round_.state, seat)))
            round_.play(seat, move)
    except UserError:
        return False
    return not round_.is_real_time
