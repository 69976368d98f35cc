"""How soon each bundle starts, in turns with the `typein` that pip installed."""

import os
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.starting import BARE, LAUNCHER, until_ready
from benchmarks.timing import report
from bundling.project import DIST, run
from wine import new_windows

RUNS = 7


def bundles() -> None:
    archives = list(DIST.glob("*linux*.tar.gz"))
    installers = list(DIST.glob("*-setup.exe"))
    if not (archives and installers):
        print("To time the bundles, first run: scripts/bundle linux; scripts/bundle windows")
        return
    with TemporaryDirectory() as scratch, new_windows(Path(scratch, "windows")) as wine:
        run("tar", "-xzf", max(archives), "--strip-components=1", "-C", scratch)
        wine.run(max(installers), "/S")
        python_exe = next(wine.drive.glob("users/*/AppData/Local/Programs/*/runtime/python.exe"))
        linux = [f"{scratch}/runtime/bin/python3", "-I"]
        under_wine = ["wine", str(python_exe), "-I"]
        commands = {
            "typein, from pip": [sys.executable, "-c", LAUNCHER],
            "The Linux bundle": [*linux, "-c", LAUNCHER],
            "The Windows bundle, under Wine": [*under_wine, "-c", LAUNCHER],
            "Its bare Tk window, under Wine": [*under_wine, "-c", BARE],
        }
        os.environ.clear()
        os.environ.update(wine.environment)
        times_by_name: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(RUNS):
            for name, command in commands.items():
                times_by_name[name].append(until_ready(command)[-1])
    for name, times in times_by_name.items():
        report(f"{name}: start until painted", f"{statistics.median(times):.0f} ms", "")
