"""The entry points of installed projects.

importlib.metadata would do this, but importing it takes a tenth of our whole start-up, and one
malformed file in an unrelated package makes it raise.
"""

import importlib
import os
import re
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from typein._api.hooks import PROJECT


class EntryPoint(NamedTuple):
    name: str
    value: str  # "module" or "module:object", and then any "[extra, extra]"
    metadata: Path | None = None  # its project's .dist-info folder
    is_ours: bool = False  # whether that project is the launcher

    @property
    def module(self) -> str:
        return re.split(r"[:[]", self.value)[0].strip()

    @property
    def extras(self) -> list[str]:
        return re.findall(r"[\w.-]+", self.value.partition("[")[2])

    def load(self) -> object:
        attributes = re.findall(r"\w+", self.value.partition(":")[2].partition("[")[0])
        return reduce(getattr, attributes, importlib.import_module(self.module))


def entry_points(folder: str | Path) -> Iterator[EntryPoint]:
    """Those in our group, of the projects that are installed in this folder."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (a Path for every entry is slow)
    except OSError:
        return
    for name in names:
        if name.endswith((".dist-info", ".egg-info")):
            yield from _declared_by(Path(folder, name))


def _declared_by(metadata: Path) -> Iterator[EntryPoint]:
    try:
        text = (metadata / "entry_points.txt").read_bytes().decode(errors="replace")
    except OSError:
        return
    group, is_ours = "", metadata.name.startswith("typein_arcade-")
    for line in map(str.strip, text.splitlines()):
        name, equals, value = line.partition("=")
        if line.startswith("["):
            group = line.strip("[] ")
        elif group == PROJECT and equals and not line.startswith(("#", ";")):
            yield EntryPoint(name.strip(), value.strip(), metadata, is_ours)
