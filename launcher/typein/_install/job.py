"""Long work with other processes, which reports its progress and can be cancelled."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile

from typein._files.errors import Refusal
from typein._files.log import log
from typein._files.processes import NO_WINDOW, spawn

LAST_BYTES = 30_000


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
        # Not a pipe: whatever the command leaves running would hold that open for ever.
        with TemporaryFile() as output:
            with spawn(command, output) as self._process:
                assert self._process.stdin
                self._process.stdin.close()
                try:
                    self.check()
                    with suppress(subprocess.TimeoutExpired):
                        self._process.wait(seconds)
                finally:
                    self._kill()
            status, self._process = self._process.returncode, None
            output.seek(max(0, output.seek(0, os.SEEK_END) - LAST_BYTES))
            told = output.read().decode(errors="replace")
        lines = [line.strip() for line in told.splitlines() if line.strip()]
        self.check()
        if status:
            log("\n".join([f"{command} ended with {status}:", *lines]))
        return status, lines

    def _kill(self) -> None:
        """With its children: pip runs git and build tools."""
        if (process := self._process) is None:
            return
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
            elif process.poll() is None:
                tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(tree, capture_output=True, creationflags=NO_WINDOW)
        process.kill()
