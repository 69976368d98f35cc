"""The file formats in which a game's boards are kept elsewhere."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class BoardFormat:
    """`read` gives the options that play a file, or None if the file is not of this format.

    If it is of this format but damaged, `read` raises an `OptionError` that names the cause.
    """

    title: str
    suffix: str
    read: Callable[[bytes], Mapping[str, Any] | None]
    write: Callable[[Mapping[str, Any]], bytes] | None = None
