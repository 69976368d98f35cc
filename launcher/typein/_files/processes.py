"""Starting the other processes that we need."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen


def python(module: str, *arguments: str) -> list[str]:
    """A command for this same Python. -P keeps the working folder off its import path."""
    return [sys.executable, "-P", "-m", module, *arguments]


def spawn(command: list[str], *, errors: bool) -> Popen[bytes]:
    """Start it on pipes, in a process group of its own, and with no console on Windows."""
    import subprocess

    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT if errors else subprocess.DEVNULL,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", "GIT_TERMINAL_PROMPT": "0"},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
