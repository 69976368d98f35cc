"""Short phrases about rounds: who played, when and how, the results, and what there is to beat."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from typein._base.i18n import tr
from typein._play.round import ResultToBeat, Round
from typein._plugins.config import Config
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import bot_label, display_name
from typein._store.leaderboard import BestScore
from typein._store.ranking import format_current_rank_value, format_tenths


def join_names(game: LoadedGame | None, names: Iterable[str]) -> str:
    """Return players' names joined by "and". The game is None if it has been removed."""
    shown_names = [display_name(game, name) if game else name for name in names]
    if not shown_names:
        return ""
    joined = shown_names[0]
    for name in shown_names[1:]:
        joined = tr("{first} and {second}", first=joined, second=name)
    return joined


def level_facts(game: LoadedGame, options: Mapping[str, Any]) -> list[str]:
    """Return the preset that these options match, or else their level and how they differ."""
    config = game.config
    for title, preset in config.presets.items():
        if config.defaults | dict(preset) == options:
            return [game.tr(title)]
    facts = []
    usual = dict(config.defaults)
    for level in config.levels:
        if config.level_options(level).items() <= options.items():
            facts.append(game.tr(level))
            usual |= config.level_options(level)
            break
    for name in config.options:
        if options[name] != usual[name] or name == config.level_option:
            facts.append(_describe_option(config, name, options[name]))
    return facts or [tr("Standard")]


def round_facts(round_: Round) -> list[str]:
    """Return the facts of a round's level, but never call a challenge's board the player's own."""
    facts = level_facts(round_.game, round_.options)
    if not round_.challenge:
        return facts
    board_labels = [option.label for option in round_.game.config.options.values() if option.board]
    return [fact for fact in facts if fact not in board_labels]


def describe_setup(game: LoadedGame, setup: str) -> str:
    """Describe the options and the bots of a setup, which is the JSON stored with a score."""
    stored = json.loads(setup)
    bots = [bot_label(game, bot) for bot in stored["bots"].values()]
    rivals = [tr("against the {rival}", rival=bot) for bot in bots]
    return " · ".join([*level_facts(game, stored["options"]), *rivals])


def describe_record(game: LoadedGame, record: BestScore) -> str:
    """Return a record in one line: its result, who set it, and its setup."""
    facts = [record.result(game), display_name(game, record.name)]
    return " · ".join([*facts, describe_setup(game, record.setup)])


def describe_result_to_beat(game: LoadedGame, to_beat: ResultToBeat) -> str:
    if to_beat.in_tenths and game.config.score_by == "time":
        result = format_tenths(to_beat.rank_value)
    else:
        result = format_current_rank_value(game, to_beat.rank_value)
    if to_beat.name:
        name = display_name(game, to_beat.name)
        return tr("To beat: {result} ({name}).", result=result, name=name)
    return tr("To beat: {result}.", result=result)


def outcome_labels() -> dict[str, str]:
    # Translators: how a round ended, as short labels on a chart.
    return {"won": tr("won"), "drawn": tr("drawn"), "lost": tr("lost")}


def describe_tally(played: int, won: int) -> str:
    return tr("played {played} · won {won}", played=played, won=won)


def describe_streak(now: int, best: int) -> str:
    # Translators: wins in a row, now and at best.
    return tr("streak {now} (best {best})", now=now, best=best)


def local_date(timestamp: str) -> str:
    """Return the date, in this computer's time zone, of a time that the scores hold."""
    return str(datetime.fromisoformat(timestamp).astimezone().date())


def _describe_option(config: Config, name: str, value: Any) -> str:
    option = config.options[name]
    if option.board:
        return option.label
    shown = config.seats[value].label if value in config.seats else option.shown(value)
    return f"{option.label.strip('¿? ')}: {shown}"
