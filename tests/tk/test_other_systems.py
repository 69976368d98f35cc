"""The events that Tk's source makes on Windows, on macOS and in Tk 9, fed to our code."""

import sys
import tkinter as tk
from types import SimpleNamespace

import pytest

from internals import Keyboard, keys, new_tk_driver, open_root
from pilot_marks import real_window
from pixel_pilot import until
from samples import run

SHIFT, CONTROL, COMMAND = 0x1, 0x4, 0x8
MAC_KEY_CODES = {"f": 3, "h": 4, "m": 46, "р": 4}  # a Russian keyboard has р where ours has h


def keyboard(system):
    return Keyboard(SimpleNamespace(tk=SimpleNamespace(call=lambda *words: system)))


def event(keysym, keycode, char="", state=0, time=0):
    return SimpleNamespace(
        keysym=keysym, keysym_num=ord(keysym), keycode=keycode, char=char, state=state, time=time
    )


def mac_press(letter, state):
    keycode = MAC_KEY_CODES[letter] << 24 | ord(letter)
    return keyboard("aqua").press(event(letter, keycode, letter, state))


@pytest.fixture
def dock_icons(monkeypatch):
    icons = []
    monkeypatch.setattr(tk.Tk, "iconphoto", lambda root, is_default, icon: icons.append(icon))
    return icons


@pytest.fixture
def mac_driver(display, dock_icons, monkeypatch):
    root = open_root()
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "darwin")
        driver = new_tk_driver(root)
        driver.show([])
        until(lambda: root.update() or dock_icons, "the window to finish opening")
    yield driver
    dock_icons.clear()
    driver.close()


def test_a_held_a_on_a_mac_is_a_repeat():
    mac = keyboard("aqua")
    assert not mac.press(event("a", ord("a"), "a")).is_repeat
    mac.release(event("a", ord("a"), time=500))
    assert mac.press(event("a", ord("a"), "a", time=500)).is_repeat


def test_alt_gr_q_on_windows_is_q_and_failing_that_the_at_sign():
    assert keyboard("win32").press(event("q", 81, "@")).names == ("q", "@")


def test_command_shift_z_on_a_mac_is_redo():
    z = 6 << 24 | ord("z")
    assert keyboard("aqua").press(event("Z", z, state=COMMAND | SHIFT)).names[0] == "ctrl+y"
    assert keyboard("aqua").press(event("z", z, state=COMMAND)).names[0] == "ctrl+z"


@pytest.mark.parametrize("letter", "hmр")
def test_command_h_and_m_on_a_mac_neither_take_a_hint_nor_mute(window, letter):
    window.play("bomber").keys("Return")
    window.send(mac_press(letter, COMMAND))
    window.wait(1)
    assert not window.round.assisted
    assert not window.arcade.settings.get("mute")


def test_control_h_on_a_mac_still_takes_a_hint(window):
    window.play("bomber").keys("Return")
    window.send(mac_press("h", CONTROL))
    window.until(lambda: window.round.assisted)


def test_command_and_an_arrow_on_a_mac_still_move_the_caret():
    left = SimpleNamespace(
        keysym="Left", keysym_num=0xFF51, keycode=123 << 24, char="", state=COMMAND, time=0
    )
    assert keyboard("aqua").press(left).names == ("ctrl+left", "left")


def test_control_command_f_fills_a_macs_screen(window):
    window.play("bomber").send(mac_press("f", COMMAND))
    assert not window.driver.is_full_screen
    window.send(mac_press("f", CONTROL | COMMAND))
    assert window.driver.is_full_screen


def test_a_mac_is_shown_its_own_key_for_the_full_screen(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert keys.key_label("f11") == "Ctrl+Cmd+F"


def test_a_macs_menu_bar_has_a_window_menu_that_fills_the_screen(mac_driver, monkeypatch):
    root = mac_driver.root
    menu_bar = root.nametowidget(root["menu"])
    window_menu = root.nametowidget(menu_bar.entrycget("Window", "menu"))
    assert window_menu.winfo_name() == "window", "Tk adds Minimize only to a menu of this name"
    calls = []  # with no window manager, the real window cannot fill the screen
    monkeypatch.setattr(root, "attributes", lambda *arguments: calls.append(arguments))
    window_menu.invoke("Full Screen")
    assert calls[-1] == ("-fullscreen", True)


def test_a_click_in_a_macs_dock_brings_the_window_back(mac_driver):
    mac_driver.root.withdraw()
    mac_driver.root.tk.call("::tk::mac::ReopenApplication")
    assert mac_driver.root.state() == "normal"


def test_a_macs_dock_gets_an_icon_that_it_need_not_enlarge(mac_driver, dock_icons):
    assert [icon.width() for icon in dock_icons] == [256]


@real_window
def test_a_mac_takes_back_the_accent_that_a_dead_key_showed(window):
    window.play("minemaze").keys("r", "e", "n")
    listener = window.root.focus_get()
    listener.event_generate("<<TkStartIMEMarkedText>>")
    window.keys("apostrophe")
    listener.event_generate("<<TkEndIMEMarkedText>>")
    assert window.focused.value == "ren'"
    listener.event_generate("<<TkClearIMEMarkedText>>")
    window.keys("e", "x")
    listener.event_generate("<<TkAccentBackspace>>")
    window.wait()
    assert window.focused.value == "rene"


@real_window
def test_an_input_method_is_told_where_the_caret_is(window):
    def caret():
        return int(window.root.tk.call("tk", "caret", window.root.focus_get(), "-x"))

    window.play("minemaze").keys("w")
    first = caret()
    window.keys("w")
    assert 0 < first < caret()


@real_window
def test_a_touchpad_scrolls_both_ways_in_tk_9(window, monkeypatch):
    scrolls = []
    window.play("bomber")
    monkeypatch.setattr(window.top, "on_scroll", lambda scroll: scrolls.append(scroll[:2]))
    for right, down in [(0, -20), (0, -20), (-40, 0), (40, 80)]:
        window.driver.listener.touchpad(SimpleNamespace(delta=right << 16 | down & 0xFFFF, state=0))
    assert scrolls == [(0, 1), (1, 0), (-1, -2)]


BETWEEN_TWO_TICKS = """
import time
time.monotonic = lambda: 1000.0
from internals import AwakeClock, new_tk_driver, open_root
driver = new_tk_driver(open_root())
for clock in (driver.now, AwakeClock()):
    before = clock()
    time.sleep(0.002)
    print(clock() > before)
driver.close()
"""


@pytest.mark.usefixtures("display")
def test_play_is_timed_between_the_ticks_of_windows_coarse_clock(internals_on_path):
    """Before Python 3.13, `time.monotonic` stands still there for 15.6 ms at a time."""
    assert run(sys.executable, "-c", BETWEEN_TWO_TICKS).split() == ["True", "True"]
