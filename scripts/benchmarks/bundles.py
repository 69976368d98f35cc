"""How soon each bundle starts, in turns with the `typein` that pip installed."""

import os
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.starting import BARE, LAUNCHER, start, until_ready
from benchmarks.timing import report
from bundling.project import DIST, run
from wine import new_windows

RUNS = 7


def bundle_start() -> None:
    """Compare the Linux bundle's start with that of a bare Tk window in its own Python."""
    archives = list(DIST.glob("*linux*.tar.gz"))
    if not archives:
        print("To time the bundle, first run: scripts/bundle linux")
        return
    with TemporaryDirectory() as scratch:
        start(_unpack_linux_bundle(max(archives), scratch))


def _unpack_linux_bundle(archive: Path, folder: str) -> list[str]:
    """Return the command that runs its Python."""
    run("tar", "-xzf", archive, "--strip-components=1", "-C", folder)
    return [f"{folder}/runtime/bin/python3", "-I"]


def bundles() -> None:
    archives = list(DIST.glob("*linux*.tar.gz"))
    installers = list(DIST.glob("*-setup.exe"))
    if not (archives and installers):
        print("To time the bundles, first run: scripts/bundle linux; scripts/bundle windows")
        return
    with TemporaryDirectory() as scratch, new_windows(Path(scratch, "windows")) as wine:
        wine.run(max(installers), "/S")
        python_exe = next(wine.drive.glob("users/*/AppData/Local/Programs/*/runtime/python.exe"))
        linux = _unpack_linux_bundle(max(archives), scratch)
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
