"""The window while a game is played: its latency, clock, CPU and memory."""

import json
import math
import mmap
import random
import threading
import time
from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks.timing import report, spread, to_pixels
from pilots.real import TkPilot
from scratch_desktop import SCREEN_SIZE
from typein._base import disk
from typein._base.paths import Paths
from typein._desktop import gamepads, pad_reader
from typein._play.bots import LocalBots
from typein._play.round import Round
from typein._plugins.discovery import RECEIPT
from typein._screens.board_view import CURSOR_STEPS
from typein._screens.play.game import GameScreen
from typein._store.settings import players_for_seats

EXAMPLES = Path(__file__).parents[2] / "plugins" / "examples"
BOT_BY_GAME = {"bomber": "solver", "explosion": "1984", "minemaze": "normal"}
TAP_COUNT = 200
TAP_SECONDS = 0.05


def moves() -> None:
    """Time each game's moves, and the cursor while a bot thinks."""
    pilot = TkPilot().launch()
    for name, bot in BOT_BY_GAME.items():
        times = _play_moves(pilot, name, {}, bot, 3000)
        report(f"{name}: to pixels (median / p99)", spread(times), "p99 16 ms")
    times = []
    while len(times) < 1000:
        screen = _new_round(pilot, "explosion", {"size": 4}, "person", "person")
        screen.commands()["hint"].callback()
        while screen.session.advisers.hint.is_thinking:
            step = partial(screen.board.move_cursor, random.choice(list(CURSOR_STEPS)))
            times.append(to_pixels(pilot, step))
    report("explosion: the cursor while master thinks", spread(times), "p99 16 ms")
    pilot.resize(*SCREEN_SIZE)
    for name, bot in BOT_BY_GAME.items():
        times = _play_moves(pilot, name, {}, bot, 3000)
        report(f"{name}: to pixels at 1920×1080", spread(times), "p99 16 ms")
    pilot.quit()


def large() -> None:
    """Time Mad Bomber on large boards."""
    pilot = TkPilot().launch()
    for side in (25, 50, 100):
        board = {"rows": side, "columns": side, "bombs": side * side * 15 // 100}
        _, *times = _play_moves(pilot, "bomber", {**board, "first_move": "safe"}, "solver", 200)
        report(f"bomber {side}×{side}: a move", spread(times), "median 16 ms")
    times = []
    for _ in range(5):
        layout = "/".join(["*" + "." * 99] + ["." * 100] * 99)
        screen = _new_round(pilot, "bomber", {"layout": layout}, "person")
        times.append(to_pixels(pilot, partial(screen.session.play, "player", "reveal 100 100")))
    report("bomber 100×100: opening the whole board (worst of 5)", f"{max(times):.0f} ms", "250 ms")
    pilot.quit()


def rate() -> None:
    """Count Mine Maze's steps for a minute, at its highest speed."""
    pilot = TkPilot().launch()
    steps = 0
    seconds = 0.0
    while seconds < 60:
        screen = _new_round(pilot, "minemaze", {"speed": 30, "lives": 99}, "easy", "hard")
        began = time.monotonic()
        ends = began + 60.01 - seconds
        while not screen.round.result and time.monotonic() < ends:
            pilot.root.tk.dooneevent()
        steps += screen.round.step - len(screen.round.log)
        seconds += time.monotonic() - began
    figure = f"{steps / seconds:.3f} steps a second"
    report("minemaze at speed 30 with two bots, for a minute", figure, "30 ± 1%")
    pilot.quit()


def frames() -> None:
    """Count the frames of a 60 Hz game, and those shown over half a frame after they were due."""
    pilot = TkPilot()
    gaps: list[float] = []
    _link_project(EXAMPLES / "rebound")
    pilot.launch().resize(*SCREEN_SIZE)
    while sum(gaps) < 60:
        screen = _new_round(pilot, "rebound", {}, "demo")
        shown: dict[int, float] = {}  # when each tick was first on screen
        began = time.monotonic()
        while not screen.round.result and time.monotonic() - began < 60.1 - sum(gaps):
            pilot.root.tk.dooneevent()
            ticks = screen.round.step - len(screen.round.log)
            if ticks not in shown:
                pilot.root.update_idletasks()
                pilot.driver.flush()
                shown[ticks] = time.monotonic()
        gaps += [later - sooner for sooner, later in pairwise(shown.values())]
    late = sum(gap > 1.5 / 60 for gap in gaps) / len(gaps)
    figure = f"{len(gaps) / sum(gaps):.1f} a second, {late:.2%} late"
    report("rebound at 1920×1080: frames, over a minute", figure, "60, under 1% late")
    pilot.quit()


def idle() -> None:
    """Measure the processor's load while a game waits, without a gamepad and with one."""
    pilot = TkPilot().launch()
    _new_round(pilot, "bomber", {}, "person")
    pilot.keys("Return")
    report("CPU while bomber waits with its clock running", _share_of_cpu(pilot), "1%")
    sdl = gamepads.load()
    pilot.launcher.pads.is_wanted = lambda: True
    pilot.until(lambda: pilot.launcher.pads.reader and pilot.launcher.pads.reader.is_listening)
    index = sdl.SDL_JoystickAttachVirtual(sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
    pilot.run_main_loop(1)
    pilot.expect("Pad 1 is ready")
    report("The same with a virtual gamepad", _share_of_cpu(pilot), "1%")
    heard = _count_taps_heard(pilot, sdl, sdl.SDL_JoystickOpen(index))
    report(f"Taps of {1000 * TAP_SECONDS:.0f} ms heard from a resting pad", heard, "all")
    pilot.quit()


def _count_taps_heard(pilot: TkPilot, sdl: Any, stick: object) -> str:
    """Tap Mark at random moments, while the pad is polled at its slowest."""

    def tap() -> None:
        for _ in range(TAP_COUNT):
            sdl.SDL_JoystickSetVirtualButton(stick, sdl.SDL_CONTROLLER_BUTTON_B, 1)
            time.sleep(TAP_SECONDS)
            sdl.SDL_JoystickSetVirtualButton(stick, sdl.SDL_CONTROLLER_BUTTON_B, 0)
            time.sleep(random.uniform(0.1, 0.2))

    screen = _new_round(pilot, "bomber", {}, "person")
    finger = threading.Thread(target=tap)
    with mock.patch.object(pad_reader, "RESTING_AFTER_SECONDS", 0):
        finger.start()
        while finger.is_alive():
            pilot.run_main_loop(1)
    return f"{len(screen.round.log)} of {TAP_COUNT}"


def _share_of_cpu(pilot: TkPilot) -> str:
    pilot.run_main_loop(7)
    used = time.process_time()
    pilot.run_main_loop(20)
    return f"{(time.process_time() - used) / 20:.2%}"


def _link_project(project: Path) -> None:
    receipt = json.dumps({"version": 1, "source": str(project), "editable": True})
    disk.write(Paths.find().plugins / project.name / RECEIPT, receipt.encode())


def memory() -> None:
    """Measure the resident memory over many moves and changes of screen."""
    pilot = TkPilot().launch()
    figures = []
    pilot.wait(1.5)
    for count in (300, 2500, 2500, 2500, 2500):
        for name, bot in (("explosion", "1984"), ("minemaze", "random"), ("bomber", "random")):
            _play_moves(pilot, name, {}, bot, count // 3 + 1)
        pilot.speaker.tunes.clear()  # the pilot notes every beep, which the launcher does not
        figures.append(_resident_mib())
    _new_round(pilot, "bomber", {}, "person")
    pilot.keys(*["F1", "Escape"] * 100)
    report("MiB in play, then after each 2,500 moves", ", ".join(figures), "70, flat")
    report("MiB after 200 more changes of screen", _resident_mib(), "flat")
    pilot.quit()


def _resident_mib() -> str:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return f"{pages * mmap.PAGESIZE / 2**20:.1f}"


def _new_round(pilot: TkPilot, name: str, options: Mapping[str, object], *bots: str) -> GameScreen:
    game = pilot.arcade.registry.game(name)
    seats = zip(game.config.seats, bots, strict=True)
    players = players_for_seats({seat: {"name": seat, "player": bot} for seat, bot in seats})
    screen = pilot.show_round(Round.deal(game, options, players, random.getrandbits(32)))
    pilot.until_running()
    return screen


def _play_moves(
    pilot: TkPilot, name: str, options: Mapping[str, object], bot: str, count: int
) -> list[float]:
    """Play rounds from their start, and return the time of each move, wave or step."""
    times: list[float] = []
    people = ["person"] * len(pilot.arcade.registry.game(name).config.seats)
    while len(times) < count:
        screen = _new_round(pilot, name, options, *people)
        round_ = screen.round
        bots = LocalBots(round_)
        while not round_.result and len(times) < count:
            for seat in round_.active:
                if move := bots.consult(seat, bot).move:
                    cell = screen.board.frame.cell_by_move.get(move)
                    if cell:  # the cursor gets there first
                        to_pixels(pilot, partial(screen.board.set_cursor, cell))
                    times.append(to_pixels(pilot, partial(screen.session.play, seat, move)))
                    break
            if round_.delay is not None:
                times.append(to_pixels(pilot, screen.session.live_round.tick))
            # In play, a step's effects have mostly gone before the next.
            to_pixels(pilot, partial(screen.board.effects.advance, math.inf))
        if round_.result:
            pilot.until_result()
    return times
