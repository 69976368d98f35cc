"""Work that needs no window: long records, dealing and searching."""

import json
import os
import random
import shutil
import subprocess
import sys
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import percentile, report, spread, timed
from typein._base.paths import Paths
from typein._play import record
from typein._play.bots import LocalBots, play_out
from typein._play.record import Playback
from typein._play.round import Player, Round
from typein._plugins.registry import Registry
from typein._store.daily import daily_challenge

EXAMPLES = Path(__file__).parents[2] / "plugins" / "examples"
OPEN_FIELD = "/".join(["#" * 40, "#B" + "." * 36 + "C#", *["#" + "." * 38 + "#"] * 21, "#" * 40])


def hour() -> None:
    """Time saving, loading and seeking in the record of an hour's play."""
    games = Registry.load(Paths.find()).games
    round_ = Round.deal(games["minemaze"], {"speed": 30, "layout": OPEN_FIELD})
    while round_.step < 30 * 3600 * 5 // 4:  # an hour of steps, and a key in every fourth
        if round_.step % 5 == 4:
            round_.play("circle", "mine")
        else:
            round_.tick()
    path = Paths.find().home / "hour.typein"
    path.parent.mkdir(exist_ok=True)
    in_window = timed(lambda: record.snapshot(round_))
    in_thread = timed(lambda: path.write_bytes(record.dumps(round_)))
    figure = f"{in_window:.1f} ms, {in_thread:.0f} ms"
    report("An hour of minemaze at speed 30: save (window, thread)", figure, "no stall")
    loading = timed(lambda: record.load(path, games))
    report("... load", f"{loading:.0f} ms, {path.stat().st_size / 2**20:.1f} MiB", "no stall")
    seek = Playback.start(record.load(path, games)).seek
    times = [timed(partial(seek, random.randrange(round_.step))) for _ in range(200)]
    report("... seek (median / p99)", spread(times), "no stall")


def thinking() -> None:
    """Time Mad Bomber's no-guess deal, and the moves of Explosion's `master`."""
    games = Registry.load(Paths.find()).games
    expert = games["bomber"].config.presets["Expert"]
    for title, options, target in (("10×10/15", {}, 50), ("Expert", expert, 300)):
        times = []
        failed = 0
        for seed in range(500):
            round_ = Round.deal(games["bomber"], options, seed=seed)
            move = f"reveal {1 + seed % 10} {1 + seed // 10 % 10}"
            times.append(timed(partial(round_.play, "player", move)))
            failed += bool(round_.notice)
        figure = f"{percentile(times, 0.95):.0f} ms, {failed} gave up"
        report(f"No-guess deal, {title} (p95 of 500)", figure, f"{target} ms")
    for size in (4, 6, 8):
        players = {"one": Player("", "1984"), "two": Player("", "1984")}
        finished_round = play_out(Round.deal(games["explosion"], {"size": size}, players, seed=1))
        playback = Playback.start(finished_round)
        times = []
        for entry in finished_round.log[:: 1 + len(finished_round.log) // 20]:
            playback.seek(entry.step)
            times.append(timed(partial(LocalBots(playback.round).consult, entry.seat, "master")))
        what = f"master on {size}×{size} (longest of {len(times)} moves)"
        report(what, f"{max(times):.0f} ms", "about 1 s")


def dailies() -> None:
    """Time finding out whether each game and example has a daily challenge, and making one."""
    with TemporaryDirectory() as home:
        paths = Paths(Path(home))
        add_examples(paths)
        games = Registry.load(paths).games.values()
        asking = [timed(game.can_vary) for game in games]
        report(
            f"Has it a daily? (longest of {len(games)} games)", f"{max(asking):.0f} ms", "no stall"
        )
        days = [date(2027, 1, 1) + timedelta(days=number) for number in range(20)]
        for game in games:
            if game.has_daily:
                times = [timed(partial(daily_challenge, game, day)) for day in days]
                figure = f"{percentile(times, 0.5):.0f} ms, {max(times):.0f} ms"
                report(f"Daily of {game.id} (median, longest of 20)", figure, "median 300 ms")


def check() -> None:
    """Time the whole command `typein plugin check`, for each bundled plugin and each example."""
    with TemporaryDirectory() as home:
        paths = Paths(Path(home))
        add_examples(paths)
        for plugin in Registry.load(paths).plugins:
            command = [sys.executable, "-m", "typein", "plugin", "check", plugin.name]
            environment = os.environ | {"TYPEIN_HOME": home}
            run = partial(subprocess.run, command, env=environment, check=True, capture_output=True)
            before = os.times().children_user
            seconds = timed(run) / 1000
            figure = f"{seconds:.1f} s ({os.times().children_user - before:.1f} s of processor)"
            report(f"Checking {plugin.name}", figure, "10 s")


def add_examples(paths: Paths) -> None:
    """Link each example project, and copy each example variant, into a player's folder."""
    paths.variants.mkdir(parents=True)
    for example in EXAMPLES.iterdir():
        if (example / "pyproject.toml").exists():
            folder = paths.plugins / f"typein-{example.name}"
            folder.mkdir(parents=True)
            receipt = {"version": 1, "source": str(example), "editable": True}
            (folder / "typein-receipt.json").write_text(json.dumps(receipt), encoding="utf-8")
        elif example.suffix == ".toml" and "\nid = " in example.read_text(encoding="utf-8"):
            shutil.copy(example, paths.variants)
