"""The page of scores, after years of play."""

import json
import sqlite3
from contextlib import closing
from functools import partial

from benchmarks.timing import report, spread, to_pixels
from pilots.real import TkPilot
from typein._base.paths import Paths
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry
from typein._store.scores import Score, Scores

SCORE_COUNT = 100_000


def scores() -> None:
    """Time opening the page with very many wins of one setup, and sorting them by a figure."""
    _add_wins(Registry.load(Paths.find()).games["bomber"])
    pilot = TkPilot().launch()
    open_page = partial(pilot.launcher.routes.open_scores, pilot.arcade.registry.game("bomber"))
    openings = []
    for _ in range(5):
        pilot.to_gallery()
        openings.append(to_pixels(pilot, open_page))
    report(f"{SCORE_COUNT} scores: opening their page (median / p99)", spread(openings), "0.2 s")
    pilot.keys("Down")
    sortings = [to_pixels(pilot, partial(pilot.keys, "Right")) for _ in range(4)]
    report("... sorting them by a figure (median / p99)", spread(sortings), "no stall")
    pilot.quit()


def _add_wins(game: LoadedGame) -> None:
    first = Score.of(Round.deal(game, {}))
    Scores(Paths.find()).add(first)
    with closing(sqlite3.connect(Paths.find().scores)) as database, database:
        for number in range(SCORE_COUNT):
            round_id = f"{number:012x}"
            hundredths = 1000 + number * 7919 % 9000
            figures = dict.fromkeys(game.config.figures, number % 97)
            row = (round_id, game.id, first.setup, first.finished, hundredths)
            database.execute("INSERT INTO rounds VALUES (?,?,?,?,0,?,'You')", row)
            database.execute("INSERT INTO seats VALUES (?,'player','You',NULL,'won')", [round_id])
            details = (round_id, 10 * hundredths, json.dumps(figures))
            database.execute("INSERT INTO details VALUES (?,?,?)", details)
