"""One round of a game: its state, and the log from which any earlier moment can be rebuilt."""

import copy
import os
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple, Self

from typein._api.engine import Engine, Result, Rng
from typein._base.errors import UserError, unknown_choice
from typein._base.i18n import tr
from typein._base.working import show_working
from typein._play import codec
from typein._plugins.config import UNNAMED
from typein._plugins.guard import PluginFault
from typein._plugins.loaded_game import LoadedGame

KEYFRAME_EVERY = 200  # steps; it bounds undo and seeking, and is part of the file format
MAX_ANIMATION_TICKS = 50_000
LARGE_BOARD_MOVES = 1000  # a board with more opening moves is slow to deal and to replay
BY_MESSAGE_PREFIX = "message-"  # of the id of a round that is played by share codes


# The named tuples of this file are stored, so the order of their fields must never change.
class Player(NamedTuple):
    """Whoever plays a seat: a person, or the bot that `bot` names."""

    name: str
    bot: str | None = None

    @property
    def is_unnamed(self) -> bool:
        return self.name == UNNAMED


class Move(NamedTuple):
    """One entry in a round's log. Every step that is not in the log is a tick."""

    step: int  # how many moves and ticks came before it
    ms: int
    seat: str
    move: str


class Keyframe(NamedTuple):
    """A stored state, from which later steps can be replayed without starting over."""

    step: int
    ms: int
    state: Any  # encoded


class ResultToBeat(NamedTuple):
    """The result of the player who sent a challenge."""

    name: str  # empty if they gave none
    rank_value: int  # lower is better
    in_tenths: bool = False  # if it is a time, it counts tenths of a second and not hundredths


class Challenge(NamedTuple):
    """All that makes a round the same for two people who are not at the same computer."""

    game: str
    options: Mapping[str, bool | int | str] = {}  # over the game's defaults
    seed: int | None = None
    opening: tuple[str, ...] = ()  # moves before the stopwatch starts, which may deal the board
    bots: Mapping[str, str] | None = None  # by seat; None leaves the seats as the player has them
    to_beat: ResultToBeat | None = None
    rules: int = 1  # the game's version
    day: str = ""  # the date, if it is that day's challenge


class Round:
    """One play of a game, from its opening state to its result. Make one by `Round.deal`.

    A round moves on by steps, each of which is a move or a tick. It knows nothing of real time.
    """

    # The state, and what the engine says of it. `enter` sets them together.
    state: Any
    result: Result | None
    active: list[str]  # the seats that have a move
    delay: float | None  # milliseconds to the next tick, if the clock runs
    timed: bool  # whether the stopwatch runs
    notice: str | None

    def __init__(
        self,
        game: LoadedGame,
        engine: Engine[Any],
        options: dict[str, Any],
        players: Mapping[str, Player],
        seed: int,
    ) -> None:
        self.id = fresh_id()
        self.game = game
        self.engine = engine
        self.guard = game.guard()  # every call to the engine is made within it
        self.options = options
        self.seed = seed
        seats = game.config.seats_under(options)
        self.players = {key: players.get(key, Player(seat.name)) for key, seat in seats.items()}
        self.elsewhere: frozenset[str] = frozenset()  # the seats that other computers play
        self.starter_seats: tuple[str, ...] = ()  # by message: those of whoever began the round
        self.challenge: Challenge | None = None
        # An assisted round sets no record. A board of the player's own is enough to make it one.
        self.assisted = any(
            option.board and options[name] != option.default
            for name, option in game.config.options.items()
        )
        self.helped = False  # assisted by a hint, an undo or a replay, not only by board or seed
        self.is_late = False  # it is a day's challenge, and was begun after that day
        self.ended_before = False  # it has been scored, and was then undone
        self.awaits_first_move = False  # it is set up, but no person has played in it yet
        self.step = 0
        self.ms = 0.0  # the stopwatch
        self.log: list[Move] = []
        self.keyframes: list[Keyframe] = []
        self._is_large = False

    @classmethod
    def deal(
        cls,
        game: LoadedGame,
        options: Mapping[str, Any],
        players: Mapping[str, Player] | None = None,
        seed: int | None = None,
    ) -> Self:
        """Build the game's engine, and return a round in its opening state."""
        all_options = game.config.defaults | dict(options)
        if seed is None:
            seed = fresh_seed()
        round_ = cls(game, game.build(all_options), all_options, players or {}, seed)
        round_._start()
        return round_

    @property
    def people(self) -> list[str]:
        """The seats that people play at this computer."""
        seats = (seat for seat, player in self.players.items() if not player.bot)
        return [seat for seat in seats if seat not in self.elsewhere]

    @property
    def is_by_message(self) -> bool:
        return self.id.startswith(BY_MESSAGE_PREFIX)

    @property
    def winner(self) -> str | None:
        return self.result.winner if self.result else None

    @property
    def keeps_secrets(self) -> bool:
        """Whether the game has secrets and is not over, so that they still matter."""
        return self.game.config.hidden_information and not self.result

    @property
    def is_real_time(self) -> bool:
        """Whether the clock runs while someone can act. A pause then needs a countdown."""
        return self.delay is not None and bool(self.active)

    @property
    def is_animating(self) -> bool:
        """Whether the clock runs while nobody can act, as in a chain of explosions."""
        return self.delay is not None and not self.active

    @property
    def is_stopwatch_due(self) -> bool:
        """Whether the time that passes now is to be counted."""
        if self.is_by_message:
            return False
        return self.timed and (self.is_real_time or not self.awaits_first_move)

    def wait_for_first_move(self) -> None:
        """Hold the stopwatch until a person plays, or until the game goes on in real time."""
        self.awaits_first_move = bool(self.people)

    def seen_by(self, viewer: str | None, state: Any) -> Any:
        """Return a state without the secrets that a seat, or an onlooker, may not know."""
        if self.game.config.hidden_information:
            with self.guard:
                for seat in [viewer] if viewer else self.players:
                    state = self.engine.observe(state, seat)
        return state

    def notice_for(self, viewer: str | None) -> str | None:
        """Return the engine's notice, as a seat or an onlooker may read it."""
        if not self.game.config.hidden_information:
            return self.notice
        with self.guard:
            return str(self.engine.notice(self.seen_by(viewer, self.state)) or "")

    def objection(self, seat: str, move: str) -> str | None:
        """Return the reason why a seat cannot play a move now, or None if it can."""
        if seat not in self.players:
            return unknown_choice(seat, "{name} is not a seat", self.players)
        if self.result:
            return tr("The game is over.")
        with self.guard:
            if move in self.engine.moves(self.state, seat):
                return None
            reason = str(self.engine.refusal(self.seen_by(seat, self.state), seat, move))
        return reason or tr("That move is not allowed.")

    def play(self, seat: str, move: str) -> None:
        """Play a move and log it. Raise UserError if it cannot be played."""
        if objection := self.objection(seat, move):
            raise UserError(objection)
        if self._is_large and not self.log:  # a game may deal its board at the first move
            show_working()
        entry = Move(self.step, round(self.ms), seat, move)
        with self.guard:
            self._step_to(self.engine.play(self.state, seat, move))
        self.log.append(entry)
        if not self.players[seat].bot:
            self.awaits_first_move = False

    def tick(self) -> None:
        """Run one step of the game's clock."""
        if self.is_real_time:
            self.awaits_first_move = False
        with self.guard:
            self._step_to(self.engine.tick(self.state))

    def settle(self) -> None:
        """Run any animation to its end."""
        for _ in range(MAX_ANIMATION_TICKS):
            if not self.is_animating:
                return
            self.tick()
        raise PluginFault(
            tr("{title} ran on and on, and gave nobody a move", title=self.game.title)
        )

    def enter(self, state: Any) -> None:
        """Make this the current state, and ask the engine all that depends on it alone."""
        with self.guard:
            _check_is_frozen(state)
            result = self.engine.result(state)
            if result is not None:
                self._check_result(result)
            delay = None if result else self.engine.delay(state)
            self.delay = None if delay is None else max(1.0, float(delay))
            seats = () if result else self.players
            # The moves may be lazy, and only the first is needed.
            self.active = [
                seat for seat in seats if any(True for _ in self.engine.moves(state, seat))
            ]
            self.timed = not result and self.engine.timed(state)
            notice = self.engine.notice(state)
            self.notice = str(notice) if notice else None
            self.state = state
            self.result = result

    def move_at(self, step: int) -> Move | None:
        """Return the move that was played at a step, or None if that step was not a move."""
        index = self._count_moves_before(step)
        if index < len(self.log) and self.log[index].step == step:
            return self.log[index]
        return None

    def follow(self, recording: "Round", step: int) -> None:
        """Go back or forward to a step of a longer recording of this same round."""
        if self._is_large and step not in (self.step, self.step + 1):
            show_working()
        count = bisect_right(recording.keyframes, step, key=lambda keyframe: keyframe.step)
        keyframe = recording.keyframes[count - 1]
        if not keyframe.step <= self.step <= step:  # else it is quicker to play on from here
            self.step = keyframe.step
            self.ms = keyframe.ms
            self.keyframes = recording.keyframes[:count]
            self.log = recording.log[: recording._count_moves_before(self.step)]
            with self.guard:
                self.enter(codec.decode(type(self.state), keyframe.state))
        while self.step < step:
            self._replay_step(recording)
        if step == recording.step:
            self.ms = recording.ms

    def jump_to(self, other: "Round", shared_steps: int) -> None:
        """Take the position and the history of a copy of this round. The stopwatch stays.

        The two must already have the same history for their first `shared_steps`.
        """
        self.enter(other.state)
        self.step = other.step
        shared_moves = self._count_moves_before(shared_steps)
        self.log[shared_moves:] = other.log[shared_moves:]
        shared_keyframes = shared_steps // KEYFRAME_EVERY
        self.keyframes[shared_keyframes:] = other.keyframes[shared_keyframes:]

    def copy(self) -> Self:
        """Return a round that can be played on without changing this one."""
        duplicate = copy.copy(self)
        duplicate.log = self.log.copy()
        duplicate.keyframes = self.keyframes.copy()
        return duplicate

    def _start(self) -> None:
        with self.guard:
            self.enter(self.engine.start(Rng(self.seed)))
            self.keyframes.append(Keyframe(step=0, ms=0, state=codec.encode(self.state)))
            self._is_large = any(self._has_many_moves(seat) for seat in self.active)

    def _has_many_moves(self, seat: str) -> bool:
        return any(islice(self.engine.moves(self.state, seat), LARGE_BOARD_MOVES, None))

    def _replay_step(self, recording: "Round") -> None:
        if move := recording.move_at(self.step):
            self.ms = move.ms
            self.play(move.seat, move.move)
        elif self.delay is None:
            raise UserError(tr("This record does not fit the rules of the game."))
        else:
            if self.timed:
                self.ms += self.delay
            self.tick()

    def _count_moves_before(self, step: int) -> int:
        return bisect_left(self.log, step, key=lambda move: move.step)

    def _step_to(self, state: Any) -> None:
        self.enter(state)
        self.step += 1
        if self.step % KEYFRAME_EVERY == 0:
            self.keyframes.append(Keyframe(self.step, round(self.ms), codec.encode(state)))

    def _check_result(self, result: object) -> None:
        if not isinstance(result, Result) or result.winner not in (None, *self.players):
            raise TypeError(f"result() must give None, or a Result won by a seat, not {result!r}")
        if not isinstance(result.score, int | None) or not isinstance(result.text, str):
            raise TypeError("a Result's score is a whole number, and its text a string")


def _check_is_frozen(state: object) -> None:
    parameters = getattr(state, "__dataclass_params__", None)
    if not (parameters and parameters.frozen):
        type_name = type(state).__name__
        raise TypeError(f"start, play and tick must return a frozen dataclass, not {type_name}")


def fresh_id() -> str:
    return os.urandom(6).hex()


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(6))
