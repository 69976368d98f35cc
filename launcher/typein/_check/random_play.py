"""One round of seeded random moves, in which the engine and the view are checked as it goes.

Work is counted, never timed, so that a check goes the same way on every computer. One unit of
effort is about the cost of drawing one glyph.
"""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from typein._api.engine import Engine, Rng
from typein._base.errors import UserError
from typein._check.blame import error_at_method
from typein._check.secrets import check_moves_stay_secret
from typein._check.views import ViewChecker
from typein._play import codec
from typein._play.round import Round

MAX_STEPS = 1000
STEP_EFFORT = 40  # of the smallest step
# A position is inspected while the inspections have cost less than this allowance. So a small game
# has every position inspected, and a large one only some.
OPENING_ALLOWANCE = 4_000
ALLOWANCE_PER_STEP = 150
OPENING_MOVES_TRIED = 100
LATER_MOVES_TRIED = 12
TRIAL_EFFORT = 6_000  # on the moves that are tried in one position
STEPS_TO_AVOID_ENDING = 100  # a move that ends the game is shunned less and less until then


class RandomPlay:
    """Plays a round at random and checks it.

    As it goes, it keeps in `script` the lines for `typein run` that lead to the current position.
    """

    def __init__(
        self, round_: Round, view_checker: ViewChecker, rng: Rng, script: list[str]
    ) -> None:
        self.seats_with_moves: set[str] = set()
        self.positions: list[Round] = []  # those that were inspected, and in which a seat can move
        self._round = round_
        # This is dealt alike and gets the same moves, so it must stay equal.
        self._twin = Round.deal(round_.game, round_.options, seed=round_.seed)
        self._rng = rng
        self._last_method = "start"  # the engine's method that made the latest state
        self._view_checker = view_checker
        self._script = script
        self._playing_effort = 0
        self._inspecting_effort = 0
        self._state_size = 0

    def run(self, budget: int, seats: Collection[str]) -> None:
        """Play until the round ends or the budget is spent. Other seats move only if they must.

        The budget decides only where it stops, so a larger one passes through the same positions.
        """
        round_ = self._round
        camera = self._view_checker.camera(round_)
        settled_state = round_.state  # the last that was not part of an animation
        while True:
            self._check_state()
            self.seats_with_moves.update(round_.active)
            movers = [seat for seat in round_.active if seat in seats]
            if not movers and round_.delay is None:
                movers = round_.active
            allowance = OPENING_ALLOWANCE + ALLOWANCE_PER_STEP * round_.step
            is_inspected = self._inspecting_effort < allowance or bool(round_.result)
            if is_inspected:
                self._check_engine_answers()
                self._inspecting_effort += self._view_checker.check_position(camera)
            effort = self._playing_effort + self._inspecting_effort
            if round_.result or round_.step >= MAX_STEPS or effort > budget:
                break
            before = round_.state
            self._step(movers, is_inspected=is_inspected)
            self._view_checker.check_step(camera, before)
            if not round_.is_animating:
                self._view_checker.check_account(camera, settled_state)
                settled_state = round_.state
        if round_.result:
            _check_figures(round_)

    def hurry_to_end(self, budget: int) -> None:
        """Play on with no inspection, which is far cheaper, and then inspect any ending."""
        round_ = self._round
        while not round_.result and self._playing_effort < budget:
            self._step(round_.active, is_inspected=False)
            self._check_state()
        if round_.result:
            self.run(budget, round_.players)

    def _check_state(self) -> None:
        if self._round.state != self._twin.state:
            raise self._error("the same seed and moves gave two different states; use only the Rng")
        _check_clock_and_result(self._round)

    def _check_engine_answers(self) -> None:
        """Check that the state can be saved, and all that the engine says about it."""
        round_ = self._round
        self._state_size = self._check_can_be_saved(round_.state, self._last_method)
        for seat in round_.players:
            with round_.guard:
                observed = round_.engine.observe(round_.state, seat)
            if type(observed) is not type(round_.state):
                problem = f"observe must return a state, not {type(observed).__name__}"
                raise error_at_method(round_.engine, "observe", problem)
            if observed is not round_.state:
                self._check_can_be_saved(observed, "observe")
        _check_summary(round_)
        if round_.active:
            self.positions.append(round_.copy())

    def _check_can_be_saved(self, state: Any, method: str) -> int:
        """Check that a state comes back whole from a save, and return the effort of copying it."""
        try:
            text = json.dumps(codec.encode(state))
            restored = codec.decode(type(state), json.loads(text))
        except Exception as error:  # the state's own class may raise anything
            problem = f"a state cannot be saved: {error}"
            raise error_at_method(self._round.engine, method, problem) from error
        if restored != state:
            problem = "a state came back changed from a save; check its annotations"
            raise error_at_method(self._round.engine, method, problem)
        size = text.count(",") // 4
        self._inspecting_effort += STEP_EFFORT // 2 + 2 * size
        return size

    def _step(self, movers: list[str], *, is_inspected: bool) -> None:
        """Run a tick or play a move. In real time, two steps in three are ticks."""
        round_ = self._round
        self._playing_effort += STEP_EFFORT + self._state_size
        if round_.delay is not None and (not movers or self._rng.below(3) > 0):
            if round_.active:  # `typein run` runs the other ticks by itself
                self._script.append("tick")
            with self._expect_state_unchanged("tick"):
                round_.tick()
            self._twin.tick()
        else:
            seat = self._rng.choice(movers)
            move = self._choose_move(seat, is_inspected=is_inspected)
            self._script.append(f"{seat} {move}")
            round_.play(seat, move)
            self._twin.play(seat, move)

    def _choose_move(self, seat: str, *, is_inspected: bool) -> str:
        """Try some of a seat's moves, and return one. Early on, it seldom ends the game."""
        round_ = self._round
        listed = self._listed_moves(seat)
        # The verb is chosen first, so that one way to fire is as likely as a hundred ways to aim.
        moves_by_verb = [list(moves) for _, moves in groupby(sorted(listed, key=_verb), _verb)]
        chosen = self._rng.choice(self._rng.choice(moves_by_verb))
        self._playing_effort += 2 * len(listed)
        self._last_method = "play"
        if not is_inspected:
            return chosen
        self._check_refusals(chosen)
        effort_of_trial = STEP_EFFORT + self._state_size + len(listed)
        limit = LATER_MOVES_TRIED if round_.step else OPENING_MOVES_TRIED
        count = min(len(listed), limit, TRIAL_EFFORT // effort_of_trial)
        tried = dict.fromkeys([chosen, *self._rng.sample(listed, count)])
        outcomes = {move: self._try_move(seat, move) for move in tried}
        self._inspecting_effort += effort_of_trial * len(tried)
        self._inspecting_effort += check_moves_stay_secret(outcomes, self._view_checker.painter)
        if self._rng.below(STEPS_TO_AVOID_ENDING) <= round_.step:
            return chosen
        return next((move for move, outcome in outcomes.items() if not outcome.result), chosen)

    def _listed_moves(self, seat: str) -> list[str]:
        round_ = self._round
        with round_.guard:
            listed = list(round_.engine.moves(round_.state, seat))
        for move in listed:
            if not isinstance(move, str) or not re.fullmatch(r"(?!bot )\S+( \S+)*", move):
                problem = f"{move!r} is no move: use a string of words, the first not 'bot'"
                raise error_at_method(round_.engine, "moves", problem)
        return sorted(listed)

    def _check_refusals(self, legal_move: str) -> None:
        """Ask why moves are refused: out of turn, played already, mistyped, or no moves at all."""
        round_ = self._round
        if type(round_.engine).refusal is Engine.refusal:
            return
        verb, *_ = legal_move.split()
        mistyped = [verb, f"{verb} x", f"{legal_move} 1", re.sub(r"\d+", "999", legal_move), "what"]
        moves = [legal_move, *(entry.move for entry in round_.log[-1:]), *mistyped]
        for seat in round_.players:
            with round_.guard:
                listed = round_.engine.moves(round_.state, seat)
                refused = [move for move in moves if move not in listed]
            for move in refused:
                with self._in_script(seat, move):
                    with round_.guard:
                        reason = round_.engine.refusal(round_.state, seat, move)
                    if not isinstance(reason, str):
                        problem = f"refusal must return a sentence, not {reason!r}"
                        raise error_at_method(round_.engine, "refusal", problem)

    def _try_move(self, seat: str, move: str) -> Round:
        """Return a copy of the round in which a move has been played."""
        copy = self._round.copy()
        with self._in_script(seat, move), self._expect_state_unchanged("play"):
            copy.play(seat, move)
        return copy

    @contextmanager
    def _in_script(self, seat: str, move: str) -> Iterator[None]:
        """Put a move in the script, where it stays only if the block fails."""
        self._script.append(f"{seat} {move}")
        yield
        self._script.pop()

    @contextmanager
    def _expect_state_unchanged(self, method: str) -> Iterator[None]:
        """Check that the engine's method, which the block calls, leaves the old state alone."""
        self._last_method = method
        state = self._round.state
        with self._round.guard:
            stored = codec.encode(state)
            yield
            if codec.encode(state) != stored:
                raise self._error("a state was changed in place; return a new one")

    def _error(self, problem: str) -> UserError:
        return error_at_method(self._round.engine, self._last_method, problem)


def _verb(move: str) -> str:
    """Return the letters with which a move begins, as "aim" for both "aim 7" and "aim7"."""
    return re.split(r"[\W\d]", move, maxsplit=1)[0]


def _check_summary(round_: Round) -> None:
    with round_.guard:
        summary = round_.engine.summary(round_.state)
    try:
        json.dumps(summary)
    except (TypeError, ValueError) as error:
        raise error_at_method(round_.engine, "summary", f"summary is not JSON: {error}") from None


def _check_clock_and_result(round_: Round) -> None:
    engine = round_.engine
    if not (round_.result or round_.active or round_.delay is not None):
        problem = "a dead end: the game is not over, yet it has no move and no clock"
        raise error_at_method(engine, "moves", problem)
    if round_.delay is not None and type(engine).tick is Engine.tick:
        raise error_at_method(engine, "delay", "its engine has a delay, but no tick")
    if round_.delay == 1:
        raise error_at_method(engine, "delay", "its delay is 1 or less; give it in milliseconds")
    score_by = round_.game.config.score_by
    if round_.result and round_.winner and score_by != "time" and round_.result.score is None:
        problem = f"score.by is '{score_by}', but its Result has no score"
        raise error_at_method(engine, "result", problem)


def _check_figures(round_: Round) -> None:
    with round_.guard:
        figures = dict(round_.engine.figures(round_.state, round_.ms / 1000, len(round_.log)))
    for name, figure in figures.items():
        if name not in round_.game.config.figure_names:
            problem = f"'{name}' is not a figure in the config; give it a label under [figures]"
            raise error_at_method(round_.engine, "figures", problem)
        if not isinstance(figure, int | float):
            problem = f"'{name}' must be a number, not {figure!r}"
            raise error_at_method(round_.engine, "figures", problem)
