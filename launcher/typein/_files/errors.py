"""Mistakes that a player can mend, in words that say how."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Refusal(Exception):
    """Shown to the player as it stands, and never with a traceback."""


class TooNew(Refusal):
    """A file that only a later release can read. It is never changed."""


def plain(name: object) -> str:
    """A name without the differences that people do not mean: case, spaces and dashes."""
    return str(name).strip().casefold().replace("-", "_").replace(" ", "_")


def brief(value: object) -> str:
    """A value, quoted, and short enough for one line of a message."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def unknown(name: object, what: str, choices: Iterable[object]) -> str:
    """Say that a name is wrong, with the nearest right one and then the rest."""
    from difflib import get_close_matches

    names = {plain(choice): str(choice) for choice in choices}
    if not names:
        return f"{brief(name)} is not {what}; there are none"
    nearest = get_close_matches(plain(name)[:60], names, n=1)
    guess = f" (did you mean '{names[nearest[0]]}'?)" if nearest else ""
    return f"{brief(name)} is not {what}{guess}; choose from {', '.join(names.values())}"


def pick(name: object, what: str, choices: Iterable[T]) -> T:
    """The choice that a person means by this name."""
    choices = list(choices)
    for spelling in (str, plain):
        for choice in choices:
            if spelling(choice) == spelling(name):
                return choice
    raise Refusal(unknown(name, what, choices))


def cause(error: BaseException) -> str:
    """Why the disk said no, without the error number."""
    return getattr(error, "strerror", None) or str(error)
