"""A gamepad's thread reaches a real window, on every system."""

import os
import sys

from samples import ROOT, run

# It has its own process, so that the exit is tried too, with SDL's threads still running.
TAP_AND_QUIT = """
from pilots.real import TkPilot
from virtual_pads import VirtualPad

window = TkPilot().launch()
window.launcher.shell.stack.is_in_front = True  # whatever else is on this desktop
VirtualPad(window).tap("right", "right")
print(window.top.selected)
window.quit()
"""


def test_a_tap_wakes_the_window_and_quitting_ends_the_program(internals_on_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "scripts"), prepend=os.pathsep)
    assert run(sys.executable, "-c", TAP_AND_QUIT, timeout=120).split() == ["2"]
