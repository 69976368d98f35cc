"""The row of a form that sets one option."""

import re
from collections.abc import Callable
from typing import Any

from typein._games.option import Option
from typein._toolkit.rows import Row


def option_row(option: Option, value: Any, change: Callable[[Any], object]) -> Row:
    def typed(text: str) -> None:
        change(option.read(text))

    if option.is_text:
        return Row(option.label, value.replace("\n", "/"), edit=typed, help=option.help)
    return Row(
        option.label,
        option.shown(value),
        step=lambda by: change(option.stepped(value, by)),
        edit=typed if option.is_number else None,
        help=_help(option),
    )


def _help(option: Option) -> str:
    """With a number's range, unless its own help gives both ends."""
    numbers = set(re.findall(r"-?\d+", option.help))
    if not option.is_number or {str(option.min), str(option.max)} <= numbers:
        return option.help
    return f"From {option.min} to {option.max}. {option.help}"
