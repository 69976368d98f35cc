"""What every bundle holds: a Python, the arcade and its libraries, compiled, with licences."""

import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bundling import interpreter, licences
from bundling.project import ROOT, run
from bundling.systems import PYTHON, System, this_system

UNUSED_LIBRARIES = Path(__file__).with_name("unused.txt").as_uri()


def assemble(system: System, folder: Path) -> Path:
    """Fill `runtime` and `licences` in the folder, and return the path of `runtime`."""
    runtime = folder / "runtime"
    packages = interpreter.assemble(system, runtime)
    # The newest of these two have no wheels for some Macs, but older ones do.
    wheels_only = "--only-binary", "autobahn,cryptography"
    arcade = f"typein-arcade[together] @ {ROOT.as_uri()}"
    libraries = install(system, runtime, *wheels_only, "--excludes", UNUSED_LIBRARIES, arcade)
    _add_speech(system, runtime)
    _trim_twisted(libraries)
    _trim_pillow(libraries)
    _trim_sdl(libraries / "sdl2dll" / "dll")
    _trim_tkdnd(system, libraries / "tkinterdnd2" / "tkdnd")
    licences.gather(packages, libraries, folder / "licences")
    precompile(system, runtime)
    return runtime


def install(system: System, runtime: Path, *requirements: str) -> Path:
    """Install libraries into a runtime, and return its site-packages folder.

    It uses uv, because pip would choose libraries for the system that it runs on.
    """
    libraries = system.library(runtime) / "site-packages"
    run(
        *(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--system-certs"),
        *("--python", sys.executable, "--python-version", PYTHON),
        *("--python-platform", system.wheels, "--target", libraries, "--link-mode", "copy"),
        *("--reinstall-package", "typein-arcade", "--no-installer-metadata", *requirements),
    )
    shutil.rmtree(libraries / "bin", ignore_errors=True)  # scripts for the wrong Python
    (libraries / ".lock").unlink(missing_ok=True)
    return libraries


def _add_speech(system: System, runtime: Path) -> None:
    """Install the speech library. It needs a newer Linux, and an older one loses only speech."""
    install(system, runtime, "cffi>=2")
    newer = system._replace(wheels=system.wheels.replace("manylinux_2_28", "manylinux_2_34"))
    install(newer, runtime, "--no-deps", "--only-binary", ":all:", "prismatoid>=0.18")


def _trim_twisted(libraries: Path) -> None:
    """Delete Twisted's tests and its code for mail, chat and shells, and autobahn's compiler."""
    for name in ("conch", "mail", "trial", "words"):
        shutil.rmtree(libraries / "twisted" / name)
    for pattern in ("twisted/**/test", "wormhole*/test", "autobahn/_flatc"):
        for folder in list(libraries.glob(pattern)):
            shutil.rmtree(folder)


def _trim_pillow(libraries: Path) -> None:
    """Delete Pillow's large codec for AVIF pictures, which it can do without."""
    for pattern in ("PIL/_avif.*", "PIL/.dylibs/libavif*", "pillow.libs/libavif*"):
        for file in list(libraries.glob(pattern)):
            file.unlink()


def _trim_sdl(folder: Path) -> None:
    """Delete SDL's libraries for pictures, fonts and music. Gamepads need only SDL itself."""
    for part in list(folder.iterdir()):
        if re.match(r"(lib)?SDL2[-.]", part.name):
            continue
        if part.is_dir():
            shutil.rmtree(part)
        else:
            part.unlink()


def _trim_tkdnd(system: System, builds: Path) -> None:
    """Delete tkdnd's builds for other systems, all of which come in its one wheel."""
    for build in list(builds.iterdir()):
        if build.name != system.tkdnd:
            shutil.rmtree(build)
    for import_library in list(builds.glob("*/*.lib")):
        import_library.unlink()


def precompile(system: System, runtime: Path) -> None:
    """Compile the runtime's modules, to load whatever dates unpacking gives their sources."""
    with TemporaryDirectory() as scratch:
        interpreter.assemble(this_system(), Path(scratch))  # its Python may not run here
        run(
            *(this_system().python(Path(scratch)), "-I", "-m", "compileall", "-q", "-j", "0"),
            *("--invalidation-mode", "unchecked-hash", "-s", runtime, system.library(runtime)),
        )
