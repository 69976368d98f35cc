"""A canvas that examines each call as it is made, so that a fault names the view's own line."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from typein._check.blame import at_caller
from typein._draw.font import composed
from typein._draw.frame import Frame
from typein._files.errors import Refusal

Examiner = Callable[[str, str, str | None, Collection[str]], None]  # glyph, ink, paper, controls


class FussyFrame(Frame):
    def __init__(self, examine: Examiner, *arguments: Any, **options: Any) -> None:
        self._examine = examine
        super().__init__(*arguments, **options)

    def put(
        self,
        x: int,
        y: int,
        glyph: str,
        *,
        ink: str = "ink",
        paper: str | None = None,
        on: Mapping[str, str] | None = None,
        **more: Any,
    ) -> None:
        if not (isinstance(x, int) and isinstance(y, int) and x >= 0 and y >= 0):
            raise at_caller(f"{glyph!r} is put at {x!r}, {y!r}; use whole numbers from 0, 0")
        self._look_at(glyph, ink, paper, on or ())
        super().put(x, y, glyph, ink=ink, paper=paper, on=on, **more)

    def text(
        self, x: int, y: int, text: str, *, ink: str = "ink", paper: str | None = None
    ) -> None:
        for column, letter in enumerate(composed(str(text))):
            if paper or letter != " ":
                self.put(x + column, y, letter, ink=ink, paper=paper)

    def gauge(self, label: str, value: object, *, ink: str = "ink", glyph: str = "") -> None:
        self._look_at(glyph or " ", ink, None, ())
        super().gauge(label, value, ink=ink, glyph=glyph)

    def _look_at(self, glyph: str, ink: str, paper: str | None, controls: Collection[str]) -> None:
        if not all(isinstance(name, str) for name in (glyph, ink, paper or "")):
            raise at_caller(f"a glyph, an ink and a paper are names, not {(glyph, ink, paper)!r}")
        try:
            self._examine(glyph, ink, paper, controls)
        except Refusal as problem:
            raise at_caller(str(problem)) from None
