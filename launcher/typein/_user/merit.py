"""What a finished round counts for, and which rounds it is ranked against."""

import json

from typein._games.config import Config
from typein._play.round import Round


def setup_of(played: Round) -> str:
    """Every option is named, so that a changed default never mixes easy records with hard ones."""
    bots = {seat: player.bot for seat, player in played.players.items() if player.bot}
    return measured(played.game.config, json.dumps({"options": played.options, "bots": bots}))


def measured(config: Config, setup: str) -> str:
    """With what its merit counts. If it does not say, that is what the game counts now."""
    measure = {"by": config.score_by, "unit": config.score_unit}
    return json.dumps(measure | json.loads(setup), sort_keys=True)


def setup_today(config: Config, setup: str) -> str:
    """A stored setup in the game's present options: an upgrade that adds one splits no records."""
    stored = json.loads(measured(config, setup))
    if stored["by"] == config.score_by:
        stored["unit"] = config.score_unit
    options = {name: stored["options"].get(name, one) for name, one in config.defaults.items()}
    return json.dumps(stored | {"options": options}, sort_keys=True)


def holder_of(played: Round) -> str:
    """The seat whose record it would be."""
    return played.winner or next(iter(played.players))


def merit_of(played: Round) -> int | None:
    """Lower is better. None if the round can set no record."""
    result, by = played.result, played.game.config.score_by
    if result is None or played.assisted or holder_of(played) not in played.people:
        return None
    if not (result.winner or (by == "high" and len(played.players) == 1)):
        return None
    if by == "time":
        return round(played.ms / 100)
    if result.score is None:
        return None
    return max(-(2**62), min(2**62, -result.score if by == "high" else result.score))


def shown_merit(setup: str, merit: int) -> str:
    measure = json.loads(setup)
    if measure["by"] == "time":
        return f"{merit / 10:.1f} s"
    return f"{-merit if measure['by'] == 'high' else merit} {measure['unit']}"


def outcome_of(played: Round, seat: str) -> str:
    if played.winner is None and len(played.players) > 1:
        return "drawn"
    return "won" if played.winner == seat else "lost"
