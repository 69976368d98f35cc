"""Where the board editor's parts go: side by side, or one at a time in a narrow window."""

from typein._draw.scene import Box
from typein._toolkit.node import Node
from typein._toolkit.rows import Button
from typein._toolkit.sizes import BUTTON, LINE, SMALL
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import button, paragraph, text

PANEL = 164
HEAD = 20
LEAST_EASEL = 30


class Desk:
    def __init__(self, view: Viewport, message: str) -> None:
        self._view, self._message, page = view, message, view.page
        self.shows_both = page.w >= SMALL[0]
        width = page.w - PANEL if self.shows_both else page.w
        kept = 2 * LINE if self.shows_both else LINE  # so that the board seldom jumps
        foot = min(max(kept, view.height(message, width - 16)), page.h - HEAD - LEAST_EASEL)
        self.easel = Box(0, HEAD, width, page.h - HEAD - foot - 4)
        self.panel = Box(width, 0, PANEL, page.h) if self.shows_both else page
        top = 4 if self.shows_both else HEAD + 2
        self.form = Box(self.panel.x + 4, top, self.panel.w - 10, page.h - top - 4)

    def head(self, title: str, switch: Button) -> list[Node]:
        """`switch` brings the other part into view. The title shows if there is room."""
        view, room, nodes = self._view, Box(4, 4, self.easel.w - 8, HEAD - 4), []
        if not self.shows_both:
            width = min(view.width(switch.label) + 10, room.w)
            place = Box(room.right - width, 2, width, BUTTON)
            nodes.append(button(place, switch.label, switch.act, has_focus=False))
            room = room._replace(y=2, w=room.w - width - 4)
        if view.width(title, bold=True) <= room.w:
            nodes.append(text(room, title, "title", "centre", bold=True))
        return nodes

    def foot(self, ink: str) -> Node:
        top = self.easel.bottom + 1
        box = Box(8, top, self.easel.w - 16, self._view.page.h - top - 1)
        return paragraph(self._view, box, self._message, ink, "centre")
