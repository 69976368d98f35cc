"""Sparks, flights and confetti. Each is drawn from its age alone, so no motion is stored."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from typein._api.view import Flight, Sparks
from typein._base.pixel_art import CELL
from typein._graphics.painter import Painter
from typein._graphics.scene import Box, Patch
from typein._ui.viewport import Viewport

FRAME_SECONDS = 1 / 50
SPARKS_SECONDS = 0.4
MAX_FLIGHT_SECONDS = 0.3
CONFETTI_SECONDS = 2.2
MAX_EFFECTS = 48  # at a time, so that a crowd of them cannot slow the game
CONFETTI_PIECES = 60
CONFETTI_INKS = ("accent", "title", "good", "player1", "player2")
GOLDEN_RATIO = (math.sqrt(5) - 1) / 2  # its multiples scatter evenly, and look random


class _RunningEffect(NamedTuple):
    effect: Sparks | Flight
    began: float
    seconds: float


class BoardEffects:
    """The sparks and flights that a game has asked for, for as long as they last."""

    def __init__(self) -> None:
        self._running: list[_RunningEffect] = []
        self._now = 0.0

    def start(self, effects: Iterable[Sparks | Flight], now: float, delay: float | None) -> None:
        """Start the effects of a step, and end the flights of the step before.

        A flight lands within `delay`, which is the milliseconds until the next tick.
        """
        flight_seconds = min(MAX_FLIGHT_SECONDS, (delay or math.inf) / 1000)
        running = [old for old in self._running if isinstance(old.effect, Sparks)]
        for effect in effects:
            seconds = SPARKS_SECONDS if isinstance(effect, Sparks) else flight_seconds
            running.append(_RunningEffect(effect, now, seconds))
        self._running = running[-MAX_EFFECTS:]
        self._now = now

    def advance(self, now: float) -> float | None:
        """Return the seconds until the next picture, or None if no effect is left."""
        self._running = [old for old in self._running if now < old.began + old.seconds]
        self._now = now
        return FRAME_SECONDS if self._running else None

    def patches(self, painter: Painter, board: Box, scale: int) -> Iterator[Patch]:
        """Yield the effects' pixels, over a board whose box is given in screen pixels."""
        for effect, began, seconds in self._running:
            progress = (self._now - began) / seconds
            if isinstance(effect, Sparks):
                for box in _spark_boxes(effect, board, scale, progress):
                    yield (*box, painter.rgb(effect.ink), None)
            else:
                yield _flight_patch(effect, painter, board, scale, progress)


class Confetti:
    """A short shower of coloured paper, which celebrates a win."""

    def __init__(self, now: float) -> None:
        self._began = now
        self._now = now

    def advance(self, now: float) -> float | None:
        """Return the seconds until the next picture, or None once it has all fallen."""
        self._now = now
        return 2 * FRAME_SECONDS if now < self._began + CONFETTI_SECONDS else None

    def patches(self, view: Viewport, room: Box) -> list[Patch]:
        progress = (self._now - self._began) / CONFETTI_SECONDS
        patches: list[Patch] = []
        for number in range(CONFETTI_PIECES):
            across = number * GOLDEN_RATIO % 1
            lateness = number * math.sqrt(2) % 1
            fallen = 1.7 * progress - 0.7 * lateness
            sway = math.sin(12 * progress + number)
            x = round(room.x + across * room.w + 6 * sway)
            y = round(room.y + fallen * room.h)
            piece = Box(x, y, 1 + round(3 * abs(sway)), 3).intersection(room)
            if piece.area:
                color = view.rgb(CONFETTI_INKS[number % len(CONFETTI_INKS)])
                patches.append((*piece.scaled(view.scale), color, None))
        return patches


def _spark_boxes(sparks: Sparks, board: Box, scale: int, progress: float) -> Iterator[Box]:
    """Yield a box for each spark. They slow down and shrink as they fly."""
    cell_size = CELL * scale
    centre_x = board.x + sparks.x * cell_size
    centre_y = board.y + sparks.y * cell_size
    reach = sparks.reach * cell_size
    count = min(14, 5 + int(reach / (3 * scale)))
    flown = 1 - (1 - progress) ** 2
    side = 2 * scale if progress < 0.6 else scale
    for number in range(count):
        angle = math.tau * (number + 0.5) / count
        distance = reach * flown * (0.6 + 0.4 * (number * GOLDEN_RATIO % 1))
        x = centre_x + distance * math.cos(angle)
        y = centre_y + distance * math.sin(angle)
        yield Box(round(x - side / 2), round(y - side / 2), side, side)


def _flight_patch(
    flight: Flight, painter: Painter, board: Box, scale: int, progress: float
) -> Patch:
    cell_size = CELL * scale
    start_x, start_y = flight.start
    end_x, end_y = flight.end
    x = board.x + round((start_x + (end_x - start_x) * progress) * cell_size)
    y = board.y + round((start_y + (end_y - start_y) * progress) * cell_size)
    tile, right, down, width, height = painter.tile(flight.glyph, flight.ink, None, scale)
    return x + right, y + down, width, height, None, tile
