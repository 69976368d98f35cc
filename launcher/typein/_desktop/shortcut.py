"""The icon on the desktop and in the menu.

Written by hand because pyshortcuts does not quote paths that hold spaces or %.
"""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from typein._draw.icon import icon
from typein._draw.pictures import encoded
from typein._files import disk
from typein._files.errors import Refusal
from typein._files.folders import home, listing
from typein._files.product import NAME, TITLE
from typein._games.cartridge import Cartridge

# Paths and titles arrive in the environment, so nothing in them is read as PowerShell.
# Shell.Application fills in an empty link; WScript.Shell would mangle names outside the code page.
_MAKE_LINK = (
    "$ErrorActionPreference = 'Stop'; "
    "$folder = (New-Object -ComObject Shell.Application).NameSpace($env:LINK_FOLDER); "
    "$link = $folder.ParseName($env:LINK_NAME).GetLink; "
    "$link.Path = $env:LINK_TARGET; "
    "$link.Arguments = $env:LINK_ARGUMENTS; "
    "$link.SetIconLocation($env:LINK_ICON, 0); "
    "$link.Save()"
)


class Shortcut(NamedTuple):
    name: str  # safe in any file name
    title: str
    arguments: list[str]  # for this Python


def install(game: Cartridge | None = None, platform: str = sys.platform) -> list[Path]:
    shortcut = _describe(game)
    make = {"win32": _windows_link, "darwin": _mac_app}.get(platform, _desktop_entry)
    paths = [folder / _file_name(shortcut, platform) for folder in _folders(platform)]
    for path in paths:
        with disk.writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            make(path, shortcut)
    return paths


def remove(game: Cartridge | None = None, platform: str = sys.platform) -> list[Path]:
    """One game's shortcuts or, with no game, all of ours."""
    paths = [
        path
        for folder in _folders(platform)
        for path in listing(folder)
        if path.name == _file_name(_describe(game), platform) or (not game and _is_ours(path))
    ]
    for path in paths:
        with disk.writing(path):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    return paths


def _describe(game: Cartridge | None) -> Shortcut:
    # A shortcut is not started from this shell, so it must carry a chosen home with it.
    chosen = ["--home", str(home())] if os.environ.get("TYPEIN_HOME") else []
    arguments = ["-P", "-m", "typein._cli", *chosen]
    if game is None:
        return Shortcut(NAME, TITLE, arguments)
    return Shortcut(f"{NAME}-{game.id}", f"{game.title} ({TITLE})", [*arguments, "play", game.id])


def _folders(platform: str) -> list[Path]:
    if platform == "win32":
        menu = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs")
    elif platform == "darwin":
        menu = Path.home() / "Applications"
    else:
        menu = platformdirs.user_data_path("applications")
    desktop = platformdirs.user_desktop_path()
    return [menu, desktop] if desktop.is_dir() and desktop != Path.home() else [menu]


def _file_name(shortcut: Shortcut, platform: str) -> str:
    title = re.sub(r'[<>:"/\\|?*\x00-\x1f]|^\.', "_", shortcut.title)
    names = {"win32": f"{title}.lnk", "darwin": f"{title}.app"}
    return names.get(platform, f"{shortcut.name}.desktop")


def _is_ours(path: Path) -> bool:
    pattern = rf"{NAME}-[a-z0-9_-]+\.desktop|.+ \({TITLE}\)\.(lnk|app)"
    return re.fullmatch(pattern, path.name) is not None


def _desktop_entry(path: Path, shortcut: Shortcut) -> None:
    disk.write(picture := home() / "icon.png", encoded(icon(256), "PNG"))
    # GLib looks for the program before it turns %% into %, so the program is the shell.
    command = ["/bin/sh", "-c", 'exec "$0" "$@"', sys.executable, *shortcut.arguments]
    fields = {
        "Type": "Application",
        "Name": shortcut.title,
        "Comment": "Games from the computer magazines",
        "Exec": " ".join(map(_exec_argument, command)),
        "Icon": str(picture),
        "Terminal": "false",
        "Categories": "Game;ArcadeGame;",
        "StartupWMClass": NAME.capitalize(),  # as Tk spells it
    }
    escapes = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"})
    lines = [f"{key}={value.translate(escapes)}\n" for key, value in fields.items()]
    disk.write(path, os.fsencode("".join(["[Desktop Entry]\n", *lines])))
    path.chmod(0o755)
    with suppress(OSError, subprocess.SubprocessError):  # GNOME runs only icons marked as trusted
        trust = ["gio", "set", str(path), "metadata::trusted", "true"]
        subprocess.run(trust, capture_output=True, timeout=2, check=False)


def _exec_argument(argument: str) -> str:
    if re.fullmatch(r"[\w/.-]+", argument, re.ASCII):
        return argument
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'


def _windows_link(path: Path, shortcut: Shortcut) -> None:
    disk.write(picture := home() / "icon.ico", encoded(icon(256), "ICO"))
    link = {
        "LINK_FOLDER": str(path.parent),
        "LINK_NAME": path.name,
        "LINK_TARGET": str(Path(sys.executable).with_name("pythonw.exe")),
        "LINK_ARGUMENTS": subprocess.list2cmdline(shortcut.arguments),
        "LINK_ICON": str(picture),
    }
    disk.write(path, b"")
    made = subprocess.run(
        ["powershell", "-NoProfile", "-NonInteractive", "-Command", _MAKE_LINK],
        env=os.environ | link,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        check=False,
    )
    if made.returncode:
        disk.remove(path)
        raise Refusal(f"{path}: Windows did not make the shortcut")


def _mac_app(path: Path, shortcut: Shortcut) -> None:
    about = {
        "CFBundlePackageType": "APPL",
        "CFBundleName": shortcut.title,
        "CFBundleIdentifier": f"local.{shortcut.name.replace('_', '-')}",
        "CFBundleExecutable": "launch",
        "CFBundleIconFile": "icon.icns",
        "NSHighResolutionCapable": True,
    }
    contents, command = path / "Contents", shlex.join([sys.executable, *shortcut.arguments])
    disk.write(contents / "Info.plist", plistlib.dumps(about))
    disk.write(contents / "Resources" / "icon.icns", encoded(icon(1024), "ICNS"))
    disk.write(contents / "MacOS" / "launch", os.fsencode(f"#!/bin/sh\nexec {command}\n"))
    (contents / "MacOS" / "launch").chmod(0o755)
