"""The events that Tk's source makes on Windows, on macOS and in Tk 9, fed to our code."""

from types import SimpleNamespace

from pilot_marks import real_window
from typein._tk.keyboard import Keyboard

SHIFT, COMMAND = 0x1, 0x8


def keyboard(system):
    return Keyboard(SimpleNamespace(tk=SimpleNamespace(call=lambda *words: system)))


def event(keysym, keycode, char="", state=0, time=0):
    return SimpleNamespace(
        keysym=keysym, keysym_num=ord(keysym), keycode=keycode, char=char, state=state, time=time
    )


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
    monkeypatch.setattr(window.top, "scroll", lambda scroll: scrolls.append(scroll[:2]))
    for right, down in [(0, -20), (0, -20), (-40, 0), (40, 80)]:
        window.driver.listener.touchpad(SimpleNamespace(delta=right << 16 | down & 0xFFFF, state=0))
    assert scrolls == [(0, 1), (1, 0), (-1, -2)]
