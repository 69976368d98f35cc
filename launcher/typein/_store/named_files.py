"""The names in saves, championships and replays, which are changed without their games."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from typein._base import disk
from typein._base.errors import UserError
from typein._base.paths import CHAMPIONSHIP_FILE
from typein._play import codec, record
from typein._play.round import Challenge, Player
from typein._plugins.player_names import REMOVED
from typein._store.name_change import NameChange
from typein._store.storage import CHAMPIONSHIP_FORMAT


class NamedFile(NamedTuple):
    """A file that holds a round or a championship."""

    path: Path
    game: str  # its id
    content: dict[str, Any]
    players: list[Player]
    challenge: Challenge | None

    @classmethod
    def read_each(cls, paths: Iterable[Path]) -> Iterator["NamedFile"]:
        """Yield the files that can be read. The others show nobody's name."""
        for path in paths:
            with suppress(UserError):
                yield cls._read(path)

    @classmethod
    def _read(cls, path: Path) -> "NamedFile":
        def build(game_id: str, content: Any) -> "NamedFile":
            stored = content["players"]
            players = list(stored.values()) if isinstance(stored, dict) else stored
            challenge = codec.decode(Challenge | None, content.get("challenge"))
            return cls(path, game_id, content, codec.decode(list[Player], players), challenge)

        return record.read(path, _format_of(path), build)

    def is_played_by(self, change: NameChange) -> bool:
        return any(map(change.covers_player, self.players))

    def is_played_only_by(self, change: NameChange) -> bool:
        """Return whether nobody but this person has a part in it, bots aside."""
        others = {change.apply(player).name for player in self.players if not player.bot}
        return self.is_played_by(change) and others == {REMOVED}

    def apply(self, change: NameChange) -> None:
        """Write the file with the new name, or remove it if it was a removed person's alone."""
        if change.is_removal and self.is_played_only_by(change):
            disk.remove(self.path)
        elif self.is_played_by(change):
            self._write(_renamed(self.content, change) | self._challenge_changes(change))
        else:
            self.apply_to_challenge(change)

    def apply_to_challenge(self, change: NameChange) -> None:
        """Change only the name beside the result to beat, if that is the person's."""
        if changes := self._challenge_changes(change):
            self._write(self.content | changes)

    def _challenge_changes(self, change: NameChange) -> dict[str, Any]:
        challenge = change.apply_to_challenge(self.challenge)
        return {} if challenge == self.challenge else {"challenge": codec.encode(challenge)}

    def _write(self, content: dict[str, Any]) -> None:
        data = record.pack(_format_of(self.path), self.game, content)
        with disk.writing(self.path):
            before = self.path.stat()
            disk.write(self.path, data)
            # The lists take this for the time at which it was played.
            os.utime(self.path, ns=(before.st_atime_ns, before.st_mtime_ns))


def _format_of(path: Path) -> str:
    return CHAMPIONSHIP_FORMAT if path.suffix == CHAMPIONSHIP_FILE else record.ROUND


def _renamed(snapshot: dict[str, Any], change: NameChange) -> dict[str, Any]:
    """Return the snapshot of a round or of a championship, with the change made in it."""
    players = snapshot["players"]
    if isinstance(players, dict):
        by_seat = {seat: Player(*player) for seat, player in players.items()}
        return snapshot | {"players": change.apply_to_seats(by_seat)}
    current = snapshot["current"]
    return snapshot | {
        "players": [change.apply(Player(*player)) for player in players],
        "current": _renamed(current, change) if current else None,
    }
