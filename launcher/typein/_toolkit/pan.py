"""Scrolling a whole screen, in a window that is too small for it even when it has reflowed."""

from functools import partial

from typein._draw.scene import Box
from typein._toolkit.node import Node
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import group, scroll_bar

BAR = 3
NOTCH = 16


class Pan:
    def __init__(self) -> None:
        self.offset = [0, 0]
        self._spare = 0, 0  # how far it can go
        self._room = 0, 0
        self._followed: object = None

    def fit(self, window: Viewport, size: Box, focus: Box | None) -> None:
        """Bring the focus into view, if it has moved."""
        self._room = (
            window.whole.w - BAR * (size.h > window.whole.h),
            window.whole.h - BAR * (size.w > window.whole.w),
        )
        self._spare = size.w - self._room[0], size.h - self._room[1]
        if focus and (focus, self._room) != self._followed:
            for axis in (0, 1):
                least = focus[axis] + focus[axis + 2] - self._room[axis]
                self.offset[axis] = min(max(self.offset[axis], least), focus[axis])
        self._followed = focus, self._room
        self.move(0, 0)

    def move(self, right: int, down: int) -> bool:
        """Gives whether it could."""
        before = self.offset
        self.offset = [
            max(0, min(at + by, spare))
            for at, by, spare in zip(before, (right, down), self._spare, strict=True)
        ]
        return self.offset != before

    def turn_page(self, way: int) -> bool:
        """As one reads: across, and then down. Gives whether there was any more.

        After the end it starts again, since the screen then turns a page of its own.
        """
        across, down = (way * (length - NOTCH) for length in self._room)
        if self.move(across, 0):
            return True
        has_moved = self.move(0, down)
        self.move(-way * self._spare[0], 0 if has_moved else -way * self._spare[1])
        return has_moved

    def shown(self, window: Viewport, tree: Node) -> Node:
        """The part of it that is in view, with the bars that scroll it."""
        if not any(self._spare):
            return tree
        (width, height), whole = self._room, window.whole
        tracks = Box(0, height, width, whole.h - height), Box(width, 0, whole.w - width, height)
        bars = []
        for axis, track in enumerate(tracks):
            if track.area:
                length = self._room[axis] + self._spare[axis]
                start, share = self.offset[axis] / length, self._room[axis] / length
                bars.append(scroll_bar(track, start, share, partial(self._jump, axis, length)))
        return group(whole, [_shifted(tree, -self.offset[0], -self.offset[1], window.scale), *bars])

    def _jump(self, axis: int, length: int, start: float) -> None:
        self.offset[axis] = round(start * length)


def _shifted(node: Node, right: int, down: int, scale: int) -> Node:
    return node._replace(
        box=node.box._replace(x=node.box.x + right, y=node.box.y + down),
        children=[_shifted(child, right, down, scale) for child in node.children],
        patches=[(one[0] + right * scale, one[1] + down * scale, *one[2:]) for one in node.patches],
    )
