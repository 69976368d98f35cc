"""What the window asks of the process in which bots think, and what comes back."""

import logging
from pathlib import Path
from typing import Any, NamedTuple, Self

from typein._base import i18n
from typein._base.clock import AwakeClock
from typein._play import codec
from typein._play.bots import BotQuestion, make_question
from typein._play.round import Round
from typein._plugins.draft_faults import DRAFT

logger = logging.getLogger(__name__)

Reply = dict[str, Any]  # the fields of an `Advice`, or a "fault"


class BotRequest:
    """A question on its way to a bot, with the reply once that has come back."""

    def __init__(self, task: "BotTask", state: Any) -> None:
        self.task = task
        self.bot = task.question.bot
        self.state = state
        self.seconds_waited = AwakeClock()
        self.reply: Reply | None = None
        self.connection: object = None  # the one that carries it, until it is dropped

    @classmethod
    def prepare(cls, round_: Round, seat: str, bot: str) -> Self:
        """Return a request for a bot's advice to a seat, in the round as it stands."""
        question = make_question(round_, seat, bot)
        with round_.guard:
            question = question._replace(state=codec.encode(question.state))
        options = dict(round_.options)
        game = round_.game
        draft = Path(str(game.listing)) if game.plugin == DRAFT else None
        task = BotTask(round_.id, game.id, options, i18n.current_language(), question, draft)
        return cls(task, round_.state)

    def log_fault(self, fault: str) -> None:
        """Log a failure that the worker could not log itself."""
        logger.error("%s, in the game '%s'. It was asked: %s", fault, self.task.game, self.task)


class BotTask(NamedTuple):
    """A question and its round's setup, as plain data, so that unpickling runs no plugin's code."""

    round_id: str
    game: str
    options: dict[str, Any]
    language: str
    question: BotQuestion  # with its state encoded
    draft: Path | None = None  # the folder of the listing that is being tried, if it is one
