"""Turning a finished round into a score and a replay, so that a crash at any step loses neither.

First all that is needed goes into one file. Every later step can be done twice without harm, and
that file is removed last. So whatever finds such a file simply does the steps again.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from typein._base import disk, values
from typein._base.errors import UserError
from typein._base.paths import LARGEST_SAVE, Paths
from typein._play import codec, record
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._store.leaderboard import BestScore
from typein._store.save_file import SaveFile, digest, storage_lock
from typein._store.scores import Score, Scores

FORMAT = "typein-ending"
ENDING_SUFFIX = ".ending"
AFTER_UNDO = "-after-undo-"  # in the name of a replay of a game that had ended once already


class Ending:
    """A finished round on its way to the disk. Call `write`, and then `conclude`."""

    def __init__(
        self,
        paths: Paths,
        content: dict[str, Any],
        path: Path | None = None,
        game: LoadedGame | None = None,
    ) -> None:
        self.new_record: BestScore | None = None  # set by `conclude`, if the round is a new record
        self._paths = paths
        self._content = content
        self._path = path  # None until it is written
        self._game = game  # None if an earlier run left the file
        self._score: Score = codec.decode(Score, content["score"])

    @classmethod
    def of(cls, paths: Paths, round_: Round) -> "Ending":
        content = {"round": record.snapshot(round_), "score": codec.encode(Score.of(round_))}
        return cls(paths, content, game=round_.game)

    @classmethod
    def load(cls, paths: Paths, path: Path) -> "Ending":
        """Read an ending that was written, but not concluded."""
        return record.read(path, FORMAT, lambda game_id, content: cls(paths, dict(content), path))

    def write(self, save_file: SaveFile | None) -> None:
        """Write the ending's file, naming the save that it replaces. The round is then safe."""
        self._content["save"] = [save_file.path.name, save_file.last_digest] if save_file else None
        data = record.pack(FORMAT, self._score.game, self._content)
        self._path = self._paths.saves / f"{self._score.game}.{digest(data)}{ENDING_SUFFIX}"
        with storage_lock(self._paths):
            disk.write(self._path, data)

    def conclude(self, scores: Scores) -> None:
        """Remove the save, write the replay, store the score, and remove the ending's file."""
        assert self._path
        if self._content["save"]:
            name, last_digest = self._content["save"]
            SaveFile(self._paths, self._path.with_name(name), last_digest).clear()
        score = self._write_replay(scores)
        scores.add(score)
        if self._game and not self._content["round"].get("ended_before"):
            self.new_record = scores.new_record(self._game, score)
        disk.remove(self._path)

    def note_announced(self) -> None:
        """Note that plugins are told of the round now, in case a later run has to conclude it."""
        self._content = self._content | {"announced": True}
        if self._path and self._path.exists():
            with suppress(UserError), storage_lock(self._paths):  # at worst they are told twice
                disk.write(self._path, record.pack(FORMAT, self._score.game, self._content))

    def unannounced_round(self, games: Mapping[str, LoadedGame]) -> Round | None:
        """Return the round, if plugins have yet to be told of it and its game can still open it."""
        snapshot = self._content["round"]
        if not (self._content.get("announced") or snapshot.get("ended_before")):
            with suppress(UserError, *record.DAMAGE):
                return record.restore(games[self._score.game], snapshot)
        return None

    def _write_replay(self, scores: Scores) -> Score:
        """Write the replay, never over another, and return the score to store with it."""
        score = self._score
        snapshot = self._content["round"]
        data = record.pack(record.ROUND, score.game, snapshot)
        path = self._replay_path(score.id)
        was_scored = False
        with suppress(UserError):  # the replay need not wait for the scores
            was_scored = bool(scores.summaries([score.id]))
        with storage_lock(self._paths):
            # The player may have deleted the first ending's replay.
            is_second = not _is_same_replay(path, data) if path.exists() else was_scored
            if is_second and snapshot.get("ended_before"):  # only its first ending is scored
                path = self._replay_path(f"{score.id[:30]}{AFTER_UNDO}{digest(data)}")
            elif is_second:
                # One save was finished twice. The player may have known the board by then.
                new_id = f"{score.id[:40]}-{digest(data)}"
                score = score._replace(id=new_id, assisted=True, rank_value=None)
                path = self._replay_path(new_id)
            disk.write(path, data)
        return score

    def _replay_path(self, round_id: str) -> Path:
        return self._paths.replay(values.identifier(self._score.game), values.identifier(round_id))


def _is_same_replay(path: Path, data: bytes) -> bool:
    """Return whether a file holds this replay, in whichever version it was written."""
    stored = disk.read(path, LARGEST_SAVE)
    try:
        return record.read(path, record.ROUND, partial(record.pack, record.ROUND), stored) == data
    except UserError:
        return False
