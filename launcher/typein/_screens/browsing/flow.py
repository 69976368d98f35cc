"""Rows of buttons that are as wide as their labels, and wrap."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._toolkit.rows import Button
from typein._toolkit.sizes import BUTTON
from typein._toolkit.viewport import Viewport

SPACE = 3


def flow(view: Viewport, room: Box, buttons: Sequence[Button], padding: int = 10) -> list[Box]:
    """From the room's top left corner, and as far down as they need."""
    boxes, x, y = [], room.x, room.y
    for one in buttons:
        width = min(view.width(one.label) + padding, room.w)
        if x + width > room.right:
            x, y = room.x, y + BUTTON + SPACE
        boxes.append(Box(x, y, width, BUTTON))
        x += width + SPACE
    return boxes


def filled(boxes: Sequence[Box], right: int) -> list[Box]:
    """The first of each row takes whatever room the row has to spare."""
    spare = {box.y: right - box.right for box in boxes}
    return [
        box._replace(w=box.w + spare[box.y])
        if box.x == boxes[0].x
        else box._replace(x=box.x + spare[box.y])
        for box in boxes
    ]
