"""Telling the plugins that a round has started or finished."""

from types import MappingProxyType

from typein._api.hooks import RoundInfo
from typein._play.round import Round
from typein._plugins.hook_manager import HookManager
from typein._store.ranking import figures_of

STARTED = "typein_round_started"
FINISHED = "typein_round_finished"


def announce_start(hooks: HookManager, round_: Round) -> None:
    if hooks.is_implemented(STARTED):
        hooks.announce(STARTED, round=_info_about(round_))


def announce_finish(hooks: HookManager, round_: Round) -> list[str]:
    """Call the hook for a round that has a result. Return what the plugins say to the player."""
    if round_.result and hooks.is_implemented(FINISHED):
        return hooks.announce(FINISHED, round=_info_about(round_))
    return []


def _info_about(round_: Round) -> RoundInfo:
    players = round_.players
    return RoundInfo(
        game=round_.game.id,
        options=MappingProxyType(dict(round_.options)),
        players=MappingProxyType({seat: player.name for seat, player in players.items()}),
        bots=MappingProxyType({seat: player.bot for seat, player in players.items() if player.bot}),
        result=round_.result,
        seconds=round_.ms / 1000,
        assisted=round_.assisted,
        figures=MappingProxyType(figures_of(round_)),
    )
