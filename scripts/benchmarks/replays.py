"""The list of replays, after years of play."""

from functools import partial

from benchmarks.timing import report, spread, to_pixels
from pilots.real import TkPilot
from typein._base.paths import Paths
from typein._play import record
from typein._play.round import Player, Round
from typein._plugins.config import UNNAMED
from typein._plugins.registry import Registry
from typein._store.scores import Score, Scores

REPLAY_COUNT = 5000


def replays() -> None:
    """Time opening a long list of replays, and moving through it."""
    win_games(REPLAY_COUNT, [UNNAMED])
    pilot = TkPilot().launch()
    openings = []
    for _ in range(5):
        pilot.to_gallery()
        openings.append(to_pixels(pilot, pilot.launcher.routes.open_replays))
    report(
        f"A list of {REPLAY_COUNT} replays: opening it (median / p99)", spread(openings), "no stall"
    )
    for what, key in (("turning a page", "Right"), ("moving down a row", "Down")):
        times = [to_pixels(pilot, partial(pilot.keys, key)) for _ in range(15)]
        report(f"... {what} (median / p99)", spread(times), "no stall")
    pilot.quit()


def win_games(count: int, names: list[str]) -> None:
    """Store the scores and the replays of so many games, which these people win in turn."""
    game = Registry.load(Paths.find()).games["bomber"]
    scores = Scores(Paths.find())
    folder = Paths.find().replays
    folder.mkdir(parents=True)
    for number in range(count):
        round_ = Round.deal(game, {"rows": 2, "columns": 2, "bombs": 3, "first_move": "safe"})
        round_.players = {"player": Player(names[number % len(names)])}
        round_.ms = 100 * number
        round_.play("player", "reveal 1 1")
        scores.add(Score.of(round_))
        (folder / f"{game.id}.{round_.id}.typein").write_bytes(record.dumps(round_))
