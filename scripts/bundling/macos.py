"""An app in a disk image, for the kind of Mac that builds it."""

import platform
from pathlib import Path

from bundling import runtime
from bundling.project import DIST, VERSION, run
from bundling.systems import System, this_system
from typein._desktop.mac_app import write_app
from typein._files import disk
from typein._files.product import NAME, TITLE

START = 'exec "$(dirname "$0")/../Resources/runtime/bin/python3" -I -m {module} "$@"'


def build(scratch: Path) -> list[Path]:
    app = make_app(this_system(), scratch)
    (scratch / "Applications").symlink_to("/Applications")  # to drag the app onto
    run("codesign", "--force", "--deep", "--sign", "-", app)  # with no identity: we have none
    image = DIST / f"{NAME}-{VERSION}-macos-{platform.machine()}.dmg"
    run("hdiutil", "create", "-ov", "-volname", TITLE, "-srcfolder", scratch, image)
    return [image]


def make_app(system: System, folder: Path) -> Path:
    app = folder / f"{TITLE}.app"
    write_app(
        app,
        TITLE,
        START.format(module="typein._cli"),
        CFBundleShortVersionString=VERSION,
        LSMinimumSystemVersion=system.oldest["__osx"],
    )
    resources = app / "Contents" / "Resources"
    runtime.assemble(system, resources)
    disk.write(resources / "typein", f"#!/bin/sh\n{START.format(module='typein')}\n".encode())
    (resources / "typein").chmod(0o755)
    return app
