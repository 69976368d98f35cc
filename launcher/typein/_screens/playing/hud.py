"""What surrounds a board in play: the room that it has, and the message line."""

from typing import NamedTuple

from typein._draw.frame import Frame
from typein._draw.scene import Box
from typein._screens.board import Board
from typein._toolkit.key_bar import status_height
from typein._toolkit.node import Look, Node, Role
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import paragraph, shape, text

MESSAGE = 20  # room for two lines under the board
PANEL = 144
LEAST_BOARD = 24


class Stage(NamedTuple):
    board: Box
    message: Box
    panel: Box | None  # where the result will stand too, so that it never covers the board


def stage(view: Viewport, board: Board, words: str = "") -> Stage:
    """There is a panel unless the window is narrow, or it would cost the board over a third.

    With no panel, the board makes way for a long message, if its `words` are given.
    """
    frame, whole = board.frame, Box(0, 2, view.page.w, view.page.h - MESSAGE - 2)
    beside = whole._replace(w=whole.w - PANEL)
    has_panel = not (view.is_narrow or view.is_low) and (
        3 * board.scale_in(view, beside) >= 2 * board.scale_in(view, whole)
    )
    above_bar = status_height(view, status(view, frame, shows_gauges=has_panel))
    room = (beside if has_panel else whole)._replace(h=whole.h - above_bar)
    margin = 3 if view.is_narrow else 8
    message = Box(margin, room.bottom - 1, room.w - 2 * margin, MESSAGE + 1)
    if not has_panel and (height := view.height(words, message.w)) > 2 * LINE:
        room = room._replace(h=max(LEAST_BOARD, message.bottom - height - 2 - room.y))
    panel = Box(room.right, 0, PANEL, message.bottom) if has_panel else None
    return Stage(room, message, panel)


def status(view: Viewport, frame: Frame, *, shows_gauges: bool) -> str:
    """For the key bar, which has the gauges too if they are nowhere else."""
    return frame.status_text if shows_gauges else frame.summary


def message_line(view: Viewport, box: Box, words: str, ink: str) -> Node:
    """Words that need more than its two lines rise over the board."""
    if (length := view.width(words[:400])) <= box.w:
        return text(box, words, ink, "centre")
    for width in (min(box.w, length // 2 + 60), box.w):  # if they can be, of about the same length
        if len(view.wrap(words, width)) <= 2:
            return paragraph(view, box.centred(width, box.h), words, ink, "centre")
    height = min(view.height(words, box.w), box.bottom - 2)
    risen = box._replace(y=box.bottom - height, h=height)
    backing = Box(box.x - 3, risen.y - 2, box.w + 6, height + 2)
    children = [shape(backing._replace(h=1), "wall"), paragraph(view, risen, words, ink, "centre")]
    return Node(Role.GROUP, backing, children=children, look=Look("paper"))
