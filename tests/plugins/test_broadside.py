"""The catalogue's fleet battle."""

import pytest

from samples import EXAMPLES, link
from typein import Rng
from typein.testing import engine, picture

FLEET = ["place a1", "place a3", "place a5", "place a7"]


@pytest.fixture
def rules(home):
    link(home, EXAMPLES / "broadside")
    return engine("broadside")


def after(rules, moves, seed=1):
    state = rules.start(Rng(seed))
    for move in moves:
        assert move in rules.moves(state, state.mover)
        state = rules.play(state, state.mover, move)
    return state


def test_ships_turn_stay_in_the_sea_and_may_not_touch(rules):
    state = after(rules, ["turn", "place h8"])
    assert state.seas["west"].ships == (((7, 4), (7, 5), (7, 6), (7, 7)),)
    assert "place g1" in rules.moves(state, "west")
    assert "place g2" not in rules.moves(state, "west")


def test_a_hit_earns_a_shot_and_a_wreck_marks_the_water_around_it(rules):
    state = after(rules, [*FLEET, *FLEET, "fire a7", "fire b7"])
    assert len(rules.moves(state, "west")) == 64 - 9
    assert rules.play(state, "west", "fire h1").mover == "east"


def test_sinking_the_fourth_ship_wins(rules):
    squares = ["a1", "b1", "c1", "d1", "a3", "b3", "c3", "a5", "b5", "c5", "a7", "b7"]
    moves = [*FLEET, *FLEET, "fire h8", *(f"fire {square}" for square in squares)]
    assert rules.result(after(rules, moves[:-1])) is None
    assert rules.result(after(rules, moves)).winner == "east"
    assert picture("broadside", after(rules, moves)).text.count("polygon") == 8 + 4


@pytest.mark.parametrize(("viewer", "is_alike"), [("west", True), (None, True), ("east", False)])
def test_only_its_owner_sees_where_a_fleet_lies(rules, viewer, is_alike):
    states = [after(rules, [*FLEET, *east]) for east in (FLEET, ["turn", "scatter"])]
    one, other = (picture("broadside", state, viewer=viewer).image() for state in states)
    assert (one == other) == is_alike
    assert rules.observe(states[0], "west") == rules.observe(states[1], "west")


def test_a_deal_gives_the_rival_one_fleet_however_you_place_yours(rules):
    one, other = (after(rules, [*west, "scatter"]) for west in (FLEET, ["turn", "scatter"]))
    assert one.seas["east"] == other.seas["east"]


def test_the_admiral_beats_the_cadet_who_beats_chance(rules, typein):
    for weaker, stronger, least in (("cadet", "admiral", 12), ("random", "cadet", 18)):
        ran = typein("match", "broadside", weaker, stronger, "--games", 20, "--seed", 1, "--json")
        assert ran.json["wins"]["east"] >= least


def test_the_keys_for_placing_give_way_to_the_key_for_firing(rules, window):
    window.play("broadside")
    assert window.sees("Rotate") and not window.sees("Fire")
    window.keys("t", "Return", "a")
    window.expect("Firing: You")
    assert window.sees("Fire") and not window.sees("Rotate")


def test_the_cursor_keeps_its_place_through_the_rival_s_turn(rules, window):
    window.play("broadside", seed=1).keys("a")
    window.until(lambda: len(window.moves) == 2)
    window.click_cell("fire h8")
    window.until(lambda: window.moves[-1].startswith("east") and "west" in window.round.active)
    window.keys("Up", "space")
    assert [move for move in window.moves if move.startswith("west")][-1] == "west fire h7"
