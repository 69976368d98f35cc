"""The people who play on this computer: their names, their seats and how far they have got."""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from typein._base import values
from typein._base.errors import UserError
from typein._play.round import Round
from typein._plugins.config import PERSON, UNNAMED
from typein._plugins.loaded_game import LoadedGame
from typein._plugins.player_names import display_name, fold_name, known_spelling, placeholder_names
from typein._store.arcade import Arcade
from typein._store.daily import daily_player, take_over_unnamed_tries
from typein._store.name_change import NameChange
from typein._store.named_files import NamedFile
from typein._store.save_file import storage_lock
from typein._store.storage import Storage

MAX_NAMES_OFFERED = 12
JOINING_NAME = "joining_name"  # in the window's memory: who last joined a friend


class People:
    """The people in the scores and in the settings. A person is known by name alone."""

    def __init__(self, arcade: Arcade, storage: Storage) -> None:
        self._arcade = arcade
        self._storage = storage

    def everyone(self) -> list[str]:
        """Return the names that people have given, those who played most recently first."""
        try:
            names = self._storage.scores.people()
        except UserError:  # those in the settings can still be offered
            names = []
        games = self._arcade.registry.games.values()
        for game in games:
            names += [known_spelling(name, names) for name in self._names_by_seat(game).values()]
        placeholders = placeholder_names(games)
        return [name for name in dict.fromkeys(names) if name not in placeholders]

    def names(self) -> list[str]:
        """Return the few names that are offered in a list. The rest can be typed."""
        return self.everyone()[:MAX_NAMES_OFFERED]

    def stored_name(self, game: LoadedGame, typed: str, others: Iterable[str] = ()) -> str:
        """Return the stored name of whoever was typed, in any letter case.

        `others` are more names to know, which may not be stored yet.
        """
        name = values.single_line(typed)
        default_names = _default_names(game)
        for default in default_names:
            if fold_name(name) == fold_name(display_name(game, default)):
                return default  # a translation is never stored
        return known_spelling(name, [*default_names, *self.everyone(), *others])

    def seat(self, game: LoadedGame, seat: str, name: str) -> None:
        """Give a seat of a game to the person of that name, from the next round on."""
        path = ("games", game.id, "seats", seat)
        self._arcade.store({(*path, "name"): name, (*path, "player"): PERSON})

    def seat_for_daily(self, game: LoadedGame, name: str) -> None:
        """Let a person play a game's daily challenges. If they had another seat, the two swap."""
        names = {game.config.daily_seat({}): name}
        for seat, old_name in self._names_by_seat(game).items():
            if fold_name(old_name) == fold_name(name):
                names.setdefault(seat, daily_player(self._arcade.settings, game))
        changes: dict[tuple[str, ...], str] = {}
        for seat, new_name in names.items():
            stored = game.config.seats[seat].name if new_name == UNNAMED else new_name
            changes["games", game.id, "seats", seat, "name"] = stored
        self._arcade.store(changes)

    def sign(self, round_: Round, seat: str, name: str) -> None:
        """Credit a seat of this one round to the person of that name."""
        player = round_.players[seat]
        if name != player.name:
            self._storage.rename(player.name, name, round_.id)
            sign_replay = partial(self._sign_replay, round_, NameChange(player.name, name))
            self._storage.write_queue.add(sign_replay, sign_replay, can_wait=True)
            round_.players = round_.players | {seat: player._replace(name=name)}

    def count_unnamed_rounds(self) -> int:
        self._storage.write_queue.flush()  # a signature may be waiting
        return self._storage.scores.count_rounds(UNNAMED)

    def take_over_unnamed(self, name: str) -> None:
        """Give this person every round that was played with no name, and every such seat."""
        self._storage.rename(UNNAMED, name)
        take_over_unnamed_tries(self._storage, self._arcade.registry.games, name)
        changes: dict[tuple[str, ...], str] = {}
        for game in self._arcade.registry.games.values():
            for seat, old_name in self._names_by_seat(game).items():
                if old_name == UNNAMED:
                    changes["games", game.id, "seats", seat, "name"] = name
            is_unnamed = daily_player(self._arcade.settings, game) == UNNAMED
            has_seat = name in self._names_by_seat(game).values()
            if is_unnamed and not has_seat and self._storage.scores.daily.attempts(game.id):
                changes["games", game.id, "seats", game.config.daily_seat({}), "name"] = name
        self._arcade.store(changes)

    def beaten(self, game: LoadedGame, name: str) -> set[str]:
        """Return the bots that a person has beaten with no help, as far as that can be read."""
        try:
            return self._storage.scores.beaten(game.id, name)
        except UserError:
            return set()

    def last_unlocked(self, game: LoadedGame, stage: str) -> int:
        """Return the level after the highest that has been won. `stage` is the level's option."""
        option = game.config.options[stage]
        try:
            setups = self._storage.scores.setups_won(game.id)
        except UserError:
            return option.max  # a fault of ours must not lock anyone out
        wins = [json.loads(setup)["options"] for setup in setups]
        if self._arcade.registry.is_variant(game):  # its rules may have been edited since
            wins = [options for options in wins if self._are_in_force(game, options)]
        return max((options.get(stage, option.min) + 1 for options in wins), default=option.min)

    def _are_in_force(self, game: LoadedGame, options: Mapping[str, Any]) -> bool:
        """Return whether each option but the level is the game's default or the player's choice."""
        chosen = self._arcade.settings.options(game)
        return all(
            options.get(name, default) in (default, chosen[name])
            for name, default in game.config.defaults.items()
            if name != game.config.level_option
        )

    def _sign_replay(self, round_: Round, change: NameChange) -> None:
        paths = self._storage.paths
        with storage_lock(paths):
            for replay in NamedFile.read_each([paths.replay(round_.game.id, round_.id)]):
                replay.apply(change)

    def _names_by_seat(self, game: LoadedGame) -> dict[str, str]:
        choices = self._arcade.settings.get("games", game.id, "seats")
        return {seat: choice["name"] for seat, choice in choices.items()}


def _default_names(game: LoadedGame) -> list[str]:
    return [seat.name for seat in game.config.seats.values()]
