import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bundling import linux, macos, windows
from bundling.project import DIST

BUILDERS = {"windows": windows.build, "linux": linux.build, "macos": macos.build}

DIST.mkdir(exist_ok=True)
with TemporaryDirectory() as scratch:
    for made in BUILDERS[sys.argv[1]](Path(scratch)):
        print(f"Wrote {made} ({made.stat().st_size / 1e6:.1f} MB)")
