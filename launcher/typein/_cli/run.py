"""The `typein run` command, which plays a game by lines on stdin and JSON on stdout."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from typing import Any, Self

from typein._base import values
from typein._base.decoding import decode
from typein._base.errors import UserError, match_choice
from typein._cli.arguments import load_registry, options_given
from typein._cli.output import say, warn
from typein._play.bots import LocalBots
from typein._play.round import Player, Round
from typein._plugins.guard import PluginFault
from typein._store.round_events import announce_finish, announce_start

MOST_TICKS = 1_000_000
LONGEST_LINE = 4096


def run(args: Namespace) -> None:
    registry = load_registry(args)
    game = registry.game(args.game)
    round_ = Round.deal(game, options_given(args, game), seed=args.seed)
    round_.assisted = True  # a script has no stopwatch, and may know the board
    announce_start(registry.hooks, round_)
    dialogue = Dialogue.start(round_)
    reports = chain([dialogue.report()], map(dialogue.reply, _input_lines()))
    for report in reports:
        say(report)
        if round_.result:
            break
    warn(announce_finish(registry.hooks, round_))
    warn(registry.hooks.problems)
    for report in reports:  # of any lines that come after the end
        say(report)


def _input_lines() -> Iterator[bytes]:
    """Yield the lines of stdin. One that is too long to be a move is cut short."""
    while line := sys.stdin.buffer.readline(LONGEST_LINE):
        rest = line
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(LONGEST_LINE)
        yield line


class Dialogue:
    """A round that is played by lines of text, and answers each with a line of JSON."""

    def __init__(self, round_: Round) -> None:
        self._round = round_
        self._bots = LocalBots(round_)

    @classmethod
    def start(cls, round_: Round) -> Self:
        """Run any ticks that come before the first move, and return a dialogue about the round."""
        round_.settle()
        return cls(round_)

    def reply(self, line: bytes) -> str:
        """Carry out a line, and return the report. A mistake in the line is reported too."""
        try:
            move = self._execute(decode(line, "stdin").split())
        except PluginFault:
            raise
        except UserError as error:
            return self.report(error=str(error))
        self._round.settle()
        return self.report(move)

    def report(self, move: str | None = None, error: str | None = None) -> str:
        """Return the round as it stands, as JSON."""
        round_ = self._round
        result = round_.result
        with round_.guard:
            report: dict[str, Any] = {
                "move": move,
                "over": result is not None,
                "winner": round_.winner,
                "reason": result.reason if result else None,
                "state": round_.engine.summary(round_.state),
            }
            if round_.notice:
                report["notice"] = round_.notice
            if error is not None:
                report["error"] = error
            return json.dumps(report)

    def _execute(self, words: list[str]) -> str | None:
        """Carry out a line, and return the move that it played, if any."""
        match words:
            case ["tick"]:
                self._tick(1)
                return None
            case ["tick", count]:
                self._tick(values.integer(0, MOST_TICKS)(count))
                return None
            case [seat, "bot", bot]:
                return self._play_bot(seat, bot)
            case [seat, *move_words] if move_words:
                move = " ".join(move_words)
                self._round.play(seat, move)
                return move
        raise UserError("Write SEAT MOVE, SEAT bot NAME, or tick [N].")

    def _tick(self, count: int) -> None:
        for _ in range(count):
            if self._round.delay is None:
                break
            self._round.tick()

    def _play_bot(self, seat: str, bot: str) -> str | None:
        round_ = self._round
        seat = match_choice(seat, "{name} is not a seat", round_.players)
        bot = round_.game.bot_named(bot)
        if seat not in round_.active:
            raise UserError("The game is over." if round_.result else f"{seat} has no move now.")
        round_.players[seat] = Player(bot, bot=bot)
        return self._bots.move(seat, bot)
