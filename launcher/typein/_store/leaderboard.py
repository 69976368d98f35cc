"""The ranked wins of one setup, in the order of their results, of a figure, or of play."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from typein._plugins.loaded_game import LoadedGame
from typein._store import ranking
from typein._store.database import Database

BEST_SHOWN = 10

_FIGURE = "(SELECT value FROM json_each(figures) WHERE key = ?)"


class BestScore(NamedTuple):
    """A win that is ranked among the others of its setup."""

    setup: str
    rank_value: int
    name: str
    finished: str
    round: str  # its id
    ms: int  # 0 if it is not known
    figures: Mapping[str, float]

    @property
    def is_time(self) -> bool:
        return bool(json.loads(self.setup)["by"] == "time")

    @property
    def in_tenths(self) -> bool:
        """Whether it is a time that no stored milliseconds make exact to a hundredth."""
        return self.is_time and abs(self.ms - 10 * self.rank_value) > 5

    @property
    def number(self) -> float:
        """Its time in seconds, or its score."""
        if self.is_time:
            return self.rank_value / 100
        return -self.rank_value if json.loads(self.setup)["by"] == "high" else self.rank_value

    def result(self, game: LoadedGame | None) -> str:
        """Return its time or its score in words. The game is None if it has been removed."""
        if self.in_tenths:
            return ranking.format_tenths(self.rank_value // 10)
        return ranking.format_rank_value(self.setup, self.rank_value, game)


@dataclass(frozen=True)
class Leaderboard:
    """The queries for one setup's wins.

    Each takes `without`, the name of a figure, to count only wins in which it is known to be 0.
    """

    database: Database
    game_id: str
    setup: str
    stored_setups: list[str]  # which are all the same setup today

    def best(self, without: str = "", most: int = BEST_SHOWN) -> list[BestScore]:
        """Return the wins with the best results. Of two that are equal, the earlier is first."""
        return self._first_by("merit", [], without, most)

    def best_by_figure(self, name: str, better: str, without: str = "") -> list[BestScore]:
        """Return the wins in which a figure is best: "high" or "low". Those that lack it follow."""
        sign = "-" if better == "high" else ""
        infinity = "1e999"
        return self._first_by(f"ifnull({sign}{_FIGURE}, {infinity})", [name], without, BEST_SHOWN)

    def latest(self, most: int, without: str = "") -> list[BestScore]:
        """Return the latest wins, the most recent first."""
        return self._first_by("rounds.rowid", [], without, most, is_descending=True)

    def find(self, round_id: str) -> BestScore | None:
        """Return the win that has this id, if there is one."""
        wins = self._first_by("id != ?", [round_id], without="", most=1)
        return next((win for win in wins if win.round == round_id), None)

    def _first_by(
        self,
        key: str,
        key_parameters: list[str],
        without: str,
        most: int,
        *,
        is_descending: bool = False,
    ) -> list[BestScore]:
        order = "1 DESC" if is_descending else "1, rounds.rowid"
        # Where every win must be read, that is far quicker in the order in which they are stored.
        index = "by_merit" if key == "merit" else "ranked_in_order"
        sql = f"""SELECT {key}, rounds.rowid, merit, signed, finished, id, ms, figures
                  FROM rounds INDEXED BY {index} CROSS JOIN details ON round = id
                  WHERE game = ? AND setup = ? AND merit IS NOT NULL AND (? = '' OR {_FIGURE} = 0)
                  ORDER BY {order} LIMIT {most}"""
        parameters = [
            (*key_parameters, self.game_id, setup, without, without) for setup in self.stored_setups
        ]
        rows = sorted(self.database.query_each(sql, parameters), reverse=is_descending)
        return [
            BestScore(self.setup, rank_value, name, finished, round_id, ms, json.loads(figures))
            for _, _, rank_value, name, finished, round_id, ms, figures in rows[:most]
        ]
