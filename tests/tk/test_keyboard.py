"""Real X key events, under real layouts. Numbers are key codes: places on the keyboard."""

import subprocess

import pytest

from internals import Keyboard
from pilot_marks import real_window

TWO, EIGHT, ZERO, EQUALS, Q, Y, BRACKET, A, BACKSLASH, Z = 11, 17, 19, 21, 24, 29, 35, 38, 51, 52
SHIFT, ALT_GR, CONTROL, CAPS_LOCK, NUM_LOCK, RIGHT = 50, 108, 37, 66, 77, 114
KEYPAD_2, KEYPAD_8, KEYPAD_TIMES, KEYPAD_ENTER = 88, 80, 63, 104
BALL, CIRCLE, MINE = "ball turn", "circle turn", "circle mine"

pytestmark = real_window


@pytest.fixture
def layout(window):
    def use(name):
        window.keys("Shift_L")  # the server forgets the layout when its first typist appears
        subprocess.run(["setxkbmap", name], check=True)
        window.wait(0.05)

    yield use
    subprocess.run(["setxkbmap", "us"], check=True)


def tap(window, *codes):
    """Down in order, and up in the same order: so Shift comes up before its key does."""
    words = [
        word for act in ("keydown", "keyup") for code in codes for word in (act, "--delay", 0, code)
    ]
    window.xdo(*words)


def maze(window, monkeypatch):
    """A round whose clock all but stands still, so that every tap falls within one step."""
    monkeypatch.setattr("typein_minemaze.MineMaze.delay", lambda *_: 9e6)
    window.play("minemaze").choose("Circle")
    window.keys("Left", "Return")  # a second person
    window.until_running()


@pytest.mark.parametrize(
    ("name", "taps"),
    [
        ("us", {(SHIFT, TWO): BALL, (EQUALS,): CIRCLE, (SHIFT, EIGHT): MINE, (SHIFT, EQUALS): CIRCLE, (SHIFT, A): BALL}),
        ("fr", {(ALT_GR, ZERO): BALL, (TWO,): BALL, (SHIFT, TWO): BALL, (Q,): BALL, (EQUALS,): CIRCLE, (BACKSLASH,): MINE, (SHIFT, BACKSLASH): MINE, (EIGHT,): MINE}),
        ("de", {(ALT_GR, Q): BALL, (SHIFT, TWO): BALL, (SHIFT, ZERO): CIRCLE, (BRACKET,): CIRCLE, (SHIFT, BRACKET): CIRCLE, (EQUALS,): CIRCLE, (RIGHT,): CIRCLE, (SHIFT, EIGHT): MINE}),
        ("ru", {(A,): BALL, (SHIFT, A): BALL, (SHIFT, TWO): BALL, (EQUALS,): CIRCLE, (SHIFT, EIGHT): MINE}),
    ],
)  # fmt: skip
def test_the_three_keys_in_each_layout_whoever_holds_shift(window, layout, monkeypatch, name, taps):
    maze(window, monkeypatch)
    layout(name)
    for codes in taps:
        tap(window, *codes)
    assert window.moves == list(taps.values())


@pytest.mark.parametrize("lock", [CAPS_LOCK, NUM_LOCK])
def test_locks_change_nothing(window, monkeypatch, lock):
    maze(window, monkeypatch)
    for _ in ("on", "off"):
        tap(window, lock)
        for codes in ([A], [KEYPAD_2], [SHIFT, KEYPAD_2], [KEYPAD_8], [KEYPAD_TIMES]):
            tap(window, *codes)
    assert window.moves == [BALL, BALL, BALL, MINE, MINE] * 2


def test_two_taps_in_one_step_both_count_and_players_do_not_cancel(window, monkeypatch):
    maze(window, monkeypatch)
    window.xdo("key", "--delay", 0, "a", "a")
    tap(window, A, EQUALS)
    assert window.moves == [BALL, BALL, BALL, CIRCLE]
    assert (window.round.state.ball.waiting, window.round.state.circle.waiting) == (3, 1)


def hold(window, monkeypatch, code):
    """Until the X server has repeated it five times."""
    presses, press = [], Keyboard.press
    monkeypatch.setattr(Keyboard, "press", lambda *given: presses.append(1) or press(*given))
    window.xdo("keydown", code)
    try:
        window.until(lambda: len(presses) > 5)
    finally:
        window.xdo("keyup", code)


def test_a_held_turn_key_turns_once(window, monkeypatch):
    maze(window, monkeypatch)
    hold(window, monkeypatch, A)
    assert window.moves == [BALL]


def test_a_held_arrow_keeps_moving_and_keypad_enter_is_enter(window, monkeypatch):
    window.play("bomber")
    hold(window, monkeypatch, RIGHT)
    tap(window, KEYPAD_ENTER)
    assert window.moves == ["player reveal 5 10"]


def test_a_key_released_while_the_focus_is_away_is_not_stuck(window, monkeypatch):
    maze(window, monkeypatch)
    window.xdo("keydown", A)
    window.root.focus_set()
    window.xdo("keyup", A)
    window.driver.listener.take_focus()
    window.keys("p")
    window.until_running()
    tap(window, A)
    assert window.moves == [BALL, BALL]


@pytest.mark.parametrize(("name", "undo"), [("us", Z), ("fr", 25), ("de", Y), ("ru", Z)])
def test_digits_undo_and_a_rebound_key_in_each_layout(window, layout, typein, name, undo):
    typein("config", "set", "games.explosion.seats.two.player", "person")
    window.play("explosion", size=3, first="one")
    layout(name)
    tap(window, TWO)
    tap(window, TWO)
    assert window.moves == ["one place 2 2"]
    tap(window, CONTROL, undo)
    assert window.moves == []

    window.keys("F1")
    window.click("Change keys")
    window.click("Add…")
    tap(window, 47)  # ; or m or ö or ж
    if "Use it anyway" in window.lines:
        window.click("Use it anyway")
    window.keys("Escape", "Escape")
    tap(window, SHIFT, 47)
    assert window.moves == ["one place 2 2"]


def test_a_dead_key_still_makes_an_accent_in_a_name(window, layout):
    window.play("minemaze")
    layout("de")
    tap(window, EQUALS)
    tap(window, A)
    assert window.focused.value == "á"
