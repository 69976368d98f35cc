"""The catalogue's cave hunt."""

from dataclasses import replace

import pytest

from samples import EXAMPLES, link
from typein import Rng
from typein.testing import engine, picture


@pytest.fixture
def rules(home):
    link(home, EXAMPLES / "grumble")
    return engine("grumble")


@pytest.fixture
def start(rules):
    """The hunter is in K, from which tunnels lead on through L and M."""
    return replace(rules.start(Rng(3)), lair="M", floods=frozenset("F"))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["walk L", "net M"], "caught"),
        (["net L"], "missed"),
        (["walk L", "walk M"], "woken"),
        (["walk F", "walk K"] * 4, "dark"),
    ],
)
def test_each_way_to_end(rules, start, moves, reason):
    state = start
    for move in moves:
        assert not rules.result(state) and move in rules.moves(state, "player")
        state = rules.play(state, "player", move)
    assert rules.result(state).reason == reason


def test_the_story_tells_what_is_heard_and_the_map_hides_the_rest(rules, start):
    assert "Snores shake" in picture("grumble", rules.play(start, "player", "walk L")).text
    elsewhere = replace(start, lair="E", floods=frozenset("B"))
    assert picture("grumble", start).image() == picture("grumble", elsewhere).image()
    assert rules.observe(start, "player") == rules.observe(elsewhere, "player")


def test_reasoning_from_the_snores_nearly_always_wins(rules, typein):
    ran = typein("match", "grumble", "tracker", "--games", 50, "--seed", 1, "--json")
    assert ran.json["wins"]["player"] >= 48


def test_the_menu_works_by_keys_and_by_mouse(rules, window):
    window.play("grumble", seed=3)
    window.keys("Down", "Return")
    window.click_cell("net M")
    assert window.moves == ["player walk L", "player net M"]
