"""Run the tests on Windows' Python under Wine. The bundles' tests use its `Wine` too."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from pyvirtualdisplay.display import Display

from bundling import interpreter, runtime
from bundling.project import ROOT, TEST_TOOLS
from bundling.systems import WINDOWS
from network.loopback import loopback_only

# Wine has none of Windows' fonts, so one of this machine's with that letter stands in for each.
FONTS = {"segoeui.ttf": "И", "msyh.ttc": "李"}

FIXED_ADDRESSES = 0x0040000  # ADDR_NO_RANDOMIZE, which child processes inherit

BOOT_COMMANDS = (
    "wine wineboot -i",
    "wineserver -k",  # a first boot leaves two of each service, and then every window is slow
    "wineserver -w",
    "wineserver -p",
    "wine winecfg -v win10",  # the services start here, or they would hold a test's pipe open
)


class Wine:
    """A Wine prefix. It has a HOME of its own too, since Wine links the desktop into that."""

    def __init__(self, folder: Path) -> None:
        self.drive = folder / "prefix" / "drive_c"
        unwanted = ("XDG_", "PYTHON", "PYTEST", "TYPEIN", "VIRTUAL_ENV", "WINE")
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(unwanted)
        }
        certificates = {  # so that pip reaches whatever index this machine's pip does
            name: "Z:" + value
            for name, value in inherited.items()
            if name.endswith(("_CERT", "_CERT_FILE", "_CA_BUNDLE"))
        }
        self.environment = inherited | certificates | loopback_only()
        self.environment |= {
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe=",
        }

    def on_drive(self, path: Path) -> str:
        """Return the Windows path of a file on drive C."""
        return str(PureWindowsPath("C:/", path.relative_to(self.drive)))

    def start(self, *command: str | Path, cwd: Path | None = None) -> subprocess.Popen[bytes]:
        """Start a Windows program, with a pipe for output: its Python cannot use a file."""
        return subprocess.Popen(
            ["wine", *command],
            env=self.environment,
            cwd=cwd or self.drive.parents[1],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def run(self, *command: str | Path) -> str:
        """Run a Windows program to its end, and return its output."""
        with self.start(*command) as process:
            raw_output, _ = process.communicate()
        output = raw_output.decode(errors="replace").replace("\r\n", "\n")
        if process.returncode:
            raise RuntimeError(f"{command} ended with {process.returncode}:\n{output}")
        return output


@contextmanager
def new_windows(folder: Path) -> Iterator[Wine]:
    """Boot a new Wine prefix in `folder`, and end its processes afterwards."""
    # Debian's Wine has no preloader, so a process whose heap falls on a page that Windows
    # reserves cannot start.
    ctypes.CDLL(None).personality(FIXED_ADDRESSES)
    wine = Wine(folder)
    (folder / "prefix").mkdir(parents=True)
    nowhere = subprocess.DEVNULL
    try:
        for command in BOOT_COMMANDS:
            subprocess.check_call(
                command.split(), env=wine.environment, stdout=nowhere, stderr=nowhere
            )
        for name, letter in FONTS.items():
            match = ["fc-match", "--format=%{file}", f"sans:charset={ord(letter):x}"]
            font_file = subprocess.check_output(match, text=True)
            (wine.drive / "windows" / "Fonts" / name).symlink_to(font_file)
        yield wine
    finally:
        subprocess.run(["wineserver", "-k"], env=wine.environment, check=False)
        subprocess.run(["wineserver", "-w"], env=wine.environment, check=False)


def run_tests(wine: Wine, arguments: list[str]) -> int:
    """Run pytest on the bundle's Python, with the test tools added, and return its status."""
    folder = wine.drive / "python"
    project = wine.drive / "project"
    interpreter.assemble(WINDOWS, folder, tuple(set(interpreter.UNUSED) - {"ensurepip"}))
    runtime.install(WINDOWS, folder, "pip", *TEST_TOOLS)
    runtime.precompile(WINDOWS, folder)
    ignored = shutil.ignore_patterns(".git", ".venv*", ".*_cache", "__pycache__", "build", "dist")
    shutil.copytree(ROOT, project, ignore=ignored)
    wine.run("C:/python/python.exe", "-m", "pip", "install", "--editable", "C:/project")
    pytest = "C:/python/python.exe", "-u", "-m", "pytest", "-n", "auto", "--dist", "worksteal"
    with wine.start(*pytest, "-rsfE", *arguments, cwd=project) as tests:
        assert tests.stdout
        for line in tests.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    return tests.returncode


if __name__ == "__main__":
    with (
        TemporaryDirectory() as scratch,
        Display(size=(1600, 1000), color_depth=24),
        new_windows(Path(scratch)) as windows,
    ):
        sys.exit(run_tests(windows, sys.argv[1:]))
