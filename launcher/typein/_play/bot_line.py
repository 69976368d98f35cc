"""Questions for bots, and the pipes that take them to a worker and back."""

from __future__ import annotations

import json
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from typein._files.log import log
from typein._language import words
from typein._language.words import tr
from typein._play import codec
from typein._play.bots import question
from typein._play.round import Round
from typein._system.clock import AwakeClock
from typein._system.processes import Helper, python


class Request:
    """A question on its way to a bot and back."""

    def __init__(self, played: Round, seat: str, bot: str) -> None:
        self.game, self.seat, self.bot = played.game.id, seat, bot
        self.state = played.state
        self.waited = AwakeClock()
        self.reply: dict[str, Any] | None = None
        self.line: Line | None = None
        asked = question(played, seat, bot)
        with played.guard:
            asked = asked._replace(state=codec.encode(asked.state))
        about = {"round": played.id, "game": played.game.id, "options": played.options}
        about["language"] = words.chosen()
        self.message = json.dumps({**about, "question": asked}).encode() + b"\n"

    def logged(self, fault: str) -> str:
        """For a failure that the worker could not log itself."""
        log(f"{fault}, in the game '{self.game}'. It was asked: {self.message.decode()}")
        return fault


class Line:
    """One worker process. Pipes can block, so only a thread touches them."""

    def __init__(self, flags: list[str]) -> None:
        self._helper = Helper(python("typein._play.worker", *flags))
        self.process = self._helper.process
        self._waiting: SimpleQueue[Request | None] = SimpleQueue()
        self._closed = False
        threading.Thread(target=self._relay, daemon=True).start()

    def send(self, request: Request) -> None:
        request.line = self
        self._waiting.put(request)

    def close(self) -> None:
        self._closed = True
        self._helper.end()
        self._waiting.put(None)

    def _relay(self) -> None:
        with suppress(OSError), self.process:
            while request := self._waiting.get():
                if request.line is self:
                    self._exchange(request)

    def _exchange(self, request: Request) -> None:
        assert self.process.stdin and self.process.stdout
        try:
            self.process.stdin.write(request.message)
            self.process.stdin.flush()
            request.reply = json.loads(self.process.stdout.readline())
        except (OSError, ValueError):
            if not self._closed:
                self._helper.end()
                status = self.process.returncode
                fault = tr(
                    "The bot '{bot}' stopped without an answer (exit {status})",
                    bot=request.bot,
                    status=status,
                )
                request.reply = {"fault": request.logged(fault)}
