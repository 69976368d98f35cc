"""Long work with other processes, which reports its progress and can be cancelled."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from typein._files.errors import Refusal
from typein._files.log import log
from typein._files.processes import NO_WINDOW, spawn


class Job:
    def __init__(self, report: Callable[[str], None] = lambda line: None) -> None:
        self.report = report
        self.cancelled = False
        self._process: subprocess.Popen[bytes] | None = None

    def cancel(self) -> None:
        """May be called from any thread."""
        self.cancelled = True
        self._kill()

    def check(self) -> None:
        if self.cancelled:
            raise Refusal("Cancelled. Nothing was changed.")

    def run(self, command: list[str], seconds: float) -> tuple[int, list[str]]:
        """The command's exit status and the last of its lines."""
        self.check()
        lines: list[str] = []
        timer = threading.Timer(seconds, self._kill)
        with spawn(command, errors=True) as self._process:
            assert self._process.stdin and self._process.stdout
            self._process.stdin.close()
            try:
                timer.start()
                self.check()
                for raw in self._process.stdout:
                    if line := raw.decode(errors="replace").strip():
                        lines = [*lines[-200:], line]
                status = self._process.wait()
            finally:
                timer.cancel()
                self._kill()
        self.check()
        if status:
            log("\n".join([f"{command} ended with {status}:", *lines]))
        return status, lines

    def _kill(self) -> None:
        """With its children: pip runs git and build tools."""
        if self._process is None or self._process.returncode is not None:
            return
        with suppress(OSError):
            if sys.platform == "win32":
                tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                subprocess.run(tree, capture_output=True, creationflags=NO_WINDOW)
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
