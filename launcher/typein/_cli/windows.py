"""The commands that open a window. Only these need a display, or import tkinter."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from typein._files.errors import Refusal

NO_TKINTER = (
    "this Python has no tkinter. Install python3-tk (Debian, Ubuntu), python3-tkinter (Fedora), "
    "tk (Arch) or python-tk (Homebrew), or use the installer from python.org"
)


def launch(options: Namespace) -> None:
    _require_tkinter()
    from typein._window.entrances import open_gallery

    open_gallery(options.safe_mode).run()


def play(options: Namespace) -> None:
    _require_tkinter()
    from typein._window.entrances import open_game

    open_game(options.game, dict(options.set), options.seed, options.theme, options.safe_mode).run()


def replay(options: Namespace) -> None:
    _require_tkinter()
    from typein._window.entrances import open_file

    open_file(Path(options.file), options.safe_mode).run()


def alert(message: str) -> None:
    """Show an error where there is no console. If even that fails, it is in the log."""
    with suppress(Exception):
        from typein._window.root import alert

        alert(message)


def _require_tkinter() -> None:
    try:
        import typein._window.root  # noqa: F401
    except ImportError:
        raise Refusal(NO_TKINTER) from None
