"""Scrolling a whole screen, in a window that is too small for it even when it has reflowed."""

from typein._graphics.scene import Box, moved
from typein._ui.node import Node
from typein._ui.viewport import Viewport
from typein._ui.widgets import group, scroll_bar

BAR_THICKNESS = 3
NOTCH = 16  # how far one notch of the wheel scrolls, and how far one page overlaps the next


class Pan:
    """How far one screen is scrolled within the window. All is in font pixels."""

    def __init__(self) -> None:
        self._across = _Axis()
        self._down = _Axis()
        self._last_followed: object = None

    @property
    def offset(self) -> tuple[int, int]:
        return self._across.offset, self._down.offset

    def fit(self, window: Box, content: Box, focus: Box | None) -> None:
        """Take new sizes, and bring the focus into view if it or the window has changed."""
        width = window.w - BAR_THICKNESS if content.h > window.h else window.w
        height = window.h - BAR_THICKNESS if content.w > window.w else window.h
        self._across.resize(width, content.w)
        self._down.resize(height, content.h)
        if focus and (focus, width, height) != self._last_followed:
            self._across.reveal(focus.x, focus.right)
            self._down.reveal(focus.y, focus.bottom)
        self._last_followed = focus, width, height
        self.scroll(0, 0)  # which brings the offset back within its limits

    def scroll(self, right: int, down: int) -> bool:
        """Scroll by some notches of the wheel, and return whether anything has moved."""
        has_moved_across = self._across.move(NOTCH * right)
        has_moved_down = self._down.move(NOTCH * down)
        return has_moved_across or has_moved_down

    def turn_page(self, direction: int) -> bool:
        """Go a page forward (1) or back (-1), as one reads: across, and then down.

        At the end, start again and return False, since the screen then turns a page of its own.
        """
        if self._across.turn_page(direction):
            return True
        self._across.rewind(direction)
        if self._down.turn_page(direction):
            return True
        self._down.rewind(direction)
        return False

    def layout(self, window: Viewport, tree: Node) -> Node:
        """Return a screen's tree as it is scrolled, with the bars that scroll it."""
        if not self._across.max_offset and not self._down.max_offset:
            return tree
        width = self._across.visible
        height = self._down.visible
        bottom_track = Box(0, height, width, window.bounds.h - height)
        right_track = Box(width, 0, window.bounds.w - width, height)
        children = [_shifted(tree, -self._across.offset, -self._down.offset, window.scale)]
        if bottom_track.area:
            children.append(self._across.layout_bar(bottom_track))
        if right_track.area:
            children.append(self._down.layout_bar(right_track))
        return group(window.bounds, children)


class _Axis:
    """The scrolling of a screen in one direction."""

    def __init__(self) -> None:
        self.offset = 0
        self.visible = 0
        self.total = 0

    @property
    def max_offset(self) -> int:
        return self.total - self.visible

    def resize(self, visible: int, total: int) -> None:
        self.visible = visible
        self.total = total

    def move(self, distance: int) -> bool:
        """Move as far as the limits allow, and return whether that was any distance at all."""
        before = self.offset
        self.offset = max(0, min(before + distance, self.max_offset))
        return self.offset != before

    def turn_page(self, direction: int) -> bool:
        return self.move(direction * (self.visible - NOTCH))

    def rewind(self, direction: int) -> None:
        """Go to the end at which reading in this direction begins."""
        self.move(-direction * self.max_offset)

    def reveal(self, start: int, end: int) -> None:
        """Move just enough to show a span, or its start if it is too long."""
        self.offset = min(max(self.offset, end - self.visible), start)

    def layout_bar(self, track: Box) -> Node:
        return scroll_bar(track, self.offset / self.total, self.visible / self.total, self._jump)

    def _jump(self, start: float) -> None:
        self.offset = round(start * self.total)


def _shifted(node: Node, right: int, down: int, scale: int) -> Node:
    return node._replace(
        box=node.box._replace(x=node.box.x + right, y=node.box.y + down),
        children=[_shifted(child, right, down, scale) for child in node.children],
        patches=[moved(patch, right * scale, down * scale) for patch in node.patches],
    )
