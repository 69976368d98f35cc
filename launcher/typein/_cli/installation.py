"""The commands about the installation itself: `--version`, `doctor` and `shortcut`."""

import os
import platform
import sys
from argparse import Namespace
from importlib import metadata
from pathlib import Path

from typein._base.paths import NAME, TITLE
from typein._base.processes import python_command
from typein._cli.arguments import load_registry
from typein._cli.output import say, warn
from typein._desktop import shortcut
from typein._desktop.sound import open_device
from typein._install.job import Job
from typein._plugins.loaded_game import LoadedGame
from typein._store.arcade import Arcade

LIBRARIES = [
    "pluggy",
    "pillow",
    "platformdirs",
    "filelock",
    "pygments",
    "tomli-w",
    "tomlkit",
    "truststore",
    "webencodings",
    "pip",
    "miniaudio",
    "tkinterdnd2",
    "pysdl2",
    "pysdl2-dll",
    "prismatoid",
    "magic-wormhole",
    "ifaddr",
]
if sys.platform == "win32":
    LIBRARIES.append("comtypes")


def version(args: Namespace) -> None:
    say(f"typein {metadata.version(NAME)}")


def doctor(args: Namespace) -> None:
    arcade = Arcade.load(args.paths, args.safe_mode)
    paths = arcade.paths
    facts = [
        ("Version", f"{TITLE} {metadata.version(NAME)}"),
        ("Python", f"{platform.python_version()} at {sys.executable}"),
        ("System", platform.platform()),
        ("Libraries", ", ".join(map(_describe_library, LIBRARIES))),
        ("Folder", _describe_folder(paths.home)),
        ("Log", str(paths.log)),
        ("Display", _describe_display()),
        ("Sound", _describe_sound()),
    ]
    for plugin in arcade.registry.plugins:
        state = plugin.error or plugin.status
        facts.append(("Plugin", f"{plugin.name} {plugin.version} ({plugin.source}): {state}"))
    facts += [("Problem", problem) for problem in arcade.new_problems()]
    for label, fact in facts:
        say(f"{label + ':':<11}{fact}")


def install_shortcut(args: Namespace) -> None:
    made, problems = shortcut.install(args.paths, _game_if_named(args))
    warn(problems)
    for path in made:
        say(f"Added {path}")


def remove_shortcut(args: Namespace) -> None:
    removed = shortcut.remove(_game_if_named(args))
    for path in removed:
        say(f"Removed {path}")
    if not removed:
        say("There was no shortcut to remove")


def _game_if_named(args: Namespace) -> LoadedGame | None:
    return load_registry(args).game(args.game) if args.game else None


def _describe_folder(folder: Path) -> str:
    nearest_existing = next(path for path in (folder, *folder.parents) if path.exists())
    is_writable = os.access(nearest_existing, os.W_OK)
    return str(folder) if is_writable else f"{folder} (cannot be written)"


def _describe_library(name: str) -> str:
    try:
        return f"{name} {metadata.version(name)}"
    except metadata.PackageNotFoundError:
        return f"no {name}"


def _describe_display() -> str:
    """Describe the display. Another process opens it, since a broken Tk may crash or hang."""
    status, lines = Job().run(python_command("typein._ui.tk.root"), seconds=20)
    answer = lines[-1] if lines else "it did not answer"
    return f"none: {answer}" if status else answer


def _describe_sound() -> str:
    device = open_device()
    if device is None:
        return "no device or no miniaudio, so games are silent"
    with device:
        return str(device.backend)
