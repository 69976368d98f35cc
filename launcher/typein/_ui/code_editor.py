"""What a screen and a driver may ask of an editor of many lines. Each driver makes its own."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from typein._graphics.scene import Box
from typein._graphics.theme import Theme
from typein._ui.events import Press

Language = Literal["python", "toml"]

INDENT = "    "
EDITING_CHORDS = re.compile(r"ctrl\+([acvxyz]|left|right|up|down|home|end|backspace|delete|insert)")


class CodeEditor(Protocol):
    """A page of code with its own cursor and undo. Lines are counted from 1."""

    on_change: Callable[[], object] | None  # for what the player changes; None if read-only

    @property
    def text(self) -> str: ...

    @property
    def line(self) -> int:
        """The line that the cursor is in."""

    @property
    def column(self) -> int:
        """The number of characters before the cursor in its line."""

    @property
    def mistake(self) -> int | None:
        """The line that is marked as a mistake. The mark moves with the text."""

    @property
    def part_in_view(self) -> tuple[float, float]:
        """Where the part in view starts and ends, as fractions of the whole."""

    def replace(self, text: str) -> None:
        """Put in another text, as one step that can be undone. This does not call `on_change`."""

    def mark_mistake(self, line: int | None) -> None: ...

    def go_to(self, line: int) -> None: ...

    def scroll_to(self, start: float) -> None:
        """Scroll until the part in view starts at this fraction of the whole."""

    def find(self, words: str, *, backwards: bool = False, may_stay: bool = False) -> bool:
        """Select the next match in either case, going round at the end. Return whether one is.

        With `may_stay`, a match that starts where the selection does counts as the next.
        """

    def close(self) -> None:
        """Free what the editor holds. After this, only `text` may be used."""


class EditorPlace(NamedTuple):
    """Where and how a driver is to show an editor."""

    editor: CodeEditor
    box: Box  # in screen pixels
    scale: int
    theme: Theme
    has_focus: bool


def next_indent(before_cursor: str) -> str:
    """Return the indent of a new line: that of the line before, or more after a colon."""
    code = before_cursor.lstrip()
    indent = before_cursor.removesuffix(code)
    opens_block = code.rstrip().endswith(":") and not code.startswith("#")
    return indent + INDENT if opens_block else indent


def press_for_screen(press: Press, *, is_read_only: bool) -> Press | None:
    """Return what the screen gets of a key that is pressed in an editor, or None for nothing.

    It gets a chord by that name alone, so that Ctrl+S is never taken for a plain S.
    """
    key = press.names[0] if press.names else ""
    if not key.startswith(("ctrl+", "alt+")):
        is_for_screen = re.fullmatch(r"f\d+|escape", key) or (is_read_only and key == "tab")
        return press if is_for_screen else None
    chords = tuple(name for name in press.names if name.startswith(("ctrl+", "alt+")))
    return None if EDITING_CHORDS.fullmatch(key) else press._replace(names=chords)
