"""Small things that the window remembers, and that are not settings."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from typein._files.document import Document
from typein._files.errors import Refusal
from typein._files.folders import home
from typein._files.section import Section

T = TypeVar("T")
D = TypeVar("D")


class Memory:
    """Nothing in it is worth a message if it is damaged or cannot be written."""

    def __init__(self) -> None:
        self._document = Document(home() / "window.toml")

    def recall(self, key: str, read: Callable[[Any], T], default: D) -> T | D:
        return Section.of_file(self._document.data, "").get(key, read, default)

    def remember(self, key: str, value: object) -> None:
        self.remember_all({key: value})

    def remember_all(self, values: Mapping[str, object]) -> None:
        with suppress(Refusal):
            self._document.change({(key,): value for key, value in values.items()})
