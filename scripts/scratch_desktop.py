"""A scratch home and a virtual display, for scripts that open the real window."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from network.loopback import loopback_only

SCREEN_SIZE = 1920, 1080


@contextmanager
def scratch_desktop() -> Iterator[Path]:
    """Yield a scratch home folder, and keep the script off the user's files and the network.

    On Linux, windows open on a virtual display, and so keep off the user's screen too.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, _virtual_display():
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ.update(LANGUAGE="en", HOME=scratch, TYPEIN_HOME=str(Path(scratch, "arcade")))
        os.environ.update(loopback_only())
        yield Path(scratch)


def _virtual_display() -> AbstractContextManager[object]:
    if sys.platform != "linux":
        return nullcontext()
    from pyvirtualdisplay.display import Display  # noqa: PLC0415 (only X11 has it)

    return Display(size=SCREEN_SIZE, color_depth=24, extra_args=["-noreset"])
