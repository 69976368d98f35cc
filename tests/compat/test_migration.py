"""Older scores are brought up to date whole, wherever a kill cuts that short."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from internals import open_scores, open_storage

FOLDER = Path(__file__).parent


def contents(home):
    with closing(sqlite3.connect(home / "scores.sqlite3")) as scores:
        return list(scores.iterdump())


def rounds_and_seats(home):
    """Without each setup's measure and each rank value, which the migration changes."""
    with closing(sqlite3.connect(home / "scores.sqlite3")) as scores:
        rounds = scores.execute("SELECT setup, id, game, finished, assisted, signed FROM rounds")
        return [
            *(
                (json.loads(one)["options"], json.loads(one)["bots"], *rest)
                for one, *rest in rounds
            ),
            *scores.execute("SELECT * FROM seats"),
        ]


@pytest.mark.parametrize(
    ("release", "version", "record"),
    [("1.0", 1, "12.3 s"), ("1.1", 3, "12.34 s"), ("1.1", 4, "12.34 s")],
)
def test_a_kill_before_each_statement_loses_nothing(
    games, home, tmp_path, monkeypatch, release, version, record
):
    shutil.copy(FOLDER / release / "scores.sqlite3", home)
    with closing(sqlite3.connect(home / "scores.sqlite3")) as old:
        if version == 4:
            old.execute("CREATE TABLE IF NOT EXISTS looks (game, day, round, helped)")
            old.execute("PRAGMA user_version = 4")
    before, remains, connect = rounds_and_seats(home), [], sqlite3.connect

    def copy_what_a_kill_would_leave(statement):
        remains.append(shutil.copytree(home, tmp_path / str(len(remains))))

    def watched(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(copy_what_a_kill_would_leave)
        return database

    with monkeypatch.context() as patches:
        patches.setattr(sqlite3, "connect", watched)
        open_scores().note_measures(games)
    assert rounds_and_seats(home) == before and "Zoë 李" in open_scores().people()
    assert version > 1 or open_scores().people()[0] == "Zoë 李"
    assert open_scores().best_record(games["bomber"]).result(None) == record
    assert any((left / "scores.sqlite3-journal").exists() for left in remains)

    for left in remains:
        monkeypatch.setenv("TYPEIN_HOME", str(left))
        (scores := open_scores()).note_measures(games)
        assert contents(left) == contents(home) and not scores.notices


def test_an_old_ending_whose_replay_was_written_is_scored_once(home, typein):
    shutil.copytree(FOLDER / "1.1", home, dirs_exist_ok=True)
    (path,) = home.glob("saves/*.ending")
    ending = json.loads(path.read_bytes())
    snapshot = ending["content"]["round"]
    body = json.dumps(snapshot, separators=(",", ":"), sort_keys=True).encode()
    replay = ending | {"format": "typein-round", "crc32": zlib.crc32(body), "content": snapshot}
    (home / f"replays/orchard.{snapshot['header']['id']}.typein").write_text(json.dumps(replay))
    replays = set(home.glob("replays/*"))
    storage = open_storage()
    storage.recover({})
    storage.close()
    assert set(home.glob("replays/*")) == replays and not path.exists()
    assert [row["result"] for row in typein("scores", "orchard", "--json").json] == ["12.34 s"]


@pytest.mark.parametrize(("bot", "player"), [(None, "person"), ("hard", "easy")])
def test_two_people_who_gave_no_names_go_on_playing_each_other(home, typein, bot, player):
    shutil.copy(FOLDER / "1.1/scores.sqlite3", home)
    with closing(sqlite3.connect(home / "scores.sqlite3")) as scores, scores:
        scores.execute("DELETE FROM rounds WHERE game = 'minemaze'")
        scores.execute("INSERT INTO rounds VALUES ('a', 'minemaze', '{}', '', 0, NULL, 'Ball')")
        scores.execute("INSERT INTO seats VALUES ('a', 'ball', 'Ball', NULL, 'won')")
        scores.execute("INSERT INTO seats VALUES ('a', 'circle', 'Circle', ?, 'lost')", [bot])
    key = "games.minemaze.seats.circle.player"
    for _ in ("the first start", "a later one"):
        assert typein("config", "get", key).json == player
    typein("config", "set", key, "easy")
    assert typein("config", "get", key).json == "easy"
