"""A dialog for long work, which keeps the window alive and can be cancelled."""

from __future__ import annotations

import time
from collections.abc import Sequence

from typein._draw.scene import Box
from typein._window.dialogs import Dialog
from typein._window.pen import Pen
from typein._window.rows import Button, Row, gap


class Progress(Dialog):
    width = 340
    status = ""
    share: float | None = None  # of the work that is done, if that is known

    def rows(self) -> Sequence[Row]:
        return [Row(self.status), gap(), Row(paint=self._draw_bar, height=10)]

    def buttons(self) -> Sequence[Button]:
        return [Button("Cancel", self.cancel)]

    def _draw_bar(self, pen: Pen, box: Box, focused: bool) -> None:
        track = Box(box.x + 5, box.y, box.w - 10, box.h)
        pen.border(track, "wall")
        inner = track.inset(2)
        if self.share is None:  # a block that runs to and fro
            swing = abs(time.monotonic() / 1.5 % 2 - 1)
            pen.fill(Box(inner.x + int(swing * (inner.w - 40)), inner.y, 40, inner.h), "accent")
        else:
            pen.fill(inner._replace(w=int(self.share * inner.w)), "accent")
