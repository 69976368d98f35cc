"""A line of text while it is being typed."""

import re
from dataclasses import dataclass

from typein._draw.scene import Box
from typein._games.option import LONGEST_TEXT
from typein._window.keyboard import Press
from typein._window.pen import Pen


@dataclass
class Draft:
    """What lies between the anchor and the caret is selected."""

    text: str = ""
    caret: int = 0
    anchor: int = 0
    first_shown: int = 0

    @classmethod
    def all_of(cls, text: str) -> "Draft":
        return cls(text, len(text))

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def move(self, place: int, selecting: bool = False) -> None:
        self.caret = max(0, min(place, len(self.text)))
        if not selecting:
            self.anchor = self.caret

    def insert(self, text: str) -> None:
        """In place of the selection."""
        start, end = self.span
        room = LONGEST_TEXT - len(self.text) + end - start
        added = "".join(filter(str.isprintable, "/".join(text.splitlines())))[:room]
        self.text = self.text[:start] + added + self.text[end:]
        self.move(start + len(added))

    def press(self, press: Press) -> bool:
        start, end = self.span
        words = [word.span() for word in re.finditer(r"\w+", self.text)]
        word_before = max((begins for begins, _ in words if begins < self.caret), default=0)
        word_after = min((ends for _, ends in words if ends > self.caret), default=len(self.text))
        leaves_selection = start != end and not press.shift
        moves = {
            "ctrl+left": word_before,
            "ctrl+right": word_after,
            "left": start if leaves_selection else self.caret - 1,
            "right": end if leaves_selection else self.caret + 1,
            "home": 0,
            "end": len(self.text),
        }
        deletions = {
            "ctrl+backspace": word_before,
            "ctrl+delete": word_after,
            "backspace": self.caret - 1,
            "delete": self.caret + 1,
        }
        name = next((name for name in press.names if name in moves or name in deletions), None)
        if press.char:
            self.insert(press.char)
        elif name in moves:
            self.move(moves[name], press.shift)
        elif name in deletions:
            if start == end:
                self.move(deletions[name], selecting=True)
            self.insert("")
        else:
            return False
        return True

    def place_at(self, pen: Pen, x: int) -> int:
        """The gap between letters that is nearest to this distance from the left of the box."""
        if x < 0:
            return self.first_shown - 1
        shown = self.text[self.first_shown : self.first_shown + x + 1]
        nearest = min(range(len(shown) + 1), key=lambda count: abs(pen.width(shown[:count]) - x))
        return self.first_shown + nearest

    def draw(self, pen: Pen, box: Box, focused: bool = True) -> None:
        first = max(min(self.first_shown, self.caret), self.caret - box.w // 2)
        while pen.width(self.text[first : self.caret]) > box.w - 3:  # keep the caret in view
            first += 1
        self.first_shown, shown = first, self.text[first : first + box.w // 2]
        while pen.width(shown) > box.w:
            shown = shown[:-1]
        start, end, caret = (max(0, place - first) for place in (*self.span, self.caret))
        pen.text(box, shown)
        if focused and start != end:
            left = pen.width(shown[:start]) + bool(start)
            lit = Box(box.x + left, box.y, pen.width(shown[start:end]), box.h)
            pen.fill(Box(lit.x - 1, lit.y + 1, lit.w + 2, lit.h - 2), "accent")
            pen.text(lit, shown[start:end], "paper")
        elif focused:
            pen.caret = Box(box.x + pen.width(shown[:caret]), box.y + 1, 1, box.h - 2)
            pen.fill(pen.caret, "accent")
