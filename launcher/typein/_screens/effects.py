"""Sparks, flights and confetti, while they last. Each is worked out afresh from its age."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from typein._api.effects import Flight, Sparks
from typein._draw.painter import Painter
from typein._draw.scene import Box, Patch
from typein._formats.art import CELL
from typein._toolkit.viewport import Viewport

FRAME = 1 / 50  # seconds
SPARKS_LAST, LONGEST_FLIGHT, CONFETTI_LASTS = 0.4, 0.3, 2.2
MOST = 48  # effects at a time, so that a crowd of them cannot slow the game
CONFETTI_INKS = "accent", "title", "good", "player1", "player2"
GOLDEN = (math.sqrt(5) - 1) / 2  # its multiples scatter evenly, and look random


class _Running(NamedTuple):
    effect: Sparks | Flight
    began: float
    seconds: float


class Effects:
    def __init__(self) -> None:
        self._running: list[_Running] = []
        self._now = 0.0

    def start(self, effects: Iterable[Sparks | Flight], now: float, delay: float | None) -> None:
        """At each step. `delay` is the milliseconds until the next tick."""
        flight = min(LONGEST_FLIGHT, (delay or math.inf) / 1000)
        sparks = [one for one in self._running if isinstance(one.effect, Sparks)]
        new = [
            _Running(effect, now, SPARKS_LAST if isinstance(effect, Sparks) else flight)
            for effect in effects
        ]
        self._running, self._now = [*sparks, *new][-MOST:], now

    def advance(self, now: float) -> float | None:
        self._running = [one for one in self._running if now < one.began + one.seconds]
        self._now = now
        return FRAME if self._running else None

    def patches(self, painter: Painter, picture: Box, scale: int) -> Iterator[Patch]:
        """`picture` is where the frame lies, in screen pixels."""
        size = CELL * scale
        for effect, began, seconds in self._running:
            done = (self._now - began) / seconds
            if isinstance(effect, Sparks):
                x, y = picture.x + effect.x * size, picture.y + effect.y * size
                for box in _sparks(x, y, effect.reach * size, scale, done):
                    yield (*box, painter.rgb(effect.ink), None)
            else:
                x, y = (a + (b - a) * done for a, b in zip(effect.start, effect.end, strict=True))
                tile, right, down, w, h = painter.tile(effect.glyph, "ink", None, scale)
                left, top = picture.x + round(x * size), picture.y + round(y * size)
                yield (left + right, top + down, w, h, None, tile)


def _sparks(x: float, y: float, reach: float, scale: int, done: float) -> Iterator[Box]:
    """They slow down and shrink as they go."""
    count, flown = min(14, 5 + int(reach / (3 * scale))), 1 - (1 - done) ** 2
    side = scale * (2 if done < 0.6 else 1)
    for number in range(count):
        angle = math.tau * (number + 0.5) / count
        distance = reach * flown * (0.6 + 0.4 * (number * GOLDEN % 1))
        left, top = x + distance * math.cos(angle), y + distance * math.sin(angle)
        yield Box(round(left - side / 2), round(top - side / 2), side, side)


class Confetti:
    def __init__(self, now: float) -> None:
        self._began = self._now = now

    def advance(self, now: float) -> float | None:
        self._now = now
        return 2 * FRAME if now < self._began + CONFETTI_LASTS else None

    def patches(self, view: Viewport, room: Box) -> list[Patch]:
        done, patches = (self._now - self._began) / CONFETTI_LASTS, list[Patch]()
        for number in range(60):
            across, lateness = number * GOLDEN % 1, number * math.sqrt(2) % 1
            fallen = 1.7 * done - 0.7 * lateness
            sway = math.sin(12 * done + number)
            x, y = room.x + across * room.w + 6 * sway, room.y + fallen * room.h
            piece = Box(round(x), round(y), 1 + round(3 * abs(sway)), 3).within(room)
            if piece.area:
                ink = view.rgb(CONFETTI_INKS[number % len(CONFETTI_INKS)])
                patches.append((*piece.scaled(view.scale), ink, None))
        return patches
