"""A round robin of one or more two-seat games, with one table for them all.

Each pair plays both roles from the same start. If no rule can part the leaders, they play a
*decider*, which is one more round robin among themselves.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from typein._api.engine import Rng
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._play import codec, record
from typein._play.bots import match_options
from typein._play.round import Player, Round, fresh_seed
from typein._plugins.loaded_game import LoadedGame

MIN_PLAYERS = 2
MAX_PLAYERS = 8
POINTS_FOR_WIN = 2
POINTS_FOR_DRAW = 1
TIE_RULES = "mutual", "wins", "steps"
DECIDER = "decider"  # the rule that comes after those


class Leg(NamedTuple):
    """One game of a championship. It keeps its place while its plugin is missing."""

    game_id: str
    title: str
    game: LoadedGame | None  # None while it is missing, or cannot be played by two
    options: Mapping[str, Any]
    bots: Mapping[str, str]  # the game's own bot for each entrant's bot that it lacks

    @classmethod
    def of(
        cls, game: LoadedGame, options: Mapping[str, Any], bots: Mapping[str, str] | None = None
    ) -> "Leg":
        """Return a new leg, given the player's own options for its game."""
        return cls(game.id, game.title, game, _championship_options(game, options), bots or {})

    def require_game(self) -> LoadedGame:
        if self.game is None:
            raise UserError(tr("Its plugin is missing or off."))
        return self.game


class Fixture(NamedTuple):
    """One round that is to be played."""

    leg: Leg
    entrants: tuple[int, int]  # in the order of the seats


class FixtureResult(NamedTuple):
    """How one round of a championship ended. The order of the fields is part of a save's format."""

    winner: int | None  # an index into the players, or None for a draw
    steps: int


class Standing(NamedTuple):
    """One player's row in the table."""

    place: int
    name: str
    won: int
    drawn: int
    lost: int
    points: int


class TieBreak(NamedTuple):
    """One of the TIE_RULES or the DECIDER, with the figures of the players that it compared."""

    rule: str
    figures: dict[str, int]  # by the player's name, the best first


class _SortKey(NamedTuple):
    """A player's points, and then their figure under each of the TIE_RULES. More is better."""

    points: int
    mutual_points: int  # against those who have the same points
    wins: int
    negated_steps: int  # in the rounds that they won


class Championship:
    """A championship's games, players, fixtures and results.

    An entrant is an index into `players`.
    """

    def __init__(
        self, legs: Sequence[Leg], players: Sequence[Player], seed: int | None = None
    ) -> None:
        if not legs or not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise UserError(
                tr(
                    "A championship takes a two-seat game and {fewest} to {limit} players.",
                    fewest=MIN_PLAYERS,
                    limit=MAX_PLAYERS,
                )
            )
        self.legs = list(legs)
        self.players = list(players)
        self.seed = fresh_seed() if seed is None else seed
        self.outcomes: list[FixtureResult] = []  # of the fixtures that have been played
        self.current: Round | None = None  # the round in play, which leaving does not restart
        self._saved_round: Mapping[str, Any] | None = None  # its snapshot, until it can be opened
        self._decider_games = self.game_ids  # a decider is played at the last of these
        self._schedule()

    @property
    def game_ids(self) -> list[str]:
        return [leg.game_id for leg in self.legs]

    @property
    def over(self) -> bool:
        return len(self.outcomes) == len(self.fixtures)

    @property
    def main_round_count(self) -> int:
        """The number of rounds before any decider."""
        return count_rounds(len(self.legs), len(self.players))

    @property
    def leg(self) -> Leg:
        """The leg of the next round or, once there is none, of the last."""
        return self.fixtures[-1 if self.over else len(self.outcomes)].leg

    @property
    def seated(self) -> dict[str, int]:
        """The entrant in each seat of the next round."""
        fixture = self.fixtures[len(self.outcomes)]
        return dict(zip(fixture.leg.require_game().config.seats, fixture.entrants, strict=False))

    def next_round(self) -> Round:
        """Return the round in play, or start the next. Raise UserError if its game cannot."""
        if self._saved_round:
            self.current = record.restore(self.leg.require_game(), self._saved_round)
            self._saved_round = None
        if self.current is None:
            self.current = self._deal()
        return self.current

    def finish(self, winning_seat: str | None) -> None:
        """Record the result of the round in play."""
        winner = self.seated[winning_seat] if winning_seat else None
        self.outcomes.append(FixtureResult(winner, self.next_round().step))
        self.current = None
        self._schedule()

    def forfeit(self, seat: str) -> None:
        """Give the round in play to this seat's opponent."""
        self.finish(next(other for other in self.seated if other != seat))

    def skip_game(self) -> None:
        """Go on without the game of the next round. A decider begins again at another game.

        The results of an unfinished leg are dropped, since not everyone has had the same chances.
        """
        leg = self.leg
        if self.in_decider:
            del self.outcomes[self.main_round_count :]
        else:
            del self.outcomes[count_rounds(self.legs.index(leg), len(self.players)) :]
            self.legs.remove(leg)
        self._decider_games = [other for other in self._decider_games if other != leg.game_id]
        self.current = None
        self._saved_round = None
        self._schedule()

    def standings(self) -> list[Standing]:
        """Return the table, the leader first. Players whom no rule can part share a place."""
        table = self._main_table()
        places = table.places()
        if self.over:
            places |= self._decider_table().places()
        standings = []
        for entrant in sorted(places, key=lambda entrant: places[entrant]):
            winners = table.winners(entrant, places)
            won = winners.count(entrant)
            drawn = winners.count(None)
            lost = len(winners) - won - drawn
            name = self.players[entrant].name
            points = table.sort_keys[entrant].points
            standings.append(Standing(places[entrant], name, won, drawn, lost, points))
        return standings

    def tie_breaks(self) -> list[TieBreak]:
        """Return each use of a rule that has parted players, with any decider in its turn."""
        tie_breaks = list(self._main_table().tie_breaks(self.players))
        if self.in_decider:
            decider = self._decider_table()
            points = {
                self.players[entrant].name: sort_key.points
                for entrant, sort_key in decider.sort_keys.items()
            }
            tie_breaks.append(TieBreak(DECIDER, points))
            if self.over:
                tie_breaks += decider.tie_breaks(self.players)
        return tie_breaks

    def snapshot(self) -> dict[str, Any]:
        """Return the data of a save, which `restore` reads."""
        return {
            "legs": [
                {"game": leg.game_id, "title": leg.title, "options": leg.options, "bots": leg.bots}
                for leg in self.legs
            ],
            "decider_games": self._decider_games,
            "players": self.players,
            "seed": self.seed,
            "outcomes": self.outcomes.copy(),
            "current": record.snapshot(self.current) if self.current else self._saved_round,
        }

    @classmethod
    def restore(cls, games: Mapping[str, LoadedGame], data: Mapping[str, Any]) -> "Championship":
        """Rebuild a championship from its snapshot. Raise one of `record.DAMAGE` if it is none."""
        legs = [_restore_leg(games, stored) for stored in data["legs"]]
        players = codec.decode(list[Player], data["players"])
        championship = cls(legs, players, codec.decode(int, data["seed"]))
        championship.outcomes = codec.decode(list[FixtureResult], data["outcomes"])
        championship._decider_games = codec.decode(list[str], data["decider_games"])
        championship._saved_round = data["current"]
        championship._schedule()
        rounds_begun = len(championship.outcomes) + (1 if data["current"] else 0)
        if rounds_begun > len(championship.fixtures):
            raise ValueError("more rounds than fixtures")
        if data["current"]:
            with suppress(UserError):  # the rest can be played without it
                championship.next_round()
        return championship

    def _schedule(self) -> None:
        """Work out the fixtures, and who is in the decider if it has come to one."""
        everyone = range(len(self.players))
        self.fixtures = [fixture for leg in self.legs for fixture in _make_fixtures(leg, everyone)]
        self.in_decider: list[int] = []
        if len(self.outcomes) < len(self.fixtures) or not self._decider_games:
            return
        leaders = [entrant for entrant, place in self._main_table().places().items() if place == 1]
        if len(leaders) > 1:
            self.in_decider = leaders
            leg = self.legs[self.game_ids.index(self._decider_games[-1])]
            self.fixtures += _make_fixtures(leg, leaders)

    def _deal(self) -> Round:
        leg = self.leg
        game = leg.require_game()
        stored = game.config.read_stored_options(leg.options)
        options = _championship_options(game, stored) | stored  # whatever the defaults are now
        players = {}
        for seat, entrant in self.seated.items():
            name, bot = self.players[entrant]
            players[seat] = Player(name, bot and leg.bots.get(bot, bot))
        # Both roles get the same deal, unless the first round would give its secrets away.
        rounds_per_deal = 1 if game.config.hidden_information else 2
        seed = Rng(self.seed + len(self.outcomes) // rounds_per_deal).seed()
        return Round.deal(game, options, players, seed)

    def _played(self) -> list[tuple[Fixture, FixtureResult]]:
        return list(zip(self.fixtures, self.outcomes, strict=False))

    def _main_table(self) -> "_Table":
        return _Table(range(len(self.players)), self._played()[: self.main_round_count])

    def _decider_table(self) -> "_Table":
        return _Table(self.in_decider, self._played()[self.main_round_count :])


class _Table:
    """The order of some entrants, by the rounds that they have played among themselves."""

    def __init__(
        self, entrants: Sequence[int], played: Sequence[tuple[Fixture, FixtureResult]]
    ) -> None:
        self._played = played
        points = {entrant: self._points(entrant, entrants) for entrant in entrants}
        keys = {}
        for entrant in entrants:
            mutual_points = self._points(entrant, _level_with(entrant, points))
            wins = self._wins_by_game(entrant).total()
            keys[entrant] = _SortKey(points[entrant], mutual_points, wins, negated_steps=0)
        sort_keys = {
            entrant: key._replace(negated_steps=-self._steps(entrant, _level_with(entrant, keys)))
            for entrant, key in keys.items()
        }
        ranked = sorted(entrants, key=lambda entrant: sort_keys[entrant], reverse=True)
        self.sort_keys = {entrant: sort_keys[entrant] for entrant in ranked}

    def places(self) -> dict[int, int]:
        """Return each entrant's place, the leader first."""
        return {
            entrant: 1 + sum(other > sort_key for other in self.sort_keys.values())
            for entrant, sort_key in self.sort_keys.items()
        }

    def tie_breaks(self, players: Sequence[Player]) -> Iterator[TieBreak]:
        """Yield each use of a rule that has parted players who have the same points."""
        sort_keys = self.sort_keys
        for field, rule in enumerate(TIE_RULES, start=1):
            # Players are tied if all the earlier fields of their keys are equal.
            for _, tied in groupby(sort_keys, key=lambda entrant: sort_keys[entrant][:field]):
                figures = {
                    players[entrant].name: abs(sort_keys[entrant][field]) for entrant in tied
                }
                if len(set(figures.values())) > 1:
                    yield TieBreak(rule, figures)

    def winners(self, entrant: int, group: Collection[int]) -> list[int | None]:
        """Return the winner of each round that an entrant has played within a group."""
        return [
            outcome.winner
            for fixture, outcome in self._played
            if entrant in fixture.entrants and set(fixture.entrants).issubset(group)
        ]

    def _points(self, entrant: int, group: Collection[int]) -> int:
        winners = self.winners(entrant, group)
        return POINTS_FOR_WIN * winners.count(entrant) + POINTS_FOR_DRAW * winners.count(None)

    def _wins_by_game(self, entrant: int) -> Counter[str]:
        return Counter(
            fixture.leg.game_id for fixture, outcome in self._played if outcome.winner == entrant
        )

    def _steps(self, entrant: int, tied: Collection[int]) -> int:
        """Return the steps of an entrant's wins, or 0 if those tied won at different games.

        One game takes ten steps and another a thousand, so these would say nothing of skill.
        """
        if any(self._wins_by_game(other) != self._wins_by_game(entrant) for other in tied):
            return 0
        return sum(outcome.steps for _, outcome in self._played if outcome.winner == entrant)


def count_rounds(game_count: int, player_count: int) -> int:
    """Return how many rounds a championship has, not counting a decider."""
    return game_count * player_count * (player_count - 1)


def _level_with(entrant: int, figures: Mapping[int, object]) -> list[int]:
    """Return the entrants who have the same figure as this one, who is among them."""
    return [other for other in figures if figures[other] == figures[entrant]]


def _restore_leg(games: Mapping[str, LoadedGame], stored: Mapping[str, Any]) -> Leg:
    game_id = codec.decode(str, stored["game"])
    game = games.get(game_id)
    if game and game.config.options_for_two is None:
        game = None
    bots = {bot: codec.decode(str, own_bot) for bot, own_bot in stored["bots"].items()}
    title = game.title if game else codec.decode(str, stored["title"])
    return Leg(game_id, title, game, dict(stored["options"]), bots)


def _championship_options(game: LoadedGame, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return a match's options, under the player's changes, under what the game insists on."""
    declared = game.config.options
    changed = {name: value for name, value in options.items() if value != declared[name].default}
    fixed = {
        name: option.championship
        for name, option in declared.items()
        if option.championship is not None
    }
    for_two = game.config.options_for_two or {}
    return game.config.defaults | match_options(game) | changed | fixed | for_two


def _make_fixtures(leg: Leg, entrants: Sequence[int]) -> list[Fixture]:
    """Return every pair twice running, with the seats swapped, in an order that spreads the waits.

    This is the circle method: the first entrant stays put while the others rotate.
    """
    player_count = len(entrants)
    circle = list(range(player_count + player_count % 2))  # with an odd number, the last is a bye
    fixtures = []
    for _ in range(len(circle) - 1):
        for pair in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            low, high = sorted(pair)
            if high < player_count:
                fixtures.append(Fixture(leg, (entrants[low], entrants[high])))
                fixtures.append(Fixture(leg, (entrants[high], entrants[low])))
        circle.insert(1, circle.pop())
    return fixtures
