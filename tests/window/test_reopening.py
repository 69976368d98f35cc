"""One window after another in the same process, as an error message or a script opens them."""

import sys

from samples import ROOT, run

REOPEN = """
import subprocess, sys
sys.path.append(sys.argv[1])
from stage import settle, stage
from typein._window.entrances import open_gallery

def point(x, y):
    subprocess.run(["xdotool", "mousemove", str(x), str(y)], check=True)

with stage():
    point(300, 300)
    app = open_gallery()
    settle(app, until=app.root.focus_get)
    point(1919, 1079)
    settle(app, until=lambda: not app.root.focus_get())
    app.quit()
    # Scribble on what Tk has freed, so that reading it crashes every time.
    for size in range(9000):
        app.root.tk.eval(f"lappend junk [string repeat A {size // 9}]; list")
    app = open_gallery()
    settle(app, until=app.root.focus_get)
    app.quit()
print("reopened")
"""


def test_a_window_opens_after_one_that_the_pointer_had_left(window):
    assert "reopened" in run(sys.executable, "-c", REOPEN, ROOT / "scripts")
