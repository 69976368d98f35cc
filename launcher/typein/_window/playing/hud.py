"""What surrounds a board in play: the message line, the key bar and the countdown."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._files.art import CELL
from typein._games.cartridge import Cartridge
from typein._user.controls import LEAVE, Keymap, all_keys, main_key
from typein._window.board import DIRECTIONS
from typein._window.pen import LINE, Hint, Pen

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
        board.draw(pen, room, arcade.painter(played.game), scanlines, *screen.advice())
    if in_front and not played.result:
        draw_message(pen, *_message(screen))
    if screen.count:
        _draw_countdown(screen, pen)
    commands, keys = screen.commands(), screen.keymap.launcher
    hints = {
        name: Hint(main_key(keys[name]), screen.label(name), action)
        for name, action in commands.items()
    }
    usual = [hints[name] for name in ("help", "hint", "new", "overlay", "undo") if name in hints]
    pen.key_bar(
        [*_play_hints(screen), *usual], [hints["pause"], hints[LEAVE]], board.frame.status_text
    )


def whole_room(pen: Pen) -> Box:
    return Box(0, 3, pen.page.w, pen.page.h - MESSAGE - 3)


def board_room(screen: GameScreen, pen: Pen) -> Box:
    """Once the round is over the board steps aside for the result, if it is no smaller for it."""
    room, board = whole_room(pen), screen.board
    if screen.round.result:
        width = -(-board.frame.columns * CELL * board.fit(pen, room) // pen.scale) + 8
        if width + RESULT <= room.w:
            return room._replace(x=(room.w - width - RESULT) // 2, w=width)
    return room


def draw_message(pen: Pen, text: str, ink: str) -> None:
    box = Box(8, pen.page.bottom - MESSAGE - 1, pen.page.w - 16, MESSAGE + 1)
    if len(pen.wrap(text, box.w)) > 1:
        pen.paragraph(box, text, ink, "centre")
    else:
        pen.text(box, text, ink, "centre")


def seat_keys(game: Cartridge, keymap: Keymap, seat: str) -> Iterator[tuple[str, str]]:
    """The label and keys of each control that the person in this seat uses."""
    for name, control in game.config.controls.items():
        if control.seat in (seat, ""):
            yield control.label, all_keys(keymap.game[name])


def _message(screen: GameScreen) -> tuple[str, str]:
    played = screen.round
    if screen.objection:
        return screen.objection, "danger"
    if screen.hint.is_thinking:
        return "Thinking…", "dim"
    for advice in reversed(screen.advice()):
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
        label = "Skip" if played.people else "Slow down" if screen.table.hurried else "Speed up"
        yield Hint(main_key(keymap.skip), label, screen.skip)
        return
    for name, control in played.game.config.controls.items():
        key = main_key(keymap.game[name])
        if (not control.seat or control.seat in played.people) and key != "Middle-click":
            yield Hint(key, control.label, partial(screen.use, name))
    arrows = [main_key(keymap.launcher[direction]) for direction in DIRECTIONS]
    if screen.board.cursor and arrows != list("↑↓←→"):  # the usual ones go without saying
        yield Hint(" ".join(arrows), "Move")


def _draw_countdown(screen: GameScreen, pen: Pen) -> None:
    played = screen.round
    if played.step or not played.people:  # after a pause, no box may hide where things stand
        for offset, ink in ((2, "paper"), (0, "accent")):
            place = whole_room(pen)._replace(x=offset, y=offset)
            pen.text(place, str(screen.count), ink, "centre", bold=True, size=5)
        return
    lines: list[tuple[str, str]] = []
    for seat in played.people:
        lines += [(played.players[seat].name, ""), *seat_keys(played.game, screen.keymap, seat)]
    box = whole_room(pen).centred(200, 44 + LINE * len(lines))
    pen.fill(box, "panel")
    pen.border(box, "wall")
    pen.text(
        Box(box.x, box.y + 4, box.w, 34), str(screen.count), "accent", "centre", bold=True, size=4
    )
    for row, (label, keys) in enumerate(lines):
        line = Box(box.x + 10, box.y + 38 + row * LINE, box.w - 20, LINE)
        taken = pen.text(line, keys, "ink", "right")
        pen.text(
            line._replace(w=line.w - taken - 4), label, "dim" if keys else "title", bold=not keys
        )
