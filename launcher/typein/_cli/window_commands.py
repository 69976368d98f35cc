"""The commands that open a window. Only these need a display, or import tkinter."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from typein._base.document import WindowMemory
from typein._base.errors import UserError
from typein._screens import startup
from typein._screens.launcher import Launcher
from typein._store.arcade import Arcade

NO_TKINTER = (
    "this Python has no tkinter. Install python3-tk (Debian, Ubuntu), python3-tkinter (Fedora), "
    "tk (Arch) or python-tk (Homebrew), or use the installer from python.org"
)


def launch(args: Namespace) -> None:
    startup.open_gallery(open_window, args.paths, args.safe_mode).run()


def play(args: Namespace) -> None:
    launcher = startup.open_game(
        open_window, args.paths, args.game, dict(args.set), args.seed, args.theme, args.safe_mode
    )
    launcher.run()


def listing(args: Namespace) -> None:
    startup.open_listing(open_window, args.paths, args.game, args.safe_mode).run()


def replay(args: Namespace) -> None:
    startup.open_round_file(open_window, args.paths, Path(args.file), args.safe_mode).run()


def open_file_or_code(args: Namespace) -> None:
    startup.open_file_or_code(open_window, args.paths, args.thing, args.safe_mode).run()


def alert(message: str) -> None:
    """Show an error where there is no console. If even that fails, it is in the log."""
    with suppress(Exception):
        from typein._ui.tk import root  # noqa: PLC0415 (the other commands work without Tk)

        root.alert(message)


def open_window(arcade: Arcade) -> Launcher:
    try:
        from typein._ui.tk.root import open_root  # noqa: PLC0415 (the other commands work without Tk)
    except ImportError:
        raise UserError(NO_TKINTER) from None
    from typein._ui.tk.driver import TkDriver  # noqa: PLC0415 (likewise)

    root = open_root()
    memory = WindowMemory.load(arcade.paths)
    return Launcher(TkDriver(root, memory), arcade, memory)
