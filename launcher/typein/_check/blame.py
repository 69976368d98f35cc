"""Errors that name the file and line of a plugin's code at which the fault lies."""

import inspect
import sys
from pathlib import Path
from types import CodeType

from typein._base.errors import UserError


def error_at_method(owner: object, method: str, problem: str) -> UserError:
    """Return an error that points to the definition of a method, or of a function in a field."""
    function = inspect.unwrap(getattr(owner, method))
    code = getattr(function, "__code__", None)
    if code is None or _is_launcher(function.__module__):
        return UserError(problem)
    return _error_at(code, code.co_firstlineno, method, problem)


def error_at_caller(problem: str) -> UserError:
    """Return an error that points to the nearest line on the stack that is not the launcher's."""
    frame = sys._getframe()
    while frame.f_back and _is_launcher(frame.f_globals.get("__name__", "")):
        frame = frame.f_back
    return _error_at(frame.f_code, frame.f_lineno, frame.f_code.co_name, problem)


def _is_launcher(module: str) -> bool:
    return module.partition(".")[0] == "typein"


def _error_at(code: CodeType, line_number: int, function_name: str, problem: str) -> UserError:
    file_name = Path(code.co_filename).name
    return UserError(f"{problem} ({file_name}:{line_number}, in {function_name})")
