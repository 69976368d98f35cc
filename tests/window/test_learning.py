"""Mine Maze for someone who has never seen it."""

import pytest

from samples import install_sample

LESSONS = """
[lessons.first]
title = "Count"
text = "Count to five."
[lessons.second]
title = "Count again"
text = "This one cannot be passed."
goal = "never"
"""


def test_a_lesson_waits_to_be_read_is_passed_by_playing_and_is_not_stored(window, home):
    window.play("minemaze").click("Learn to play")
    window.wait(30)
    assert window.round.step == 0
    window.expect("press any key")
    window.keys("x")
    window.until_running()
    window.until(lambda: window.round.step == 1)
    window.keys("Escape")
    window.quit()
    assert not list(home.glob("*/*.typein")) and not (home / "scores.sqlite3").exists()


def test_lessons_follow_in_turn_and_a_failed_one_is_offered_again(window, home):
    install_sample(home, "school", config=LESSONS)
    window.launch().keys(*"school")
    window.click("Game page")
    window.click("Learn to play")
    for text, verdict in (("Count to five.", "Well done!"), ("This one cannot", "Not quite")):
        window.expect(text)
        window.keys(*["Return"] * 5)
        assert window.until_result() and window.top.title == verdict
        window.keys("Return")
    window.expect("Count again")
    assert window.round.step == 0


@pytest.mark.parametrize(
    ("has_move", "moves"),
    [
        ("seat == ('player', 'rival')[state.count % 2]", ["player add", "rival add"]),
        ("True", ["player add"]),
    ],
)
def test_a_lessons_other_seat_moves_only_if_it_must(window, home, has_move, moves):
    code = f"Rules.moves = lambda self, state, seat: ['add'] * ({has_move})"
    install_sample(home, "school", code, "seats = { player = {}, rival = {} }" + LESSONS)
    window.launch().launcher.routes.start_lessons(window.arcade.registry.game("school"))
    window.wait()
    window.keys("Return")
    window.until(lambda: "player" in window.round.active)
    window.wait(3)
    assert window.moves == moves


def test_the_countdown_shows_one_plain_key_a_control_and_leaves_the_field_clear(
    window, two_in_the_maze
):
    window.play("minemaze").keys("Return")
    assert (
        "Get ready 3" in window.text and "Ball turns A Circle Circle turns → Mine ↓" in window.text
    )
    (count,) = [node.box.scaled(2) for node in window.find_all("notice")]
    assert not count.intersection(window.game.board.picture_box).area


@pytest.mark.parametrize(
    ("rival", "options", "keys", "moves"),
    [
        ("circle", {}, ["space", "Right", "a"], ["ball turn"] * 3),
        ("ball", {}, ["space", "Right"], ["circle mine", "circle turn"]),
        ("circle", {"steering": "direct"}, ["Left", "Down"], ["ball west", "ball south"]),
    ],
)
def test_a_lone_player_has_space_and_the_arrows(window, typein, rival, options, keys, moves):
    typein("config", "set", f"games.minemaze.seats.{rival}.player", "easy")
    window.play("minemaze", difficulty=1, **options).keys("Return")
    window.until_running()
    window.keys(*keys)
    assert [move for move in window.moves if not move.startswith(rival)] == moves


def test_controls_that_are_never_in_force_together_may_share_a_key(typein):
    assert typein("config", "set", "games.minemaze.keys.circle_mine", "w").status == 0
    assert "ball_turn" in typein("config", "set", "games.minemaze.keys.circle_mine", "a").refusal
