"""A pack, which is a variant with its theme and its keys, or a theme alone, on its way to a friend.

It travels in a share code, or in a file with the same envelope as a replay's.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from pathlib import Path
from typing import Any

from typein._play import codec, record

FORMAT = "typein-pack"


class Extras(Flag):
    """What may travel with a variant."""

    NONE = 0
    THEME = auto()
    KEYS = auto()

    @classmethod
    def of(cls, *, theme: bool, keys: bool) -> "Extras":
        return (cls.THEME if theme else cls.NONE) | (cls.KEYS if keys else cls.NONE)


@dataclass(frozen=True)
class Pack:
    """What a pack holds. The names of these fields are part of the format."""

    variant: str = ""  # its TOML
    theme_name: str = ""
    theme: str = ""  # its TOML; a built-in theme needs none
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by control
    buttons: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of a gamepad

    @property
    def extras(self) -> Extras:
        return Extras.of(theme=bool(self.theme_name), keys=bool(self.keys or self.buttons))


def file_bytes(shared: Pack | str) -> bytes:
    """Return the file of a pack, or of a variant's TOML."""
    if isinstance(shared, str):
        return shared.encode()
    return record.pack(FORMAT, "", codec.encode(shared))


def read_file(path: Path, data: bytes) -> Pack:
    def build(game_id: str, content: Mapping[str, Any]) -> Pack:
        json.dumps(content, ensure_ascii=False).encode()  # half of a surrogate pair is not text
        pack: Pack = codec.decode(Pack, content)
        return pack

    return record.read(path, FORMAT, build, data)
