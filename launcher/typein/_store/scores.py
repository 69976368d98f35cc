"""The scores: every finished round and championship, and the people who played them.

ranking.py explains setups and rank values, database.py has the tables, and ending.py stores a round
as it ends. `ScoresPage` shows the results.
"""

from __future__ import annotations

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cache, partial
from itertools import combinations, groupby, product
from typing import NamedTuple

from typein._base import migrations
from typein._base.paths import Paths
from typein._play.championship import Championship
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import REMOVED, is_placeholder, known_spelling
from typein._store import ranking
from typein._store.daily_results import DailyAttempt, DailyResults, add_attempt
from typein._store.database import Database
from typein._store.leaderboard import BestScore, Leaderboard

_SELECT_PEOPLE = "SELECT name FROM people ORDER BY rowid DESC"
# This steps through the index from one setup to the next, where DISTINCT would read all of it.
_SELECT_SETUPS = """
WITH RECURSIVE setups (name) AS (
    SELECT min(setup) FROM rounds WHERE game = ?
    UNION ALL
    SELECT (SELECT min(setup) FROM rounds WHERE game = ? AND setup > name)
    FROM setups WHERE name IS NOT NULL
)
SELECT name FROM setups WHERE name IS NOT NULL"""


class Scores:
    """The queries and changes that the launcher makes in the scores' database.

    A name from the settings or an old save may differ in letter case from the stored one, so every
    name is given its stored spelling on the way in.
    """

    def __init__(self, paths: Paths, wait: float = 5.0, notices: list[str] | None = None) -> None:
        self.path = paths.scores
        self.notices = [] if notices is None else notices
        self.database = Database(paths, wait, self.notices)
        self.daily = DailyResults(self.database)

    def add(self, score: Score) -> None:
        """Store a finished round. A later ending of the same round is ignored."""

        def insert(database: sqlite3.Connection) -> None:
            people = _people_in(database)
            database.execute(
                """INSERT OR IGNORE INTO rounds
                   VALUES (:id, :game, :setup, :finished, :assisted, :rank_value, :record_name)""",
                score._asdict() | {"record_name": known_spelling(score.record_name, people)},
            )
            details = (score.id, score.ms, score.figures)
            database.execute("INSERT OR IGNORE INTO details VALUES (?,?,?)", details)
            for seat, name, bot, outcome in score.seats:
                if not bot:
                    name = known_spelling(name, people)
                if not bot and not is_placeholder(name):
                    database.execute("INSERT OR REPLACE INTO people VALUES (?)", [name])
                row = (score.id, seat, name, bot, outcome)
                database.execute("INSERT OR IGNORE INTO seats VALUES (?,?,?,?,?)", row)
            if score.attempt:
                player = next((name for _, name, bot, _ in score.seats if not bot), "")
                add_attempt(database, score.game, score.id, player, score.attempt)

        self.database.change(insert)

    def add_championship(self, championship: Championship) -> None:
        """Store the final table of a championship, once for each of its games."""
        championship_id = f"{'+'.join(championship.game_ids)}-{championship.seed}"
        rows = list(product(championship.game_ids, championship.standings()))
        finished = _now()

        def insert(database: sqlite3.Connection) -> None:
            people = _people_in(database)
            for index, (game_id, row) in enumerate(rows):
                name = known_spelling(row.name, people)
                database.execute(
                    "INSERT OR IGNORE INTO standings VALUES (?,?,?,?,?,?,?)",
                    (championship_id, game_id, finished, index, row.place, name, row.points),
                )

        self.database.change(insert)

    def rename(self, old: str, new: str, only_round: str | None = None) -> None:
        """Give one person's rounds, or just one of them, to another."""

        def update(database: sqlite3.Connection) -> None:
            stored_name = known_spelling(old, _people_in(database))
            parameters = {"old": stored_name, "new": new, "round": only_round}
            for sql in (
                "UPDATE rounds SET signed = :new WHERE signed = :old AND id = ifnull(:round, id)",
                """UPDATE seats SET name = :new
                   WHERE name = :old AND bot IS NULL AND round = ifnull(:round, round)""",
                "UPDATE standings SET name = :new WHERE name = :old AND :round IS NULL",
                """UPDATE OR REPLACE looks SET name = :new
                   WHERE name = :old AND round = ifnull(:round, round)""",
                "DELETE FROM people WHERE name = :old AND :round IS NULL",
                "INSERT OR REPLACE INTO people VALUES (:new)",
            ):
                database.execute(sql, parameters)

        self.database.change(update)

    def delete(self, round_id: str) -> None:
        """Forget a round. Records, stars and streaks are all worked out from those that remain."""
        self.database.execute(
            "DELETE FROM seats WHERE round = :id",
            "DELETE FROM details WHERE round = :id",
            "DELETE FROM days WHERE round = :id",
            "DELETE FROM rounds WHERE id = :id",
            id=round_id,
        )

    def note_measures(self, games: Mapping[str, LoadedGame]) -> None:
        """Add its measure to each stored setup that lacks one, before a game can change it."""
        for game in games.values():
            measure = ranking.measure_of(game.config)
            for setup in filter(migrations.lacks_measure, self._stored_setups(game.id)):
                note = partial(migrations.note_measure, game=game.id, setup=setup, measure=measure)
                self.database.change(note)

    def people(self) -> list[str]:
        """Return the names of the people who have played, the most recent first."""
        return [name for (name,) in self.database.query(_SELECT_PEOPLE)]

    def leaderboards(self, game: LoadedGame) -> list[Leaderboard]:
        """Return a leaderboard for each setup that has a record, the most recently won first."""
        self.note_measures({game.id: game})
        sql = """SELECT rowid, setup FROM rounds WHERE game = ? AND setup = ? AND merit IS NOT NULL
                 ORDER BY rowid DESC LIMIT 1"""
        keys = [(game.id, setup) for setup in self._stored_setups(game.id)]
        by_setup = defaultdict(list)
        for _, stored_setup in sorted(self.database.query_each(sql, keys), reverse=True):
            by_setup[ranking.current_setup(game.config, stored_setup)].append(stored_setup)
        return [Leaderboard(self.database, game.id, *setups) for setups in by_setup.items()]

    def best(self, game: LoadedGame) -> list[BestScore]:
        """Return the best few scores of each setup, grouped by setup, the best first."""
        return [best for leaderboard in self.leaderboards(game) for best in leaderboard.best()]

    def record_rounds(self, game: LoadedGame) -> set[str]:
        """Return the ids of the wins in any list of the best, and of each person's own best."""
        # Beside min(), SQLite takes the id from the row that has the least.
        sql = """SELECT id, min(merit) FROM rounds WHERE game = ? AND merit IS NOT NULL
                 GROUP BY setup, signed"""
        round_ids = {round_id for round_id, _ in self.database.query(sql, game.id)}
        figures = game.config.figures
        lists = ["", *(name for name, figure in figures.items() if figure.without)]
        for leaderboard, without in product(self.leaderboards(game), lists):
            wins = leaderboard.best(without)
            for name, figure in figures.items():
                if not figure.without:
                    wins += leaderboard.best_by_figure(name, figure.better, without)
            round_ids.update(win.round for win in wins)
        return round_ids

    def best_record(self, game: LoadedGame) -> BestScore | None:
        """Return the record of the setup that was won most recently, if any has been."""
        leaderboards = self.leaderboards(game)
        return next(iter(leaderboards[0].best()), None) if leaderboards else None

    def new_record(self, game: LoadedGame, score: Score) -> BestScore | None:
        """Return the entry of a stored score if it is now the best of its setup, or else None."""
        for leaderboard in self.leaderboards(game):
            if leaderboard.setup == score.setup:
                for best in leaderboard.best(most=1):
                    if best.round == score.id and best.rank_value == score.rank_value:
                        return best
        return None

    def count_rounds(self, name: str) -> int:
        """Return how many rounds this person has played, of any game."""
        sql = "SELECT count(DISTINCT round) FROM seats WHERE name = ? AND bot IS NULL"
        return sum(count for (count,) in self.database.query(sql, name))

    def summaries(self, round_ids: Iterable[str]) -> dict[str, RoundSummary]:
        """Return the summary of each of these rounds that has been scored, by its id."""
        sql = """SELECT id, setup, ms, name, bot IS NOT NULL, outcome
                 FROM rounds JOIN seats ON seats.round = id JOIN details ON details.round = id
                 WHERE id = ? ORDER BY seats.rowid"""
        rows = self.database.query_each(sql, [(round_id,) for round_id in set(round_ids)])
        summaries: dict[str, RoundSummary] = {}
        for round_id, setup, ms, name, is_bot, outcome in rows:
            summary = summaries.setdefault(round_id, RoundSummary(setup, ms, seat_results=[]))
            summary.seat_results.append(SeatResult(name, is_bot, outcome))
        return summaries

    def beaten(self, game_id: str, name: str) -> set[str]:
        """Return the bots that this person has beaten with no help."""
        # CROSS JOIN fixes the order: one person's wins are far fewer than a game's rounds.
        sql = """SELECT DISTINCT loser.bot FROM seats AS winner
                 CROSS JOIN seats AS loser ON loser.round = winner.round AND loser.outcome = 'lost'
                 CROSS JOIN rounds ON id = winner.round AND game = ? AND NOT assisted
                 WHERE winner.name = ? AND winner.bot IS NULL AND winner.outcome = 'won'"""
        rows = self.database.query(sql, game_id, known_spelling(name, self.people()))
        return {bot for (bot,) in rows if bot}

    def setups_won(self, game_id: str) -> list[str]:
        """Return the setups that any person has won, with or without help.

        A day's challenge does not count, since it may be a level far ahead.
        """
        sql = """SELECT setup FROM rounds CROSS JOIN seats ON round = id
                 WHERE game = ? AND setup = ? AND outcome = 'won' AND bot IS NULL
                 AND id NOT IN (SELECT round FROM days) ORDER BY merit DESC LIMIT 1"""
        keys = [(game_id, setup) for setup in self._stored_setups(game_id)]
        return [setup for (setup,) in self.database.query_each(sql, keys)]

    def trophies(self, game_id: str) -> list[Trophy]:
        """Return a game's finished championships, the latest first."""
        sql = """SELECT championship, finished, place, name FROM standings
                 WHERE game = ? ORDER BY rowid"""
        trophies: dict[tuple[str, str], Trophy] = {}
        for championship_id, finished, place, name in self.database.query(sql, game_id):
            key = (championship_id, finished)
            trophy = trophies.setdefault(key, Trophy(finished, champions=[], others=[]))
            if name in trophy.champions + trophy.others:  # two entrants have since been merged
                continue
            if place == 1:
                trophy.champions.append(name)
            else:
                trophy.others.append(name)
        return list(reversed(trophies.values()))

    def history(self, game_id: str) -> History:
        """Return who won, drew and lost in every round of a game."""
        # Reading each table straight through takes half as long as joining them.
        rounds = self.database.query("SELECT id FROM rounds NOT INDEXED WHERE game = ?", game_id)
        seats = self.database.query(
            "SELECT round, name, bot IS NOT NULL, outcome FROM seats ORDER BY rowid"
        )
        by_round: dict[str, tuple[SeatResult, ...]] = {round_id: () for (round_id,) in rounds}
        seat_result = cache(SeatResult)  # the same few come again and again
        for round_id, name, is_bot, outcome in seats:
            if round_id in by_round:
                by_round[round_id] += (seat_result(name, is_bot, outcome),)
        return History(list(by_round.values()))

    def _stored_setups(self, game_id: str) -> list[str]:
        return [setup for (setup,) in self.database.query(_SELECT_SETUPS, game_id, game_id)]


def _people_in(database: sqlite3.Connection) -> list[str]:
    return [name for (name,) in database.execute(_SELECT_PEOPLE)]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


# What is stored. An ending's file (see ending.py) holds these as lists, so adding, removing or
# moving a field makes the files of earlier releases unreadable, even if the field has a default.


class Score(NamedTuple):
    """A finished round, as it is stored."""

    id: str
    game: str
    setup: str
    finished: str  # the time, in UTC
    assisted: bool
    rank_value: int | None  # None if it can set no record
    record_name: str  # the name that is shown beside its record
    seats: tuple[tuple[str, str, str | None, str], ...]  # seat, name, bot, outcome
    ms: int
    figures: str  # as JSON
    attempt: DailyAttempt | None

    @classmethod
    def of(cls, round_: Round) -> Score:
        """Return the score of a round. One that has not ended counts as given up."""
        seats = tuple(
            (seat, player.name, player.bot, ranking.outcome_of(round_, seat))
            for seat, player in round_.players.items()
        )
        return cls(
            id=round_.id,
            game=round_.game.id,
            setup=ranking.setup_of(round_),
            finished=_now(),
            assisted=round_.assisted,
            rank_value=ranking.rank_value_of(round_),
            record_name=round_.players[ranking.record_seat(round_)].name,
            seats=seats,
            ms=round(round_.ms),
            figures=json.dumps(ranking.figures_of(round_)),
            attempt=DailyAttempt.of(round_),
        )


# What the queries return


class SeatResult(NamedTuple):
    """How one round ended for one player."""

    name: str
    is_bot: bool
    outcome: str  # "won", "drawn" or "lost"


class RoundSummary(NamedTuple):
    """What the list of replays tells of a round."""

    setup: str
    ms: int  # 0 if it is not known
    seat_results: list[SeatResult]


class Trophy(NamedTuple):
    """A finished championship, with the names of those who came first and of the rest."""

    finished: str
    champions: list[str]
    others: list[str]


class PersonResults(NamedTuple):
    """How one person has done at one game."""

    name: str
    outcomes: list[str]  # the oldest first

    @property
    def streak(self) -> int:
        """The number of wins in a row, up to the latest round."""
        return self._streaks()[-1] if self.outcomes[-1] == "won" else 0

    @property
    def best_streak(self) -> int:
        return max(self._streaks(), default=0)

    def _streaks(self) -> list[int]:
        return [len(list(run)) for outcome, run in groupby(self.outcomes) if outcome == "won"]


class Rivalry(NamedTuple):
    """The rounds between two players, counted from the side of the first."""

    first: str
    second: str
    won: int
    lost: int
    drawn: int


class History(NamedTuple):
    """The results of every round of one game."""

    rounds: list[tuple[SeatResult, ...]]  # the oldest first

    def people(self) -> list[PersonResults]:
        """Return each person's results. Whoever has played most is first."""
        outcomes = defaultdict(list)
        for seat_results in self.rounds:
            by_name: dict[str, str] = {}
            for name, is_bot, outcome in seat_results:
                # After a merge, one person may have both seats.
                if not is_bot and name != REMOVED and by_name.get(name) != "won":
                    by_name[name] = outcome
            for name, outcome in by_name.items():
                outcomes[name].append(outcome)
        people = [PersonResults(name, outcomes[name]) for name in outcomes]
        return sorted(people, key=lambda person: (-len(person.outcomes), person.name))

    def rivalries(self) -> list[Rivalry]:
        """Return each pair that has met, the most often first. A person is named before a bot."""
        # For each pair of names, how often each pair of outcomes came about.
        tallies: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
        for seat_results, times in Counter(self.rounds).items():
            in_order = sorted(seat_results, key=lambda result: (result.is_bot, result.name))
            for first, second in combinations(in_order, 2):
                if first.name != second.name:
                    tallies[first.name, second.name][first.outcome, second.outcome] += times
        rivalries = []
        for names in sorted(tallies, key=lambda names: -tallies[names].total()):
            tally = tallies[names]
            won = tally["won", "lost"]
            lost = tally["lost", "won"]
            rivalries.append(Rivalry(*names, won, lost, tally["drawn", "drawn"]))
        return rivalries
