"""The time from a double-click to the gallery, compared with that of a bare Tk window."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import partial
from itertools import islice

from benchmarks.timing import report, spread, to_pixels
from pilots.real import TkPilot
from typein._base.paths import Paths
from typein._ui.node import Role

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
MOMENTS = ("takes input", "painted")


def start(python: Sequence[str] = (sys.executable,)) -> None:
    """Time the launcher's start in turns with bare Tk's, with no plugins and with 50."""
    for name in ("PYTHONDONTWRITEBYTECODE", "TYPEIN_HOME"):  # as a player has it
        os.environ.pop(name, None)
    for plugins, target in ((0, 3.5), (50, 4.5)):
        _install_plugins(plugins)
        bare_tk = [*python, "-c", BARE]
        launcher = [*python, "-c", LAUNCHER]
        runs = [until_ready(bare_tk) + until_ready(launcher) for _ in range(61)]
        medians = list(map(statistics.median, zip(*runs, strict=True)))
        for moment, bare, ours in zip(MOMENTS, medians[:2], medians[2:], strict=True):
            figure = f"{ours / bare:.2f}× ({ours:.0f} / {bare:.0f} ms)"
            report(f"Start with {plugins} plugins, against bare Tk: {moment}", figure, f"{target}×")


def scroll() -> None:
    """Time the key presses that scroll the gallery, once all the cards' pictures are drawn."""
    _install_plugins(50)
    pilot = TkPilot().launch()
    times = []
    for key in (["Down"] * 26 + ["Up"] * 26) * 3:
        pilot.wait(0.15)
        before = _titles(pilot)
        took = to_pixels(pilot, partial(pilot.keys, key))
        if _titles(pilot) != before:
            times.append(took)
    report("Scrolling 53 cards by a row (median / p99)", spread(times[25:]), "16 ms")
    pilot.quit()


def _titles(pilot: TkPilot) -> list[str]:
    return [node.label for node in pilot.nodes if node.role is Role.CARD]


def _install_plugins(count: int) -> None:
    for number in range(count):
        name = f"sample{number}"
        metadata = Paths.find().plugins / name / f"{name}-1.dist-info"
        metadata.mkdir(parents=True)
        (metadata / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (metadata / "entry_points.txt").write_text(f"[typein]\n{name} = {name}\n")
        (metadata.parent / f"{name}.py").write_text(PLUGIN)
        (metadata.parent / f"{name}.toml").write_text(f'id = "{name}"\nextends = "bomber"')


def until_ready(command: list[str]) -> list[float]:
    """Run a command, and return the milliseconds to each of MOMENTS."""
    nowhere = subprocess.DEVNULL
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdin=nowhere, stdout=subprocess.PIPE, stderr=nowhere
    ) as process:
        lines = islice(process.stdout or (), len(MOMENTS))  # Wine's services keep the pipe open
        return [1000 * (time.perf_counter() - start) for _ in lines]
