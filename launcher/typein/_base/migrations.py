"""Everything that reads what older releases stored. Other code knows only today's formats.

Text files are converted once for each home, and scores once for each database. The rest is
translated as it is read, since a friend's file or a restored backup can arrive at any time.
"""

from __future__ import annotations

import base64
import codecs
import importlib.metadata
import json
import locale
import logging
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typein._base import disk, toml, values
from typein._base.decoding import NotText, decode
from typein._base.errors import UserError
from typein._base.paths import (
    LARGEST_SAVE,
    ROUND_FILE,
    THEME_FILE,
    TOML,
    Paths,
    list_folder,
)
from typein._base.section import Section

if TYPE_CHECKING:
    import sqlite3

logger = logging.getLogger(__name__)

# Text files: releases 1.0 and 1.1 guessed their encodings.

VERSION = 1  # of the file that lists what is yet to be converted
LOCK_WAIT = 30  # seconds, for another copy to finish converting
ORIGINAL = "original"  # settings.toml is kept as settings.toml.original-1

# A config, a file of glyphs or a theme has at least one of these keys.
_ARCADE_KEYS = ("id", "glyphs", "colors", "font", "extends", "bold")
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}


def convert_text_files(paths: Paths) -> None:
    """Convert to UTF-8 the files that were in the home when this release first saw it.

    They are listed before any is changed. So whatever a kill or a full disk leaves undone is
    finished at a later start, and a file that has been saved since is not guessed at.
    """
    if _pending_digests(paths) == [] or not list_folder(paths.home):
        return
    with suppress(UserError), disk.lock(paths.home / disk.FOLDER_LOCK, LOCK_WAIT):
        pending = _pending_digests(paths)  # another copy may have been first
        files = dict(_files_to_convert(paths))
        if pending is None:
            pending = [_sha256(data) for data in files.values()]
            _store_pending(paths, pending, _games_with_two_people(paths))
        failed = []
        for path, data in files.items():
            if _sha256(data) in pending and not _convert(path, data):
                failed.append(_sha256(data))
        if failed != pending:
            _store_pending(paths, failed, games_for_two(paths))


def _pending_digests(paths: Paths) -> list[str] | None:
    """Return the SHA-256 of each file that is yet to be converted, or None before the first run."""
    if paths.migrations not in list_folder(paths.home):
        return None
    return list(_read_toml(paths.migrations).get("pending", values.list_of(values.single_line), ()))


def _store_pending(paths: Paths, digests: list[str], game_ids: Collection[str]) -> None:
    file = {"version": VERSION, "pending": digests, "games_for_two": sorted(game_ids)}
    disk.write(paths.migrations, toml.dumps(file))


def _files_to_convert(paths: Paths) -> Iterator[tuple[Path, bytes]]:
    """Yield each file that only a guess can read, with its bytes."""
    own_files = [paths.settings, paths.disabled_plugins, paths.catalogue_list, paths.window_memory]
    for folder in (paths.themes, paths.variants, paths.drafts):
        own_files += list_folder(folder, TOML)
    for path in [*own_files, *_toml_files_of_plugins(paths)]:
        with suppress(UserError, UnicodeError):  # then 1.1 could not read it either
            data = disk.read(path, toml.MAX_BYTES)
            if _is_text_today(data):
                continue
            text = _decode_as_1_1(data)
            if "\0" not in text and (path in own_files or _is_for_the_arcade(text)):
                yield path, data


def _toml_files_of_plugins(paths: Paths) -> list[Path]:
    """Return the TOML files of installed plugins, except those in an author's own folder."""
    files: list[Path] = []
    authors_folders = []
    for folder in paths.plugins.glob("*"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            receipt = json.loads((folder / "typein-receipt.json").read_bytes())
            source = Path(receipt["source"]).resolve()
            if receipt["editable"] and not paths.home.resolve().is_relative_to(source):
                authors_folders.append(source)
        with suppress(OSError):
            files += (path for path in folder.rglob("*") if path.is_file())
    toml_files = [path for path in files if path.name.lower().endswith((*TOML, THEME_FILE))]
    return [path for path in toml_files if not _is_in_any(path, authors_folders)]


def _is_in_any(path: Path, folders: list[Path]) -> bool:
    return any(path.resolve().is_relative_to(folder) for folder in folders)


def _is_text_today(data: bytes) -> bool:
    try:
        decode(data, "")
    except NotText:
        return False
    return True


def _is_for_the_arcade(text: str) -> bool:
    """Return whether a file is one that the arcade reads, and not a plugin's own data."""
    file = Section.of_file(toml.parse(toml.normalized(text), ""), "")
    return any(key in file for key in _ARCADE_KEYS)


def _decode_as_1_1(data: bytes) -> str:
    """Return the text that release 1.1 saw in a file that is not UTF-8."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    # UTF-16 with no mark has a zero in one of its first two bytes.
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    code_page = locale.getencoding()
    if code_page.startswith("cp") and code_page not in ("cp1252", "cp65001"):
        return data.decode(code_page)
    # Cyrillic, read as Western, gives runs of accented letters.
    is_cyrillic = re.search("[À-ÿ]{3}", data.decode("cp1252", errors="replace"))
    return data.decode("cp1251" if is_cyrillic else "cp1252")


def _convert(path: Path, data: bytes) -> bool:
    """Store a file as UTF-8, with its original beside it. Return False if the disk refuses."""
    try:
        original = disk.copy_aside(path, ORIGINAL)
        disk.write(path, _decode_as_1_1(data).encode())
    except UserError:
        return False
    logger.warning("%s was converted to UTF-8. The original is kept as %s.", path, original.name)
    return True


def _bytes_before_conversion(path: Path) -> bytes:
    """Return a file's original bytes if it was converted and not edited since, else its own."""
    data = path.read_bytes()
    with suppress(OSError, UnicodeError):
        original = path.with_name(f"{path.name}.{ORIGINAL}-1").read_bytes()
        if _decode_as_1_1(original).encode() == data:
            return original
    return data


# Seats: in releases 1.0 and 1.1, two people could play with no setting to say so.


def games_for_two(paths: Paths) -> Collection[str]:
    """Return the ids of the games that people had played against each other before 1.2."""
    return _read_toml(paths.migrations).get("games_for_two", values.list_of(values.single_line), ())


def _games_with_two_people(paths: Paths) -> set[str]:
    import sqlite3  # noqa: PLC0415 (only a home from an older release needs it so early)

    sql = """SELECT game FROM rounds JOIN seats ON round = id
             WHERE bot IS NULL GROUP BY id HAVING count(*) > 1"""
    if paths.scores in list_folder(paths.home):
        with suppress(sqlite3.Error), closing(sqlite3.connect(paths.scores)) as database:
            return {str(game_id) for (game_id,) in database.execute(sql)}
    return set()


# Scores: versions 1, 3 and 4 of the database differ only in which tables they have. Each of those
# is set aside, copied into today's table, and dropped.

_OLD_COLUMNS = {
    "rounds": "id, game, setup, finished, assisted, merit, signed",
    "seats": "round, seat, name, bot, outcome",
    "details": "round, ms, figures",
    "people": "name",
    "standings": "championship, game, finished, entrant, place, name, points",
    "days": "round, day, won, mark",
    "looks": "game, day, round, helped",
}
# Rows keep their order. Release 1.0 kept no list of people, and had a round's time only in its
# replay.
_COPY_OLD_TABLES = """
INSERT INTO rounds SELECT * FROM old_rounds ORDER BY rowid;
INSERT INTO seats SELECT * FROM old_seats ORDER BY rowid;
INSERT INTO details SELECT * FROM old_details ORDER BY rowid;
INSERT INTO details
    SELECT id, replay_ms(game, id), '{}' FROM rounds WHERE id NOT IN (SELECT round FROM details);
INSERT INTO people SELECT * FROM old_people ORDER BY rowid;
INSERT OR IGNORE INTO people
    SELECT name FROM seats WHERE bot IS NULL GROUP BY name ORDER BY max(rowid);
INSERT OR IGNORE INTO people SELECT DISTINCT signed FROM rounds WHERE merit IS NOT NULL;
INSERT INTO standings SELECT * FROM old_standings ORDER BY rowid;
"""
# A day had one star, for its first attempt, unless version 4 had noted a second showing of the
# board. Who saw it was not noted. That is taken to be the round's player, or else the first who
# played that day's challenge, or else the latest who played any.
_COPY_OLD_DAYS = """
CREATE TEMP TABLE tries AS
    SELECT old_days.rowid AS number, id, game, day, name
    FROM old_days CROSS JOIN rounds ON id = old_days.round
    CROSS JOIN seats ON seats.round = id AND bot IS NULL;
CREATE INDEX tries_by_day ON tries (game, day);
INSERT INTO days
    SELECT round, day, won, mark, 0, mark IS NOT NULL AND rowid IN (
        SELECT min(number) FROM tries GROUP BY game, day
        HAVING (SELECT count(*) FROM old_looks WHERE game = tries.game AND day = tries.day) <= 1
    )
    FROM old_days ORDER BY rowid;
INSERT INTO looks
    SELECT game, day, round, coalesce(
        (SELECT name FROM tries WHERE game = look.game AND day = look.day AND id = look.round),
        (SELECT name FROM tries WHERE game = look.game AND day = look.day ORDER BY number),
        (SELECT name FROM tries WHERE game = look.game ORDER BY number DESC),
        'You'
    ), helped
    FROM old_looks AS look;
"""


def upgrade_scores(paths: Paths, database: sqlite3.Connection, schema: str, version: int) -> None:
    """Bring a new or an older database to this schema, all at once or not at all."""
    database.create_function("replay_ms", 2, partial(_replay_ms, paths))
    with database:
        database.execute("BEGIN IMMEDIATE")
        (stored_version,) = database.execute("PRAGMA user_version").fetchone()
        if stored_version >= version:  # another launcher was first
            return
        database.execute("DROP INDEX IF EXISTS by_merit")
        for table, columns in _OLD_COLUMNS.items():
            database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
            database.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
        # `executescript` would commit first.
        for statement in (schema + _COPY_OLD_TABLES + _COPY_OLD_DAYS).split(";\n"):
            database.execute(statement)
        for table in _OLD_COLUMNS:
            database.execute(f"DROP TABLE old_{table}")
        for game, setup in database.execute("SELECT DISTINCT game, setup FROM rounds").fetchall():
            if json.loads(setup).get("by") == "time":
                _convert_times(database, game, setup)
        database.execute(f"PRAGMA user_version = {version}")


def _convert_times(database: sqlite3.Connection, game: str, setup: str) -> None:
    """Turn the records and the daily marks of one setup from tenths into hundredths."""
    database.create_function("hundredths", 2, _hundredths)
    for sql in (
        """UPDATE rounds SET merit = hundredths(merit, (SELECT ms FROM details WHERE round = id))
           WHERE game = ? AND setup = ?""",
        """UPDATE days
           SET mark = hundredths(mark, (SELECT ms FROM details WHERE round = days.round))
           WHERE round IN (SELECT id FROM rounds WHERE game = ? AND setup = ?)""",
    ):
        database.execute(sql, (game, setup))


def _hundredths(tenths: int | None, ms: int | None) -> int | None:
    """Return an old time in hundredths, from its milliseconds if they are known and agree."""
    if tenths is None:
        return None
    if ms and abs(ms - 100 * tenths) <= 50:
        return round(ms / 10)
    return 10 * tenths


def _replay_ms(paths: Paths, game: str, round_id: str) -> int:
    """Return how long a round took, or 0 if its replay is missing or damaged."""
    try:
        data = disk.read(paths.replays / f"{game}.{round_id}{ROUND_FILE}", LARGEST_SAVE)
        milliseconds = json.loads(data)["content"]["header"]["ms"]
        return values.integer(0, 2**62)(round(milliseconds))
    except (UserError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return 0


def lacks_measure(setup: str) -> bool:
    """Return whether a setup is from release 1.0, which did not say what its ranks count."""
    return "by" not in json.loads(setup)


def note_measure(
    database: sqlite3.Connection, game: str, setup: str, measure: Mapping[str, str]
) -> None:
    """Add its game's measure to a setup that lacks one. Only now can its times be converted."""
    if measure["by"] == "time":
        _convert_times(database, game, setup)
    new_setup = json.dumps({**measure, **json.loads(setup)}, sort_keys=True)
    sql = "UPDATE rounds SET setup = ? WHERE game = ? AND setup = ?"
    database.execute(sql, (new_setup, game, setup))


# Saves, replays, endings and share codes: version 1 of each holds times in tenths of a second.


def upgrade_recording(game_id: str, content: dict[str, Any]) -> None:
    """Bring a save, a replay, an ending or a championship from version 1 to today's."""
    if "outcomes" in content:
        _upgrade_championship(game_id, content)
    if "score" in content:
        _upgrade_score(content["score"])
        content = content["round"]
    upgrade_challenge(content.get("challenge"))


def _upgrade_championship(game_id: str, content: dict[str, Any]) -> None:
    """Make its one game a list. One that was over gets no decider, as its trophy may be stored."""
    player_count = len(content["players"])
    was_over = len(content["outcomes"]) == player_count * (player_count - 1)
    options = content.pop("options")
    content["legs"] = [{"game": game_id, "title": game_id, "options": options, "bots": {}}]
    content["decider_games"] = [] if was_over else [game_id]


def upgrade_challenge(stored: object) -> None:
    """Mark the result to beat in a challenge of version 1 as being in tenths, if it is a time."""
    match stored:
        case [_, _, _, _, _, list(to_beat), *_]:
            to_beat.append(True)


def _upgrade_score(score: list[Any]) -> None:
    _, _, setup, _, _, rank_value, _, _, ms, _, attempt = score
    if json.loads(setup)["by"] == "time":
        score[5] = _hundredths(rank_value, ms)
        if attempt:
            day, won, mark = attempt
            score[10] = [day, won, _hundredths(mark, ms)]
    if attempt:
        score[10].append(False)  # release 1.1 could not begin a day's challenge late


# Receipts: release 1.1 noted only the SHA-256 of each installed offer, in catalogues.toml.


def offer_digests(paths: Paths) -> dict[str, str]:
    """Return the SHA-256 of each offer that release 1.1 installed, by its source."""
    return _read_toml(paths.catalogue_list).table("installed").read_all(str)


def missing_receipts(paths: Paths) -> Iterator[dict[str, str]]:
    """Yield a receipt for each variant and theme that release 1.1 installed, if it is unchanged."""
    for source, digest in offer_digests(paths).items():
        name = source.removeprefix("catalogue:").partition("@")[0]
        for folder in (paths.variants, paths.themes):
            with suppress(UserError, OSError):
                path = folder / f"{name}.toml"
                stored = disk.read(path, toml.MAX_BYTES)
                data = _bytes_before_conversion(path)
                if digest in (_sha256(data), _sha256(data.replace(b"\n", b"\r\n"))):
                    yield {
                        "folder": folder.name,
                        "name": name,
                        "own_name": name,
                        "source": source,
                        "incoming": digest,
                        "stored": _sha256(stored),
                    }


def is_as_pip_left_it(folder: Path, files: Collection[str]) -> bool:
    """Return whether a plugin whose receipt has no digest is unchanged, by pip's own records."""
    projects = importlib.metadata.distributions(path=[str(folder)])
    recorded = {file.as_posix(): file.hash for project in projects for file in project.files or ()}
    for name in files:
        # pip does not record scripts rightly, and converting leaves originals and perhaps a draft.
        is_expected = name.startswith("bin/") or name.endswith((f".{ORIGINAL}-1", ".draft"))
        if name not in recorded and not is_expected:
            return False
        if expected := recorded.get(name):
            digest = _digest(expected.mode, _bytes_before_conversion(folder / name))
            if base64.urlsafe_b64encode(digest).rstrip(b"=").decode() != expected.value:
                return False
    return True


# Single values that release 1.0 stored in another way, or lacked.

_CRASH_SENTENCE = "the launcher stopped inside its code, so it was left out; enable it to try again"
_STAND_INS = {"player3": "good", "player4": "title", "player3_fill": "win", "player4_fill": "loss"}


def reason_disabled(stored: object) -> str:
    """Return why a plugin is off, in today's word. Release 1.0 stored a sentence for a crash."""
    return "crashed" if stored == _CRASH_SENTENCE else str(stored)


def flag_names(stored: object) -> object:
    """Return the flags of a saved state in today's form. Release 1.0 stored no flags as null."""
    return "0" if stored is None else stored


def last_signer(paths: Paths) -> str:
    """Return the name with which a record was last signed in release 1.0, or an empty one."""
    return _read_toml(paths.window_memory).get("name", values.single_line, "")


def stand_in_colors(
    theme_colors: Mapping[str, str], inherited: Mapping[str, str]
) -> dict[str, str]:
    """Return colours for the four roles that a theme of release 1.0 lacks.

    Those that it chose for other roles suit it better than its parent's.
    """
    return {
        role: theme_colors[stand_in]
        for role, stand_in in _STAND_INS.items()
        if stand_in in theme_colors and theme_colors[stand_in] != inherited.get(stand_in)
    }


def clashes_with_newer_controls(
    controls: Section,
    usual: Collection[str],
    newer: Mapping[str, Collection[str]],
    read_keys: Callable[[Any], tuple[str, ...]],
) -> bool:
    """Return whether a variant's own control has a name or a key that its parent has taken since.

    Mine Maze had no direct steering in release 1.0, so a variant was free to use its keys.
    `newer` has the keys of each inherited control that is not among the `usual` ones.
    """
    taken_keys = {key for keys in newer.values() for key in keys}
    return any(
        name in newer or not taken_keys.isdisjoint(entry.get("keys", read_keys, ()))
        for name, entry in controls.tables()
        if name not in usual and "move" in entry and "when" not in entry
    )


def _read_toml(path: Path) -> Section:
    """Return a file's contents, which are empty if it is missing or cannot be read."""
    try:
        return Section.of_file(toml.load(path), path.name)
    except UserError:
        return Section.of_file({}, path.name)


def _sha256(data: bytes) -> str:
    return _digest("sha256", data).hex()


def _digest(algorithm: str, data: bytes) -> bytes:
    import hashlib  # noqa: PLC0415 (it loads OpenSSL, which the first screen does not need)

    return hashlib.new(algorithm, data).digest()
