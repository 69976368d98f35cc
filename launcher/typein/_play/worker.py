"""The process in which bots think: a line of JSON in, a line of JSON out."""

import json
import os
import sys
from typing import Any

from typein._api.rng import Rng
from typein._files.errors import Refusal
from typein._games.registry import Registry
from typein._play import codec
from typein._play.bots import Question, answer


class _Mind:
    """What is kept between the questions of one round."""

    def __init__(self, registry: Registry, request: dict[str, Any]) -> None:
        self.round = request["round"]
        registry.languages.use(request["language"])
        self._game = registry.game(request["game"])
        self._engine = self._game.build(request["options"])
        with self._game.guard():
            self._kind = type(self._engine.start(Rng(0)))
        self._memories: dict[tuple[str, str], dict[str, Any]] = {}

    def reply(self, asked: Question) -> dict[str, Any]:
        with self._game.guard():
            asked = asked._replace(state=codec.decode(self._kind, asked.state))
        memory = self._memories.setdefault((asked.seat, asked.bot), {})
        return vars(answer(self._game, self._engine, asked, memory))


def serve(safe_mode: bool) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # whatever a bot prints is not a reply
    requests = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # ... nor can it read a request
    registry, mind = Registry(safe_mode=safe_mode), None
    for request in map(json.loads, requests):
        try:
            if mind is None or mind.round != request["round"]:
                mind = _Mind(registry, request)
            reply = mind.reply(Question(*request["question"]))
        except Refusal as refusal:
            reply = {"fault": str(refusal)}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    serve("--safe-mode" in sys.argv)
