"""Checking a game: by seeded random play under many options, and then each of its other parts."""

import shlex
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import count, islice, product
from typing import Any, NamedTuple

from typein._api.engine import Rng
from typein._base.errors import UserError, naming_part
from typein._check.blame import error_at_method
from typein._check.board_formats import check_format
from typein._check.listing import check_listing
from typein._check.random_play import RandomPlay
from typein._check.secrets import check_deal_stays_secret
from typein._check.upgrade import check_upgrade
from typein._check.views import ViewChecker
from typein._graphics.theme_library import ThemeLibrary
from typein._play.bots import LocalBots
from typein._play.round import Round
from typein._plugins.config import LESSON_SEED, Lesson
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.option import Option
from typein._store.daily import daily_challenge

SEED_COUNT = 8  # for the default options; other options get one seed each
MOST_LEVELS_TRIED = 20
LESSON_TRIES = 3
ADDED_BOT_QUESTIONS = 8  # after the opening, for a bot that a plugin adds to another's game
# These are in the units of `random_play`.
DEFAULT_ROUND_BUDGET = 30_000
OTHER_ROUNDS_BUDGET = 120_000  # which all the rounds with other options share
LESSON_BUDGET = 6_000
ENDING_BUDGET = 150_000  # for the first round, so that a long game has an ending checked too
ANY_DAY = date(1984, 1, 1)


class Case(NamedTuple):
    """The options and the seed of one round."""

    options: Mapping[str, Any]
    seed: int


class Request(NamedTuple):
    """What an author has asked of a check. By default it chooses its own rounds."""

    named: str = ""  # how a command names the game, if not by its id
    games: int | None = None
    only: Case | None = None  # any further games have the seeds that follow
    progress: Callable[[int, int], None] = lambda done, total: None


def check_game(
    game: LoadedGame, parent: LoadedGame | None, library: ThemeLibrary, request: Request
) -> list[Round]:
    """Check a game and return the rounds that were played. Raise UserError at the first fault."""
    view_checker = ViewChecker.load(game, library)
    with naming_part(game.id):
        usual_cases = [] if request.only else _usual_cases(game, parent)
    cases = _requested_cases(usual_cases, request)
    other_count = sum(bool(case.options) for case in usual_cases)
    rounds = []
    seats_with_moves: set[str] = set()
    for done, case in enumerate(cases):
        request.progress(done, len(cases))
        budget = DEFAULT_ROUND_BUDGET
        if case.options and other_count:
            budget = min(budget, OTHER_ROUNDS_BUDGET // other_count)
        script: list[str] = []
        try:
            round_ = Round.deal(game, case.options, seed=case.seed)
            check_deal_stays_secret(round_, view_checker.painter)
            play = RandomPlay(round_, view_checker, Rng(case.seed), script)
            play.run(budget, round_.players)
            if not (done or round_.result):
                play.hurry_to_end(ENDING_BUDGET)
            if case.seed == 0 and round_.options == game.config.defaults:
                _check_bots(round_, play.positions, parent, script)
        except UserError as error:
            instructions = _how_to_reproduce(game, request.named or game.id, case, script)
            raise UserError(f"{game.id}: {error}\n{instructions}") from error
        rounds.append(round_)
        seats_with_moves |= play.seats_with_moves
    if not request.only:
        if len(cases) >= len(usual_cases):  # a few games prove nothing about what never happens
            _check_all_were_used(game, view_checker, seats_with_moves)
        _check_other_parts(game, parent, view_checker)
        check_listing(game, parent, library)
    return rounds


def verdict(game: LoadedGame, rounds: list[Round]) -> str:
    """Return a sentence about the rounds in which a game has passed."""
    reasons = Counter(round_.result.reason for round_ in rounds if round_.result)
    steps = sum(round_.step for round_ in rounds)
    endings = "".join(f"; {times} by {reason}" for reason, times in reasons.most_common(5))
    endings = endings or "; so no ending was checked"
    tried = f"{len(rounds)} games of {steps} steps in all"
    return f"{game.id} passes: {tried}, of which {reasons.total()} ended{endings}"


def _usual_cases(game: LoadedGame, parent: LoadedGame | None) -> list[Case]:
    """Return the defaults with several seeds, the presets, and each option at its limits."""
    config = game.config
    inherited = parent.config.presets if parent else {}
    for name, preset in config.presets.items():
        is_own = name in config.levels or preset != inherited.get(name)
        if is_own and (error := game.option_error(preset)):
            problem = f"presets.{name}: its engine refuses it: {error}"
            raise error_at_method(game.engine, "__init__", problem)
    others = [preset for preset in config.presets.values() if preset]
    for name, option in config.options.items():
        others += [{name: value} for value in _values_to_try(option) if value != option.default]
    cases = [Case({}, seed) for seed in range(SEED_COUNT)]
    return cases + [Case(options, 0) for options in others if _is_accepted(game, options)]


def _values_to_try(option: Option) -> Sequence[object]:
    if option.is_text:
        return ()
    if option.unlocks:
        return [*range(option.min, option.max)[:MOST_LEVELS_TRIED], option.max]
    if option.is_number:
        return option.min, option.max
    return option.choices or (False, True)


def _is_accepted(game: LoadedGame, options: Mapping[str, Any]) -> bool:
    """Return whether the engine takes options. If it crashes, a round will show how."""
    try:
        return not game.option_error(options)
    except UserError:
        return True


def _requested_cases(usual: list[Case], request: Request) -> list[Case]:
    """Return as many cases as were asked for. Any beyond the usual ones have new seeds."""
    if request.only:
        options, first_seed = request.only
        return [Case(options, first_seed + number) for number in range(request.games or 1)]
    wanted = request.games or len(usual)
    more = (Case({}, seed) for seed in count(SEED_COUNT))
    return [*usual[:wanted], *islice(more, max(0, wanted - len(usual)))]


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
    flags = ["--seed", str(case.seed)]
    for name, value in case.options.items():
        flags += ["--set", f"{name}={value}"]
    check_command = shlex.join(["typein", "plugin", "check", named, *flags])
    lines = [f"To see it again: {check_command}"]
    if script:
        run_command = shlex.join(["typein", "run", game.id, *flags])
        lines += [f"These lines lead there, given to: {run_command}", *script]
    return "\n".join(lines)


def _check_bots(
    ended: Round, positions: list[Round], parent: LoadedGame | None, script: list[str]
) -> None:
    """Ask each bot in the opening, and the game's own bots and added ones later in a round too."""
    game = ended.game
    if ended.result:
        _consult_advisers(ended, "review")
    script.clear()
    if not positions:
        return
    _consult_advisers(positions[0], "hint", "overlay")
    opening, *later = positions
    own_bots = [
        bot for bot in game.playing_bots if not parent or game.bots[bot] is not parent.bots.get(bot)
    ]
    added_bots = [bot for bot in game.playing_bots if bot in game.added_bots]
    with_other_seats = [position for position in later if position.active != opening.active]
    questions = [
        *product([opening], game.playing_bots),
        *product((with_other_seats or later)[-1:], own_bots),
        *product(later[:: 1 + len(later) // ADDED_BOT_QUESTIONS], added_bots),
    ]
    for position, bot in questions:
        for seat in position.active:
            script[:] = [] if position.step else [f"{seat} bot {bot}"]
            LocalBots(position.copy()).move(seat, bot)


def _consult_advisers(round_: Round, *jobs: str) -> None:
    """Ask the bot that has each of these jobs, if any has, so that a fault in it comes out."""
    seat = next(iter(round_.active or round_.players))
    for job in jobs:
        if bot := round_.game.config.bots.get(job):
            LocalBots(round_).consult(seat, bot)


def _check_other_parts(
    game: LoadedGame, parent: LoadedGame | None, view_checker: ViewChecker
) -> None:
    for name, lesson in game.config.lessons.items():
        with naming_part(f"{game.id}: lessons.{name}"):
            _check_lesson(game, lesson, view_checker)
    for board_format in game.formats:
        if not parent or board_format not in parent.formats:
            with naming_part(f"{game.id}: the format '{board_format.title}'"):
                check_format(game, board_format)
    with naming_part(f"{game.id}: upgrade"):
        check_upgrade(game)
    if game.daily and not game.inherits_daily:
        with naming_part(f"{game.id}: daily"):
            daily_challenge(game, ANY_DAY)


def _check_lesson(game: LoadedGame, lesson: Lesson, view_checker: ViewChecker) -> None:
    """Play a lesson as its pupil might."""
    if error := game.option_error(lesson.options):
        raise error_at_method(game.engine, "__init__", f"it cannot be set up: {error}")
    for attempt in range(LESSON_TRIES):
        round_ = Round.deal(game, lesson.options, seed=LESSON_SEED)
        if lesson.seat not in round_.players:
            raise UserError(f"its seat '{lesson.seat}' is not in play under its options")
        if round_.result:
            raise error_at_method(game.engine, "result", "it is over before it begins")
        play = RandomPlay(round_, view_checker, Rng(attempt), [])
        play.run(LESSON_BUDGET, [lesson.seat])
        if round_.result and lesson.seat not in play.seats_with_moves:
            raise error_at_method(game.engine, "moves", "it ends before its pupil has a move")
