"""The pointer of a replay, which travels between the squares that were played.

A recording holds each move and its time, but not where the mouse was. So the pointer's place is
worked out from the moment that the playback has reached, whatever the speed or the last seek.
"""

import math
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from PIL import Image, ImageDraw

from typein._base.pixel_art import CELL
from typein._graphics.camera import Camera
from typein._graphics.frame import Cell, Frame
from typein._graphics.scene import Bitmap, Box, Patch, Rgb, outline
from typein._play.round import Move
from typein._play.timed_playback import TimedPlayback

TRAVEL_SECONDS = 0.5  # at most; through a longer wait, the pointer first rests where it is
PRESS_SECONDS = 0.2  # for which a square is outlined once it has been played
ARROW_CORNERS = (0, 0), (8, 8), (5, 8), (6, 11), (6, 12), (4, 12), (3, 9), (0, 11)
ARROW_SIZE = 9, 13
LARGEST_ARROW_SCALE = 4


class PointerPlace(NamedTuple):
    """Where a replay's pointer is, in cells."""

    x: float
    y: float
    goal: Cell  # the square that it is on, or on its way to
    pressed: Box | None  # the square that has only just been played

    def patches(self, left: int, top: int, scale: int, press_color: Rgb) -> list[Patch]:
        """Paint the pointer over a board whose corner is at left, top."""
        cell_size = CELL * scale
        patches = []
        if self.pressed:
            box = self.pressed.scaled(cell_size)
            patches += outline(box._replace(x=left + box.x, y=top + box.y), press_color, 2 * scale)
        arrow = _arrow(min(scale, LARGEST_ARROW_SCALE))
        x = left + round(self.x * cell_size)
        y = top + round(self.y * cell_size)
        return [*patches, (x, y, arrow.image.width, arrow.image.height, None, arrow)]


class ReplayPointer:
    """Finds the pointer's place in a playback. A game whose moves are not on cells has none."""

    def __init__(self, playback: TimedPlayback, camera: Camera) -> None:
        self._playback = playback
        self._camera = camera
        # These are kept, since a square may stop offering a move once that has been played.
        self._squares: dict[Move, Box] = {}

    def place(self, frame: Frame, *, may_glide: bool = True) -> PointerPlace | None:
        """Return the pointer's place on the playback's present frame."""
        playback = self._playback
        if playback.recording.keeps_secrets:  # it would point at where things were hidden
            return None
        last = self._square_of(playback.last_move, frame)
        coming = self._square_of(playback.next_move, frame)
        start = last or coming
        if not start:
            return None
        since = playback.seconds_since_last_move
        has_just_moved = playback.round.move_at(playback.round.step - 1) is not None
        is_pressed = since < PRESS_SECONDS and (has_just_moved or playback.round.delay is not None)
        pressed = last if is_pressed else None
        progress = _travelled(since, playback.seconds_to_next_move) if may_glide else 0.0
        end = coming if coming and progress else start
        x = _between(start.x + start.w / 2, end.x + end.w / 2, progress)
        y = _between(start.y + start.h / 2, end.y + end.h / 2, progress)
        return PointerPlace(x, y, (end.x, end.y), pressed)

    def _square_of(self, move: Move | None, frame: Frame) -> Box | None:
        """Return the box, in cells, of the target that offers a move."""
        if move is None:
            return None
        if move not in self._squares:
            # A piece may have to be picked up before its moves are offered.
            with_picks = (self._camera.frame(picked=piece) for piece in frame.picks.values())
            for candidate in chain([frame], with_picks):
                if cell := candidate.cell_by_move.get(move.move):
                    self._squares[move] = candidate.box_of(cell)
                    break
        return self._squares.get(move)


def _travelled(seconds_since: float, seconds_left: float) -> float:
    """Return the share of the way between two moves that is done. It starts and ends gently."""
    seconds = min(TRAVEL_SECONDS, seconds_since + seconds_left)
    if seconds_left >= seconds:
        return 0.0
    return (1 + math.cos(math.pi * seconds_left / seconds)) / 2


def _between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


@lru_cache(maxsize=LARGEST_ARROW_SCALE)
def _arrow(scale: int) -> Bitmap:
    """Return a white arrow with a black edge, which shows on any theme."""
    image = Image.new("RGBA", ARROW_SIZE)
    ImageDraw.Draw(image).polygon(ARROW_CORNERS, fill="white", outline="black")
    size = image.width * scale, image.height * scale
    return Bitmap(image.resize(size, Image.Resampling.NEAREST))
