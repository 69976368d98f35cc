"""Asking a bot for its move, the same way in every process, and playing whole rounds with bots."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from typein._api.bots import Advice, Turn
from typein._api.engine import Engine, Rng
from typein._base.errors import UserError, match_choice
from typein._base.i18n import tr
from typein._play.round import Player, Round
from typein._plugins.guard import Guard, PluginFault
from typein._plugins.loaded_game import LoadedGame

MAX_STEPS = 50_000  # after so many, a round that shows no sign of ending is a draw


class BotQuestion(NamedTuple):
    """What one bot is asked about one position."""

    bot: str
    seat: str
    state: Any  # only what the seat can see
    seed: int
    seconds: float


def make_question(round_: Round, seat: str, bot: str) -> BotQuestion:
    """Return the question that asks a bot about a round's current position."""
    game = round_.game
    bot = match_choice(bot, "{name} is not a bot of {game}", game.bots, game=game.id)
    with round_.guard:
        state = round_.engine.observe(round_.state, seat)
    # The seed depends on the moment alone, so a continued game goes as an unbroken one would.
    seed = zlib.crc32(f"{round_.seed} {round_.step} {seat}".encode())
    return BotQuestion(bot, seat, state, seed, round_.ms / 1000)


def ask_bot(
    game: LoadedGame, engine: Engine[Any], question: BotQuestion, memory: dict[str, Any]
) -> Advice:
    """Run a bot in this process, and return its answer as advice made of plain strings."""
    turn = Turn(
        engine=engine,
        state=question.state,
        seat=question.seat,
        rng=Rng(question.seed),
        memory=memory,
        seconds=question.seconds,
    )
    with Guard(tr("The bot '{bot}'", bot=question.bot), game.suspect):
        answer = game.bots[question.bot](turn)
        advice = answer if isinstance(answer, Advice) else Advice(answer)
        if not isinstance(advice.move, str | None):
            raise TypeError(f"a bot returns a move, an Advice or None, not {advice.move!r}")
        move = None if advice.move is None else _plain_str(advice.move)
        marks = {_plain_str(cell): _plain_str(mark) for cell, mark in advice.marks.items()}
        labels = {_plain_str(cell): _plain_str(label) for cell, label in advice.labels.items()}
        heat = {
            _plain_str(cell): max(0.0, min(float(level), 1.0))
            for cell, level in advice.heat.items()
        }
        return Advice(move, _plain_str(advice.text), marks, labels, heat)


def _plain_str(value: object) -> str:
    """Return a built-in string, since a plugin's own subclass might not reach another process."""
    return "".join(value if isinstance(value, str) else str(value))


def checked_move(round_: Round, seat: str, bot: str, advice: Advice) -> str | None:
    """Return a bot's move, or None if it waits for the clock. Raise PluginFault if it may not."""
    if advice.move is None:
        if round_.delay is None:
            raise PluginFault(tr("The bot '{bot}' made no move", bot=bot))
    elif objection := round_.objection(seat, advice.move):
        raise PluginFault(
            tr(
                "The bot '{bot}' tried '{move}': {objection}",
                bot=bot,
                move=advice.move,
                objection=objection,
            )
        )
    return advice.move


class LocalBots:
    """Bots that think in this process, for the commands that have no window to keep alive."""

    def __init__(self, round_: Round) -> None:
        self._round = round_
        self._memories: dict[tuple[str, str], dict[str, Any]] = {}  # by seat and bot

    def consult(self, seat: str, bot: str) -> Advice:
        """Return a bot's advice for a seat, and play nothing."""
        memory = self._memories.setdefault((seat, bot), {})
        question = make_question(self._round, seat, bot)
        return ask_bot(self._round.game, self._round.engine, question, memory)

    def move(self, seat: str, bot: str) -> str | None:
        """Let a bot play for a seat. Return its move, or None if it waits for the clock."""
        move = checked_move(self._round, seat, bot, self.consult(seat, bot))
        if move is not None:
            self._round.play(seat, move)
        return move


def match_options(game: LoadedGame) -> dict[str, Any]:
    """Return the values that replace a game's defaults in matches and championships."""
    options = game.config.options
    return {name: option.match for name, option in options.items() if option.match is not None}


def rounds(
    game: LoadedGame,
    bots: Sequence[str],
    options: Mapping[str, Any],
    seed: int,
    on_start: Callable[[Round], object] = lambda round_: None,
) -> Iterator[Round]:
    """Yield round after round of a match between bots, each played to its end."""
    options = match_options(game) | dict(options)
    seats = game.config.seats_under(options)
    if len(bots) != len(seats):
        raise UserError(
            tr(
                "name one bot for each seat of {game}: {names}",
                game=game.id,
                names=", ".join(seats),
            )
        )
    names = [game.bot_named(bot) for bot in bots]
    players = {seat: Player(name, bot=name) for seat, name in zip(seats, names, strict=True)}
    rng = Rng(seed)
    while True:
        round_ = Round.deal(game, options, players, rng.seed())
        on_start(round_)
        yield play_out(round_)


def play_out(round_: Round, longest: int = MAX_STEPS) -> Round:
    """Play a round with bots until it ends or has `longest` steps, and return it.

    The random bot plays the seat of any person.
    """
    bots = LocalBots(round_)
    while (round_.active or round_.delay is not None) and round_.step < longest:
        for seat in round_.active:
            if seat in round_.active:  # the seat before may have ended the turn, or the game
                bots.move(seat, round_.players[seat].bot or "random")
        if round_.delay is not None:
            round_.tick()
    return round_
