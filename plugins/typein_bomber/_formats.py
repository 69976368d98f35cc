"""The formats in which Minesweeper boards are kept. Their code is imported when first used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from typein import BoardFormat
from typein_bomber._words import untranslated


def _lazy(module: str, function: str) -> Callable[[Any], Any]:
    return lambda given: getattr(import_module(f"typein_bomber._files.{module}"), function)(given)


FORMATS = [
    BoardFormat(
        title=untranslated("Minesweeper board"),
        suffix=".mbf",
        read=_lazy("mbf", "read"),
        write=_lazy("mbf", "write"),
    ),
    BoardFormat(
        title=untranslated("Minesweeper video"), suffix=".rawvf", read=_lazy("rawvf", "read")
    ),
    BoardFormat(
        title=untranslated("Plain text"),
        suffix=".txt",
        read=_lazy("typed", "read"),
        write=_lazy("typed", "write"),
    ),
    BoardFormat(
        title=untranslated("Game ID of Tatham's Mines"), suffix=".txt", read=_lazy("tatham", "read")
    ),
]
