#!/usr/bin/env python3
"""Start Type-In Arcade. The first run sets up a private environment; later ones start at once.

It may be started by an old Python, so it keeps to syntax that 3.6 can read.
"""

import hashlib
import importlib.util
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

HERE = Path(__file__).resolve().parent
# The extras whose libraries have no wheel for some systems, each with its step's name.
OPTIONAL_STEPS = {
    "sound": "Looking for sound",
    "speech": "Looking for speech",
    "together": "Looking for play with friends",
}
SOURCE_FOLDERS = ("launcher", "plugins", "themes")
WINDOWLESS_COMMANDS = {
    "catalogue",
    "config",
    "doctor",
    "host",
    "inspect",
    "join",
    "list",
    "match",
    "plugin",
    "run",
    "screenshot",
    "server",
    "share",
    "theme",
}


class SetupError(Exception):
    """A problem with the set-up that the player has to mend."""


def check_python() -> None:
    if tuple(sys.version_info) < (3, 11):
        version = sys.version.split()[0]
        raise SetupError(f"It needs Python 3.11 or newer, not {version}. Get it from python.org.")
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        raise SetupError("This Python has no venv. On Debian or Ubuntu, install python3-venv.")


def check_tkinter() -> None:
    try:
        importlib.import_module("tkinter")
    except ImportError:
        raise SetupError(
            "This Python has no tkinter. Install python3-tk (Debian, Ubuntu), python3-tkinter "
            "(Fedora), tk (Arch) or python-tk (Homebrew), or get Python from python.org."
        ) from None


def fingerprint() -> str:
    """Return a hash that changes with the running Python, and with any file of the arcade's."""
    files = [path for folder in SOURCE_FOLDERS for path in (HERE / folder).rglob("*.*")]
    files = [path for path in files if path.is_file() and path.suffix != ".pyc"]
    stamps = [(path, path.stat().st_mtime_ns) for path in sorted([HERE / "pyproject.toml", *files])]
    return hashlib.sha256(ascii([sys.version, sys.base_prefix, stamps]).encode()).hexdigest()


def requirements() -> "tuple[list[str], dict[str, list[str]]]":
    """Return the libraries that the arcade cannot do without, and those of each extra.

    No marker can tell a 32-bit Python on Windows, so pip alone would try to compile some extras.
    """
    import tomllib  # noqa: PLC0415 (an old Python lacks it)

    project = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    optional = {library for extra in OPTIONAL_STEPS for library in extras[extra]}
    essential = [line for line in project["dependencies"] if line.split(";")[0] not in optional]
    return essential, extras


class Environment:
    """A virtual environment among the user's data, which holds a plain copy of the arcade.

    An editable install would depend on a .pth file, which Python skips if iCloud has hidden it and
    misreads if it has an accent. And a Mac app may not read Documents.
    """

    def __init__(self) -> None:
        self._folder = data_folder() / "typein-arcade-python"
        # It is written last, so a broken-off set-up is done again.
        self._fingerprint_file = self._folder / "ready"

    def python(self, windows_name: str = "python.exe") -> str:
        """Return the path of the environment's Python."""
        # Windows moves what a Microsoft Store Python writes, so the real path is needed.
        folder = Path(os.path.realpath(self._folder))
        return str(folder / "Scripts" / windows_name if os.name == "nt" else folder / "bin/python")

    def is_ready(self) -> bool:
        if not self._fingerprint_file.exists():
            return False
        return self._fingerprint_file.read_text() == fingerprint() and Path(self.python()).exists()

    def can_import(self, *modules: str) -> bool:
        command = [self.python(), "-P", "-c", f"import {', '.join(modules)}"]
        try:
            return subprocess.run(command, capture_output=True).returncode == 0
        except OSError:
            return False

    def set_up(self) -> None:
        """Install or update the arcade. Only the first run and a new Python need the internet."""
        print("Setting up Type-In Arcade. The first time needs the internet.", file=sys.stderr)
        needed = ["pip", "tkinter"] if importlib.util.find_spec("_tkinter") else ["pip"]
        with Notice() as notice:
            if not self.can_import(*needed):
                venv = [sys.executable, "-m", "venv", "--clear", str(self._folder)]
                run_step(venv, "Making a private environment", notice)
            pip = [self.python(), "-m", "pip", "install", "--disable-pip-version-check"]
            essential, extras = requirements()
            run_step([*pip, "hatchling>=1.27", *essential], "Fetching the libraries", notice)
            arcade = ["--no-build-isolation", "--no-deps", str(HERE)]
            run_step([*pip, *arcade], "Installing the arcade", notice)
            for extra, step in OPTIONAL_STEPS.items():
                with suppress(SetupError):  # only that feature is lost
                    run_step([*pip, "--only-binary", ":all:", *extras[extra]], step, notice)
        self._fingerprint_file.write_text(fingerprint())


def data_folder() -> Path:
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"])
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")


def run_step(command: "list[str]", step: str, notice: "Notice") -> None:
    """Run one step of the set-up, and show dots while it works."""
    print(f"{step} ", end="", file=sys.stderr, flush=True)
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        polls = 0
        while process.poll() is None:
            polls += 1
            dots = "." * (polls // 5 % 4)
            notice.show(f"Setting up Type-In Arcade.\n\n{step}{dots:<3}")
            if polls % 10 == 0:
                print(".", end="", file=sys.stderr, flush=True)
            time.sleep(0.1)
        print(file=sys.stderr)
        if process.returncode:
            log.seek(0)
            last_lines = "\n".join(log.read().decode(errors="replace").splitlines()[-6:])
            raise SetupError(
                f"The set-up failed. Check that you are online, and try again.\n\n{last_lines}"
            )


def is_double_click() -> bool:
    """Say whether a double click started this script.

    On Windows a double click has a console too, but one that closes before it can be read.
    """
    return not sys.argv[1:] and (os.name == "nt" or not sys.stderr.isatty())


class Notice:
    """A small window for a player who double-clicked. Without Tk, it does nothing."""

    def __enter__(self) -> "Notice":
        self._label = None
        if is_double_click():
            with suppress(Exception):
                import tkinter  # noqa: PLC0415 (this Python may have none)

                root = tkinter.Tk()
                root.title("Type-In Arcade")
                self._label = tkinter.Label(root, bg="#0f0c1d", fg="#ffd23f", font="TkFixedFont")
                self._label.configure(padx=40, pady=30, wraplength="16c")
                self._label.pack()
        return self

    @property
    def was_shown(self) -> bool:
        return self._label is not None

    def show(self, text: str, wait: bool = False) -> None:
        with suppress(Exception):  # the player may have closed it
            if self._label:
                self._label.configure(text=text)
                if wait:
                    self._label.mainloop()
                else:
                    self._label.update()

    def __exit__(self, *error: object) -> None:
        with suppress(Exception):
            if self._label:
                self._label.master.destroy()


def prepare(environment: Environment) -> None:
    """Set up the environment. If an update fails, the version already there will do."""
    check_python()
    if not WINDOWLESS_COMMANDS & set(sys.argv):
        check_tkinter()
    try:
        environment.set_up()
    except SetupError:
        if not environment.can_import("typein._store.arcade"):
            raise
        print("It could not be brought up to date, so it starts as it was.", file=sys.stderr)


def show_error(message: str) -> None:
    print(message, file=sys.stderr)
    with Notice() as notice:
        notice.show(message, wait=True)
    if os.name == "nt" and is_double_click() and not notice.was_shown:
        with suppress(EOFError, RuntimeError):
            input("Press Enter to close this window.")


def start(environment: Environment) -> int:
    """Start the arcade, and return its exit status. Except on Windows, it replaces this process."""
    module = "typein._cli" if is_double_click() else "typein"
    arguments = ["-P", "-m", module, *sys.argv[1:]]
    if os.name != "nt":  # there, exec would hand the console back too early
        os.execv(environment.python(), [environment.python(), *arguments])
    if is_double_click():  # so that the console can close
        subprocess.Popen([environment.python("pythonw.exe"), *arguments])
        return 0
    return subprocess.call([environment.python(), *arguments])


def main() -> int:
    if sys.stderr is None:  # pythonw on Windows
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    try:
        environment = Environment()
        if not environment.is_ready():
            prepare(environment)
        return start(environment)
    except KeyboardInterrupt:
        return 130
    except (SetupError, OSError) as error:
        show_error(f"Type-In Arcade cannot start. {error}")
        return 2


if __name__ == "__main__":
    sys.exit(main())
