from pathlib import Path

from typein import Game, hookimpl
from typein_bomber import Bomber


class KnightBomber(Bomber):
    def neighbours(self, square: tuple[int, int]) -> list[tuple[int, int]]:
        steps = (-2, -1, 1, 2)
        return [(square[0] + r, square[1] + c) for r in steps for c in steps if abs(r) != abs(c)]


@hookimpl
def typein_games() -> list[Game]:
    return [Game(config=Path(__file__).parent / "config.toml", engine=KnightBomber)]
