"""A line of text while it is being typed."""

from dataclasses import dataclass

from typein._draw.scene import Box
from typein._games.option import LONGEST_TEXT
from typein._window.keyboard import Press
from typein._window.pen import Pen


@dataclass
class Draft:
    before: str = ""  # the caret stands between the two
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def insert(self, text: str) -> None:
        one_line = "/".join(text.splitlines())
        self.before += "".join(filter(str.isprintable, one_line))[: LONGEST_TEXT - len(self.text)]

    def press(self, press: Press) -> bool:
        before, after = self.before, self.after
        edits = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", self.text),
            "end": (self.text, ""),
        }
        if press.char:
            self.insert(press.char)
        elif edit := next((edits[name] for name in press.names if name in edits), None):
            self.before, self.after = edit
        else:
            return False
        return True

    def draw(self, pen: Pen, box: Box) -> None:
        before = self.before[-box.w // 2 :]
        while pen.width(before) > box.w - 3:  # keep the caret in view
            before = before[max(1, (pen.width(before) - box.w) // 9) :]
        taken = pen.text(box, before)
        pen.caret = Box(box.x + taken + 1, box.y + 1, 1, box.h - 2)
        pen.fill(pen.caret, "accent")
        if box.w - taken > 12:
            pen.text(Box(box.x + taken + 3, box.y, box.w - taken - 3, box.h), self.after[: box.w])
