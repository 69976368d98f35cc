from pathlib import Path

from typein import Game, hookimpl
from typein_explosion import Explosion


class Wraparound(Explosion):
    def neighbours(self, square: tuple[int, int]) -> list[tuple[int, int]]:
        return [
            ((row - 1) % self.rows + 1, (column - 1) % self.columns + 1)
            for row, column in super().neighbours(square)
        ]


@hookimpl
def typein_games() -> list[Game]:
    return [Game(config=Path(__file__).parent / "config.toml", engine=Wraparound)]
