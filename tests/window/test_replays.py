"""The list of replays, deleting from it, and the pace at which one plays."""

import io
import math
import os
from functools import partial

import pytest
from PIL import Image, ImageSequence

from internals import (
    Animation,
    Challenge,
    Player,
    Round,
    load_arcade,
    open_scores,
    open_storage,
    play_out,
    record,
)
from samples import write

TINY = {"rows": 2, "columns": 2, "bombs": 3, "first_move": "safe"}


def win_games(games, home, count):
    """Win so many games, each slower than the last, and return their replays, oldest first."""
    storage = open_storage()
    paths = []
    for number in range(1, count + 1):
        played = Round.deal(games["bomber"], TINY)
        played.ms = 1000 * number
        played.play("player", "reveal 1 1")
        storage.finish(played, None)
        paths.append(home / "replays" / f"bomber.{played.id}.typein")
    storage.close()
    for number, path in enumerate(paths):
        os.utime(path, (1e9 + number, 1e9 + number))
    return paths


def replays(home):
    return set(home.glob("replays/*"))


def test_every_replay_is_kept_and_their_space_is_shown(window, games, home):
    paths = win_games(games, home, 30)
    kib = math.ceil(sum(path.stat().st_size for path in paths) / 1024)
    window.launch().open_replays()
    assert f"30 replays, {kib} KiB" in window.text


def test_a_long_list_has_pages(window, games, home):
    win_games(games, home, 45)
    window.launch().open_replays()
    assert "45.00 s" in window.text and "25.00 s" not in window.text
    window.keys("Right")
    assert "25.00 s" in window.text and "45.00 s" not in window.text
    window.keys("3", "Return")
    assert "★ You won · 1.00 s" in window.text


def test_one_replay_is_deleted_only_after_a_yes(window, games, home):
    older, newer = win_games(games, home, 2)
    window.launch().open_replays()
    window.keys("Delete", "Return")
    assert replays(home) == {older, newer}
    window.keys("Delete", "Left", "Return")
    assert replays(home) == {older}


def test_ticked_replays_are_deleted_by_mouse(window, games, home):
    paths = win_games(games, home, 4)
    window.launch().open_replays()
    window.click("Delete several")
    for seconds in (1, 2, 3, 2):
        window.click(next(line for line in window.lines if f" {seconds}.00 s" in line))
    window.click("Delete")
    assert "2 replays" in window.top.text and len(replays(home)) == 4
    window.click("Delete")
    assert replays(home) == {paths[1], paths[3]}
    assert len(open_scores().best(games["bomber"])) == 4


def test_all_but_the_records_are_deleted_by_pad(window, games, home):
    paths = win_games(games, home, 45)
    window.launch().open_replays()
    for button in ("lb", "a", "right", "a", "y", "left", "a"):
        window.press_on_pad(button)
    assert replays(home) == set(paths[:10])
    assert "10 replays" in window.text


def test_all_but_the_records_spares_those_of_a_figure_and_of_each_person(window, games, home):
    storage = open_storage()
    wins = [*[("Ann", 2)] * 11, ("Ann", 0), ("Bob", 2)]
    ids = []
    for number, (name, marks) in enumerate(wins, 1):
        played = Round.deal(games["bomber"], TINY, {"player": Player(name)})
        for _ in range(marks):
            played.play("player", "mark 2 2")
        played.ms = 1000 * number
        played.play("player", "reveal 1 1")
        storage.finish(played, None)
        ids.append(played.id)
    storage.close()
    window.launch().open_replays()
    for label in ("Delete several", "All but records", "Delete", "Delete"):
        window.click(label)
    assert set(ids) - {path.name.split(".")[1] for path in replays(home)} == {ids[10]}


def test_deleting_all_of_one_games_replays_leaves_the_rest(window, games, home):
    win_games(games, home, 3)
    other = write(home / "replays/explosion.abc.typein", b"{}")
    save = write(home / "saves/bomber.abc.typein", b"{}")
    window.launch().launcher.routes.open_replays(games["bomber"])
    for label in ("Delete several", "All", "Delete", "Delete"):
        window.click(label)
    assert replays(home) == {other} and save.exists()


def test_a_deleted_records_star_does_not_pass_to_another_ending(games, home):
    played = Round.deal(games["bomber"], TINY)
    same_save = played.copy()
    storage = open_storage()
    played.play("player", "reveal 1 1")
    storage.finish(played, None)
    storage.write_queue.flush()
    storage.delete(*storage.replays())
    same_save.play("player", "reveal 2 2")
    storage.finish(same_save, None)
    storage.close()
    (best,) = open_scores().best(games["bomber"])
    (replay,) = storage.replays()
    assert best.round == played.id != replay.round


def test_both_endings_are_kept_when_one_is_undone(window, games, home):
    window.play("bomber", layout="*.").click_cell("reveal 1 1")
    window.until_result()
    window.click("Undo")
    window.click_cell("reveal 1 2")
    window.until_result()
    assert {record.load(path, games).winner for path in replays(home)} == {None, "player"}
    window.launch().open_replays()
    assert "You lost" in window.text and "played on after an undo" in window.text


def test_starting_other_games_leaves_a_half_played_one_alone(window, games, home):
    window.launch().keys("Return", "Return", "Escape")
    (save,) = home.glob("saves/*")
    before = save.read_bytes()
    routes = window.launcher.routes
    bomber = games["bomber"]
    for start in (
        partial(routes.play, bomber),
        partial(routes.start_challenge, Challenge("bomber")),
    ):
        start()
        window.keys("Return", "Escape")
    assert len(list(home.glob("saves/*"))) == 3 and save.read_bytes() == before


def test_a_screenshot_does_not_replace_a_replay(typein, games, home):
    (path,) = win_games(games, home, 1)
    before = path.read_bytes()
    assert "is not a PNG" in typein("screenshot", path, "-o", path).refusal
    assert path.read_bytes() == before
    assert [typein("screenshot", path, "-o", "shot.png").status for _ in range(2)] == [0, 0]


def flag_at(games, *moments):
    """Return a game of Mad Bomber with a move at each of these milliseconds."""
    played = Round.deal(games["bomber"], {"layout": "*.../...*"})
    played.play("player", "reveal 1 2")
    for ms in moments:
        played.ms = ms
        played.play("player", "mark 1 1")
    return played


def test_a_replay_keeps_the_pace_at_which_it_was_played(window, games):
    window.launch().launcher.routes.watch(flag_at(games, 50, 100, 100, 7000, 7080))
    watched = window.top.playback.round
    window.keys("space", "Home", "Right", "space")
    steps = []
    for seconds in (0.04, 0.02, 0.05, 6.88, 0.02, 0.08):
        window.wait(seconds)
        steps.append(watched.step)
    assert steps == [1, 2, 4, 4, 5, 6]


def test_a_replays_clock_runs_while_its_player_thinks(window, games):
    window.launch().launcher.routes.watch(flag_at(games, 60_000))
    window.wait(42.7)
    assert "42" in window.text


def test_a_replay_with_no_times_can_still_be_followed(window, games, tmp_path):
    played = play_out(Round.deal(games["bomber"], {}, {"player": Player("", "solver")}, seed=1))
    window.open(write(tmp_path / "game.typein", record.dumps(played)))
    window.wait(1.1)
    assert window.top.playback.round.step == 5


@pytest.mark.parametrize("moments", [(50, 100, 7000), (900_000,)])
def test_a_gif_keeps_the_pace_too(games, moments):
    played = flag_at(games, *moments)
    animation = Animation.of(played, load_arcade().painter(played.game))
    while animation.add_frame() < 1:
        pass
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(animation.gif())))
    durations = [frame.info["duration"] for frame in frames]
    assert sum(durations[1:]) == moments[-1] + 3000  # the last picture stays a while
