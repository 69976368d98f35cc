"""The formats in which Minesweeper boards are kept. Their code is imported when first used."""

from typein import BoardFormat
from typein_bomber._lazy import lazy
from typein_bomber._words import untranslated

FORMATS = [
    BoardFormat(
        title=untranslated("Minesweeper board"),
        suffix=".mbf",
        read=lazy("_files.mbf", "read"),
        write=lazy("_files.mbf", "write"),
    ),
    BoardFormat(
        title=untranslated("Minesweeper video"), suffix=".rawvf", read=lazy("_files.rawvf", "read")
    ),
    BoardFormat(
        title=untranslated("Plain text"),
        suffix=".txt",
        read=lazy("_files.typed", "read"),
        write=lazy("_files.typed", "write"),
    ),
    BoardFormat(
        title=untranslated("Game ID of Tatham's Mines"),
        suffix=".txt",
        read=lazy("_files.tatham", "read"),
    ),
]
