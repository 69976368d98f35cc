"""No game is ever lost."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from internals import Championship, Leg, LocalBots, Player, Round, open_scores, play_out, record
from samples import ROOT, run, write

SETUPS = {
    "bomber": {"first_move": "opening"},
    "explosion": {"size": 3, "first": "one"},
    "minemaze": {"speed": 30, "step_limit": 40, "difficulty": 5},
}


def play_on(window, stop):
    """The same moves in the same positions, whenever it is asked."""
    while not (window.round.result or stop(window.round)):
        if window.round.is_real_time or not window.game.session.seat:
            window.advance_clock()
            window.wait()
        else:
            bot = "solver" if window.round.game.id == "bomber" else "1984"
            window.click_cell(LocalBots(window.round).consult(window.game.session.seat, bot).move)


@pytest.mark.parametrize("name", SETUPS)
def test_a_game_left_in_mid_play_ends_as_the_unbroken_one_does(
    window, monkeypatch, two_in_the_maze, name
):
    monkeypatch.setattr(
        "typein_explosion.Explosion.delay", lambda _, state: 30 if state.blasts else None
    )
    endings = []
    for interrupted in (False, True):
        window.play(name, seed=4, **SETUPS[name])
        if name == "minemaze":
            window.keys("Return")
        if interrupted:  # for Explosion, in the middle of a chain
            play_on(
                window,
                lambda played: played.step > 3 and (played.is_animating or name != "explosion"),
            )
            left = window.round
            window.launch().click("Continue")
            assert window.round.id == left.id and window.round.step >= left.step and not left.result
        play_on(window, lambda played: False)
        endings.append((window.until_result(), window.round.state, window.moves))
    assert endings[0] == endings[1]
    assert "Continue" not in window.launch().lines


@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_logging_out_or_a_crash_keeps_the_game(window, display, home, internals_on_path, how):
    """Only a crash relies on the save that follows each move. For the others there is none."""
    program = f"""if True:
        import inspect, pathlib, typein_bomber
        from internals import Session
        inspect.getmodule(Session).SAVE_AFTER = {0.1 if how == "SIGKILL" else 999}
        play = typein_bomber.Bomber.play
        typein_bomber.Bomber.play = lambda *all: pathlib.Path("moved").touch() or play(*all)
        import typein.__main__"""
    with subprocess.Popen([sys.executable, "-c", program, "play", "bomber"]) as game:
        while not Path("moved").exists():
            run("xdotool", "key", "Return", "sleep", 0.2)
        while how == "SIGKILL" and not list(home.glob("saves/*.typein")):
            time.sleep(0.05)
        game.send_signal(signal.Signals[how])
    assert game.returncode == (-9 if how == "SIGKILL" else 0)
    window.play("bomber").click("Continue")
    assert window.round.state.started


def test_a_damaged_save_gets_a_message_and_stays(window, home):
    file = write(home / "saves/bomber.abc.typein", b"\0" * 99)
    window.launch().click("Continue")
    window.expect("Cannot continue")
    assert "damaged" in window.top.text
    assert file.exists()


def test_a_replay_plays_pauses_steps_seeks_and_exports(window, games, tmp_path):
    played = play_out(Round.deal(games["explosion"], {}, seed=1))
    window.open(write(tmp_path / "game.typein", record.dumps(played)))
    watched = window.top.playback.round
    window.keys("Up", "Up")
    window.until(lambda: watched.step > 2)
    window.keys("space", "Home", "Right", "Right", "Left")
    assert (watched.step, window.top.is_playing) == (1, False) and "×4" in window.lines
    window.keys("End")
    assert watched.state == played.state
    window.click_at(440, 672)
    assert 0.3 < watched.step / played.step < 0.6
    for choice in ("As a replay file", "As an animated GIF"):
        window.click("Export")
        window.click(choice)
        window.choose("Folder")
        window.type(str(tmp_path))
        window.keys("Return")
        window.click("Save here")
        window.click("OK")
    assert record.load(tmp_path / "explosion.typein", games).state == played.state
    assert Image.open(tmp_path / "explosion.gif").n_frames > played.step


def test_a_finished_game_is_listed_among_the_replays(window):
    window.play("bomber", layout=".*").keys("Left", "Return")
    window.until_result()
    window.launch().open_replays()
    window.expect("Mad Bomber: You won")
    window.keys("Return", "Return")
    window.expect("You win!")


def test_a_round_is_scored_though_the_window_closes_before_its_result_shows(window, home):
    window.play("bomber", layout=".*")
    window.game.session.play("player", "reveal 1 1")
    window.quit()
    assert open_scores().history("bomber").people() == [("You", ["won"])]
    assert [path.parent.name for path in home.glob("*/*.typein")] == ["replays"]


def test_a_championship_is_listed_and_its_finished_round_cannot_be_forfeited(window, games):
    contest = Championship([Leg.of(games["explosion"], {})], [Player("A"), Player("B")], seed=1)
    storage = window.launch().launcher.storage
    storage.save(contest, save_file := storage.new_save_file(contest))
    window.open_replays()
    for label in ("Explosion: championship", "Continue", "▶ Play the round"):
        window.click(label)
    played = play_out(window.round)
    window.click("Forfeit")
    assert window.top is window.game
    window.launch().open_replays()
    window.expect({"one": "A beat B", "two": "B beat A"}[played.winner])
    assert len(window.launcher.storage.open_championship(save_file.path, games)[0].outcomes) == 1


@pytest.mark.slow
def test_a_short_run_of_kills(display):
    assert "all readable" in run(sys.executable, ROOT / "scripts/kills.py", 8)


@pytest.mark.slow
def test_a_short_run_of_the_monkey():
    events = 1200 if sys.platform == "linux" else 300
    assert "no fault" in run(sys.executable, ROOT / "scripts/monkey.py", events)
