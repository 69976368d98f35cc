"""The process in which bots think. It answers each `BotTask` that `bot_process` sends to it."""

import io
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from typein._api.engine import Engine, Rng
from typein._base.errors import UserError
from typein._base.log import start_logging
from typein._base.paths import Paths
from typein._play import codec
from typein._play.bot_request import BotTask, Reply
from typein._play.bots import BotQuestion, ask_bot
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.registry import Registry


class _RoundContext:
    """The engine and the bots' memories, which are kept between the questions of one round."""

    def __init__(
        self, round_id: str, game: LoadedGame, engine: Engine[Any], state_type: type
    ) -> None:
        self.round_id = round_id
        self._game = game
        self._engine = engine
        self._state_type = state_type
        self._memories: dict[tuple[str, str], dict[str, Any]] = {}  # by seat and bot

    @classmethod
    def load(cls, registry: Registry, task: BotTask) -> Self:
        """Switch to a task's language, and build the engine of its round."""
        registry.languages.use(task.language)
        if task.draft:
            registry = registry.with_draft(task.draft)
        game = registry.game(task.game)
        engine = game.build(task.options)
        with game.guard():
            state_type = type(engine.start(Rng(0)))
        return cls(task.round_id, game, engine, state_type)

    def reply(self, question: BotQuestion) -> Reply:
        with self._game.guard():
            state = codec.decode(self._state_type, question.state)
        memory = self._memories.setdefault((question.seat, question.bot), {})
        advice = ask_bot(self._game, self._engine, question._replace(state=state), memory)
        return vars(advice)


def serve(
    receive: Callable[[], BotTask], send: Callable[[Reply], None], paths: Paths, safe_mode: bool
) -> None:
    """Answer tasks until the window has gone."""
    _detach_from_terminal()
    start_logging(paths)
    window = multiprocessing.parent_process()
    if not (window and window.is_alive()):  # it went before there was a process group to kill
        return
    registry = Registry.load(paths, safe_mode=safe_mode)
    context = None
    with suppress(EOFError, ConnectionError):
        while True:
            task = receive()
            try:
                if context is None or context.round_id != task.round_id:
                    context = _RoundContext.load(registry, task)
                reply = context.reply(task.question)
            except UserError as error:
                reply = {"fault": str(error)}
            send(reply)


def _detach_from_terminal() -> None:
    """Let a bot read nothing and print to nowhere, and leave Ctrl+C to the window."""
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        os.setsid()
    null_device = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null_device, descriptor)
    sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    sys.stdout = sys.stderr = os.fdopen(null_device, "w", encoding="utf-8", errors="replace")
