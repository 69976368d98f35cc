"""How the window is shared between a board, the caption under it and the panel beside it."""

from typing import NamedTuple

from typein._graphics.frame import Frame
from typein._graphics.scene import Box
from typein._screens.board_view import BoardView
from typein._ui.key_bar import status_height
from typein._ui.node import Node, Role, Style
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import paragraph, shape, text

CAPTION_HEIGHT = 20  # room for two lines
WIDE_PANEL = 144
PANEL_WIDTHS = WIDE_PANEL, 128, 106  # a narrower one is chosen if the board is then larger
SQUEEZE = 4  # what a board may take from its margins, to be a whole scale larger
MIN_BOARD_HEIGHT = 24


class PlayAreas(NamedTuple):
    board: Box
    caption: Box
    panel: Box | None  # the result stands here too, so that it never covers the board

    @property
    def middle_of_board(self) -> Box:
        return self.board.centred(self.board.h, self.board.h)

    @property
    def has_wide_panel(self) -> bool:
        return self.panel is not None and self.panel.w == WIDE_PANEL

    def making_way_for(self, view: Viewport, caption_text: str) -> "PlayAreas":
        """Return these areas, with room taken from the board for a caption of over two lines."""
        text_height = view.height(caption_text, self.caption.w)
        if text_height <= 2 * LINE_HEIGHT:
            return self
        height = max(MIN_BOARD_HEIGHT, self.caption.bottom - text_height - 2 - self.board.y)
        return self._replace(board=self.board._replace(h=height))


def arrange(view: Viewport, board: BoardView, *, is_lesson: bool = False) -> PlayAreas:
    """Divide the window for play. The board comes first, but a lesson's words need a wide panel."""
    without_panel = _divide(view, board, panel_width=0)
    if view.is_narrow or view.is_low:
        return without_panel

    def board_scale(areas: PlayAreas) -> int:
        return board.scale_in(view, areas.board)

    widths = [WIDE_PANEL] if is_lesson else PANEL_WIDTHS
    with_panel = max((_divide(view, board, width) for width in widths), key=board_scale)
    least_share = 2 / 3 if is_lesson else 3 / 4
    is_large_enough = board_scale(with_panel) >= least_share * board_scale(without_panel)
    return with_panel if is_large_enough else without_panel


def arrange_for_result(view: Viewport, board: BoardView, in_play: PlayAreas) -> PlayAreas:
    """Give a result the panel's place or, with no panel, make way for it if the board allows."""
    if in_play.panel or view.is_low:
        return in_play
    with_panel = _divide(view, board, WIDE_PANEL)
    return with_panel if board.fits_in(view, with_panel.board) else in_play


def arrange_right_of(view: Viewport, board: BoardView, left: int) -> PlayAreas:
    """Divide only the right of the window, where there is no room for a panel."""
    return _divide(view, board, panel_width=0, left=left)


def _divide(view: Viewport, board: BoardView, panel_width: int, left: int = 0) -> PlayAreas:
    status = status_text(board.frame, has_panel=panel_width > 0)
    bottom = view.page.h - status_height(view, status)
    room = Box(left, 2, view.page.w - panel_width - left, bottom - CAPTION_HEIGHT - 2)
    margin = 3 if view.is_narrow else 8
    caption = Box(left + margin, room.bottom - 1, room.w - 2 * margin, CAPTION_HEIGHT + 1)
    panel = Box(room.right, 0, panel_width, bottom) if panel_width else None
    taller = room._replace(y=0, h=room.h + SQUEEZE)
    is_larger = board.scale_in(view, taller) > board.scale_in(view, room)
    return PlayAreas(taller if is_larger else room, caption, panel)


def status_text(frame: Frame, *, has_panel: bool) -> str:
    """Return the key bar's status, which includes the gauges if no panel shows them."""
    return frame.status_text if has_panel else frame.summary


def caption_line(view: Viewport, box: Box, words: str, ink: str) -> Node:
    """Lay out a caption. Words that need more than two lines rise over the board."""
    length = view.width(words[:400])  # more than that is too long for any line
    if length <= box.w:
        return text(box, words, ink, "centre")
    width_of_even_lines = min(box.w, length // 2 + 60)
    for width in (width_of_even_lines, box.w):
        if len(view.wrap(words, width)) <= 2:
            return paragraph(view, box.centred(width, box.h), words, ink, "centre")
    height = min(view.height(words, box.w), box.bottom - 2)
    risen = box._replace(y=box.bottom - height, h=height)
    backing = Box(box.x - 3, risen.y - 2, box.w + 6, height + 2)
    children = [shape(backing._replace(h=1), "wall"), paragraph(view, risen, words, ink, "centre")]
    return Node(Role.GROUP, backing, children=children, style=Style("paper"))
