"""What only the real driver does."""

import threading
import tkinter as tk
from contextlib import closing

import pytest

from pilot_marks import real_window
from typein._files import disk
from typein._tk import panes, surface
from typein._toolkit.events import Press, Release
from typein._toolkit.notices import busy_sign
from typein._toolkit.paint import paint
from typein_bomber import Bomber

pytestmark = real_window


def test_only_the_cells_that_changed_are_repainted(window):
    window.play("bomber").keys("Left", "Right")
    window.until(lambda: not window.driver.shows_overlay)
    window.keys("Right")
    assert sum(box.area for box in window.driver.surface.repainted) == 2 * 48 * 48


def test_the_close_button_saves_and_closes(window, home):
    window.play("bomber").keys("Return")
    window.root.tk.call(window.root.protocol("WM_DELETE_WINDOW"))
    assert not window.is_open and len(list(home.glob("saves/*.typein"))) == 1


def test_the_window_remembers_its_size(window):
    window.launch().resize(1000, 640)
    assert window.launch().pixels().size == (1000, 640)


def test_each_press_has_one_release_even_if_the_focus_goes_first(window, monkeypatch):
    events = []
    window.play("bomber")
    monkeypatch.setattr(window.top, "press", lambda press: events.append(press) or True)
    monkeypatch.setattr(window.top, "release", events.append)
    window.xdo("key", "--delay", 0, "x", "x", "keydown", "y")
    window.root.focus_set()
    window.xdo("keyup", "y")
    assert [(type(one), one.names[0]) for one in events] == [
        (kind, name) for name in "xxy" for kind in (Press, Release)
    ]


def test_a_real_double_click_on_a_card_does_not_open_a_square(window):
    window.launch().keys("b", "o", "m", "b")
    window.point_at(640, 300)
    window.xdo("click", "--repeat", 2, "--delay", 20, 1)
    assert window.round.game.id == "bomber" and window.moves == []


@pytest.fixture
def sign_was_shown(window, monkeypatch):
    """An event that is set when the busy sign is put on screen."""
    seen, surface = threading.Event(), window.play("bomber").driver.surface
    window.until(lambda: not window.driver.shows_overlay)
    sign, show = paint(busy_sign(window.view), window.view), surface.show

    def watched(patches):
        show(patches)
        if list(patches[-len(sign) :]) == sign:
            seen.set()

    monkeypatch.setattr(surface, "show", watched)
    return seen


def test_a_slow_move_shows_that_the_window_is_busy(window, sign_was_shown, monkeypatch):
    def slow(*arguments, play=Bomber.play):
        sign_was_shown.clear()
        while not sign_was_shown.is_set():
            pass
        return play(*arguments)

    monkeypatch.setattr(Bomber, "play", slow)
    window.keys("Return")
    assert len(window.moves) == 1
    window.until(lambda: not window.driver.shows_overlay)


def test_waiting_on_a_lock_shows_that_the_window_is_busy(window, sign_was_shown, home):
    held = disk.lock(home / ".lock", wait=1)
    threading.Thread(target=lambda: sign_was_shown.wait(30) and held.close()).start()
    window.keys("m")
    assert sign_was_shown.is_set() and "mute = true" in (home / "settings.toml").read_text()


def test_the_busy_sign_does_not_set_off_a_timer_that_is_half_set(window):
    root = window.play("bomber").root
    # Tcl runs this once a timer is set, and before Python has heard of it.
    root.tk.eval("proc linger {call args} {if {[lindex $call 1] eq {idle}} {after 100}}")
    root.tk.eval("trace add execution after leave linger")
    window.keys("p")
    root.tk.eval("trace remove execution after leave linger")
    assert window.sees("Paused")


def test_what_another_window_covered_is_drawn_again(window):
    window.play("explosion", size=3, first="one").until(lambda: not window.driver.shows_overlay)
    before, cover = window.pixels(), tk.Toplevel(window.root, background="red")
    cover.overrideredirect(True)
    cover.geometry("300x200+100+100")
    window.until(lambda: "#ff0000" in window.colors())
    cover.destroy()
    window.until(lambda: window.pixels() == before)


def test_the_pane_that_macos_uses_shows_the_same_pixels(window, monkeypatch):
    window.play("explosion", size=3, first="one").until(lambda: not window.driver.shows_overlay)
    direct = window.pixels()
    assert isinstance(window.driver.surface.pane, panes.X11Pane)
    monkeypatch.setattr(surface, "new_pane", panes.PhotoPane)
    window.play("explosion", size=3, first="one").until(lambda: window.pixels() == direct)


def test_a_server_that_shares_no_memory_shows_the_same_pixels(window, monkeypatch):
    from typein._tk import xcb

    window.play("explosion", size=3, first="one").until(lambda: not window.driver.shows_overlay)
    shared = window.pixels()
    monkeypatch.setattr(xcb, "connect", xcb.Connection)
    window.play("explosion", size=3, first="one").until(lambda: window.pixels() == shared)


@pytest.mark.parametrize(
    ("flags", "kind"), [([], "SharingConnection"), (["-extension", "MIT-SHM"], "Connection")]
)
def test_memory_is_shared_only_if_the_server_can(window, flags, kind):
    from pyvirtualdisplay.display import Display

    from typein._tk import xcb

    with (
        Display(color_depth=24, extra_args=flags, manage_global_env=False) as server,
        closing(xcb.connect(server.new_display_var)) as connection,
    ):
        assert type(connection).__name__ == kind
