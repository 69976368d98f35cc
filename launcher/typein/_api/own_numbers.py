"""Keeping a variant's own numbers in the state of a game that has no field for them.

Such a state is of a subclass of the game's own, which has one more field.
"""

import dataclasses
import functools
from collections.abc import Callable, Mapping
from typing import Any

FIELD = "_own_numbers"  # part of the format of saves and replays


def numbers_in(state: object) -> dict[str, int]:
    return dict(getattr(state, FIELD, ()))


def with_numbers(state: Any, numbers: Mapping[str, int]) -> Any:
    """Return a copy of a state that holds these numbers, in place of any that it had."""
    for name, number in numbers.items():
        if not isinstance(number, int):
            raise TypeError(f"{name} must be a whole number, not {number!r}")
    names = [field.name for field in dataclasses.fields(state) if field.init]
    fields = {name: getattr(state, name) for name in names}
    fields[FIELD] = tuple(sorted(numbers.items()))
    return class_with_numbers(plain_class(type(state)))(**fields)


def keeping_numbers(method: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap an engine's method, so that a state that it builds anew still has the numbers."""

    @functools.wraps(method)
    def keep_numbers(engine: object, *args: Any, **kwargs: Any) -> Any:
        state = args[0] if args else kwargs.get("state")
        after = method(engine, *args, **kwargs)
        if hasattr(state, FIELD) and not hasattr(after, FIELD):
            return with_numbers(after, numbers_in(state))
        return after

    return keep_numbers


@functools.cache
def class_with_numbers(plain: type) -> type:
    field = (FIELD, tuple[tuple[str, int], ...], dataclasses.field(default=(), kw_only=True))
    return dataclasses.make_dataclass(plain.__name__, [field], bases=(plain,), frozen=True)


def plain_class(state_class: type) -> type:
    """Return the game's own class of state, given that or its subclass with numbers."""
    return state_class.__bases__[0] if hasattr(state_class, FIELD) else state_class
