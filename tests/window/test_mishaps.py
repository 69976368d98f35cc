"""What a player sees when the disk, the clock or the launcher itself goes wrong."""

import errno
import os
import signal
import subprocess
import sys
import time

import pytest

from internals import play_layout, record
from samples import TYPEIN, clock_offset_by, run, write


@pytest.fixture
def disk_is_full(monkeypatch):
    state, fsync = [], os.fsync

    def unless_full(descriptor):
        if state[-1:] == [True]:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", unless_full)
    return state.append


def saved(home, games):
    return [record.load(path, games) for path in home.glob("saves/*.typein")]


def test_a_save_that_failed_is_made_once_there_is_room(window, home, games, disk_is_full):
    window.launch().keys("Return")
    disk_is_full(True)
    window.keys("Return", "p")
    window.expect("No space left")
    disk_is_full(False)
    window.click("Save and leave")
    assert [len(played.log) for played in saved(home, games)] == [1]


def test_what_is_not_saved_is_said_on_leaving_and_before_the_window_closes(
    window, home, games, disk_is_full
):
    window.launch().keys("Return")
    disk_is_full(True)
    window.keys("Return", "m", "Escape")
    window.expect("The game is not saved yet")
    window.keys("Return")
    window.click("Continue")
    assert len(window.moves) == 1 and not saved(home, games)
    window.press_close_button()
    window.expect("Not everything is saved")
    assert "settings.toml" in window.text
    disk_is_full(False)
    window.click("Try again")
    assert not window.is_open and len(saved(home, games)) == 1
    assert "mute = true" in (home / "settings.toml").read_text()


def test_a_fault_of_our_own_closes_one_screen_and_loses_nothing(window, home, games, monkeypatch):
    window.expects_crashes = True
    window.launch().keys("Return", "Return")
    with monkeypatch.context() as patched:
        patched.setattr(play_layout, "caption_line", lambda *_: 1 / 0)
        window.keys("Down")
        window.expect("Something went wrong")
        assert "Traceback" not in window.text
    assert "ZeroDivisionError" in (home / "typein.log").read_text()
    window.keys("Return")
    window.click("Continue")
    assert len(window.moves) == 1


def test_a_fault_that_never_ends_closes_the_window(window, monkeypatch):
    window.expects_crashes = True
    window.launch()
    monkeypatch.setattr(window.driver, "show", lambda *_: 1 / 0)
    window.click("Settings")
    window.until(lambda: not window.is_open)


@pytest.mark.slow
def test_a_stopped_process_wakes_paused_and_its_stopwatch_has_not_run(display, home, games):
    with subprocess.Popen([TYPEIN, "play", "bomber"]) as game:
        while not saved(home, games):
            run("xdotool", "key", "Return", "sleep", 0.2)
        game.send_signal(signal.SIGSTOP)
        time.sleep(before := 8)
        game.send_signal(signal.SIGCONT)
        run("xdotool", "sleep", 1, "key", *["Up"] * 9, *["Left"] * 9, "F1", "sleep", 0.5)
        game.terminate()
    assert saved(home, games)[0].ms < 1000 * before - 1000


def test_sleep_pauses_the_game(window):
    window.play("bomber").keys("Return")
    window.driver.slept += 3600
    window.expect("Paused")


def test_timers_go_on_when_the_clock_is_put_back(display, tmp_path, internals_on_path):
    offset = write(tmp_path / "offset", "+0")
    program = f"""if True:
        import pathlib
        from internals import new_tk_driver, open_root
        driver = new_tk_driver(open_root())
        driver.call_later("back", 0.2, lambda: pathlib.Path({str(offset)!r}).write_text("-3600"))
        driver.call_later("end", 1.5, driver.close)
        driver.run()"""
    run(sys.executable, "-c", program, env=clock_offset_by(offset), timeout=50)
    assert offset.read_text() == "-3600"
