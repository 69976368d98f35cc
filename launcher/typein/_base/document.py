"""The TOML files that the launcher rewrites, while people and other copies may edit them too."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from typein._base import disk, toml
from typein._base.decoding import NotText
from typein._base.errors import TooNew, UserError
from typein._base.i18n import tr
from typein._base.paths import Paths
from typein._base.section import Section, normalize_key

T = TypeVar("T")
D = TypeVar("D")

VERSION = 1
LOCK_WAIT = 5  # seconds, for another copy to finish its change

Changes = toml.Changes


class Document:
    """One TOML file in the home. A change rewrites only its own keys, and keeps all the rest."""

    def __init__(self, paths: Paths, path: Path) -> None:
        self.path = path
        self.data: dict[str, Any] = {}
        self.problems: list[str] = []
        self.unsaved: dict[tuple[str, ...], Any] = {}  # the changes that the disk has refused
        self._paths = paths
        self._read_error: UserError | None = None  # why none of the file could be read
        self._stamp: object = None  # of the file as it was last read, or None if it was missing

    @classmethod
    def load(cls, paths: Paths, path: Path) -> Self:
        document = cls(paths, path)
        document.reload()
        return document

    def changed_on_disk(self) -> bool:
        return disk.file_stamp(self.path) != self._stamp

    def reload(self) -> None:
        """Read the file again, and lay any unsaved changes over it."""
        self._stamp = disk.file_stamp(self.path)
        self.data = {}
        self.problems = []
        self._read_error = None
        try:
            if self._stamp:
                self.data = self._read()
        except UserError as error:
            self._read_error = error
            self.problems = [f"{error}. {self._keep_unreadable_copy()}"]
        misnamed = self.path.with_name(f"{self.path.name}.txt")
        if disk.file_stamp(misnamed):
            self.problems.append(
                tr("{file}: is not read; save it as {name}", file=misnamed, name=self.path.name)
            )
        _apply(self.data, self.unsaved)

    def change(self, changes: Changes) -> None:
        """Store only these keys. If the disk refuses, they hold, and go with the next change."""
        self.unsaved |= changes
        _apply(self.data, changes)
        self._paths.create_home()
        with disk.lock(self._paths.home / disk.FOLDER_LOCK, wait=LOCK_WAIT):
            self.reload()
            self._write()
            self.unsaved = {}
            self.reload()

    def _read(self) -> dict[str, Any]:
        data = toml.load(self.path, self.problems)
        Section.of_file(data, self.path).require_version("version", VERSION)
        return data

    def _write(self) -> None:
        if isinstance(self._read_error, TooNew):
            raise TooNew(tr("{problem}, and leaves the file alone", problem=self._read_error))
        if isinstance(self._read_error, NotText):
            raise UserError(
                tr("Your changes are not stored yet. {problem}", problem=self._read_error)
            )
        if self._stamp and not self._read_error:
            from typein._base import toml_editing  # noqa: PLC0415 (tomlkit is needed only to edit)

            toml_editing.edit(self.path, self.unsaved)
            return
        if self._read_error:
            disk.move_aside(self.path, "unreadable")
        disk.write(self.path, toml.dumps({"version": VERSION, **self.data}))

    def _keep_unreadable_copy(self) -> str:
        """Copy a damaged file aside, and return a sentence that tells the player what happens.

        The file itself stays for now, since its owner may be in the middle of editing it.
        """
        if not isinstance(self._read_error, TooNew | NotText):
            with suppress(UserError):
                copy = disk.copy_aside(self.path, "unreadable")
                return tr("The defaults apply, and a copy is kept as {file}.", file=copy.name)
        return tr("The defaults apply.")


class WindowMemory:
    """Small things that the window remembers, and that are not settings.

    None of them is worth a message if the file is damaged or cannot be written.
    """

    def __init__(self, document: Document) -> None:
        self._document = document

    @classmethod
    def load(cls, paths: Paths) -> Self:
        return cls(Document.load(paths, paths.window_memory))

    def refresh(self) -> None:
        """Pick up what a command or another launcher has written."""
        if self._document.changed_on_disk():
            self._document.reload()

    def keys_starting(self, prefix: str) -> list[str]:
        return [key for key in self._document.data if key.startswith(prefix)]

    def recall(self, key: str, read: Callable[[Any], T], default: D) -> T | D:
        return Section.of_file(self._document.data, "").get(key, read, default)

    def remember(self, key: str, value: object) -> None:
        self.remember_all({key: value})

    def remember_all(self, values: Mapping[str, object]) -> None:
        with suppress(UserError):
            self._document.change({(key,): value for key, value in values.items()})


def _apply(data: dict[str, Any], changes: Changes) -> None:
    for keys, value in changes.items():
        _set_value(data, keys, value)


def _set_value(table: dict[str, Any], keys: tuple[str, ...], value: Any) -> None:
    """Set the value under some nested keys. None removes it, with any table that is left empty."""
    spellings = (key for key in table if normalize_key(key) == normalize_key(keys[0]))
    key = next(spellings, keys[0])
    if len(keys) > 1:
        inner_table = table[key] if isinstance(table.get(key), dict) else {}
        _set_value(inner_table, keys[1:], value)
        value = inner_table or None
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value
