"""What the scripts share: a scratch home, a virtual display, and hands for the real window."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from PIL import Image, ImageGrab
from pyvirtualdisplay.display import Display

from typein._play.round import Round
from typein._window.app import App
from typein._window.playing.game import GameScreen
from typein._window.playing.sitting import Sitting

FULL_SCREEN = 1920, 1080
# What the window waits for a person's sake, and how long a script or a test makes it wait.
WAITS = {
    "typein._window.playing.countdown.BEAT": 0.005,
    "typein._window.playing.game.LAST_LOOK": 0.005,
    "typein._window.playing.result.DEAF": 0.005,
    "typein._window.playing.result.QUIET": 0.0,
    "typein._play.live_round.BOT_PAUSE": 0.0,
}


@contextmanager
def stage() -> Iterator[Path]:
    """Nothing that happens in here touches the user's files or screen."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        Display(size=FULL_SCREEN, color_depth=24, extra_args=["-noreset"]),
    ):
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ.update(HOME=scratch, TYPEIN_HOME=str(Path(scratch, "arcade")))
        yield Path(scratch)


@contextmanager
def impatience() -> Iterator[None]:
    with ExitStack() as patches:
        for name, seconds in WAITS.items():
            patches.enter_context(patch(name, seconds))
        yield


def settle(app: App, seconds: float = 0.0, until: Callable[[], object] = lambda: True) -> None:
    """Run the window for so long, and then until something is true."""
    start = time.monotonic()
    app.root.update()
    while not app.closed and (time.monotonic() < start + seconds or not until()):
        if time.monotonic() > start + seconds + 60:
            raise TimeoutError(f"still on {app.screens}")
        time.sleep(0.001)
        app.root.update()


def tap(app: App, *keysyms: str) -> None:
    for keysym in keysyms:
        for event in ("<KeyPress>", "<KeyRelease>"):
            if not app.closed:
                app.surface.canvas.event_generate(event, keysym=keysym)
        if not app.closed:
            app.root.update()


def to_gallery(app: App) -> None:
    for screen in app.screens[1:2]:
        screen.close()


def sit_down(app: App, played: Round) -> GameScreen:
    to_gallery(app)
    Sitting(app, played.game).play(played)
    screen = app.top
    assert isinstance(screen, GameScreen)
    settle(app)
    return screen


def resize(app: App, size: tuple[int, int]) -> None:
    app.root.geometry("{}x{}+0+0".format(*size))
    settle(app, until=lambda: app.surface.size == size)


def photograph(app: App) -> Image.Image:
    settle(app)
    app.root.winfo_pointerxy()  # waits for the X server
    x, y = app.root.winfo_rootx(), app.root.winfo_rooty()
    return ImageGrab.grab((x, y, x + app.surface.size[0], y + app.surface.size[1]))
