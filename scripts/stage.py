"""What the scripts share: a scratch home, a virtual display, and hands for the real window."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pyvirtualdisplay.display import Display

from typein._window.app import App


@contextmanager
def stage(size: tuple[int, int] = (1600, 1000)) -> Iterator[Path]:
    """Nothing that happens in here touches the user's files or screen."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        Display(size=size, color_depth=24, extra_args=["-noreset"]),
    ):
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ.update(HOME=scratch, TYPEIN_HOME=str(Path(scratch, "arcade")))
        yield Path(scratch)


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
