"""What surrounds a board in play: the room that it has, and the message line."""

from typing import NamedTuple

from typein._draw.frame import Frame
from typein._draw.scene import Box
from typein._games.names import shown_name
from typein._language.words import tr
from typein._screens.board import Board
from typein._screens.setups import mark_to_beat
from typein._toolkit.node import Node
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import paragraph, text
from typein._user.session import Session

MESSAGE = 20  # room for two lines under the board
PANEL = 144


class Stage(NamedTuple):
    board: Box
    message: Box
    panel: Box | None  # where the result will stand too, so that it never covers the board


def stage(view: Viewport, board: Board) -> Stage:
    """There is a panel unless it would cost the board over a third of its size."""
    whole = Box(0, 2, view.page.w, view.page.h - MESSAGE - 2)
    beside = whole._replace(w=whole.w - PANEL)
    has_panel = 3 * board.scale_in(view, beside) >= 2 * board.scale_in(view, whole)
    room = beside if has_panel else whole
    message = Box(8, view.page.bottom - MESSAGE - 1, room.w - 16, MESSAGE + 1)
    return Stage(room, message, Box(room.right, 0, PANEL, view.page.h) if has_panel else None)


def status(view: Viewport, frame: Frame, *, shows_gauges: bool) -> str:
    """For the key bar, which has the gauges too if they are nowhere else and it has room."""
    if shows_gauges or view.width(frame.summary, bold=True) > view.whole.w // 2:
        return frame.status_text
    return frame.summary


def message_line(view: Viewport, box: Box, words: str, ink: str) -> Node:
    if (length := view.width(words[:400])) > box.w:  # two lines of about the same length
        width = min(box.w, length // 2 + 60)
        return paragraph(view, box.centred(width, box.h), words, ink, "centre")
    return text(box, words, ink, "centre")


def message(session: Session) -> tuple[str, str]:
    """With its ink."""
    played = session.round
    if session.advisers.hint.is_thinking:
        return tr("Thinking…"), "dim"
    for advice in reversed(session.advisers.advice):
        if words := advice.text or advice.move:
            return words, "ink"
    if played.notice:
        return played.notice, "accent"
    if played.active and not session.seat and not played.live:
        name = shown_name(played.game, played.players[played.active[0]].name)
        return tr("{name} is thinking…", name=name), "dim"
    if (challenge := played.challenge) and played.assisted and not played.helped:
        if challenge.to_beat:
            return mark_to_beat(played.game, challenge.to_beat), "accent"
        return tr("Today's challenge") if challenge.day else tr(
            "A shared game sets no record."
        ), "dim"
    if played.assisted and session.people and not session.lesson:
        return tr("Assisted: this game sets no record."), "dim"
    return "", "dim"
