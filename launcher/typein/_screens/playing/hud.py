"""What surrounds a board in play: the room that it has, and the message line."""

from typein._draw.scene import Box
from typein._formats.art import CELL
from typein._screens.board import Board
from typein._toolkit.node import Node
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import paragraph, text
from typein._user.session import Session

MESSAGE = 20  # room for two lines under the board
RESULT = 190  # the width of the result, where it can stand beside the board


def whole_room(view: Viewport) -> Box:
    return Box(0, 3, view.page.w, view.page.h - MESSAGE - 3)


def room_beside_result(view: Viewport, board: Board) -> Box:
    """The board steps aside for the result, if it keeps two thirds of its size."""
    room = whole_room(view)
    usual = board.scale_in(view, room)
    beside = board.scale_in(view, room._replace(w=room.w - RESULT - 8))
    width = -(-board.frame.columns * CELL * beside // view.scale) + 8
    if 3 * beside >= 2 * usual and width + RESULT <= room.w:
        return room._replace(x=(room.w - width - RESULT) // 2, w=width)
    return room


def message_line(view: Viewport, session: Session, objection: str) -> Node:
    words, ink = (objection, "danger") if objection else _message(session)
    box = Box(8, view.page.bottom - MESSAGE - 1, view.page.w - 16, MESSAGE + 1)
    if (length := view.width(words[:400])) > box.w:  # two lines of about the same length
        width = min(box.w, length // 2 + 60)
        return paragraph(view, box.centred(width, box.h), words, ink, "centre")
    return text(box, words, ink, "centre")


def _message(session: Session) -> tuple[str, str]:
    """With its ink."""
    played = session.round
    if session.advisers.hint.is_thinking:
        return "Thinking…", "dim"
    for advice in reversed(session.advisers.advice):
        if words := advice.text or advice.move:
            return words, "ink"
    if played.notice:
        return played.notice, "accent"
    if played.active and not session.seat and not played.live:
        return f"{played.players[played.active[0]].name} is thinking…", "dim"
    if played.assisted and session.people:
        return "Assisted: this game sets no record.", "dim"
    return "", "dim"
