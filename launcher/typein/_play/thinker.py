"""The window's line to the process in which bots think."""

from __future__ import annotations

import json
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from typein._api.bots import Advice
from typein._files.processes import python, spawn
from typein._games import guard
from typein._games.guard import PluginFault, log
from typein._play import codec
from typein._play.bots import question
from typein._play.round import Round

if TYPE_CHECKING:
    from subprocess import Popen


class Thought:
    """A question on its way to a bot and back."""

    def __init__(self, played: Round, seat: str, bot: str) -> None:
        self.seat, self.bot = seat, bot
        self.state = played.state
        self.asked_at = time.monotonic()
        self.reply: dict[str, Any] | None = None
        self.wanted = True
        asked = question(played, seat, bot)
        with played.guard:
            asked = asked._replace(state=codec.encode(asked.state))
        about = {"round": played.id, "game": played.game.id, "options": played.options}
        self.request = json.dumps({**about, "question": asked}).encode() + b"\n"


class Thinker:
    """The process starts at the first question, and again after it has been stopped."""

    def __init__(self, safe_mode: bool = False) -> None:
        self._flags = ["--safe-mode"] * safe_mode
        self._process: Popen[bytes] | None = None
        self._waiting: SimpleQueue[Thought | None] = SimpleQueue()

    def ask(self, played: Round, seat: str, bot: str) -> Thought:
        thought = Thought(played, seat, bot)
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = spawn(python("typein._play.worker", *self._flags), errors=False)
            self._waiting = SimpleQueue()
            threading.Thread(
                target=_relay, args=[self._process, self._waiting], daemon=True
            ).start()
        self._waiting.put(thought)
        return thought

    def collect(self, thought: Thought) -> Advice | None:
        """The bot's answer, or None while it is still thinking."""
        reply = thought.reply
        if reply is None:
            if time.monotonic() - thought.asked_at < 1.5 * guard.PATIENCE:
                return None
            self.stop()  # it is stuck where even the worker's own guard cannot reach
            raise PluginFault(f"The bot '{thought.bot}' did not answer, and was stopped")
        if "fault" in reply:
            log.error("%s\n%s", reply["fault"], reply.get("traceback", ""))
            raise PluginFault(reply["fault"])
        return Advice(**reply)

    def drop(self, thought: Thought) -> None:
        """Give up on a question. A bot that has been long at it must not hold up the next."""
        thought.wanted = False
        if thought.reply is None and time.monotonic() - thought.asked_at > 2:
            self.stop()

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._waiting.put(None)
            self._process = None


def _relay(process: Popen[bytes], waiting: SimpleQueue[Thought | None]) -> None:
    """Pipes can block, so only this thread touches them."""
    assert process.stdin and process.stdout
    with suppress(OSError), process:
        while thought := waiting.get():
            if thought.wanted:
                try:
                    process.stdin.write(thought.request)
                    process.stdin.flush()
                    thought.reply = json.loads(process.stdout.readline())
                except (OSError, ValueError):
                    thought.reply = {"fault": f"The bot '{thought.bot}' stopped without an answer"}
