"""Several players, named in one breath."""

from collections.abc import Iterable
from functools import reduce

from typein._games.loaded_game import LoadedGame
from typein._games.names import shown_name
from typein._language.words import tr


def together(game: LoadedGame | None, names: Iterable[str]) -> str:
    """There is no game if it has been removed."""
    shown = [shown_name(game, name) if game else name for name in names]
    return reduce(_both, shown) if shown else ""


def _both(first: str, second: str) -> str:
    return tr("{first} and {second}", first=first, second=second)
