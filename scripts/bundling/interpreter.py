"""A Python with Tk that runs from any folder, cut from conda-forge's packages.

They are unpacked, not installed. Installing would write the build folder into the programs, and
so break their signatures on macOS.
"""

import asyncio
import shutil
from pathlib import Path
from typing import NamedTuple

import rattler
from rattler.package_streaming import download_and_extract

from bundling.project import ROOT
from bundling.systems import LINUX, PYTHON, System

CACHE = ROOT / "build" / "packages"

# Build tools, what Windows 10 has already, and what only the modules in UNUSED need.
SKIPPED_PACKAGES = {
    *("_openmp_mutex", "ld_impl_linux-64", "libgcc", "libgomp", "zstd"),
    *("ucrt", "vc", "vcomp14", "ca-certificates", "tzdata"),
    *("libnsl", "libxcrypt", "ncurses", "readline"),
}
UNUSED = (
    *("_test*", "_ctypes_test*", "_xx*", "xxlimited*", "_msi*", "_crypt*", "_curses*", "nis.*"),
    *("readline*", "test", "idlelib", "turtledemo", "lib2to3", "ensurepip", "config-3*"),
    *("site-packages", "__pycache__", "demos", "tzdata", "*.pdb", "*.orig"),
)
# Each layout gives a pattern of the files to keep, and the folder that they go to.
UNIX_LAYOUT = {
    f"bin/python{PYTHON}": "bin",
    f"lib/python{PYTHON}": "lib",
    "lib/*.so*": "lib",
    "lib/*.dylib": "lib",
    "lib/tcl8*": "lib",
    "lib/tk8*": "lib",
}
WINDOWS_LAYOUT = {  # where Python finds each part with no help from PATH
    "python*.exe": "",
    "python*.dll": "",
    "vcruntime140*.dll": "",
    "msvcp140.dll": "",
    "DLLs": "",
    "Lib": "",
    "Library/bin/*.dll": "",
    "Library/lib/tcl8": "tcl",
    "Library/lib/tcl8.6": "tcl",
    "Library/lib/tk8.6": "tcl",
}


class Package(NamedTuple):
    """A conda package, and the folder that it was unpacked into."""

    name: str
    version: str
    licence: str
    folder: Path


def assemble(system: System, runtime: Path, unused: tuple[str, ...] = UNUSED) -> list[Package]:
    """Copy a Python for `system` into `runtime`, and return the packages that it came from."""
    packages = asyncio.run(_fetch(system))
    layout = WINDOWS_LAYOUT if system.is_windows else UNIX_LAYOUT
    for package in packages:
        for pattern, folder in layout.items():
            for path in package.folder.glob(pattern):
                if not _is_duplicate(package, path):
                    _copy(path, runtime / folder / path.name, unused)
    if not system.is_windows:
        system.python(runtime).symlink_to(f"python{PYTHON}")
    return packages


async def _fetch(system: System) -> list[Package]:
    oldest = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in system.oldest.items()
    ]
    # Without Xft, the editor would have only X11's bitmap fonts. This build uses the system's.
    tk = "tk 8.6.* xft_*" if system is LINUX else "tk 8.6.*"
    wanted = [f"python {PYTHON}.* *_cpython", tk]
    platforms = [rattler.Subdir(system.conda), rattler.Subdir("noarch")]
    records = await rattler.solve(
        ["conda-forge"], wanted, platforms=platforms, virtual_packages=oldest
    )
    needed = [record for record in records if record.name.normalized not in SKIPPED_PACKAGES]
    return [await _unpack(record) for record in needed]


async def _unpack(record: rattler.RepoDataRecord) -> Package:
    """Download and unpack a package, unless it is in the cache already."""
    folder = CACHE / record.subdir / f"{record.name.normalized}-{record.version}-{record.build}"
    if not folder.exists():
        unfinished = folder.with_name(f"{folder.name}.part")
        shutil.rmtree(unfinished, ignore_errors=True)
        await download_and_extract(rattler.Client(), record.url, unfinished, record.sha256)
        unfinished.rename(folder)
    return Package(record.name.normalized, str(record.version), record.license or "", folder)


def _is_duplicate(package: Package, path: Path) -> bool:
    """Say whether a file is a second copy of something.

    Python is linked into its program on Linux, and Microsoft's libraries come twice.
    """
    is_second_copy = package.name == "vc14_runtime" and path.parent.name == "bin"
    return is_second_copy or path.match("libpython*.so*")


def _copy(path: Path, target: Path, unused: tuple[str, ...]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        ignore = shutil.ignore_patterns(*unused)
        shutil.copytree(path, target, symlinks=True, ignore=ignore, dirs_exist_ok=True)
    else:
        shutil.copy(path, target, follow_symlinks=False)
