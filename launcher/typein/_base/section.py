"""Reading the tables of a hand-written file, so that one bad value costs only that value."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

from typein._base import toml, values
from typein._base.errors import TooNew, UserError, normalize_name, short_repr, unknown_choice
from typein._base.i18n import tr, untranslated

T = TypeVar("T")
D = TypeVar("D")

MAX_PROBLEMS = 50
UNKNOWN_KEY = untranslated("{name} is not a known key")


@lru_cache(maxsize=512)
def normalize_key(key: str) -> str:
    """Return the form in which keys are compared, whatever their case, dashes or spelling."""
    return normalize_name(key).replace("colour", "color")


class Section:
    """A table of a TOML file, whose keys may be spelled loosely.

    Values are taken through a reader, such as `values.text`. What is wrong with them is added to
    `problems`, which all the sections of one file share.
    """

    def __init__(self, data: Mapping[str, Any], prefix: str, problems: list[str]) -> None:
        self.data = data
        self.problems = problems
        self._prefix = prefix  # of each message, such as "game.toml: options."
        self._keys = {normalize_key(key): key for key in data}
        self._expected: dict[str, str] = {}

    @classmethod
    def of_file(cls, data: Mapping[str, Any], file: object) -> Section:
        return cls(data, f"{file}: ", [])

    @classmethod
    def load(cls, file: Traversable) -> Section:
        return cls.of_file(toml.load(file), file)

    @classmethod
    def parse(cls, text: str, file: object) -> Section:
        return cls.of_file(toml.parse(text, file), file)

    def __contains__(self, key: str) -> bool:
        return normalize_key(key) in self._keys

    def get(self, key: str, read: Callable[[Any], T], default: D) -> T | D:
        """Return a key's value, or the default if it is missing or wrong. Report a wrong one."""
        try:
            return self.require(key, read) if self._expect(key) else default
        except UserError as error:
            self.report(str(error))
            return default

    def require(self, key: str, read: Callable[[Any], T]) -> T:
        """Return a key's value, or raise UserError if it is missing or wrong."""
        if not self._expect(key):
            raise self.error(key, tr("is missing"))
        written_key = key if key in self.data else self._keys[normalize_key(key)]
        try:
            return read(self.data[written_key])
        except UserError as error:
            raise self.error(key, str(error)) from None

    def require_version(self, key: str, newest: int) -> None:
        """Raise TooNew if only a newer launcher can read the file. No version means 1."""
        version = self.require(key, values.integer(1, 999_999)) if self._expect(key) else 1
        if version > newest:
            reason = tr(
                "is {version}, which needs a newer Type-In Arcade; this one reads {newest}",
                version=version,
                newest=newest,
            )
            raise TooNew(str(self.error(key, reason)))

    def table(self, key: str) -> Section:
        """Return the table under a key. It is empty if the key is missing or is no table."""
        return Section(self.get(key, _read_table, {}), f"{self._prefix}{key}.", self.problems)

    def tables(self) -> Iterator[tuple[str, Section]]:
        return ((key, self.table(key)) for key in self.data)

    def read_all(self, read: Callable[[Any], T]) -> dict[str, T]:
        """Return every value that can be read, under its key as written. Report the others."""
        results = {key: self.get(key, read, None) for key in self.data}
        return {key: value for key, value in results.items() if value is not None}

    def error(self, key: str, reason: str) -> UserError:
        """Return an error that names the file and the key, for the caller to raise."""
        return UserError(f"{self._prefix}{key}: {reason}")

    def report_key(self, key: str, reason: str) -> None:
        self.report(str(self.error(key, reason)))

    def report(self, problem: str) -> None:
        if len(self.problems) < MAX_PROBLEMS and problem not in self.problems:
            self.problems.append(problem)

    def report_unknown_keys(self, sentence: str = UNKNOWN_KEY) -> None:
        """Report each key that nothing has asked for. Call it once all are read."""
        for spelling, key in self._keys.items():
            if spelling not in self._expected and len(self.problems) < MAX_PROBLEMS:
                self.report_key(key[:60], unknown_choice(key, sentence, self._expected.values()))

    def _expect(self, key: str) -> bool:
        """Note that a key is a known one, and return whether the table has it."""
        self._expected[normalize_key(key)] = key
        return key in self


def _read_table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UserError(tr("must be a table, not {value}", value=short_repr(value)))
    return value
