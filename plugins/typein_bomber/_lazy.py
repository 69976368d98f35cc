"""Functions whose modules are imported when first used, so that the launcher opens sooner."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy(module: str, function: str) -> Callable[[Any], Any]:
    return lambda given: getattr(import_module(f"typein_bomber.{module}"), function)(given)
