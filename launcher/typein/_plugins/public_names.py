"""Keeping the names of the launcher's private classes out of the errors that authors read."""

import inspect
from typing import TypeVar

T = TypeVar("T")


def named_as_parent(subclass: type[T]) -> type[T]:
    """Make Python's own errors call a private subclass by the public name of its parent."""
    parent, *_ = subclass.__bases__
    subclass.__name__ = parent.__name__
    subclass.__qualname__ = parent.__name__
    for name, member in vars(subclass).items():
        if inspect.isfunction(member):
            member.__qualname__ = f"{parent.__name__}.{name}"
    return subclass
