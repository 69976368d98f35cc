"""A change of one person's name, and the log from which other open launchers learn of it."""

import json
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, Self

from typein._base import disk
from typein._base.errors import UserError
from typein._base.paths import Paths
from typein._play import codec, record
from typein._play.championship import Championship
from typein._play.round import Challenge, Player, Round
from typein._plugins.player_names import REMOVED, fold_name, known_spelling

VERSION = 1
KEPT_SECONDS = 60  # an open launcher reads the log twice a second


class NameChange(NamedTuple):
    """A renaming, a merge or a removal. In a removal, the new name is REMOVED."""

    old: str
    new: str
    namesakes: tuple[str, ...] = ()  # other people, whose names differ from `old` only in case

    @property
    def is_removal(self) -> bool:
        return self.new == REMOVED

    def covers(self, name: str) -> bool:
        """Return whether a stored name is this person's, in whatever letter case."""
        return known_spelling(name, [self.old, *self.namesakes]) == self.old

    def covers_player(self, player: Player) -> bool:
        return not player.bot and self.covers(player.name)

    def apply(self, player: Player) -> Player:
        return Player(self.new) if self.covers_player(player) else player

    def apply_to_seats(self, players: Mapping[str, Player]) -> dict[str, Player]:
        return {seat: self.apply(player) for seat, player in players.items()}

    def apply_to_challenge(self, challenge: Challenge | None) -> Challenge | None:
        """Return a challenge with the new name beside its result to beat, or with none."""
        if not (challenge and challenge.to_beat and self.covers(challenge.to_beat.name)):
            return challenge
        name = "" if self.is_removal else self.new
        return challenge._replace(to_beat=challenge.to_beat._replace(name=name))

    def apply_in_play(self, in_play: Round | Championship) -> bool:
        """Make the change in a round or a championship, and return whether the person is in it."""
        if isinstance(in_play, Round):
            before = (in_play.players, in_play.challenge)
            in_play.players = self.apply_to_seats(in_play.players)
            in_play.challenge = self.apply_to_challenge(in_play.challenge)
            return (in_play.players, in_play.challenge) != before
        is_entrant = any(map(self.covers_player, in_play.players))
        in_play.players = [self.apply(player) for player in in_play.players]
        if in_play.current:
            self.apply_in_play(in_play.current)
        return is_entrant


class _LoggedChange(NameChange):
    """A change with checksums for `old` and `namesakes`, so that a name that goes is not kept."""

    @classmethod
    def of(cls, change: NameChange) -> Self:
        namesakes = tuple(map(_checksum, change.namesakes))
        return cls(_checksum(fold_name(change.old)), change.new, namesakes)

    def covers(self, name: str) -> bool:
        return _checksum(fold_name(name)) == self.old and _checksum(name) not in self.namesakes


class NameChangeLog:
    """The latest changes of name. Without it, a game in play would bring an old name back."""

    def __init__(self, paths: Paths) -> None:
        self._path = paths.name_changes
        self._seen: list[str] = []

    def add(self, change: NameChange) -> None:
        changes = self._read()
        for index, earlier in enumerate(changes):
            if change.is_removal and change.covers(earlier.new):
                changes[index] = earlier._replace(new=REMOVED)
        log = {"version": VERSION, "changes": [*changes, _LoggedChange.of(change)]}
        disk.write(self._path, json.dumps(log).encode())

    def take_new(self) -> list[NameChange]:
        """Return the changes that this has not returned before."""
        changes = self._read()
        seen = self._seen
        self._seen = [change.old for change in changes]
        is_same_log = self._seen[: len(seen)] == seen
        return changes[len(seen) :] if is_same_log else changes

    def remove_if_old(self) -> None:
        """Delete the log once every launcher has read it."""
        with suppress(OSError):
            if time.time() - self._path.stat().st_mtime > KEPT_SECONDS:
                self._path.unlink()

    def _read(self) -> list[NameChange]:
        if not self._path.exists():
            return []
        try:
            log = json.loads(disk.read(self._path, disk.MIB))
            changes: list[NameChange] = codec.decode(list[NameChange], log["changes"])
        except (UserError, *record.DAMAGE):
            return []
        return [_LoggedChange(*change) for change in changes]


def _checksum(name: str) -> str:
    return f"{zlib.crc32(name.encode(errors='replace')):08x}"
