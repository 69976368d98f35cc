"""Slow work says "Working…" before it begins, and quick work does not."""

import sqlite3
import threading
import zipfile
from contextlib import ExitStack, closing

import pytest

from internals import Player, Round, busy_sign, disk, paint, play_out, record
from samples import write

LARGE_BOARD = {"rows": 30, "columns": 30, "bombs": 120}


def said_working(window):
    """Whether the sign has been shown since this was last asked. It must have gone by now."""
    window.wait()
    sign = paint(busy_sign(window.view), window.view)
    assert window.driver.picture[-len(sign) :] != sign
    shown = bool(window.driver.flushed)
    window.driver.flushed.clear()
    return shown


@pytest.mark.parametrize(("board", "is_slow"), [({}, False), (LARGE_BOARD, True)])
def test_only_a_large_deal_shows_the_sign(window, board, is_slow):
    window.play("bomber", **board).keys("Return")
    assert said_working(window) == is_slow
    window.click_cell(next(iter(window.game.board.frame.cell_by_move)))
    assert not said_working(window)


def test_a_large_replay_shows_the_sign_for_a_leap_but_not_for_a_step(window, games, tmp_path):
    played = Round.deal(games["bomber"], LARGE_BOARD, {"player": Player("", "random")}, seed=1)
    played.play("player", "reveal 15 15")
    for move in [one for one in played.engine.moves(played.state, "player") if "flag" in one][:5]:
        played.play("player", move)
    window.open(write(tmp_path / "game.typein", record.dumps(play_out(played))))
    window.keys("Right", "Right")
    said_working(window)
    window.keys("Right")
    assert not said_working(window)
    window.keys("End")
    assert said_working(window)


@pytest.mark.parametrize(("padding", "is_slow"), [(0, False), (disk.MIB, True)])
def test_only_a_long_record_shows_the_sign(window, games, tmp_path, padding, is_slow):
    played = play_out(Round.deal(games["bomber"], {}, {"player": Player("", "random")}, seed=1))
    path = write(tmp_path / "game.typein", record.dumps(played) + b" " * padding)
    with window.launch().launcher.shell.handling():
        window.launcher.routes.open_round_file(path)
    assert said_working(window) == is_slow


@pytest.mark.parametrize(("padding", "is_slow"), [(0, False), (2 * disk.MIB, True)])
def test_only_a_large_database_of_scores_shows_the_sign(window, games, home, padding, is_slow):
    window.launch()
    with closing(sqlite3.connect(home / "scores.sqlite3")) as scores:
        scores.execute(f"CREATE TABLE padding AS SELECT zeroblob({padding})")
    window.launcher.routes.open_scores(games["bomber"])
    window.click("Statistics")
    assert said_working(window) == is_slow


def test_making_a_daily_shows_the_sign(window):
    window.launch().keys("space")
    window.click("Today's challenge")
    said_working(window)
    window.keys("Return")
    assert said_working(window) and window.round.challenge.day


def test_reloading_plugins_shows_the_sign(window):
    with window.launch().launcher.shell.handling():
        window.launcher.routes.reload_plugins()
    assert said_working(window)


def test_unpacking_an_archive_shows_the_sign(window, tmp_path):
    with zipfile.ZipFile(tmp_path / "theme.zip", "w") as archive:
        archive.writestr("neon.toml", 'colors.ink = "#123456"')
    with window.launch().launcher.shell.handling():
        window.launcher.on_drop([str(tmp_path / "theme.zip")])
    assert said_working(window)


def test_waiting_for_a_lock_shows_the_sign(window, home, monkeypatch):
    window.play("bomber")
    with ExitStack() as held:
        held.enter_context(disk.lock(home / disk.FOLDER_LOCK, wait=1))
        monkeypatch.setattr(window.driver, "flush", held.close)  # so only the sign ends the wait
        window.keys("m")
        assert "mute = true" in (home / "settings.toml").read_text()


def test_waiting_for_a_slow_write_shows_the_sign(window, games, monkeypatch):
    sign_was_shown = threading.Event()
    monkeypatch.setattr(window.launch().driver, "flush", sign_was_shown.set)
    window.launcher.storage.write_queue.add("slow", lambda: sign_was_shown.wait(30))
    with window.launcher.shell.handling():
        window.launcher.routes.open_scores(games["bomber"])
    assert sign_was_shown.is_set()
