"""Three, two, one, before the clock of a real-time game runs."""

import math
from collections.abc import Callable

from typein._draw.scene import Box
from typein._play.round import Round
from typein._toolkit.node import Callback, Look, Node, Role
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import pair, text
from typein._user.controls import Keymap, seat_keys

COUNTS, BEAT = 3, 0.6
HALO = 3  # pixels of paper round the digit, to set it off from the board


class Countdown:
    def __init__(self, clock: Callable[[], float], on_count: Callback, on_zero: Callback) -> None:
        self._clock = clock
        self._on_count, self._on_zero = on_count, on_zero
        self._ends: float | None = None
        self._count = 0

    def start(self) -> None:
        self._ends = self._clock() + COUNTS * BEAT

    def stop(self) -> None:
        self._ends, self._count = None, 0

    def advance(self) -> float | None:
        if self._ends is None:
            return None
        left = self._ends - self._clock()
        if left <= 0:
            self.stop()
            self._on_zero()
            return None
        if self._count != (count := math.ceil(left / BEAT)):
            self._count = count
            self._on_count()
        return left % BEAT

    def layout(self, view: Viewport, room: Box, played: Round, keymap: Keymap) -> list[Node]:
        """The first names each player's keys. After a pause no box may hide where things stand."""
        if not self._count:
            return []
        if played.people and not played.step:
            return [self._with_keys(view, room, played, keymap)]
        middle, digit = room.inset(HALO), str(self._count)

        def shifted(x: int, y: int, ink: str) -> Node:
            place = middle._replace(x=middle.x + x, y=middle.y + y)
            return text(place, digit, ink, "centre", bold=True, size=5)

        halo = [shifted(x, y, "paper") for x in (-HALO, HALO) for y in (-HALO, HALO)]
        return [*(one._replace(role=Role.SHAPE) for one in halo), shifted(0, 0, "accent")]

    def _with_keys(self, view: Viewport, room: Box, played: Round, keymap: Keymap) -> Node:
        keys = {seat: seat_keys(played.game.config, keymap, seat) for seat in played.people}
        box = room.centred(200, 46 + sum(4 + LINE * (1 + len(own)) for own in keys.values()))
        line = Box(box.x + 10, box.y + 5, box.w - 20, 34)
        children = [text(line, str(self._count), "accent", "centre", bold=True, size=4)]
        for seat, own in keys.items():
            line = line.below(LINE, gap=4)
            children.append(text(line, played.players[seat].name, "title", bold=True))
            for label, bound in own:
                children.append(pair(view, line := line.below(LINE), label, bound, "dim", "ink"))
        return Node(Role.NOTICE, box, children=children, look=Look("panel", "wall"))
