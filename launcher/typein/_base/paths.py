"""The names of this program and of its files, and the folder in which a player's files live."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

TITLE = "Type-In Arcade"
NAME = "typein-arcade"  # of the distribution, the user's folder, the window's class and the icon

# The bundles register these three suffixes with the system.
ROUND_FILE = ".typein"
VARIANT_FILE = ".typein-game"
THEME_FILE = ".typein-theme"
CHAMPIONSHIP_FILE = ".championship"  # these stay among the saves, and are not registered
TOML = (".toml", ".toml.txt")  # Notepad adds the second suffix, and Windows hides it

LARGEST_SAVE = 32 << 20  # bytes, of a round or a championship


@dataclass(frozen=True)
class Paths:
    """The player's home folder, and each file and folder in it.

    One folder holds everything, so that it is easy to find, back up and move. A program finds it
    once, as it starts, and passes it down.
    """

    home: Path
    is_chosen: bool = False  # by --home or TYPEIN_HOME, in place of the system's usual folder

    @classmethod
    def find(cls) -> Self:
        """Return the paths in the folder that TYPEIN_HOME names, or else in the usual one."""
        if chosen := os.environ.get("TYPEIN_HOME"):
            return cls(Path(chosen).expanduser().absolute(), is_chosen=True)
        return cls(_usual_home())

    def create_home(self) -> None:
        """Create the home if it is new. Call this before writing anything in it.

        A new home is marked as up to date, so that it is never taken for an older release's.
        """
        if not list_folder(self.home):
            with suppress(OSError):  # the write that follows reports it
                self.home.mkdir(parents=True, exist_ok=True)
                self.migrations.touch()

    @property
    def settings(self) -> Path:
        return self.home / "settings.toml"

    @property
    def window_memory(self) -> Path:
        return self.home / "window.toml"

    @property
    def scores(self) -> Path:
        return self.home / "scores.sqlite3"

    @property
    def saves(self) -> Path:
        return self.home / "saves"

    @property
    def replays(self) -> Path:
        return self.home / "replays"

    def replay(self, game_id: str, round_id: str) -> Path:
        return self.replays / f"{game_id}.{round_id}{ROUND_FILE}"

    @property
    def name_changes(self) -> Path:
        return self.home / "name-changes.json"

    @property
    def drafts(self) -> Path:
        return self.home / "drafts"

    @property
    def listings(self) -> Path:
        return self.home / "listings"

    @property
    def themes(self) -> Path:
        return self.home / "themes"

    @property
    def variants(self) -> Path:
        return self.home / "variants"

    @property
    def my_games(self) -> Path:
        return self.home / "my-games"

    @property
    def plugins(self) -> Path:
        return self.home / "plugins"

    @property
    def plugin_data(self) -> Path:
        return self.home / "plugin-data"

    @property
    def disabled_plugins(self) -> Path:
        return self.home / "plugins.toml"

    @property
    def crash_notes(self) -> Path:
        return self.home / "running"

    @property
    def receipts(self) -> Path:
        return self.home / "installed.json"

    @property
    def catalogue_list(self) -> Path:
        return self.home / "catalogues.toml"

    @property
    def catalogue_copies(self) -> Path:
        return self.home / "catalogues"

    @property
    def migrations(self) -> Path:
        return self.home / "migrations.toml"

    @property
    def log(self) -> Path:
        return self.home / "typein.log"

    @property
    def linux_icon(self) -> Path:
        return self.home / "icon.png"

    @property
    def windows_icon(self) -> Path:
        return self.home / "icon.ico"

    @property
    def storage_lock(self) -> Path:
        return self.home / ".storage.lock"


def list_folder(folder: Path, suffix: str | tuple[str, ...] = "") -> list[Path]:
    """Return a folder's visible entries in order, or none if it is missing or unreadable."""
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        return []
    visible = [entry for entry in entries if not entry.name.startswith(".")]
    return [entry for entry in visible if entry.name.lower().endswith(suffix)]


def toml_stem(name: str) -> str:
    """Return a file's name without .toml or .toml.txt."""
    return re.sub(r"(?i)(\.toml)?(\.txt)?$", "", name, count=1)


def _usual_home() -> Path:
    data_folder = platformdirs.user_data_path(appauthor=False)
    usual = data_folder / NAME
    if usual.exists():
        return usual
    # Windows moves what a Microsoft Store Python writes, and a player may have begun with one.
    moved = data_folder.glob(f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{NAME}")
    return max(moved, key=lambda folder: folder.stat().st_mtime, default=usual)
