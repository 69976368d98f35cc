"""Mad Bomber on hexagons. Hints, odds and no-guess boards follow from the neighbours."""

from pathlib import Path

from typein import Game, hookimpl
from typein_bomber import Bomber


class HiveBomber(Bomber):
    def is_row_indented(self, row: int) -> bool:
        return row % 2 == 0

    def neighbours(self, square: tuple[int, int]) -> list[tuple[int, int]]:
        row, column = square
        left = column if self.is_row_indented(row) else column - 1  # in the rows above and below
        beside = [(row, column - 1), (row, column + 1)]
        return beside + [(row + down, left + right) for down in (-1, 1) for right in (0, 1)]


@hookimpl
def typein_games() -> list[Game]:
    return [Game(config=Path(__file__).parent / "config.toml", engine=HiveBomber)]
