"""Temporary files for what came inside a code, a zip or a catalogue."""

import atexit
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from typein._files import disk
from typein._files.errors import Refusal


@contextmanager
def as_file(data: bytes, name: str, shown_as: object) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        disk.write(file := Path(folder, name), data)
        with renaming(file, shown_as):
            yield file


def lasting_file(data: bytes, name: str) -> Path:
    """It stays until the launcher ends. The name may be a stranger's."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    disk.write(file := Path(folder, re.sub(r"[^\w .-]", "_", name[-80:]).strip(" .") or "_"), data)
    return file


@contextmanager
def renaming(file: Path, shown_as: object) -> Iterator[None]:
    """A refusal then names what the player knows, and not a file that they have never seen."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(str(file), str(shown_as))) from None
