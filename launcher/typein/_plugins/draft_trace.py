"""What the listing that is being tried out has last done, which no traceback would show."""

import functools
import inspect
import io
from collections.abc import Callable
from types import CodeType
from typing import Any

LONGEST_PRINTED = 120  # characters, which fit a notice in the smallest window


class DraftTrace:
    """Notes what a listing last printed, and which of its methods last returned."""

    def __init__(self) -> None:
        self.last_returned: CodeType | None = None
        self._printed = ""

    def print(self, *values: object, **options: Any) -> None:
        """Stand in for `print` in a listing, since a player has no terminal to read it in."""
        print(*values, **options)
        if options.get("file") is None:
            text = io.StringIO()
            options["file"] = text
            print(*values, **options)
            self._printed = " ".join(text.getvalue().split())[:LONGEST_PRINTED] or self._printed

    def take_printed(self) -> str:
        """Return the last thing that was printed since the last call, if anything was."""
        printed = self._printed
        self._printed = ""
        return printed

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
