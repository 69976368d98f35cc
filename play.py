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
ENVIRONMENT = HERE / ".venv-play"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
READY = ENVIRONMENT / "ready"  # written last, so an interrupted set-up is simply done again
WINDOWLESS = {"list", "run", "match", "screenshot", "config", "theme", "plugin", "doctor"}


class Trouble(Exception):
    """Something that the player has to mend."""


def check_python() -> None:
    if tuple(sys.version_info) < (3, 11):
        version = sys.version.split()[0]
        raise Trouble(f"It needs Python 3.11 or newer, not {version}. Get it from python.org.")
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        raise Trouble("This Python has no venv. On Debian or Ubuntu, install python3-venv.")


def check_tkinter() -> None:
    try:
        importlib.import_module("tkinter")
    except ImportError:
        raise Trouble(
            "This Python has no tkinter. Install python3-tk (Debian, Ubuntu), python3-tkinter "
            "(Fedora), tk (Arch) or python-tk (Homebrew), or get Python from python.org."
        ) from None


def fingerprint() -> str:
    """It changes when the folder is moved or the dependencies change."""
    return hashlib.sha256(bytes(HERE) + (HERE / "pyproject.toml").read_bytes()).hexdigest()


def is_ready() -> bool:
    return PYTHON.exists() and READY.exists() and READY.read_text() == fingerprint()


def set_up() -> None:
    steps = {
        "Making a private environment": [sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)],
        "Fetching the libraries": [str(PYTHON), "-m", "pip", "install", "--editable", str(HERE)],
    }
    print("Setting up Type-In Arcade. This happens once, and needs the internet.", file=sys.stderr)
    if READY.exists():
        READY.unlink()
    with Notice() as notice:
        for number, (step, command) in enumerate(steps.items(), 1):
            print(f"[{number}/{len(steps)}] {step} ", end="", file=sys.stderr, flush=True)
            run(command, f"Setting up Type-In Arcade, this once.\n\n{step}", notice)
    READY.write_text(fingerprint())


def run(command: "list[str]", step: str, notice: "Notice") -> None:
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        beats = 0
        while process.poll() is None:
            beats += 1
            notice.show(f"{step}{'.' * (beats // 5 % 4):<3}")
            print("." * (beats % 10 == 0), end="", file=sys.stderr, flush=True)
            time.sleep(0.1)
        print(file=sys.stderr)
        if process.returncode:
            log.seek(0)
            told = "\n".join(log.read().decode(errors="replace").splitlines()[-6:])
            raise Trouble(f"The set-up failed. Check that you are online, and try again.\n\n{told}")


class Notice:
    """A small window for whoever double-clicked. Without Tk, it does nothing."""

    def __enter__(self) -> "Notice":
        self._label = None
        if not (sys.stderr.isatty() or WINDOWLESS & set(sys.argv)):
            with suppress(Exception):
                import tkinter

                root = tkinter.Tk()
                root.title("Type-In Arcade")
                self._label = tkinter.Label(root, bg="#0f0c1d", fg="#ffd23f", font="TkFixedFont")
                self._label.configure(padx=40, pady=30, wraplength="16c")
                self._label.pack()
        return self

    def show(self, text: str, wait: bool = False) -> None:
        with suppress(Exception):  # the player may have closed it
            if self._label:
                self._label.configure(text=text)
                self._label.mainloop() if wait else self._label.update()

    def __exit__(self, *error: object) -> None:
        with suppress(Exception):
            if self._label:
                self._label.master.destroy()


def main() -> int:
    if sys.stderr is None:  # pythonw on Windows
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    try:
        if not is_ready():
            check_python()
            if not WINDOWLESS & set(sys.argv):
                check_tkinter()
            set_up()
    except KeyboardInterrupt:
        return 130
    except (Trouble, OSError) as trouble:
        message = f"Type-In Arcade cannot start. {trouble}"
        print(message, file=sys.stderr)
        with Notice() as notice:
            notice.show(message, wait=True)
        if os.name == "nt" and sys.stdin and sys.stdin.isatty():
            input("Press Enter to close this window.")
        return 2
    is_double_click = not sys.argv[1:] and not sys.stderr.isatty()
    command = [
        str(PYTHON),
        "-P",
        "-m",
        "typein._cli" if is_double_click else "typein",
        *sys.argv[1:],
    ]
    if os.name != "nt":  # there, exec would hand the console back too early
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
