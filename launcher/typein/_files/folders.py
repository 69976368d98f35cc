"""Where the user's files live."""

import os
from pathlib import Path

from typein._files.product import NAME


def home() -> Path:
    """One folder holds everything, so that it is easy to find, back up and move."""
    if chosen := os.environ.get("TYPEIN_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path(NAME, appauthor=False)


def listing(folder: Path, suffix: str = "") -> list[Path]:
    """A folder's visible entries, in order; none if it is missing or unreadable."""
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        return []
    return [
        entry
        for entry in entries
        if entry.name.lower().endswith(suffix) and not entry.name.startswith(".")
    ]
