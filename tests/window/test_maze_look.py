"""Finding the players and the time left in Mine Maze."""

from itertools import product

import pytest

from internals import colors, load_arcade


def test_the_players_differ_from_each_other_and_from_walls_and_mines_in_every_theme():
    library = load_arcade().themes
    pairs = [("player1", "player2"), *product(("player1", "player2"), ("wall", "danger"))]
    alike = [
        (name, pair)
        for name, pair in product(library.files, pairs)
        if colors.difference(*map(library.get(name).color, pair)) < 10
    ]
    assert alike == []


@pytest.mark.parametrize(("speed", "seconds"), [(8, "188"), (30, "50")])
def test_a_timed_round_shows_the_seconds_that_are_left(window, speed, seconds):
    window.play("minemaze", step_limit=1500, speed=speed).keys("Return")
    gauges = {gauge.label: gauge.value for gauge in window.game.board.frame.gauges}
    assert gauges["Seconds left"] == seconds


def test_the_time_stays_in_view_during_a_decree(window, two_in_the_maze):
    locked_in = "#########/#..*C*..#/#...#...#/#.......#/#B......#/#########"
    window.play("minemaze", layout=locked_in, step_limit=80).keys("Return")
    window.until(lambda: window.state["decree"], hurry=True)
    assert {"DECREE 1", "Seconds left"} <= {gauge.label for gauge in window.game.board.frame.gauges}
