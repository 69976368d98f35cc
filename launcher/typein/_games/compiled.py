"""Compiled libraries work only with the kind of Python that they were fetched for."""

import re
from contextlib import suppress
from pathlib import Path

from typein._files.folders import listing


def foreign_libraries(folder: Path) -> list[str]:
    """The projects in a plugin's folder that were built for another Python or processor."""
    foreign = []
    for wheel in (about / "WHEEL" for about in listing(folder, ".dist-info")):
        with suppress(OSError, ValueError):
            tags = re.findall(r"^Tag: *(\S+)", wheel.read_text(encoding="utf-8"), re.MULTILINE)
            if not all(tag.endswith("-none-any") for tag in tags) and not _any_fits(tags):
                foreign.append(wheel.parent.name.partition("-")[0])
    return foreign


def _any_fits(written: list[str]) -> bool:
    from packaging.tags import parse_tag, sys_tags  # slow, and few plugins need it

    tags = {tag for line in written for tag in parse_tag(line)}
    return not tags.isdisjoint(sys_tags())
