"""Presses, releases and the pointer, on their way from a driver to a screen."""

import pytest


def click_twice(window, place, seconds_between):
    for seconds in (10, 10 + seconds_between):
        window.mouse_down(*place, seconds=seconds)
        window.mouse_up(*place, seconds=seconds)


def test_a_button_acts_as_it_is_released(window):
    place = window.launch().place_of("Settings")
    window.mouse_down(*place)
    assert window.is_at_gallery
    window.mouse_up(*place)
    assert window.top.title == "Settings"


def test_a_button_does_not_act_if_the_pointer_or_the_focus_has_left_it(window):
    settings, themes = window.launch().place_of("Settings"), window.place_of("Themes")
    window.mouse_down(*settings, seconds=1)
    window.mouse_up(*themes, seconds=1)
    window.mouse_down(*settings, seconds=2)
    window.lose_focus()
    window.mouse_up(*settings, seconds=2)
    window.mouse_up(*themes, seconds=3)
    assert window.is_at_gallery


@pytest.mark.parametrize(("seconds_between", "moves"), [(0.2, 0), (0.6, 1)])
def test_a_double_click_on_a_card_does_not_open_a_square(window, seconds_between, moves):
    window.launch().keys("b", "o", "m", "b")
    click_twice(window, (640, 300), seconds_between)
    assert len(window.moves) == moves


def test_both_halves_of_a_double_click_count_on_one_button(window):
    window.launch().click("Settings")
    before, place = window.arcade.settings.get("volume"), window.place_of("◀", nth=3)
    click_twice(window, place, 0.1)
    assert window.arcade.settings.get("volume") == before - 2


def test_what_a_dialog_covers_cannot_be_clicked(window):
    place = window.launch().place_of("Settings")
    window.keys("Escape")
    window.click_at(*place)
    assert window.top.title == "Quit the arcade?"


def test_menus_are_worked_by_actions_that_no_key_made(window):
    window.launch()
    for action in ("up", "left", "back", "down", "right", "secondary"):
        window.send_action(action)
    assert window.sees("Explosion") and window.sees("Best record")
    assert [one.label for one in window.find_all("button") if one.has_focus] == ["▶ Play"]
