"""Measure the real window under Xvfb, beside each target. Linux only.

python scripts/benchmark.py [SECTION ...]
"""

import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from stage import settle, stage, tap
from typein._cli.windows import _starting
from typein._files.folders import home
from typein._games.catalog import Catalog
from typein._play import record
from typein._play.bots import LocalBots
from typein._play.match import play_out
from typein._play.playback import Playback
from typein._play.round import Player, Round
from typein._user.settings import seated
from typein._window.app import App
from typein._window.entrances import open_gallery
from typein._window.playing import game as game_screen
from typein._window.playing.game import GameScreen
from typein._window.playing.sitting import Sitting

# Both programs say when their window is on screen and handling events, and then when it is painted.
STOP_WHEN_READY = """
import os, tkinter
def ready(root, n=0):
    root.wait_visibility(); os.write(1, b"takes input\\n")
    root.update(); root.winfo_pointerxy(); os.write(1, b"painted\\n")
    os._exit(0)
tkinter.Misc.mainloop = ready
"""
BARE = STOP_WHEN_READY + "tkinter.Tk().mainloop()"
LAUNCHER = STOP_WHEN_READY + "from typein._cli.main import main; main([])"
PLUGIN = """
from pathlib import Path
from typein import Game, hookimpl
from typein_bomber import Bomber
class Rules(Bomber): ...
@hookimpl
def typein_games(): return [Game(config=Path(__file__).with_suffix(".toml"), engine=Rules)]
"""
EXPERT = {"rows": 16, "columns": 30, "bombs": 99}


def report(what: str, figure: str, target: str) -> None:
    print(f"{what:<58}{figure:<34}{target}", flush=True)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[int(share * (len(times) - 1))]


def spread(times: list[float]) -> str:
    return f"{percentile(times, 0.5):.1f} / {percentile(times, 0.99):.1f} ms, n={len(times)}"


def install_plugins(count: int) -> None:
    for number in range(count):
        name = f"sample{number}"
        about = home() / "plugins" / name / f"{name}-1.dist-info"
        about.mkdir(parents=True)
        (about / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (about / "entry_points.txt").write_text(f"[typein]\n{name} = {name}\n")
        (about.parent / f"{name}.py").write_text(PLUGIN)
        (about.parent / f"{name}.toml").write_text(f'id = "{name}"\nextends = "bomber"')


def until_ready(program: str) -> list[float]:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        return [1000 * (time.perf_counter() - start) for _ in process.stdout or ()]


def start() -> None:
    for name in ("PYTHONDONTWRITEBYTECODE", "TYPEIN_HOME"):  # as a player has it
        os.environ.pop(name, None)
    for plugins, target in ((0, 2.5), (50, 3.5)):
        install_plugins(plugins)
        runs = [until_ready(BARE) + until_ready(LAUNCHER) for _ in range(31)]
        medians = list(map(statistics.median, zip(*runs, strict=True)))
        for moment, bare, ours in zip(
            ("takes input", "painted"), medians, medians[2:], strict=False
        ):
            figure = f"{ours / bare:.2f}× ({ours:.0f} / {bare:.0f} ms)"
            report(f"Start with {plugins} plugins, against bare Tk: {moment}", figure, f"{target}×")
    app = open_gallery()
    settle(app, 1)
    times = [to_pixels(app, lambda: tap(app, key)) for key in (["Down"] * 12 + ["Up"] * 12) * 5]
    report("Scrolling 53 cards (median / p99)", spread(times), "")
    app.quit()


def sit_down(app: App, name: str, options: Mapping[str, object], *bots: str) -> GameScreen:
    """A new round on top of the gallery, with these in its seats."""
    for screen in app.screens[1:2]:
        screen.close()
    game = app.arcade.catalog.game(name)
    seats = zip(game.config.seats, bots, strict=True)
    players = seated({seat: {"name": seat, "player": bot} for seat, bot in seats})
    Sitting(app, game).play(Round(game, options, players, random.getrandbits(32)))
    screen = app.top
    assert isinstance(screen, GameScreen)
    settle(app, until=lambda: screen.table.running)
    return screen


def to_pixels(app: App, change: Callable[[], object]) -> float:
    """Until the X server has drawn it."""

    def work() -> None:
        change()
        app.refresh()
        app.root.update_idletasks()
        app.root.update_idletasks()
        app.root.winfo_pointerxy()

    return timed(work)


def play_moves(
    app: App, name: str, options: Mapping[str, object], bot: str, count: int
) -> list[float]:
    """The time of each move, wave or step, but for a round's first and last."""
    times: list[float] = []
    people = ["person"] * len(app.arcade.catalog.game(name).config.seats)
    while len(times) < count:
        screen = sit_down(app, name, options, *people)
        played, advisers = screen.round, LocalBots(screen.round)
        while not played.result and len(times) < count:
            for seat in played.active:
                if move := advisers.consult(seat, bot).move:
                    screen.board.go_to(screen.board.frame.offering.get(move))
                    to_pixels(app, lambda: None)  # the cursor gets there first
                    took = to_pixels(app, lambda: screen.table.play(seat, move))
                    times += [took] * (played.step > 1 and not played.result)
                    break
            if played.delay is not None:
                times += [to_pixels(app, played.tick)] * (not played.result)
    return times


def moves() -> None:
    app = open_gallery()
    for name, bot in (("bomber", "solver"), ("explosion", "1984"), ("minemaze", "normal")):
        report(
            f"{name}: to pixels (median / p99)",
            spread(play_moves(app, name, {}, bot, 1500)),
            "p99 8 ms",
        )
    times: list[float] = []
    while len(times) < 1000:
        screen = sit_down(app, "explosion", {"size": 4}, "person", "person")
        screen.commands()["hint"]()
        while screen.hint.is_thinking:
            times.append(
                to_pixels(
                    app,
                    lambda: screen.board.move_cursor(
                        random.choice(["up", "down", "left", "right"])
                    ),
                )
            )
    report("explosion: the cursor while master thinks", spread(times), "p99 8 ms")
    for side in (25, 50, 100):
        board = {"rows": side, "columns": side, "bombs": side * side * 15 // 100}
        report(
            f"bomber {side}×{side}: a move",
            spread(play_moves(app, "bomber", board, "solver", 200)),
            "50 ms",
        )
    times = []
    for _ in range(5):
        screen = sit_down(
            app, "bomber", {"layout": "/".join(["*" + "." * 99] + ["." * 100] * 99)}, "person"
        )
        times.append(to_pixels(app, lambda: screen.table.play("player", "reveal 100 100")))
    report("bomber 100×100: opening the whole board (worst of 5)", f"{max(times):.0f} ms", "250 ms")
    app.quit()


def rate() -> None:
    app, steps, seconds = open_gallery(), 0, 0.0
    while seconds < 60:
        screen = sit_down(app, "minemaze", {"speed": 30, "lives": 99}, "easy", "hard")
        began = time.monotonic()
        ends = began + 60.01 - seconds
        while not screen.round.result and time.monotonic() < ends:
            app.root.tk.dooneevent()
        steps += screen.round.step - len(screen.round.log)
        seconds += time.monotonic() - began
    report(
        "minemaze at speed 30 with two bots, for a minute",
        f"{steps / seconds:.3f} steps a second",
        "30 ± 1%",
    )
    app.quit()


def idle() -> None:
    app = open_gallery()
    sit_down(app, "bomber", {}, "person")
    tap(app, "Return")
    settle(app, 2)
    app.root.after(20_000, app.root.quit)
    used = time.process_time()
    app.root.mainloop()
    report(
        "CPU while bomber waits with its clock running",
        f"{(time.process_time() - used) / 20:.2%}",
        "1%",
    )
    app.quit()


def memory() -> None:
    def resident() -> str:
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return f"{pages * os.sysconf('SC_PAGE_SIZE') / 2**20:.1f}"

    def churn() -> None:
        for _ in range(100):
            tap(app, "F1")
            tap(app, "Escape")

    app, figures = open_gallery(), []
    settle(app, 1.5)
    for count in (300, 2500, 2500, 2500, 2500):
        for name, bot in (("explosion", "1984"), ("minemaze", "random"), ("bomber", "random")):
            play_moves(app, name, {}, bot, count // 3 + 1)
        figures.append(resident())
    sit_down(app, "bomber", {}, "person")
    churn()
    report("MiB in play, then after each 2,500 moves", ", ".join(figures), "60, flat")
    report("MiB after 200 more changes of screen", resident(), "flat")
    app.quit()


def hour() -> None:
    games = Catalog().games
    walled_apart = "/".join(
        ["#" * 40, "#B" + "." * 36 + "C#", *["#" + "." * 38 + "#"] * 21, "#" * 40]
    )
    played = Round(games["minemaze"], {"speed": 30, "layout": walled_apart})
    while played.step < 30 * 3600 * 5 // 4:  # an hour of steps, and a key in every fourth
        played.play("circle", "mine") if played.step % 5 == 4 else played.tick()
    path = home() / "hour.typein"
    path.parent.mkdir(exist_ok=True)
    figures = [
        timed(lambda: record.snapshot(played)),
        timed(lambda: path.write_bytes(record.dumps(played))),
    ]
    report(
        "An hour of minemaze at speed 30: save (window, thread)",
        "{:.1f} ms, {:.0f} ms".format(*figures),
        "no stall",
    )
    report(
        "... load",
        f"{timed(lambda: record.load(path, games)):.0f} ms, {path.stat().st_size / 2**20:.1f} MiB",
        "no stall",
    )
    playback = Playback(record.load(path, games))
    report(
        "... seek (median / p99)",
        spread([timed(lambda: playback.seek(random.randrange(played.step))) for _ in range(200)]),
        "no stall",
    )


def thinking() -> None:
    games = Catalog().games
    for title, options, target in (("10×10/15", {}, 50), ("Expert", EXPERT, 300)):
        rounds = [Round(games["bomber"], options, seed=seed) for seed in range(500)]
        times = [
            timed(
                lambda: one.play("player", f"reveal {1 + one.seed % 10} {1 + one.seed // 10 % 10}")
            )
            for one in rounds
        ]
        failed = sum(bool(one.notice) for one in rounds)
        report(
            f"No-guess deal, {title} (p95 of 500)",
            f"{percentile(times, 0.95):.0f} ms, {failed} gave up",
            f"{target} ms",
        )
    for size in (4, 6, 8):
        players = {"one": Player("", "1984"), "two": Player("", "1984")}
        whole = play_out(Round(games["explosion"], {"size": size}, players, seed=1))
        playback, times = Playback(whole), []
        for move in whole.log[:: 1 + len(whole.log) // 20]:
            playback.seek(move.step)
            times.append(timed(lambda: LocalBots(playback.round).consult(move.seat, "master")))
        report(
            f"master on {size}×{size} (longest of {len(times)} moves)",
            f"{max(times):.0f} ms",
            "about 1 s",
        )


SECTIONS = {
    section.__name__: section for section in (start, moves, rate, idle, memory, hour, thinking)
}

if __name__ == "__main__":
    random.seed(1)
    if len(sys.argv) != 2:  # each in a process of its own, so that none pays for another
        for section in sys.argv[1:] or SECTIONS:
            subprocess.run([sys.executable, __file__, section], check=True)
    else:
        game_screen.BEAT = 0.001  # no countdowns
        with _starting():  # the collector is set as it is for a player
            pass
        with stage():
            SECTIONS[sys.argv[1]]()
