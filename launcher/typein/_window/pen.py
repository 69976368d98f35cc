"""Drawing the launcher's screens, in font pixels, and noting where the mouse can act."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from typein._draw.font import font_of
from typein._draw.scene import Bitmap, Box, Patch, Rgb, outline
from typein._draw.theme import Theme
from typein._files.colors import rgb
from typein._window.window import scale_for

Action = Callable[[], object]
Align = Literal["left", "centre", "right"]

LINE = 11
BAR = 14
BUTTON = 16


class Spot(NamedTuple):
    box: Box
    click: Callable[[int, int], object]  # given where, within the box
    drags: bool = False


class Hint(NamedTuple):
    """An entry of the key bar. With an action it is also a button."""

    key: str
    label: str
    action: Action | None = None


class Pen:
    def __init__(self, size: tuple[int, int], theme: Theme) -> None:
        self.scale = scale_for(*size)
        self.whole = Box(0, 0, -(-size[0] // self.scale), -(-size[1] // self.scale))
        self.page = self.whole._replace(h=self.whole.h - BAR)
        self.mouse = -1, -1
        self.patches: list[Patch] = []
        self.spots: list[Spot] = []
        self.theme = theme
        self._fonts = {bold: font_of(theme, bold) for bold in (False, True)}

    def point_at(self, pixel: tuple[int, int]) -> None:
        self.mouse = pixel[0] // self.scale, pixel[1] // self.scale

    def rgb(self, paint: str) -> Rgb:
        return rgb(self.theme.color(paint))

    def fill(self, box: Box, paint: str) -> None:
        self.patches.append((*box.scaled(self.scale), self.rgb(paint), None))

    def border(self, box: Box, paint: str, thickness: int = 1) -> None:
        self.patches += outline(box.scaled(self.scale), self.rgb(paint), thickness * self.scale)

    def picture(self, box: Box, bitmap: Bitmap) -> None:
        self.patches.append((*box.scaled(self.scale), None, bitmap))

    def veil(self, box: Box, color: Rgb, shades: bytes) -> None:
        """Tint a box, given in screen pixels, row by row in a repeating pattern."""
        self.patches.append((*box, color, _stripes(box.w, shades)))

    def width(self, text: str, bold: bool = False) -> int:
        return self._fonts[bold].width(text)

    def wrap(self, text: str, width: int) -> Sequence[str]:
        return self._fonts[False].wrap(text, width)

    def text(
        self,
        box: Box,
        text: str,
        ink: str = "ink",
        align: Align = "left",
        *,
        bold: bool = False,
        size: int = 1,
    ) -> int:
        """One line, cut to the box and centred on its height. Gives the width that it took."""
        font = self._fonts[bold]
        text = font.fit(text, box.w // size)
        width = font.width(text) * size
        x = box.x + {"left": 0, "centre": (box.w - width) // 2, "right": box.w - width}[align]
        if width:
            area = Box(x, box.y + (box.h - 7 * size) // 2, width, 8 * size).scaled(self.scale)
            self.patches.append((*area, self.rgb(ink), font.line(text, self.scale * size)))
        return width

    def paragraph(self, box: Box, text: str, ink: str = "ink", align: Align = "left") -> None:
        """As many lines as the box holds."""
        lines, room = self.wrap(text, box.w), max(1, (box.h + 2) // LINE)
        for row, line in enumerate([*lines[: room - 1], " ".join(lines[room - 1 :])]):
            self.text(Box(box.x, box.y + row * LINE, box.w, LINE - 1), line, ink, align)

    def spot(self, box: Box, action: Action) -> bool:
        """Make a box clickable, and say whether the mouse is over it."""
        self.spots.append(Spot(box, lambda x, y: action()))
        return box.holds(*self.mouse)

    def button(
        self, box: Box, label: str, action: Action, focused: bool, edge: str = "wall"
    ) -> None:
        hovered = self.spot(box, action)
        if focused:
            self.fill(box, "accent")
        else:
            self.border(box, "ink" if hovered else edge)
        self.text(box.inset(2), label, "paper" if focused else "ink", "centre")

    def scrollbar(
        self, track: Box, start: float, share: float, jump: Callable[[float], object]
    ) -> None:
        """`start` and `share` are fractions of the whole. A click gives the new start."""
        upright = track.h > track.w
        length = max(track.w, track.h)
        begin, span = round(start * length), max(6, round(share * length))
        thumb = (
            Box(track.x, track.y + begin, track.w, span)
            if upright
            else Box(track.x + begin, track.y, span, track.h)
        )
        self.fill(track, "panel")
        self.fill(thumb.within(track), "wall")
        self.spots.append(
            Spot(
                track.inset(-2),
                lambda x, y: jump((y if upright else x) / length - share / 2),
                drags=True,
            )
        )

    def key_bar(self, hints: Sequence[Hint], last: Sequence[Hint] = (), status: str = "") -> None:
        """`last` stand at the right and always show. Of `hints`, as many show as fit."""
        bar = Box(0, self.page.bottom, self.whole.w, BAR)
        self.fill(bar, "accent")
        left, right = 6, bar.w
        if status:
            taken = self.text(Box(left, bar.y, bar.w // 2, BAR), status, "paper", bold=True)
            left += -(-(taken + 10) // 24) * 24  # so that the keys hold still as numbers change
        for hint in reversed([hint for hint in last if hint.key]):
            right -= self._hint_width(hint)
            self._hint(right, hint)
        for hint in hints:
            if hint.key and left + self._hint_width(hint) <= right:
                self._hint(left, hint)
                left += self._hint_width(hint)

    def _hint_width(self, hint: Hint) -> int:
        return self.width(hint.key) + self.width(hint.label) + 17

    def _hint(self, x: int, hint: Hint) -> None:
        cap = Box(x, self.page.bottom + 2, self.width(hint.key) + 6, BAR - 3)
        label = Box(cap.right + 3, cap.y, self.width(hint.label), cap.h)
        whole = Box(x, self.page.bottom, self._hint_width(hint) - 6, BAR)
        self.fill(cap, "paper")
        self.text(cap, hint.key, "ink", "centre")
        self.text(label, hint.label, "paper")
        if hint.action and self.spot(whole, hint.action):
            self.fill(Box(label.x, label.bottom - 1, label.w, 1), "paper")


@lru_cache(maxsize=4)
def _stripes(width: int, shades: bytes) -> Bitmap:
    rows = shades * (32 // len(shades) + 1)
    column = Image.frombytes("L", (1, len(rows)), rows)
    return Bitmap(column.resize((width, len(rows)), Image.Resampling.NEAREST))
