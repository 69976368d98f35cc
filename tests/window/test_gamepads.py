"""Playing with gamepads alone, through SDL's virtual controllers."""

import sys
from unittest.mock import Mock, call

import pytest

from internals import Round, game_buttons, gamepads, load_registry
from pilot_marks import both_windows
from samples import EXAMPLES, write
from virtual_pads import VirtualPad

TWO_PEOPLE = """
[games.minemaze.seats]
ball = { player = "person", name = "Left" }
circle = { player = "person", name = "Right" }
[games.explosion.seats]
one = { player = "person", name = "Left" }
two = { player = "person", name = "Right" }
"""
CORRIDOR = "#########/#B.....C#/#.......#/#########"


@both_windows
def test_two_pads_take_their_seats_and_play_mine_maze_to_its_end(window, home):
    write(home / "settings.toml", TWO_PEOPLE)
    window.launch()
    first, second = VirtualPad(window), VirtualPad(window)
    window.expect("Pad 2 is ready")
    window.show_round(
        Round.deal(
            window.arcade.registry.game("minemaze"),
            {"layout": CORRIDOR, "speed": 2, "step_limit": 12},
            window.arcade.settings.players(window.arcade.registry.game("minemaze")),
        )
    )
    second.tap("a")
    window.expect("Pad 2 plays for Left")
    first.tap("a")
    window.until_running()
    second.tap("a")
    first.tap("a", "b")
    assert window.moves == ["ball turn", "circle turn", "circle mine"]
    window.until_result()
    first.choose("Leave")
    assert len(window.screens) == 1


def test_a_game_is_begun_won_and_signed_with_a_pad_alone(window, home):
    write(
        home / "settings.toml",
        'games.bomber.options = { rows = 4, columns = 4, bombs = 1, first_move = "opening" }',
    )
    pad = VirtualPad(window.launch())
    pad.tap("a", "a")
    assert "Enter" not in window.lines
    while not window.round.result:
        square = next(
            n
            for n, cell in enumerate(window.round.state.board)
            if cell == "#" and n not in window.round.state.bombs
        )
        pad.tap(*["up", "left"] * 4, *["down"] * (square // 4), *["right"] * (square % 4), "a")
    window.until_result()
    pad.tap("a", "right", "a", "down", "a", "a", "y", "start", "b")
    window.wait()
    assert [
        best.name
        for best in window.launcher.storage.scores.best(window.arcade.registry.game("bomber"))
    ] == ["Bl"]


def test_the_key_bar_shows_the_device_that_was_used_last(window):
    pad = VirtualPad(window.play("bomber"))
    pad.tap("right")
    assert "A Reveal B Mark" in window.text and "Start Pause" in window.text
    window.keys("Left")
    assert "Enter Reveal Space Mark" in window.text


def test_a_stick_has_a_dead_zone_and_repeats_while_it_is_held(window):
    pad = VirtualPad(window.launch())
    pad.choose("Keys")
    pad.tilt(0.1, 0.4, 1)
    assert window.top.focus == 0
    pad.tilt(0.3, 0.9, 0.1)
    assert window.top.focus == 1
    pad.tilt(0.3, 0.4, 0.7)  # it has not come back far enough to let go
    rested_on = window.top.focus
    pad.tilt(0, 0, 1)
    assert window.top.focus == rested_on > 4


def test_unplugging_pauses_and_another_pad_can_go_on(window):
    pad = VirtualPad(window.play("bomber"))
    pad.tap("a")
    pad.unplug()
    assert window.is_at_pause_menu
    window.expect("Pad 1 has been unplugged")
    VirtualPad(window).tap("start")
    assert window.top is window.game


def test_a_fifth_pad_waits_for_a_place(window):
    window.launch()
    first, *_, fifth = [VirtualPad(window) for _ in range(5)]
    fifth.tap("right")
    assert window.top.selected == 0
    first.unplug()
    fifth.tap("right")
    assert window.top.selected == 1


def test_one_pad_can_be_passed_round_until_the_other_seat_has_its_own(window, home):
    write(home / "settings.toml", TWO_PEOPLE)
    first = VirtualPad(window.play("explosion", size=3, first="one"))
    first.tap("a", "a", "right", "a")
    assert len(window.moves) == 2
    second = VirtualPad(window)
    second.tap("a", "down", "a")
    assert len(window.moves) == 2
    first.tap("a")
    assert len(window.moves) == 3


def test_a_button_is_rebound_with_the_pad_and_may_be_another_seats_too(window):
    pad = VirtualPad(window.launch())
    pad.choose("Keys")
    pad.tap("left", "down", "a", "start")
    window.expect("Start pauses the game")
    pad.tap("a")
    window.wait(9)  # waiting cancels
    pad.tap("a", "x")
    pad.tap("down", "a", "x")
    buttons = window.arcade.settings.get("games", "minemaze", "buttons")
    assert buttons["ball_turn"] == buttons["circle_turn"] == ("pad-x",)


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("snake", ["pad-down", "pad-left", "pad-right", "pad-up"]),
        ("rebound", ["pad-a", "pad-left", "pad-right"]),
    ],
)
def test_a_plugin_gets_buttons_from_its_controls(typein, example, expected):
    typein("plugin", "install", "--editable", "--yes", EXAMPLES / example)
    assert (
        sorted(
            one
            for bound in game_buttons(load_registry().game(example).config).values()
            for one in bound
        )
        == expected
    )


def test_sdl_takes_its_own_window_messages():
    """Otherwise Windows lists an Xbox pad, and never reports its buttons."""
    sdl = Mock(**{"SDL_InitSubSystem.return_value": 0})
    gamepads.Gamepads(sdl)
    start = sdl.mock_calls.index(call.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER))
    assert call.SDL_SetHint(b"SDL_JOYSTICK_THREAD", b"1") in sdl.mock_calls[:start]


def test_with_no_library_only_the_pads_are_lost(window, monkeypatch, home):
    monkeypatch.setitem(sys.modules, "sdl2", None)
    window.launch().launcher.pads.is_wanted = lambda: True
    window.until(lambda: (home / "typein.log").exists())
    window.keys("Return", "Return")
    assert window.moves


@both_windows
def test_taps_are_kept_while_the_window_is_busy(window):
    pad = VirtualPad(window.launch())
    pad.choose("Settings")
    for is_down in (True, False) * 3:
        pad.set_button("down", is_down)
    assert window.top.focus == 0
    pad.hold("down", is_down=False)
    assert window.top.focus == 3


def test_a_resting_pad_does_not_wake_the_window(window, monkeypatch):
    pad = VirtualPad(window.launch())
    pad.tap("right")
    monkeypatch.setattr(window.driver, "call_later", Mock(wraps=window.driver.call_later))
    pad.tilt(0.1, 0.1, seconds=3)
    assert "pads" not in [one.args[0] for one in window.driver.call_later.mock_calls]
    pad.tap("left")
    assert "pads" in [one.args[0] for one in window.driver.call_later.mock_calls]


def test_a_pad_does_nothing_while_another_window_is_in_front(window):
    pad = VirtualPad(window.launch())
    window.lose_focus()
    pad.tap("right")
    assert window.top.selected == 0
    window.regain_focus()
    pad.tap("right")
    assert window.top.selected == 1
