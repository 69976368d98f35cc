"""Measure the real window under Xvfb, beside each target. Linux only.

python scripts/benchmark.py [SECTION ...]
"""

import pkgutil
import random
import subprocess
import sys

from scratch_desktop import scratch_desktop

# By name, since loading the other sections would add to the memory that is measured.
SECTIONS = {
    "start": "starting:start",
    "scroll": "starting:scroll",
    "bundles": "bundles:bundles",
    "bundle-start": "bundles:bundle_start",
    "moves": "playing:moves",
    "large": "playing:large",
    "rate": "playing:rate",
    "frames": "playing:frames",
    "idle": "playing:idle",
    "memory": "playing:memory",
    "hour": "computing:hour",
    "thinking": "computing:thinking",
    "dailies": "computing:dailies",
    "check": "computing:check",
    "replays": "replays:replays",
    "editor": "typing_in:editor",
    "scores": "scores:scores",
    "link": "linking:link",
    "together": "together:together",
    "rollback": "together:rollback",
    "many-replays": "growth:many_replays",
    "many-people": "growth:many_people",
    "many-listings": "growth:many_listings",
    "long-game": "growth:long_game",
}


def main(sections: list[str]) -> None:
    if len(sections) != 1:  # each in a process of its own, so that none pays for another
        for section in sections or SECTIONS:
            subprocess.run([sys.executable, __file__, section], check=True)
        return
    random.seed(1)
    with scratch_desktop():
        pkgutil.resolve_name(f"benchmarks.{SECTIONS[sections[0]]}")()


if __name__ == "__main__":
    main(sys.argv[1:])
