"""Loads a plugin on trial, in a process that it is welcome to crash."""

import json
import os
import sys
from pathlib import Path

from typein._games.catalog import Catalog
from typein._games.discovery import in_folder

VERDICT = "typein-verdict "


def probe(replacing: str = "", folder: str = "") -> dict[str, object]:
    """With no arguments, it tells how things stand now."""
    trial = in_folder(Path(folder)) if folder else []
    catalog = Catalog(trial=trial, replacing=replacing)
    errors = [plugin.error for plugin in trial if plugin.status != "ok"]
    return {
        "error": errors[0] if errors else None,
        "plugins": [plugin.name for plugin in trial],
        "failed": {plugin.name: plugin.error for plugin in catalog.failed},
    }


if __name__ == "__main__":
    print(f"\n{VERDICT}{json.dumps(probe(*sys.argv[1:]))}", flush=True)
    os._exit(0)  # it may have started threads
