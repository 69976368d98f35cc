"""What surrounds a board in play: the message line and the key bar."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._formats.art import CELL
from typein._user.controls import LEAVE, main_key
from typein._window.board import DIRECTIONS
from typein._window.key_bar import Hint, draw_key_bar
from typein._window.pen import Pen

if TYPE_CHECKING:
    from typein._window.playing.game import GameScreen

MESSAGE = 20  # room for two lines under the board
RESULT = 190  # the width of the result, where it can stand beside the board


def draw(screen: GameScreen, pen: Pen) -> None:
    played, board, arcade = screen.round, screen.board, screen.app.arcade
    board.shows_cursor = screen.seat is not None
    in_front = screen is screen.app.top
    if in_front or played.result:  # a pause must not leave the board in view
        room = board_room(screen, pen)
        scanlines = arcade.settings.get("scanlines")
        board.draw(pen, room, arcade.painter(played.game), scanlines, *screen.advisers.advice)
    if in_front and not played.result:
        _draw_message(pen, *_message(screen))
    screen.countdown.draw(pen, whole_room(pen), played, screen.keymap)
    commands, keys = screen.commands(), screen.keymap.launcher
    hints = {  # once the round is over, its result has the say
        name: Hint(main_key(keys[name]), screen.label(name), None if played.result else action)
        for name, action in commands.items()
    }
    usual = [hints[name] for name in ("help", "hint", "new", "overlay", "undo") if name in hints]
    draw_key_bar(
        pen, [*_play_hints(screen), *usual], [hints["pause"], hints[LEAVE]], board.frame.status_text
    )


def whole_room(pen: Pen) -> Box:
    return Box(0, 3, pen.page.w, pen.page.h - MESSAGE - 3)


def board_room(screen: GameScreen, pen: Pen) -> Box:
    """The board steps aside for the result, if it keeps two thirds of its size."""
    room, board = whole_room(pen), screen.board
    if screen.shows_result:
        usual, beside = board.fit(pen, room), board.fit(pen, room._replace(w=room.w - RESULT - 8))
        width = -(-board.frame.columns * CELL * beside // pen.scale) + 8
        if 3 * beside >= 2 * usual and width + RESULT <= room.w:
            return room._replace(x=(room.w - width - RESULT) // 2, w=width)
    return room


def _draw_message(pen: Pen, text: str, ink: str) -> None:
    box = Box(8, pen.page.bottom - MESSAGE - 1, pen.page.w - 16, MESSAGE + 1)
    if (length := pen.width(text[:400])) > box.w:  # two lines of about the same length
        width = min(box.w, length // 2 + 60)
        pen.paragraph(box.centred(width, box.h), text, ink, "centre")
    else:
        pen.text(box, text, ink, "centre")


def _message(screen: GameScreen) -> tuple[str, str]:
    played = screen.round
    if screen.objection:
        return screen.objection, "danger"
    if screen.advisers.hint.is_thinking:
        return "Thinking…", "dim"
    for advice in reversed(screen.advisers.advice):
        if text := advice.text or advice.move:
            return text, "ink"
    if played.notice:
        return played.notice, "accent"
    if played.active and not screen.seat and not played.live:
        return f"{played.players[played.active[0]].name} is thinking…", "dim"
    return "Assisted: this game sets no record." * (played.assisted and bool(played.people)), "dim"


def _play_hints(screen: GameScreen) -> Iterator[Hint]:
    played, keymap = screen.round, screen.keymap
    if not played.people or played.busy:
        label = (
            "Skip" if played.people else "Slow down" if screen.live_round.hurried else "Speed up"
        )
        yield Hint(main_key(keymap.skip), label, screen.skip)
        return
    for name, control in played.game.config.controls.items():
        key = main_key(keymap.game[name])
        if (not control.seat or control.seat in played.people) and key != "Middle-click":
            yield Hint(key, control.label, partial(screen.use, name))
    arrows = [main_key(keymap.launcher[direction]) for direction in DIRECTIONS]
    if screen.board.cursor and arrows != list("↑↓←→"):  # the usual ones go without saying
        yield Hint(" ".join(arrows), "Move")
