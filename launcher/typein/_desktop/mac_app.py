"""A shortcut on macOS: an app whose program is a shell script."""

import os
import plistlib
import re
import shlex
from pathlib import Path

from typein._draw.icon import icon
from typein._draw.pictures import encoded
from typein._files import disk


def make(path: Path, title: str, command: list[str]) -> None:
    write_app(path, title, f"exec {shlex.join(command)}")


def write_app(path: Path, title: str, script: str, **more: object) -> None:
    about = {
        "CFBundlePackageType": "APPL",
        "CFBundleName": title,
        "CFBundleIdentifier": "local." + "-".join(re.findall(r"[a-z0-9]+", title.lower())),
        "CFBundleExecutable": "launch",
        "CFBundleIconFile": "icon.icns",
        "NSHighResolutionCapable": True,
        "LSRequiresNativeExecution": True,  # or a script is taken for Intel code, to need Rosetta
        "LSArchitecturePriority": ["arm64", "x86_64"],
        **more,
    }
    contents = path / "Contents"
    disk.write(contents / "Info.plist", plistlib.dumps(about))
    disk.write(contents / "Resources" / "icon.icns", encoded(icon(1024), "ICNS"))
    disk.write(contents / "MacOS" / "launch", os.fsencode(f"#!/bin/sh\n{script}\n"))
    (contents / "MacOS" / "launch").chmod(0o755)
