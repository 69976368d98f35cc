"""Loads a plugin on trial, in a process that it is welcome to crash."""

import json
import os
import sys
from pathlib import Path

from typein._games.catalog import Catalog
from typein._games.discovery import in_folder

VERDICT = "typein-verdict "


def probe(folder: Path, replacing: str) -> dict[str, object]:
    trial = in_folder(folder)
    Catalog(trial=trial, replacing=replacing)
    errors = [plugin.error for plugin in trial if plugin.status != "ok"]
    return {"error": errors[0] if errors else None, "plugins": [plugin.name for plugin in trial]}


if __name__ == "__main__":
    print(f"\n{VERDICT}{json.dumps(probe(Path(sys.argv[1]), sys.argv[2]))}", flush=True)
    os._exit(0)  # it may have started threads
