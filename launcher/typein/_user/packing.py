"""Rounds and championships as the files that are kept among the saves."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from typein._files.product import CHAMPIONSHIP_FILE, ROUND_FILE
from typein._games.loaded_game import LoadedGame
from typein._play import record
from typein._play.championship import Championship
from typein._play.round import Round

CHAMPIONSHIP = "typein-championship"


def file_name(kept: Round | Championship) -> str:
    if isinstance(kept, Round):
        return f"{kept.game.id}.{kept.id}{ROUND_FILE}"
    return f"{kept.game.id}.{os.urandom(6).hex()}{CHAMPIONSHIP_FILE}"


def content(kept: Round | Championship) -> Callable[[], bytes]:
    """Of it as it stands now. The packing is slow, so it is left for whoever writes the file."""
    if isinstance(kept, Round):
        return partial(record.pack, record.ROUND, kept.game.id, record.snapshot(kept))
    return partial(record.pack, CHAMPIONSHIP, kept.game.id, kept.snapshot())


def read_round(path: Path, games: Mapping[str, LoadedGame], data: bytes) -> Round:
    return record.unpack(path, record.ROUND, games, record.restore, data)


def read_championship(path: Path, games: Mapping[str, LoadedGame], data: bytes) -> Championship:
    return record.unpack(path, CHAMPIONSHIP, games, Championship.restore, data)
