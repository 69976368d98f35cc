"""An app in a disk image, for the kind of Mac that builds it."""

import platform
from pathlib import Path

from bundling import runtime
from bundling.project import DIST, VERSION, run
from bundling.systems import System, this_system
from typein._base import disk
from typein._base.paths import NAME, TITLE
from typein._desktop.file_types import FILE_TYPES, FileType
from typein._desktop.macos import write_app

# The bundle's Python does not know where the certificates are, and a plugin's HTTPS needs them.
START_COMMAND = """export SSL_CERT_FILE="${{SSL_CERT_FILE:-/etc/ssl/cert.pem}}"
exec "$(dirname "$0")/../Resources/runtime/bin/python3" -I -m {module} "$@\""""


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
        START_COMMAND.format(module="typein._cli"),
        CFBundleShortVersionString=VERSION,
        LSMinimumSystemVersion=system.oldest["__osx"],
        CFBundleDocumentTypes=[_document_type(file_type) for file_type in FILE_TYPES],
        UTExportedTypeDeclarations=[_type_declaration(file_type) for file_type in FILE_TYPES],
    )
    resources = app / "Contents" / "Resources"
    runtime.assemble(system, resources)
    disk.write(
        resources / "typein", f"#!/bin/sh\n{START_COMMAND.format(module='typein')}\n".encode()
    )
    (resources / "typein").chmod(0o755)
    return app


def _type_declaration(file_type: FileType) -> dict[str, object]:
    """Return the entry of Info.plist that tells macOS of a type of file."""
    return {
        "UTTypeIdentifier": file_type.mac_identifier,
        "UTTypeDescription": file_type.title,
        "UTTypeConformsTo": ["public.data"],
        "UTTypeTagSpecification": {
            "public.filename-extension": [file_type.suffix.removeprefix(".")]
        },
    }


def _document_type(file_type: FileType) -> dict[str, object]:
    """Return the entry of Info.plist that says that the app opens a type of file."""
    return {
        "CFBundleTypeName": file_type.title,
        "CFBundleTypeIconFile": "icon.icns",
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Owner",
        "LSItemContentTypes": [file_type.mac_identifier],
    }
