"""Three, two, one, before the clock of a real-time game runs."""

import math
import time
from collections.abc import Callable

from typein._draw.scene import Box
from typein._play.round import Round
from typein._user.controls import Keymap, seat_keys
from typein._window.pen import LINE, Pen

COUNTS, BEAT = 3, 0.6
HALO = 3  # pixels of paper round the digit, to set it off from the board


class Countdown:
    def __init__(self, on_count: Callable[[], None], on_zero: Callable[[], None]) -> None:
        self._on_count, self._on_zero = on_count, on_zero
        self._ends: float | None = None
        self._count = 0

    def start(self) -> None:
        self._ends = time.monotonic() + COUNTS * BEAT

    def stop(self) -> None:
        self._ends, self._count = None, 0

    def advance(self) -> float | None:
        if self._ends is None:
            return None
        left = self._ends - time.monotonic()
        if left <= 0:
            self.stop()
            self._on_zero()
            return None
        if self._count != (count := math.ceil(left / BEAT)):
            self._count = count
            self._on_count()
        return left % BEAT

    def draw(self, pen: Pen, room: Box, played: Round, keymap: Keymap) -> None:
        """The first names each player's keys. After a pause no box may hide where things stand."""
        if self._count and played.people and not played.step:
            self._draw_with_keys(pen, room, played, keymap)
        elif self._count:
            middle = room.inset(HALO)
            halo = [(x, y, "paper") for x in (-HALO, HALO) for y in (-HALO, HALO)]
            for x, y, ink in (*halo, (0, 0, "accent")):
                place = middle._replace(x=middle.x + x, y=middle.y + y)
                pen.text(place, str(self._count), ink, "centre", bold=True, size=5)

    def _draw_with_keys(self, pen: Pen, room: Box, played: Round, keymap: Keymap) -> None:
        keys = {seat: seat_keys(played.game.config, keymap, seat) for seat in played.people}
        box = room.centred(200, 46 + sum(4 + LINE * (1 + len(own)) for own in keys.values()))
        pen.fill(box, "panel")
        pen.border(box, "wall")
        line = Box(box.x + 10, box.y + 5, box.w - 20, 34)
        pen.text(line, str(self._count), "accent", "centre", bold=True, size=4)
        for seat, own in keys.items():
            line = line.below(LINE, gap=4)
            pen.text(line, played.players[seat].name, "title", bold=True)
            for label, bound in own:
                pen.pair(line := line.below(LINE), label, bound, "dim", "ink")
