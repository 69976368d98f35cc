"""A .deb, and an archive that runs from wherever it is unpacked."""

import shutil
import tarfile
from pathlib import Path

from bundling import runtime
from bundling.project import DIST, ROOT, SUMMARY, VERSION, run
from bundling.systems import LINUX
from typein._base import disk
from typein._base.paths import NAME, TITLE
from typein._desktop import linux
from typein._desktop.linux import entry

# The bundle's Python does not know where the certificates are, and a plugin's HTTPS needs them.
START_SCRIPT = """#!/bin/sh
export SSL_CERT_FILE="${{SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}}"
here=$(dirname "$(readlink -f "$0")")
exec "$here/runtime/bin/python3" -I -m {module} "$@"
"""
DEB_CONTROL = """Package: {name}
Version: {version}
Architecture: amd64
Maintainer: {title}
Section: games
Priority: optional
Installed-Size: {kib}
Depends: libc6 (>= {glibc}), libstdc++6, libx11-6, libxft2
Recommends: fontconfig, libasound2 | libpulse0, libxcursor1, shared-mime-info, desktop-file-utils
Description: {summary}
"""


def build(scratch: Path) -> list[Path]:
    files = scratch / f"{NAME}-{VERSION}"
    python = LINUX.python(runtime.assemble(LINUX, files))
    run("strip", python.resolve())
    for name, module in (("typein", "typein"), ("play", "typein._cli")):
        disk.write(files / name, START_SCRIPT.format(module=module).encode())
        (files / name).chmod(0o755)
    return [_build_archive(files), _build_deb(files, scratch / "deb")]


def _build_archive(files: Path) -> Path:
    def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid = member.gid = 0
        member.uname = member.gname = ""
        return member

    _make_readable(files)
    path = DIST / f"{files.name}-linux-x86_64.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        archive.add(files, files.name, filter=without_owner)
    return path


def _build_deb(files: Path, root: Path) -> Path:
    shutil.copytree(files, root / "opt" / NAME, symlinks=True)
    share = root / "usr" / "share"
    menu_entry = entry(TITLE, [f"/opt/{NAME}/play"], NAME, opens_files=True)
    disk.write(share / "applications" / f"{NAME}.desktop", menu_entry)
    linux.write_files(share)  # dpkg's triggers tell the desktop
    others = f"\nThe licences of the other parts are in /opt/{NAME}/licences.\n".encode()
    disk.write(share / "doc" / NAME / "copyright", (ROOT / "LICENSE").read_bytes() + others)
    (root / "usr" / "bin").mkdir()
    (root / "usr" / "bin" / "typein").symlink_to(f"/opt/{NAME}/typein")
    control = DEB_CONTROL.format(
        name=NAME,
        title=TITLE,
        version=VERSION,
        summary=SUMMARY,
        glibc=LINUX.oldest["__glibc"],
        kib=sum(path.lstat().st_size for path in root.rglob("*")) // 1024,
    )
    disk.write(root / "DEBIAN" / "control", control.encode())
    _make_readable(root)
    package = DIST / f"{NAME}_{VERSION}_amd64.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package)
    return package


def _make_readable(folder: Path) -> None:
    """Let everyone read the folder, whatever the builder's umask was."""
    run("chmod", "-R", "u+w,go=rX", folder)
