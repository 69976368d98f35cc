"""Errors that a player can put right, and the pieces from which their messages are made."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from typein._base.i18n import tr
from typein._base.safe_text import hide_passwords

T = TypeVar("T")


class UserError(Exception):
    """An error whose message is shown to the player as it is, with no traceback."""

    def __str__(self) -> str:
        return hide_passwords(super().__str__())


class TooNew(UserError):
    """The error for a file that only a later release can read. The file is left as it is."""


@contextmanager
def naming_part(part: object) -> Iterator[None]:
    """Begin the message of any UserError from the block with the file or part that it is about."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{part}: {error}") from error


def match_choice(name: object, sentence: str, choices: Iterable[T], **blanks: object) -> T:
    """Return the choice that a person means by a name, or raise UserError.

    The sentence is the start of the error's message, as for `unknown_choice`.
    """
    choices = list(choices)
    for normalize in (str, normalize_name):  # an exact match comes first
        for choice in choices:
            if normalize(choice) == normalize(name):
                return choice
    raise UserError(unknown_choice(name, sentence, choices, **blanks))


def unknown_choice(name: object, sentence: str, choices: Iterable[object], **blanks: object) -> str:
    """Return a message that says a name is wrong, suggests the nearest, and lists the choices.

    Give a whole sentence, such as "{name} is not a game". It is translated here.
    """
    names = {normalize_name(choice): str(choice) for choice in choices}
    problem = with_suggestion(name, sentence, names.values(), **blanks)
    if not names:
        return tr("{problem}; there are none", problem=problem)
    listed = ", ".join(names.values())
    return tr("{problem}; choose from {choices}", problem=problem, choices=listed)


def with_suggestion(
    name: object, sentence: str, choices: Iterable[object], **blanks: object
) -> str:
    """Return a message that says a name is wrong, and suggests the nearest choice if one is near.

    Use it in place of `unknown_choice` where the choices are too many to list.
    """
    names = {normalize_name(choice): choice for choice in choices}
    problem = tr(sentence, name=short_repr(name), **blanks)
    nearest = nearest_name(normalize_name(name), names)
    if nearest is None:
        return problem
    return tr("{problem} (did you mean '{guess}'?)", problem=problem, guess=names[nearest])


def nearest_name(name: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    """Return the name that is most like this one, if any is alike enough on a scale of 0 to 1."""
    import difflib  # noqa: PLC0415 (only a mistake needs it)

    matches = difflib.get_close_matches(name[:60], names, n=1, cutoff=likeness)
    return matches[0] if matches else None


def normalize_name(name: object) -> str:
    """Return a name without the differences that people do not mean: case, spaces and dashes."""
    return str(name).strip().casefold().replace("-", "_").replace(" ", "_")


def short_repr(value: object) -> str:
    """Return a value's repr, with no passwords, and short enough for one line of a message."""
    text = hide_passwords(repr(value))
    return text if len(text) <= 40 else f"{text[:37]}..."


def error_reason(error: BaseException) -> str:
    """Return an error's message, without the number that an OSError puts before it."""
    return getattr(error, "strerror", None) or str(error)
