"""A shortcut on Windows, made by the shell itself and read back before it counts as made."""

import ctypes
import os
import struct
import subprocess
import sys
from pathlib import Path

from typein._desktop import com
from typein._draw.icon import windows_icon
from typein._files import disk
from typein._files.errors import Refusal
from typein._files.folders import home
from typein._files.product import NAME
from typein._language.words import tr

assert sys.platform == "win32"

SHELL_LINK = com.guid("00021401-0000-0000-C000-000000000046")
LINK = com.guid("000214F9-0000-0000-C000-000000000046")  # IShellLinkW, and its methods:
GET_PATH, GET_ARGUMENTS, SET_ARGUMENTS, SET_ICON, SET_PATH = 3, 10, 11, 17, 20
FILE = com.guid("0000010B-0000-0000-C000-000000000046")  # IPersistFile
LOAD, SAVE = 5, 6
PROPERTIES = com.guid("886D8EEB-8CF2-4446-8D02-CDBA1DBDCF99")  # IPropertyStore
SET_VALUE, COMMIT = 6, 7
APP_ID = com.guid("9F4C2855-9F79-4B39-A8D0-E1D42DE1D5F3") + struct.pack("I", 5)
WIDE_STRING = 31
LONGEST = 32_768


def make(path: Path, title: str, command: list[str]) -> None:
    picture = write_icon()
    # For a Python from the Microsoft Store, only the real path means the same to other programs.
    program, arguments = os.path.realpath(command[0]), subprocess.list2cmdline(command[1:])
    with com.create(SHELL_LINK, LINK) as link, link.also(FILE) as file:
        link.call(SET_PATH, program)
        link.call(SET_ARGUMENTS, arguments)
        link.call(SET_ICON, picture, 0)
        if "play" not in command:
            _stand_for_the_window(link)
        file.call(SAVE, str(path), 1)
    if _is_private(path):
        disk.remove(path)
        raise Refusal(
            tr("{file}: Python from the Microsoft Store may not add to the Start menu", file=path)
        )
    made_program, made_arguments = read(path)
    if made_arguments != arguments or not made_program.is_file():
        disk.remove(path)
        raise Refusal(tr("{file}: Windows did not make a shortcut that works", file=path))


def write_icon() -> str:
    """Gives its real path."""
    disk.write(picture := home() / "icon.ico", windows_icon())
    return os.path.realpath(picture)


def read(path: Path) -> tuple[Path, str]:
    """The program that a shortcut starts, and its arguments."""
    program, arguments = (ctypes.create_unicode_buffer(LONGEST) for _ in range(2))
    with com.create(SHELL_LINK, LINK) as link, link.also(FILE) as file:
        file.call(LOAD, str(path), 0)
        link.call(GET_PATH, program, LONGEST, None, 0)
        link.call(GET_ARGUMENTS, arguments, LONGEST)
    return Path(program.value), arguments.value


def _stand_for_the_window(link: com.Interface) -> None:
    """Pinning the window to the taskbar then pins this shortcut, and not a bare Python."""
    name = ctypes.create_unicode_buffer(NAME)
    value = struct.pack("H6xPP", WIDE_STRING, ctypes.addressof(name), 0)  # a PROPVARIANT
    with link.also(PROPERTIES) as properties:
        properties.call(SET_VALUE, APP_ID, value)
        properties.call(COMMIT)


def _is_private(path: Path) -> bool:
    """What a Store app writes under AppData lands in a folder that only it can see."""
    return "LocalCache" in path.resolve().parts
