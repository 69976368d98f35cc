"""Someone alone can play any game at once, and people who have sat down keep their seats."""

import pytest

from samples import install_sample, write


def bots(window):
    return [player.bot for player in window.round.players.values()]


@pytest.mark.parametrize(
    ("title", "seated"),
    [("Mad Bomber", [None]), ("Explosion", [None, "1984"]), ("Mine Maze", [None, "easy"])],
)
def test_play_and_enter_start_a_game_for_one_person(window, title, seated):
    window.launch().keys(*title.split()[-1].lower())
    window.click("▶ Play")
    window.keys("Return")
    assert window.is_at_game and bots(window) == seated


def test_a_plugin_for_two_people_with_no_bot_of_its_own_gets_the_random_mover(window, home):
    install_sample(home, "pair", config="seats = { player = {}, rival = { ask = true } }")
    window.play("pair").keys("Return")
    assert bots(window) == [None, "random"]


def test_both_ways_to_steer_are_offered_and_the_three_keys_are_the_default(window):
    window.play("minemaze").keys("Return")
    assert window.round.options["steering"] == "classic"
    window.play("minemaze").click("Four ways")
    window.keys("Return")
    assert window.round.options["steering"] == "direct"


def test_two_people_are_one_step_away_and_are_remembered(window):
    window.play("minemaze").choose("Circle")
    window.keys("Left")
    window.play("minemaze").keys("Return")
    assert bots(window) == [None, None]


@pytest.mark.parametrize(
    ("stored", "seated"),
    [
        ('ball.name = "Zoë"', [None, "easy"]),
        ('circle.name = "Max"', [None, None]),
        ('ball.player = "hard"', ["hard", None]),
        ('circle.player = "hard"', [None, "hard"]),
        ('circle.player = "person"', [None, None]),
    ],
)
def test_stored_seats_are_respected(window, home, stored, seated):
    write(home / "settings.toml", f"games.minemaze.seats.{stored}")
    window.play("minemaze").keys("Return")
    assert bots(window) == seated


def test_a_person_who_takes_their_name_away_keeps_the_seat(window, home):
    write(home / "settings.toml", 'games.minemaze.seats.circle.name = "Max"')
    window.play("minemaze").keys("Down", "BackSpace", "Return", "Return")
    assert [tuple(player) for player in window.round.players.values()] == [
        ("Ball", None),
        ("Circle", None),
    ]
