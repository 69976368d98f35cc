"""Turning a finished round into a score and a replay, so that a crash at any step loses neither.

First all that is needed goes into one file. Every later step can be done twice without harm, and
that file goes last. So whatever finds such a file simply does the steps again.
"""

from pathlib import Path
from typing import Any

from typein._files import disk, values
from typein._files.folders import home, listing
from typein._files.product import LARGEST_SAVE, ROUND_FILE
from typein._games.loaded_game import LoadedGame
from typein._play import codec, record
from typein._play.round import Round
from typein._user.scores import Best, Score, Scores
from typein._user.slot import ENDING_SUFFIX, Slot, digest, storage_lock

FORMAT = "typein-ending"
REPLAYS_KEPT = 20  # of each game, besides those of records


class Ending:
    def __init__(
        self, content: dict[str, Any], path: Path | None = None, game: LoadedGame | None = None
    ) -> None:
        self._game = game
        self._content = content
        self._path = path
        self._score: Score = codec.decode(Score, content["score"])
        self.record: Best | None = None  # its entry, once it is stored, if it is a new record

    @classmethod
    def of(cls, played: Round) -> "Ending":
        content = {"round": record.snapshot(played), "score": codec.encode(Score.of(played))}
        return cls(content, game=played.game)

    @classmethod
    def load(cls, path: Path) -> "Ending":
        return record.read(path, FORMAT, lambda game, content: cls(dict(content), path))

    def write(self, save: Slot | None) -> None:
        """After this, the round is safe."""
        self._content["save"] = save and [save.path.name, save.seen]
        data = record.pack(FORMAT, self._score.game, self._content)
        self._path = home() / "saves" / f"{self._score.game}.{digest(data)}{ENDING_SUFFIX}"
        with storage_lock():
            disk.write(self._path, data)

    def conclude(self, scores: Scores) -> None:
        assert self._path
        if self._content["save"]:
            name, seen = self._content["save"]
            Slot(self._path.with_name(name), seen).clear()
        score = self._write_replay(scores)
        scores.add(score)
        if self._game and not self._content["round"].get("ended_before"):
            self.record = scores.new_record(self._game, score)
        _prune(score.game, scores)
        disk.remove(self._path)

    def _write_replay(self, scores: Scores) -> Score:
        """Gives the score to store with it."""
        score, content = self._score, self._content["round"]
        data, path = record.pack(record.ROUND, score.game, content), _replay_path(score)
        with storage_lock():
            if path.exists() and disk.read(path, LARGEST_SAVE) != data:
                if not content.get("ended_before"):
                    # One save was finished twice. The player may have known the board by then.
                    twin = f"{score.id[:40]}-{digest(data)}"
                    score = score._replace(id=twin, assisted=True, merit=None)
                elif not scores.spare(score.game, [score.id]):
                    return score  # the first ending is the one that is scored, and may be a record
            disk.write(_replay_path(score), data)
        return score


def _replay_path(score: Score) -> Path:
    name = f"{values.identifier(score.game)}.{values.identifier(score.id)}{ROUND_FILE}"
    return home() / "replays" / name


def _prune(game: str, scores: Scores) -> None:
    """Only what the scores know to be old and no record. A file's date proves nothing."""
    replays = {
        path.stem.removeprefix(f"{game}."): path
        for path in listing(home() / "replays", ROUND_FILE)
        if path.name.startswith(f"{game}.")
    }
    for played in scores.spare(game, replays)[REPLAYS_KEPT:]:
        disk.remove(replays[played])
