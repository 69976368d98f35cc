"""What a finished round counts for, and which rounds it is ranked against.

A round's *rank value* is a whole number, and lower is better. It is the time in hundredths of a
second, or the score, which is negated if a high one wins. Its column in the database is "merit".

Only rounds with the same *setup* are ranked together. A setup is JSON text that holds the options,
the bots, and the *measure*, which says what the rank value counts.
"""

import json
import math

from typein._base.i18n import tr
from typein._play.round import ResultToBeat, Round
from typein._plugins.config import Config
from typein._plugins.guard import PluginFault
from typein._plugins.loaded_game import LoadedGame

MAX_RANK_VALUE = 2**62  # well within SQLite's integers


def rank_value_of(round_: Round) -> int | None:
    """Return a round's rank value, or None if the round can set no record."""
    return None if round_.assisted else challenge_rank_value(round_)


def challenge_rank_value(round_: Round) -> int | None:
    """Return a round's rank value in a challenge, where a chosen board or seed is no help."""
    result = round_.result
    if result is None or round_.helped or record_seat(round_) not in round_.people:
        return None
    score_by = round_.game.config.score_by
    counts_without_win = score_by == "high" and len(round_.players) == 1
    if not (result.winner or counts_without_win):
        return None
    if score_by == "time":
        return _hundredths(round_.ms)
    if result.score is None or (not result.winner and result.score <= 0):
        return None
    return clamp_rank_value(-result.score if score_by == "high" else result.score)


def lead_over(round_: Round, to_beat: ResultToBeat) -> int | None:
    """Return by how much a round has beaten a result, or None if the round has none to rank.

    Against a time in tenths, the round's own is rounded as that one was.
    """
    rank_value = challenge_rank_value(round_)
    if rank_value is None:
        return None
    if to_beat.in_tenths and round_.game.config.score_by == "time":
        rank_value = round(round_.ms / 100)
    return to_beat.rank_value - rank_value


def clamp_rank_value(rank_value: int) -> int:
    return max(-MAX_RANK_VALUE, min(rank_value, MAX_RANK_VALUE))


def record_seat(round_: Round) -> str:
    """Return the seat that a record would belong to: the winner, or else the first."""
    return round_.winner or next(iter(round_.players))


def outcome_of(round_: Round, seat: str) -> str:
    """Return "won", "drawn" or "lost". A round with no result was given up by its people."""
    if not round_.result:
        return "lost" if seat in round_.people else "won"
    if round_.winner is None and len(round_.players) > 1:
        return "drawn"
    return "won" if round_.winner == seat else "lost"


def figures_of(round_: Round) -> dict[str, float]:
    """Return the finite figures that the engine gives for a finished round."""
    declared = round_.game.config.figure_names
    if not (round_.result and declared):
        return {}
    bots = seated_bots(round_)
    move_count = sum(move.seat not in bots for move in round_.log)
    figures = {}
    try:
        with round_.guard:
            given = round_.engine.figures(round_.state, round_.ms / 1000, move_count)
            for name in declared:
                if name in given:
                    figure = given[name] if type(given[name]) is int else float(given[name])
                    if math.isfinite(figure):
                        figures[name] = figure
    except PluginFault:  # it is in the log, and must not cost the round its score
        return {}
    return figures


def setup_of(round_: Round) -> str:
    """Return a round's setup. It names every option, so a changed default never mixes records."""
    setup = {"options": round_.options, "bots": seated_bots(round_)}
    return json.dumps(measure_of(round_.game.config) | setup, sort_keys=True)


def current_setup(config: Config, stored_setup: str) -> str:
    """Return a stored setup in the game's present options, so that a new one splits no records."""
    setup = measure_of(config) | json.loads(stored_setup)  # an old setup may have no measure
    if setup["by"] == config.score_by:
        setup["unit"] = config.score_unit
    setup["options"] = {
        name: setup["options"].get(name, default) for name, default in config.defaults.items()
    }
    return json.dumps(setup, sort_keys=True)


def measure_of(config: Config) -> dict[str, str]:
    """Return what a game's rank values count, as it is stored in a setup."""
    return {"by": config.score_by, "unit": config.score_unit}


def seated_bots(round_: Round) -> dict[str, str]:
    """Return the bot in each seat that has one."""
    return {seat: player.bot for seat, player in round_.players.items() if player.bot}


def format_rank_value(setup: str, rank_value: int, game: LoadedGame | None = None) -> str:
    """Return a rank value as a time or a score. Give the game to have its own unit translated."""
    measure = json.loads(setup)
    if measure["by"] == "time":
        return format_time(10 * rank_value)
    score = -rank_value if measure["by"] == "high" else rank_value
    return format_score(score, measure["unit"], game)


def format_score(score: int, unit: str, game: LoadedGame | None) -> str:
    """Return a score with its unit, in the form that suits the number if the unit has several."""
    config = game.config if game else Config()
    if unit != config.score_unit or not config.score_unit_one:
        return f"{score} {game.tr(unit) if game else tr(unit)}"
    one, many = config.score_phrases
    english = (one if abs(score) == 1 else many).replace("{n}", str(score))
    translators = [*game.translators, tr] if game else [tr]
    phrases = (translator.plural(one, many, abs(score), n=score) for translator in translators)
    return next((phrase for phrase in phrases if phrase != english), english)


def format_current_rank_value(game: LoadedGame, rank_value: int) -> str:
    """Return a rank value that has no setup as a time or a score, by what the game counts now."""
    return format_rank_value(json.dumps(measure_of(game.config)), rank_value, game)


def format_time(ms: float) -> str:
    """Return a time to a hundredth of a second, rounded as a record is."""
    return _format_seconds(f"{_hundredths(ms) / 100:.2f}")


def format_tenths(tenths: int) -> str:
    """Return a time that is known only to a tenth of a second."""
    return _format_seconds(f"{tenths / 10:.1f}")


def _format_seconds(seconds: str) -> str:
    # Translators: "s" is short for seconds.
    return tr("{seconds} s", seconds=seconds)


def _hundredths(ms: float) -> int:
    return round(round(ms) / 10)  # as from a replay, which holds whole milliseconds


def describe_figures(round_: Round) -> list[tuple[str, str]]:
    """Return the label and the value of each figure of a finished round. A loss shows totals."""
    given = figures_of(round_)
    described = []
    for name, figure in round_.game.config.figures.items():
        if name in given and not figure.without:
            value = format_figure(given[name])
            if figure.out_of in given and round_.winner not in round_.people:
                value += f" / {format_figure(given[figure.out_of])}"
            described.append((figure.label, value))
    return described


def format_figure(figure: float) -> str:
    return str(figure) if isinstance(figure, int) else f"{figure:.2f}"
