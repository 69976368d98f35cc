"""Presses, releases and the pointer, on their way from a driver to a screen."""

import pytest

from typein._screens.browsing.gallery import Gallery
from typein._toolkit.events import Focus, Phase, Pointer
from typein._toolkit.intent import Action, Intent
from typein._toolkit.node import Role


def button(phase, place, seconds=0.0):
    return Pointer(phase, *place, "click", seconds)


def click(place, seconds):
    return button(Phase.DOWN, place, seconds), button(Phase.UP, place, seconds)


def test_a_button_acts_as_it_is_released(window):
    place = window.launch().place_of("Settings")
    window.send(button(Phase.DOWN, place))
    assert isinstance(window.top, Gallery)
    window.send(button(Phase.UP, place))
    assert window.top.title == "Settings"


def test_a_button_does_not_act_if_the_pointer_or_the_focus_has_left_it(window):
    settings, themes = window.launch().place_of("Settings"), window.place_of("Themes")
    window.send(button(Phase.DOWN, settings, 1), button(Phase.UP, themes, 1))
    window.send(button(Phase.DOWN, settings, 2), Focus(False), button(Phase.UP, settings, 2))
    window.send(button(Phase.UP, themes, 3))
    assert isinstance(window.top, Gallery)


@pytest.mark.parametrize(("seconds_between", "moves"), [(0.2, 0), (0.6, 1)])
def test_a_double_click_on_a_card_does_not_open_a_square(window, seconds_between, moves):
    window.launch().keys("b", "o", "m", "b")
    place = 640, 300
    window.send(*click(place, 10), *click(place, 10 + seconds_between))
    assert len(window.moves) == moves


def test_both_halves_of_a_double_click_count_on_one_button(window):
    window.launch().click("Settings")
    before, place = window.arcade.settings.get("volume"), window.place_of("◀", nth=3)
    window.send(*click(place, 10), *click(place, 10.1))
    assert window.arcade.settings.get("volume") == before - 2


def test_what_a_dialog_covers_cannot_be_clicked(window):
    place = window.launch().place_of("Settings")
    window.keys("Escape")
    window.click_at(*place)
    assert window.top.title == "Quit the arcade?"


def test_menus_are_worked_by_actions_that_no_key_made(window):
    window.launch()
    for action in (
        Action.UP,
        Action.LEFT,
        Action.BACK,
        Action.DOWN,
        Action.RIGHT,
        Action.SECONDARY,
    ):
        with window.launcher.shell.handling():
            window.top.act(Intent(action))
        window.wait()
    assert window.top.title == "Explosion"
    assert (window.focused.role, window.focused.label) == (Role.ROW, "New game")
