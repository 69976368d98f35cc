"""How each player has done at one game."""

from collections import Counter, defaultdict
from itertools import combinations, groupby
from typing import NamedTuple


class Place(NamedTuple):
    """One player's part in one round."""

    name: str
    is_bot: bool
    outcome: str


class Results(NamedTuple):
    """How one person has done."""

    name: str
    outcomes: list[str]  # oldest first

    @property
    def streak(self) -> int:
        return self._runs()[-1] if self.outcomes[-1] == "won" else 0

    @property
    def best_streak(self) -> int:
        return max(self._runs(), default=0)

    def _runs(self) -> list[int]:
        return [len(list(run)) for outcome, run in groupby(self.outcomes) if outcome == "won"]


class Rivalry(NamedTuple):
    first: str
    second: str
    won: int
    lost: int
    drawn: int


class History(NamedTuple):
    rounds: list[tuple[Place, ...]]  # oldest first

    def people(self) -> list[Results]:
        """Whoever has played most is first."""
        outcomes = defaultdict(list)
        for places in self.rounds:
            for place in places:
                if not place.is_bot:
                    outcomes[place.name].append(place.outcome)
        everyone = [Results(name, own) for name, own in sorted(outcomes.items())]
        return sorted(everyone, key=lambda results: -len(results.outcomes))

    def rivalries(self) -> list[Rivalry]:
        """The pair that has met most is first. A person is named before a bot."""
        meetings: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
        for places, times in Counter(self.rounds).items():
            for one, other in combinations(sorted(places, key=lambda p: (p.is_bot, p.name)), 2):
                meetings[one.name, other.name][one.outcome, other.outcome] += times
        return [
            Rivalry(*names, met["won", "lost"], met["lost", "won"], met["drawn", "drawn"])
            for names, met in sorted(meetings.items(), key=lambda pair: -pair[1].total())
        ]
