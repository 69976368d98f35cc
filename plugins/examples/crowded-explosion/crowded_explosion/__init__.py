"""Explosion for two to four, on boards with holes. The view and the bots are its parent's."""

from collections.abc import Iterator
from pathlib import Path

from typein import Game, hookimpl
from typein_explosion import Explosion


class Crowded(Explosion):
    def seats_in_play(self) -> int:
        return int(self.options["players"])

    def squares_in_play(self) -> Iterator[tuple[int, int]]:
        for row, column in super().squares_in_play():
            down, across = min(row - 1, self.rows - row), min(column - 1, self.columns - column)
            is_middle = down == (self.rows - 1) // 2 and across == (self.columns - 1) // 2
            is_hole = {"ring": is_middle, "cross": down == across == 0}
            if not is_hole.get(self.options["shape"]):
                yield row, column


@hookimpl
def typein_games() -> list[Game]:
    return [Game(config=Path(__file__).parent / "config.toml", engine=Crowded)]
