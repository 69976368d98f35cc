"""Checking a game by seeded random play, under its default options and at their limits."""

import json
import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from itertools import product
from typing import Any

from typein._api.engine import Engine, Rng
from typein._base.errors import UserError
from typein._check.blame import error_at_method
from typein._check.views import ViewChecker
from typein._graphics.theme_library import ThemeLibrary
from typein._play import codec
from typein._play.bots import LocalBots
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._store.daily import daily_challenge

SEED_COUNT = 8  # for the default options; other options get one seed each
MAX_CHECKED_STEPS = 400  # in one round
MAX_GLYPHS = 60_000  # drawn in one round, which keeps a huge board from taking long
OPENING_MOVES_TRIED = 100
LATER_MOVES_TRIED = 12  # in each position after the first
ANY_DAY = date(1984, 1, 1)

Case = tuple[Mapping[str, Any], int]  # the options and the seed of one round


def check_game(
    game: LoadedGame,
    library: ThemeLibrary,
    progress: Callable[[int, int], None] = lambda done, total: None,
    only: Case | None = None,
    named: str = "",
) -> str:
    """Play a game in every case, or in `only` one, and return a sentence about what was tried.

    At the first fault, raise a UserError that gives the command to see it again. `named` is how
    that command should name the game, if not by its id.
    """
    view_checker = ViewChecker.load(game, library)
    cases = [only] if only else _cases(game)
    rounds = []
    seats_with_moves: set[str] = set()
    for done, case in enumerate(cases):
        progress(done, len(cases))
        options, seed = case
        script: list[str] = []
        try:
            if not game.option_error(options):
                round_ = Round.deal(game, options, seed=seed)
                twin = Round.deal(game, options, seed=seed)
                random_play = _RandomPlay(round_, twin, view_checker, script)
                rounds.append(random_play.run())
                seats_with_moves |= random_play.seats_with_moves
        except UserError as error:
            instructions = _how_to_reproduce(game, named or game.id, case, script)
            raise UserError(f"{game.id}: {error}\n{instructions}") from error
    if not only:
        _check_all_were_used(game, view_checker, seats_with_moves)
        if game.daily and not game.inherits_daily:
            daily_challenge(game, ANY_DAY)
    return _verdict(game, rounds)


def _cases(game: LoadedGame) -> list[Case]:
    """Return the defaults with several seeds, then each option at its limits, then the presets."""
    cases: list[Case] = [({}, seed) for seed in range(SEED_COUNT)]
    for name, option in game.config.options.items():
        if option.is_text:
            continue
        limits = (option.min, option.max) if option.is_number else option.choices or (False, True)
        cases += [({name: value}, 0) for value in limits if value != option.default]
    cases += [(preset, 0) for preset in game.config.presets.values() if preset]
    return cases


def _check_all_were_used(
    game: LoadedGame, view_checker: ViewChecker, seats_with_moves: set[str]
) -> None:
    """Check that every seat and every control had a move in at least one of the rounds."""
    if not (game.config.controls or view_checker.has_answerable_question):
        raise UserError(f"{game.id}: it has no controls, so nobody can play it")
    for seat in game.config.seats:
        if seat not in seats_with_moves:
            problem = f"{game.id}: the seat '{seat}' never had a move"
            raise error_at_method(game.engine, "moves", problem)
    if unused := view_checker.unused_controls():
        problem = f"{game.id}: the control '{unused[0]}' never offered a legal move"
        raise error_at_method(game.engine, "moves", problem)


def _how_to_reproduce(game: LoadedGame, named: str, case: Case, script: list[str]) -> str:
    options, seed = case
    flags = ["--seed", str(seed)]
    for name, value in options.items():
        flags += ["--set", f"{name}={value}"]
    check_command = shlex.join(["typein", "plugin", "check", named, *flags])
    lines = [f"To see it again: {check_command}"]
    if script:
        run_command = shlex.join(["typein", "run", game.id, *flags])
        lines += [f"These lines lead there, given to: {run_command}", *script]
    return "\n".join(lines)


def _verdict(game: LoadedGame, rounds: list[Round]) -> str:
    reasons = Counter(round_.result.reason for round_ in rounds if round_.result)
    steps = sum(round_.step for round_ in rounds)
    endings = "".join(f"; {count} by {reason}" for reason, count in reasons.most_common(5))
    tried = f"{len(rounds)} games of {steps} steps in all"
    return f"{game.id} passes: {tried}, of which {reasons.total()} ended{endings}"


class _RandomPlay:
    """One round of random moves, in which every position is checked.

    As it goes, it keeps in `script` the lines for `typein run` that lead to the current position.
    """

    def __init__(
        self, round_: Round, twin: Round, view_checker: ViewChecker, script: list[str]
    ) -> None:
        self.seats_with_moves: set[str] = set()
        self._round = round_
        self._twin = twin  # dealt alike; it gets the same moves, and must stay equal
        self._rng = Rng(round_.seed)
        self._last_method = "start"  # the engine's method that made the latest state
        self._view_checker = view_checker
        self._script = script

    def run(self) -> Round:
        round_ = self._round
        camera = self._view_checker.camera(round_)
        glyphs_drawn = 0
        while True:
            self._check_state()
            self.seats_with_moves.update(round_.active)
            glyphs_drawn += self._view_checker.check_position(camera)
            if round_.result or round_.step >= MAX_CHECKED_STEPS or glyphs_drawn > MAX_GLYPHS:
                break
            before = round_.state
            self._step()
            self._view_checker.check_step(camera, before)
        if round_.result:
            _check_figures(round_)
        if round_.seed == 0 and round_.options == round_.game.config.defaults:
            self._check_bots()
        return round_

    def _check_state(self) -> None:
        if self._round.state != self._twin.state:
            raise self._error("the same seed and moves gave two different states; use only the Rng")
        _check_clock_and_result(self._round)
        self._check_state_can_be_saved()

    def _check_state_can_be_saved(self) -> None:
        round_ = self._round
        with round_.guard:
            json.dumps(round_.engine.summary(round_.state))
            observed = [round_.engine.observe(round_.state, seat) for seat in round_.players]
            for state in (round_.state, *observed):
                stored = json.loads(json.dumps(codec.encode(state)))
                if codec.decode(type(round_.state), stored) != state:
                    raise self._error(
                        "a state came back changed from a save; check its annotations"
                    )

    def _step(self) -> None:
        """Run a tick or play a move. In real time, two steps in three are ticks."""
        round_ = self._round
        if round_.delay is not None and (not round_.active or self._rng.below(3) > 0):
            if round_.active:  # `typein run` runs the other ticks by itself
                self._script.append("tick")
            with self._expect_state_unchanged("tick"):
                round_.tick()
            self._twin.tick()
        else:
            seat = self._rng.choice(round_.active)
            move = self._choose_move(seat)
            self._script.append(f"{seat} {move}")
            round_.play(seat, move)
            self._twin.play(seat, move)

    def _choose_move(self, seat: str) -> str:
        """Try some of a seat's moves, and nearly always return one that keeps the game going."""
        round_ = self._round
        with round_.guard:
            listed = sorted(round_.engine.moves(round_.state, seat))
        limit = LATER_MOVES_TRIED if round_.step else OPENING_MOVES_TRIED
        tried = self._rng.sample(listed, min(len(listed), limit))
        continuing = [move for move in tried if not self._try_move(seat, move).result]
        may_end_game = self._rng.below(20) == 0
        return continuing[0] if continuing and not may_end_game else tried[0]

    def _try_move(self, seat: str, move: object) -> Round:
        """Check a listed move, and return a copy of the round in which it has been played."""
        if not isinstance(move, str) or not re.fullmatch(r"(?!bot )\S+( \S+)*", move):
            problem = f"{move!r} is no move: use a string of words, the first not 'bot'"
            raise error_at_method(self._round.engine, "moves", problem)
        copy = self._round.copy()
        self._script.append(f"{seat} {move}")
        with self._expect_state_unchanged("play"):
            copy.play(seat, move)
        self._script.pop()
        return copy

    @contextmanager
    def _expect_state_unchanged(self, method: str) -> Iterator[None]:
        """Check that the engine's method, which the block calls, leaves the old state alone."""
        self._last_method = method
        state = self._round.state
        stored = codec.encode(state)
        yield
        with self._round.guard:
            if codec.encode(state) != stored:
                raise self._error("a state was changed in place; return a new one")

    def _error(self, problem: str) -> UserError:
        return error_at_method(self._round.engine, self._last_method, problem)

    def _check_bots(self) -> None:
        """Ask the advisers at the end and at the start, and every other bot for an opening move."""
        game = self._round.game
        if self._round.result:
            _consult_advisers(self._round, "review")
        self._script.clear()
        opening = Round.deal(game, {}, seed=0)
        if opening.result:
            _consult_advisers(opening, "review")
        elif opening.active:
            _consult_advisers(opening, "hint", "overlay")
        for seat, bot in product(opening.active, game.playing_bots):
            self._script[:] = [f"{seat} bot {bot}"]
            LocalBots(Round.deal(game, {}, seed=0)).move(seat, bot)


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


def _consult_advisers(round_: Round, *jobs: str) -> None:
    """Ask the bot that has each of these jobs, if any has, so that a fault in it comes out."""
    seat = next(iter(round_.active or round_.players))
    for job in jobs:
        if bot := round_.game.config.bots.get(job):
            LocalBots(round_).consult(seat, bot)
