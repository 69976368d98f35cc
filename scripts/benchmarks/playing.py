"""The window while a game is played: its latency, clock, CPU and memory."""

import mmap
import random
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from benchmarks.timing import report, spread, to_pixels
from stage import FULL_SCREEN, resize, settle, sit_down, tap
from typein._play.bots import LocalBots
from typein._play.round import Round
from typein._user.settings import seated
from typein._window.app import App
from typein._window.board import DIRECTIONS
from typein._window.entrances import open_gallery
from typein._window.playing.game import GameScreen

PLAYERS = {"bomber": "solver", "explosion": "1984", "minemaze": "normal"}


def moves() -> None:
    app = open_gallery()
    for name, bot in PLAYERS.items():
        times = _play_moves(app, name, {}, bot, 3000)
        report(f"{name}: to pixels (median / p99)", spread(times), "p99 8 ms")
    times = []
    while len(times) < 1000:
        screen = _new_round(app, "explosion", {"size": 4}, "person", "person")
        screen.commands()["hint"]()
        while screen.advisers.hint.is_thinking:
            step = partial(screen.board.move_cursor, random.choice(list(DIRECTIONS)))
            times.append(to_pixels(app, step))
    report("explosion: the cursor while master thinks", spread(times), "p99 8 ms")
    resize(app, FULL_SCREEN)
    for name, bot in PLAYERS.items():
        report(f"{name}: to pixels at 1920×1080", spread(_play_moves(app, name, {}, bot, 1000)), "")
    app.quit()


def large() -> None:
    app = open_gallery()
    for side in (25, 50, 100):
        board = {"rows": side, "columns": side, "bombs": side * side * 15 // 100}
        _, *times = _play_moves(app, "bomber", {**board, "first_move": "safe"}, "solver", 200)
        report(f"bomber {side}×{side}: a move", spread(times), "50 ms")
    times = []
    for _ in range(5):
        layout = "/".join(["*" + "." * 99] + ["." * 100] * 99)
        screen = _new_round(app, "bomber", {"layout": layout}, "person")
        times.append(to_pixels(app, partial(screen.live_round.play, "player", "reveal 100 100")))
    report("bomber 100×100: opening the whole board (worst of 5)", f"{max(times):.0f} ms", "250 ms")
    app.quit()


def rate() -> None:
    app, steps, seconds = open_gallery(), 0, 0.0
    while seconds < 60:
        screen = _new_round(app, "minemaze", {"speed": 30, "lives": 99}, "easy", "hard")
        began = time.monotonic()
        ends = began + 60.01 - seconds
        while not screen.round.result and time.monotonic() < ends:
            app.root.tk.dooneevent()
        steps += screen.round.step - len(screen.round.log)
        seconds += time.monotonic() - began
    figure = f"{steps / seconds:.3f} steps a second"
    report("minemaze at speed 30 with two bots, for a minute", figure, "30 ± 1%")
    app.quit()


def idle() -> None:
    app = open_gallery()
    _new_round(app, "bomber", {}, "person")
    tap(app, "Return")
    settle(app, 2)
    app.root.after(20_000, app.root.quit)
    used = time.process_time()
    app.root.mainloop()
    share = (time.process_time() - used) / 20
    report("CPU while bomber waits with its clock running", f"{share:.2%}", "1%")
    app.quit()


def memory() -> None:
    app, figures = open_gallery(), []
    settle(app, 1.5)
    for count in (300, 2500, 2500, 2500, 2500):
        for name, bot in (("explosion", "1984"), ("minemaze", "random"), ("bomber", "random")):
            _play_moves(app, name, {}, bot, count // 3 + 1)
        figures.append(_resident())
    _new_round(app, "bomber", {}, "person")
    tap(app, *["F1", "Escape"] * 100)
    report("MiB in play, then after each 2,500 moves", ", ".join(figures), "60, flat")
    report("MiB after 200 more changes of screen", _resident(), "flat")
    app.quit()


def _resident() -> str:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return f"{pages * mmap.PAGESIZE / 2**20:.1f}"


def _new_round(app: App, name: str, options: Mapping[str, object], *bots: str) -> GameScreen:
    game = app.arcade.registry.game(name)
    seats = zip(game.config.seats, bots, strict=True)
    players = seated({seat: {"name": seat, "player": bot} for seat, bot in seats})
    screen = sit_down(app, Round(game, options, players, random.getrandbits(32)))
    settle(app, until=lambda: screen.live_round.running)
    return screen


def _play_moves(
    app: App, name: str, options: Mapping[str, object], bot: str, count: int
) -> list[float]:
    """The time of each move, wave or step, from a round's first to its last."""
    times: list[float] = []
    people = ["person"] * len(app.arcade.registry.game(name).config.seats)
    while len(times) < count:
        screen = _new_round(app, name, options, *people)
        played, bots = screen.round, LocalBots(screen.round)
        while not played.result and len(times) < count:
            for seat in played.active:
                if move := bots.consult(seat, bot).move:
                    if cell := screen.board.frame.offering.get(move):  # the cursor gets there first
                        to_pixels(app, partial(screen.board.go_to, cell))
                    times.append(to_pixels(app, partial(screen.live_round.play, seat, move)))
                    break
            if played.delay is not None:
                times.append(to_pixels(app, played.tick))
        if played.result:
            settle(app, until=partial(getattr, screen, "shows_result"))
    return times
