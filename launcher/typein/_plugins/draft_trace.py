"""What the listing that is being tried out has last done, which no traceback would show."""

import functools
import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any


class DraftTrace:
    """Notes which of a listing's methods last returned."""

    def __init__(self) -> None:
        self.last_returned: CodeType | None = None

    def follow(self, engine: type | None) -> None:
        """Watch an engine's own methods. A wrong return fails only later, outside the listing."""
        self.last_returned = None
        for name, method in inspect.getmembers(engine, inspect.isfunction):
            if name in vars(engine):
                setattr(engine, name, self._noting_return(method))

    def _noting_return(self, method: Callable[..., object]) -> Callable[..., object]:
        code = getattr(inspect.unwrap(method), "__code__", None)  # beneath any decorator

        @functools.wraps(method)
        def call(*arguments: Any, **keywords: Any) -> object:
            result = method(*arguments, **keywords)
            self.last_returned = code
            return result

        return call


draft_trace = DraftTrace()
