"""Our file types on Linux. The menu entry says that it opens them."""

import subprocess
from contextlib import suppress
from pathlib import Path

import platformdirs

from typein._desktop.file_types import FILE_TYPES
from typein._draw.icon import icon
from typein._draw.pictures import encoded
from typein._files import disk
from typein._files.product import NAME

# Within a `share` folder, the system's or the user's.
TYPES = Path("mime", "packages", f"{NAME}.xml")
ICONS = {side: Path(f"icons/hicolor/{side}x{side}/apps/{NAME}.png") for side in (48, 256)}

PACKAGE = """<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
{types}</mime-info>
"""
TYPE = """  <mime-type type="{kind.mime_type}">
    <comment>{kind.title}</comment>
    <icon name="{icon}"/>
    <glob pattern="*{kind.ending}"/>
  </mime-type>
"""


def register() -> None:
    write_files(share := platformdirs.user_data_path())
    _tell_the_desktop(share)


def unregister() -> None:
    share = platformdirs.user_data_path()
    if (share / TYPES).exists():
        for path in (TYPES, *ICONS.values()):
            disk.remove(share / path)
        _tell_the_desktop(share)


def write_files(share: Path) -> None:
    types = "".join(TYPE.format(kind=kind, icon=NAME) for kind in FILE_TYPES)
    disk.write(share / TYPES, PACKAGE.format(types=types).encode())
    for side, path in ICONS.items():
        disk.write(share / path, encoded(icon(side), "PNG"))


def _tell_the_desktop(share: Path) -> None:
    """It reads only the indexes that these make."""
    for program, folder in (
        ("update-mime-database", "mime"),
        ("update-desktop-database", "applications"),
    ):
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run([program, share / folder], capture_output=True, timeout=5, check=False)
