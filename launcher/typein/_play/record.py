"""Recorded rounds: the file format that saves and replays share, and playing a recording back.

A file is an envelope, in JSON. It gives the format, the version, the game's id and a checksum, and
holds the content, which for a round is its snapshot. Championships use the same envelope. In a long
save, more envelopes follow the first, as `additions` describes.
"""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Self, TypeVar

from typein._base import disk, migrations, values
from typein._base.errors import UserError, match_choice, short_repr
from typein._base.i18n import tr
from typein._base.paths import LARGEST_SAVE
from typein._play import additions, codec
from typein._play.round import KEYFRAME_EVERY, Challenge, Keyframe, Move, Player, Round
from typein._plugins.loaded_game import LoadedGame

T = TypeVar("T")

VERSION = 2
ROUND = "typein-round"  # the name of the format
# The errors that come of reading data that has the wrong shape.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)
UNTIMED_PAUSE = 0.2  # seconds before a move whose time was not recorded


@dataclass(frozen=True)
class _RoundHeader:
    """The plain facts of a round. The names of these fields are part of the file format."""

    id: str
    rules: int  # the game's version
    seed: int
    assisted: bool
    step: int
    ms: int


def dumps(round_: Round) -> bytes:
    """Return a round as the bytes of a save or a replay."""
    return pack(ROUND, round_.game.id, snapshot(round_))


def load(path: Path, games: Mapping[str, LoadedGame]) -> Round:
    """Return the round in a save or a replay. Raise UserError if it cannot be opened."""
    return unpack(path, ROUND, games, restore)


def snapshot(round_: Round) -> dict[str, Any]:
    """Return a round as JSON data. It is cheap to take, and safe to hand to another thread."""
    with round_.guard:
        state = codec.encode(round_.state)
    rules = round_.game.config.version
    header = _RoundHeader(
        round_.id, rules, round_.seed, round_.assisted, round_.step, round(round_.ms)
    )
    content = {
        "header": codec.encode(header),
        "options": round_.options,
        "players": round_.players,
        "log": round_.log.copy(),
        "keyframes": round_.keyframes.copy(),
        "state": state,
        "ended_before": round_.ended_before,
        "helped": round_.helped,
        "late": round_.is_late,
        "challenge": codec.encode(round_.challenge),
    }
    if round_.elsewhere and not round_.result:  # a replay is the same on every computer
        content["elsewhere"] = sorted(round_.elsewhere)
    if round_.is_by_message:
        content["starter_seats"] = round_.starter_seats
    return content


def restore(game: LoadedGame, data: Mapping[str, Any]) -> Round:
    """Rebuild a round from its snapshot. Raise one of DAMAGE if the data is not a round."""
    header: _RoundHeader = codec.decode(_RoundHeader, data["header"])
    if header.rules > game.config.version:
        raise UserError(tr("it was saved by a newer version of {title}", title=game.title))
    options = game.config.read_stored_options(data["options"])
    seats = game.config.seats_under(options)
    players = {seat: codec.decode(Player, data["players"][seat]) for seat in seats}
    round_ = Round.deal(game, options, players, header.seed)

    def upgrade(state: Any) -> Any:
        if header.rules == game.config.version:
            return state
        with round_.guard:
            return round_.engine.upgrade(header.rules, state)

    round_.id = values.identifier(header.id)
    round_.assisted = header.assisted
    round_.step = header.step
    round_.ms = header.ms
    round_.log = [
        Move(int(step), int(ms), str(seat), str(move)) for step, ms, seat, move in data["log"]
    ]
    round_.keyframes = [
        Keyframe(int(step), int(ms), upgrade(state)) for step, ms, state in data["keyframes"]
    ]
    _check_history(round_)
    round_.enter(codec.decode(type(round_.state), upgrade(data["state"])))
    round_.ended_before = bool(data.get("ended_before"))
    round_.helped = bool(data.get("helped", header.assisted))
    round_.is_late = bool(data.get("late"))
    round_.challenge = codec.decode(Challenge | None, data.get("challenge"))
    round_.elsewhere = frozenset(players.keys() & data.get("elsewhere", ()))
    round_.starter_seats = tuple(seat for seat in seats if seat in data.get("starter_seats", ()))
    for seat, player in players.items():
        if player.bot and not (round_.result or seat in round_.elsewhere):  # else it never runs
            match_choice(player.bot, "{name} is not a bot of {game}", game.bots, game=game.id)
    return round_


def _check_history(round_: Round) -> None:
    """Raise ValueError unless the log is in order and has its keyframes, which keep seeks short."""
    due_steps = range(0, round_.step + 1, KEYFRAME_EVERY)
    keyframe_steps = [keyframe.step for keyframe in round_.keyframes]
    # The lengths are compared first, since a damaged file may claim any number of steps.
    if len(due_steps) != len(keyframe_steps) or list(due_steps) != keyframe_steps:
        raise ValueError("keyframes are missing")
    steps = [-1, *(move.step for move in round_.log), round_.step]
    if any(first >= second for first, second in pairwise(steps)) or not 0 <= round_.ms < 2**53:
        raise ValueError("the log is out of order")


def pack(file_format: str, game_id: str, content: Mapping[str, Any]) -> bytes:
    """Return the bytes of a file that holds this content in its envelope."""
    body = _canonical_json(content)
    head = {"format": file_format, "version": VERSION, "game": game_id, "crc32": zlib.crc32(body)}
    # The body is spliced in, since a long one is too slow to encode twice.
    return json.dumps(head).encode().removesuffix(b"}") + b', "content": ' + body + b"}\n"


def read(
    path: Path,
    file_format: str,
    build: Callable[[str, Mapping[str, Any]], T],
    data: bytes | None = None,
) -> T:
    """Check a file's envelope, and return what `build` makes of its game's id and its content.

    Give `data` if the file has been read already. Whatever is wrong with the file, this raises a
    UserError that names it, and leaves it as it is.
    """
    if data is None:
        data = disk.read(path, LARGEST_SAVE)
    try:
        game_id, content = _open_with_additions(data, file_format)
        return build(game_id, content)
    except DAMAGE:
        reason = tr("it is damaged, or is not a file of Type-In Arcade's")
    except UserError as error:
        reason = str(error)
    raise UserError(tr("{file}: cannot be opened: {reason}", file=path, reason=reason))


def _open_with_additions(data: bytes, file_format: str) -> tuple[str, dict[str, Any]]:
    """Return a file's game id, and its content with all that was added to it."""
    first, *later = data.removesuffix(additions.TERMINATOR).split(additions.TERMINATOR)
    game_id, content = _open_envelope(first, file_format)
    for number, addition in enumerate(later, 1):
        try:
            game_id, added = _open_envelope(addition, file_format)
        except DAMAGE:
            if number < len(later):
                raise
            break  # a crash cut the last one short
        content = additions.joined(content, added)
    return game_id, content


def _open_envelope(data: bytes, file_format: str) -> tuple[str, dict[str, Any]]:
    """Return the game's id and the content. Raise UserError or one of DAMAGE if they are unfit."""
    envelope = json.loads(data)
    if envelope["format"] != file_format:
        raise UserError(tr("it is not a saved game or a replay"))
    if envelope["version"] > VERSION:
        raise UserError(tr("it was saved by a newer Type-In Arcade"))
    if zlib.crc32(_canonical_json(envelope["content"])) != envelope["crc32"]:
        raise ValueError("wrong checksum")
    if envelope["version"] == 1:
        migrations.upgrade_recording(envelope["game"], envelope["content"])
    return envelope["game"], envelope["content"]


def unpack(
    path: Path,
    file_format: str,
    games: Mapping[str, LoadedGame],
    build: Callable[[LoadedGame, Mapping[str, Any]], T],
    data: bytes | None = None,
) -> T:
    """Read a file as `read` does, but give `build` the game itself, which must be among `games`."""

    def build_with_game(game_id: str, content: Mapping[str, Any]) -> T:
        if game_id not in games:
            raise UserError(
                tr(
                    "it needs the game {game}, whose plugin is missing or off",
                    game=short_repr(game_id),
                )
            )
        return build(games[game_id], content)

    return read(path, file_format, build_with_game, data)


def _canonical_json(content: object) -> bytes:
    return json.dumps(content, separators=(",", ":"), sort_keys=True).encode()


class Playback:
    """A position within a recording. `round` is the round as it stood at that step."""

    def __init__(self, recording: Round) -> None:
        self.recording = recording
        self.round = recording.copy()

    @classmethod
    def start(cls, recording: Round) -> Self:
        """Return a playback that is wound back to the recording's first position."""
        playback = cls(recording)
        playback.seek(0)
        return playback

    @property
    def at_end(self) -> bool:
        return self.round.step >= self.recording.step

    @property
    def seconds_to_next_step(self) -> float:
        """The time to wait before the next step, so as to go at the speed of the real play."""
        move = self.recording.move_at(self.round.step)
        if move is None:  # a tick comes next
            return (self.round.delay or 0) / 1000
        if self.round.delay is not None:  # the move was made between two ticks
            return 0
        thinking_ms = max(0, move.ms - round(self.round.ms))
        was_hurried = move.seat not in self.round.people and not thinking_ms
        if self.round.timed and self.recording.ms and not was_hurried:
            return thinking_ms / 1000
        return UNTIMED_PAUSE

    def seek(self, step: int) -> None:
        """Go to a step, or to the nearer end of the recording if it has no such step."""
        self.round.follow(self.recording, max(0, min(step, self.recording.step)))
