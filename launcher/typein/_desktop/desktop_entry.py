"""A shortcut on Linux. Written by hand because pyshortcuts does not quote spaces or %."""

import os
import re
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path

from typein._desktop.file_types import FILE_TYPES
from typein._draw.icon import icon
from typein._draw.pictures import encoded
from typein._files import disk
from typein._files.folders import home
from typein._files.product import NAME


def make(path: Path, title: str, command: list[str]) -> None:
    disk.write(picture := home() / "icon.png", encoded(icon(256), "PNG"))
    is_the_launchers = path.stem == NAME
    disk.write(path, entry(title, command, str(picture), opens_files=is_the_launchers))
    path.chmod(0o755)
    with suppress(OSError, subprocess.SubprocessError):  # GNOME runs only icons marked as trusted
        trust = ["gio", "set", str(path), "metadata::trusted", "true"]
        subprocess.run(trust, capture_output=True, timeout=2, check=False)


def entry(title: str, command: list[str], picture: str, *, opens_files: bool) -> bytes:
    # GLib looks for the program before it turns %% into %, so the program is the shell.
    if opens_files:  # from the menu it gets no file, and then it must not say "open"
        script = f'exec {shlex.join(command)} ${{1:+open "$1"}}'
        line = f"/bin/sh -c {_exec_argument(script)} sh %f"
    else:
        line = " ".join(map(_exec_argument, ["/bin/sh", "-c", 'exec "$0" "$@"', *command]))
    fields = {
        "Type": "Application",
        "Name": title,
        "Comment": "Games from the computer magazines",
        "Exec": line,
        "Icon": picture,
        "Terminal": "false",
        "Categories": "Game;ArcadeGame;",
        "StartupWMClass": NAME.capitalize(),  # as Tk spells it
    }
    if opens_files:
        fields["MimeType"] = "".join(f"{kind.mime_type};" for kind in FILE_TYPES)
    escapes = str.maketrans({"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"})
    lines = [f"{key}={value.translate(escapes)}\n" for key, value in fields.items()]
    return os.fsencode("".join(["[Desktop Entry]\n", *lines]))


def _exec_argument(argument: str) -> str:
    if re.fullmatch(r"[\w/.-]+", argument, re.ASCII):
        return argument
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'
