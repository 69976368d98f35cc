"""What the first picture does not wait for."""

import sys

from samples import ROOT, run

FIRST_PICTURE = f"""
import sys
sys.path.insert(0, {str(ROOT / "scripts")!r})
from functools import partial
from pilots.headless_driver import HeadlessDriver
from typein._screens.entrances import open_gallery
from typein._screens.launcher import Launcher
from typein._toolkit.events import Resize

launcher = open_gallery(partial(Launcher, HeadlessDriver()))
launcher.shell.receive(Resize(1280, 720))
launcher.shell.catch_up()
assert launcher.shell.display.tree
print(*sys.modules)
launcher.quit()
"""
LATER = {
    *("json", "sqlite3", "subprocess"),
    *("typein._play.round", "typein._draw.frame", "typein._toolkit.form"),
    *("typein_bomber._solver", "typein_minemaze._reach"),
}


def test_the_first_picture_needs_no_round_no_form_and_no_bot():
    loaded = set(run(sys.executable, "-c", FIRST_PICTURE).split())
    assert "typein._screens.browsing.gallery" in loaded
    assert not loaded & LATER
