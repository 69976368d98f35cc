"""A game and the launcher may share a key, but then only one of them gets it."""

from typein._games.loaded_game import LoadedGame
from typein._language.words import tr
from typein._screens.board import DIRECTIONS
from typein._user.arcade import Arcade
from typein._user.controls import LAUNCHER, LEAVE, holder, shown


def overlap_of(
    arcade: Arcade, owner: LoadedGame | None, control: str, key: str, on_pad: bool
) -> str | None:
    """What to warn of before this control gets this key, if anything."""
    if owner:
        return _with_the_launcher(owner, holder(arcade.settings.keys(None, on_pad), key), key)
    for game in arcade.registry.games.values() if control != "skip" else ():
        if rival := holder(arcade.settings.keys(game, on_pad), key):
            is_way_out = control == ("pause" if on_pad else LEAVE)
            return _with_a_game(game, game.config.controls[rival].label, key, is_way_out)
    return None


def _with_the_launcher(game: LoadedGame, rival: str | None, key: str) -> str | None:
    if rival in (None, "skip") or (rival in DIRECTIONS and not game.config.uses_cursor):
        return None
    return tr(
        "{key} is the launcher's key for '{control}'. In this game it would no longer do that.",
        key=shown(key),
        control=tr(LAUNCHER[str(rival)].label),
    )


def _with_a_game(game: LoadedGame, label: str, key: str, is_way_out: bool) -> str:
    blanks = {"game": game.title, "key": shown(key), "control": label}
    if is_way_out:
        return tr("In {game}, {key} is '{control}'. There it would leave the game.", **blanks)
    return tr("In {game}, {key} is '{control}'. There it would still do that.", **blanks)
