"""Our file types on Windows, in the user's own part of the registry."""

import ctypes
import os
import subprocess
import sys
import winreg
from contextlib import suppress

from typein._desktop.file_types import FILE_TYPES
from typein._files.errors import Refusal, cause
from typein._files.product import TITLE
from typein._language.words import tr

assert sys.platform == "win32"

CLASSES = r"Software\Classes"
DEFAULT = ""  # the name of a key's own value
ASSOCIATIONS_CHANGED = 0x08000000


def register(command: list[str], picture: str) -> None:
    """An ending that another program has taken stays its own, and we join "Open with"."""
    line = subprocess.list2cmdline([os.path.realpath(command[0]), *command[1:], "open"])
    line = line.replace("%", "%%") + ' "%1"'
    try:
        for kind in FILE_TYPES:
            ours = kind.windows_class
            _set(ours, DEFAULT, kind.title)
            _set(rf"{ours}\DefaultIcon", DEFAULT, f"{picture},0")
            _set(rf"{ours}\shell\open", "FriendlyAppName", TITLE)  # or it is called Python
            _set(rf"{ours}\shell\open\command", DEFAULT, line)
            _set(rf"{kind.ending}\OpenWithProgids", ours, "")
            if not _get(kind.ending):
                _set(kind.ending, DEFAULT, ours)
    except OSError as error:
        raise Refusal(
            tr("Windows would not let the arcade open its files: {reason}", reason=cause(error))
        ) from None
    _tell_the_desktop()


def unregister() -> None:
    """Whatever another program has added to our endings stays."""
    for kind in FILE_TYPES:
        ours = kind.windows_class
        for part in (r"\shell\open\command", r"\shell\open", r"\shell", r"\DefaultIcon", ""):
            with suppress(OSError):
                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{ours}{part}")
        _unset(rf"{kind.ending}\OpenWithProgids", ours)
        if _get(kind.ending) == ours:
            _unset(kind.ending, DEFAULT)
    _tell_the_desktop()


def _get(key: str) -> str:
    with suppress(OSError):
        return winreg.QueryValue(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{key}")
    return ""


def _set(key: str, name: str, value: str) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{key}") as opened:
        winreg.SetValueEx(opened, name, 0, winreg.REG_SZ, value)


def _unset(key: str, name: str) -> None:
    """The key goes too, if that leaves it empty."""
    place = winreg.HKEY_CURRENT_USER, rf"{CLASSES}\{key}"
    with suppress(OSError), winreg.OpenKey(*place, access=winreg.KEY_ALL_ACCESS) as opened:
        winreg.DeleteValue(opened, name)
        keys, values, _ = winreg.QueryInfoKey(opened)
        if not keys and not values:
            winreg.DeleteKey(*place)


def _tell_the_desktop() -> None:
    ctypes.windll.shell32.SHChangeNotify(ASSOCIATIONS_CHANGED, 0, None, None)
