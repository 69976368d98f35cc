"""Files as people download and zip them, in a form that pip accepts."""

import re
import shutil
import tarfile
import zipfile
import zlib
from pathlib import Path

from typein._files.errors import Refusal
from typein._install.source import Source


def for_pip(source: Source, scratch: Path) -> str:
    """pip reads ; and [ in a path as syntax, and refuses the (1) that browsers add to a name."""
    if source.kind not in ("folder", "archive"):
        return source.where
    path = Path(source.where)
    if path.suffix.lower() == ".whl":
        path = Path(shutil.copyfile(path, scratch / re.sub(r" ?\(\d+\)", "", path.name)))
    elif source.kind == "archive":
        path = _unpacked(path, scratch / "unpacked")
    return path.as_uri()


def _unpacked(archive: Path, folder: Path) -> Path:
    """The project in an archive, which people make with extra folders, such as macOS's own."""
    try:
        if zipfile.is_zipfile(archive):
            shutil.unpack_archive(archive, folder, "zip")
        else:
            with tarfile.open(archive) as contents:
                contents.extraction_filter = getattr(tarfile, "data_filter", None)  # from 3.11.4
                contents.extractall(folder)
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError):
        raise Refusal(f"{archive}: is damaged, or is not an archive") from None
    found = [file.parent for name in ("pyproject.toml", "setup.py") for file in folder.rglob(name)]
    if not found:
        raise Refusal(f"{archive}: is not a plugin: zip the folder that holds pyproject.toml")
    return min(found, key=lambda project: len(project.parts))
