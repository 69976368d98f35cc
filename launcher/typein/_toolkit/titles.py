"""A title is large if it can be, and else small, and else wrapped."""

from collections.abc import Sequence
from typing import NamedTuple

from typein._draw.scene import Box
from typein._toolkit.node import Align, Node
from typein._toolkit.sizes import LINE, SMALL
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import text, text_lines

MOST_LINES = 4  # a stranger's title must leave room for the rest


class Title(NamedTuple):
    lines: Sequence[str]
    size: int

    @property
    def height(self) -> int:
        return 18 if self.size > 1 else LINE * len(self.lines)

    def layout(self, box: Box, ink: str, align: Align = "left") -> Node:
        if self.size > 1:
            return text(box, self.lines[0], ink, align, bold=True, size=self.size)
        return text_lines(box, self.lines, ink, align, bold=True)


def fit_title(view: Viewport, words: str, width: int) -> Title:
    if view.whole.h >= SMALL[1] and 2 * view.width(words, bold=True) <= width:
        return Title([words], 2)
    lines = view.wrap(words, width, bold=True)
    if len(lines) > MOST_LINES:
        lines = [*lines[: MOST_LINES - 1], " ".join(lines[MOST_LINES - 1 :])]
    return Title(lines, 1)
