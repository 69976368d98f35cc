"""A scratch home and a virtual display, for scripts that open the real window."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyvirtualdisplay.display import Display

FULL_SCREEN = 1920, 1080


@contextmanager
def stage() -> Iterator[Path]:
    """Nothing that happens in here touches the user's files or screen."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        Display(size=FULL_SCREEN, color_depth=24, extra_args=["-noreset"]),
    ):
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ.update(LANGUAGE="en", HOME=scratch, TYPEIN_HOME=str(Path(scratch, "arcade")))
        yield Path(scratch)
