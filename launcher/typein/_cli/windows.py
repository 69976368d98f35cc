"""The commands that open a window. Only these need a display, or import tkinter."""

from __future__ import annotations

import gc
import importlib
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from typein._files.errors import Refusal
from typein._files.folders import home

if TYPE_CHECKING:
    from argparse import Namespace

NO_TKINTER = (
    "this Python has no tkinter. Install python3-tk (Debian, Ubuntu), python3-tkinter (Fedora), "
    "tk (Arch) or python-tk (Homebrew), or use the installer from python.org"
)


def launch(options: Namespace) -> None:
    open_launcher(options.safe_mode)


def open_launcher(safe_mode: bool) -> None:
    until_closed = ExitStack()
    with _starting():
        from typein._window.root import open_root

        # Tk takes as long to start as we take to import, so the two go side by side.
        importer = threading.Thread(target=_import_ahead)
        importer.start()
        try:
            root = open_root()
            from typein._window.window import Window

            window = Window(root)
        finally:
            importer.join()
        from typein._games.guard import remembering_deaths
        from typein._window.entrances import open_gallery

        until_closed.enter_context(remembering_deaths())
        app = open_gallery(safe_mode, window)
    with until_closed:
        app.run()


def play(options: Namespace) -> None:
    with _starting():
        from typein._window.entrances import open_game

        given = dict(options.set)
        app = open_game(options.game, given, options.seed, options.theme, options.safe_mode)
    app.run()


def replay(options: Namespace) -> None:
    with _starting():
        from typein._window.entrances import open_file

        app = open_file(Path(options.file), options.safe_mode)
    app.run()


def alert(message: str) -> None:
    """Show an error where there is no console. If even that fails, it is in the log."""
    with suppress(Exception):
        from typein._window.root import alert

        alert(message)


def _import_ahead() -> None:
    with suppress(Exception):  # it will be raised again where it can be reported
        home()
        importlib.import_module("typein._window.entrances")
        from typein._games.discovery import import_bundled

        import_bundled()


@contextmanager
def _starting() -> Iterator[None]:
    """What start-up makes lasts to the end, so the collector need never look at it."""
    gc.disable()
    try:
        import typein._window.root  # noqa: F401
    except ImportError:
        raise Refusal(NO_TKINTER) from None
    else:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(50_000)  # one frame of a large board is 20,000 short-lived tuples
        gc.enable()
