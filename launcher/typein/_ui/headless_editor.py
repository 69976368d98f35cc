"""A plain editor for the driver that has no window."""

import re
from collections.abc import Callable

from typein._ui.code_editor import INDENT, next_indent


class HeadlessEditor:
    """A `CodeEditor` that knows just enough keys for a test or a script to type in it."""

    part_in_view = 0.0, 1.0

    def __init__(self, text: str, on_change: Callable[[], object] | None) -> None:
        self.text = text
        self.on_change = on_change
        self.mistake: int | None = None
        self._cursor = 0
        self._selected = 0  # how many characters after the cursor
        self._earlier_texts: list[str] = []

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self._cursor) + 1

    @property
    def column(self) -> int:
        return self._cursor - self.text.rfind("\n", 0, self._cursor) - 1

    def replace(self, text: str) -> None:
        if text != self.text:
            self._earlier_texts.append(self.text)
            self.text = text
            self._move(self._cursor)

    def mark_mistake(self, line: int | None) -> None:
        self.mistake = line

    def go_to(self, line: int) -> None:
        lines_before = self.text.split("\n")[:-1][: max(0, line - 1)]
        self._move(sum(len(each) + 1 for each in lines_before))

    def scroll_to(self, start: float) -> None:
        pass

    def find(self, words: str, *, backwards: bool = False, may_stay: bool = False) -> bool:
        starts = [match.start() for match in re.finditer(re.escape(words), self.text, re.I)]
        if not words or not starts:
            return False
        first_allowed = self._cursor + (1 if self._selected and not may_stay else 0)
        if backwards:
            self._move(max((at for at in starts if at < self._cursor), default=starts[-1]))
        else:
            self._move(min((at for at in starts if at >= first_allowed), default=starts[0]))
        self._selected = len(words)
        return True

    def close(self) -> None:
        pass

    def insert(self, typed: str) -> None:
        """Put text in place of the selection, unless the editor is read-only."""
        if self.on_change:
            self.replace(
                self.text[: self._cursor] + typed + self.text[self._cursor + self._selected :]
            )
            self._move(self._cursor + len(typed))

    def press(self, key: str, clipboard: str) -> None:
        """Do what the key of this name does."""
        line = self.text.split("\n")[self.line - 1]
        match key:
            case "enter":
                self.insert("\n" + next_indent(line[: self.column]))
            case "tab":
                self.insert(INDENT)
            case "ctrl+v":
                self.insert(clipboard)
            case "backspace" | "delete":
                if not self._selected and (key == "delete" or self._cursor):
                    self._move(self._cursor - (key == "backspace"))
                    self._selected = 1
                self.insert("")
            case "ctrl+z" if self.on_change and self._earlier_texts:
                self.text = self._earlier_texts.pop()
                self._move(self._cursor)
            case "ctrl+a":
                self._move(0)
                self._selected = len(self.text)
            case "up" | "down":
                self.go_to(self.line + (1 if key == "down" else -1))
            case "left" | "right":
                self._move(self._cursor + (1 if key == "right" else -1))
            case "home" | "end":
                self._move(self._cursor - self.column + (len(line) if key == "end" else 0))
            case "ctrl+home" | "ctrl+end":
                self._move(len(self.text) if key == "ctrl+end" else 0)

    def _move(self, position: int) -> None:
        self._cursor = max(0, min(position, len(self.text)))
        self._selected = 0
