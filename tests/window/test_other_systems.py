"""The events that Tk's source makes on Windows, on macOS and in Tk 9, fed to our code."""

from types import SimpleNamespace

from typein._window.keyboard import Keyboard

SHIFT, COMMAND = 0x1, 0x8


def keyboard(system):
    return Keyboard(SimpleNamespace(tk=SimpleNamespace(call=lambda *words: system)))


def event(keysym, keycode, char="", state=0, time=0):
    return SimpleNamespace(
        keysym=keysym, keysym_num=ord(keysym), keycode=keycode, char=char, state=state, time=time
    )


def test_a_held_a_on_a_mac_is_a_repeat():
    mac = keyboard("aqua")
    assert not mac.press(event("a", ord("a"), "a")).repeat
    mac.release(event("a", ord("a"), time=500))
    assert mac.press(event("a", ord("a"), "a", time=500)).repeat


def test_alt_gr_q_on_windows_is_q_and_failing_that_the_at_sign():
    assert keyboard("win32").press(event("q", 81, "@")).names == ("q", "@")


def test_command_shift_z_on_a_mac_is_redo():
    z = 6 << 24 | ord("z")
    assert keyboard("aqua").press(event("Z", z, state=COMMAND | SHIFT)).names[0] == "ctrl+y"
    assert keyboard("aqua").press(event("z", z, state=COMMAND)).names[0] == "ctrl+z"


def test_a_mac_takes_back_the_accent_that_a_dead_key_showed(window):
    window.play("minemaze").keys("r", "e", "n")
    listener = window.app.root.focus_get()
    listener.event_generate("<<TkStartIMEMarkedText>>")
    window.keys("apostrophe")
    listener.event_generate("<<TkEndIMEMarkedText>>")
    assert window.top.draft.text == "ren'"
    listener.event_generate("<<TkClearIMEMarkedText>>")
    window.keys("e", "x")
    listener.event_generate("<<TkAccentBackspace>>")
    assert window.top.draft.text == "rene"


def test_an_input_method_is_told_where_the_caret_is(window):
    def caret():
        return int(window.app.root.tk.call("tk", "caret", window.app.root.focus_get(), "-x"))

    window.play("minemaze").keys("w")
    first = caret()
    window.keys("w")
    assert 0 < first < caret()


def test_a_touchpad_scrolls_both_ways_in_tk_9(window, monkeypatch):
    scrolls = []
    window.play("bomber")
    monkeypatch.setattr(window.top, "scroll", lambda *notches: scrolls.append(notches))
    for right, down in [(0, -20), (0, -20), (-40, 0), (40, 80)]:
        window.app.events.touchpad(SimpleNamespace(delta=right << 16 | down & 0xFFFF, state=0))
    assert scrolls == [(0, 1), (1, 0), (-1, -2)]
