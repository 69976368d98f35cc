"""Drawing the launcher's screens, in font pixels, and noting where the mouse can act."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from typein._draw.font import font_of
from typein._draw.scene import Bitmap, Box, Patch, Rgb, outline
from typein._draw.theme import Theme
from typein._formats.colors import rgb
from typein._window.window import scale_for

Action = Callable[[], object]
Align = Literal["left", "centre", "right"]

LINE = 11
BAR = 14
BUTTON = 16


class Spot(NamedTuple):
    box: Box
    click: Callable[[int, int], object]  # given where, within the box
    drag: Callable[[int, int], object] | None = None  # ... as the mouse moves on, held down


class Pen:
    def __init__(self, size: tuple[int, int], theme: Theme) -> None:
        self.scale = scale_for(*size)
        self.whole = Box(0, 0, -(-size[0] // self.scale), -(-size[1] // self.scale))
        self.page = self.whole._replace(h=self.whole.h - BAR)
        self.mouse = -1, -1
        self.caret = Box(0, 0, 1, LINE)  # where text is being typed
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

    def pair(self, line: Box, label: str, value: str, ink: str, value_ink: str) -> None:
        """A label at the left, and a value in what room it leaves at the right."""
        taken = self.text(line, label, ink) + 4
        self.text(line._replace(x=line.x + taken, w=line.w - taken), value, value_ink, "right")

    def paragraph(self, box: Box, text: str, ink: str = "ink", align: Align = "left") -> None:
        """As many lines as the box holds."""
        lines, room = self.wrap(text, box.w), max(1, (box.h + 2) // LINE)
        for row, line in enumerate([*lines[: room - 1], " ".join(lines[room - 1 :])]):
            self.text(Box(box.x, box.y + row * LINE, box.w, LINE - 1), line, ink, align)

    def spot(self, box: Box, action: Action) -> bool:
        """Make a box clickable, and say whether the mouse is over it."""
        self.spots.append(Spot(box, lambda x, y: action()))
        return box.holds(*self.mouse)

    def drag(self, box: Box, action: Callable[[int, int], object]) -> None:
        """Make a box answer a click, and each move of the mouse while the button stays down."""
        self.spots.append(Spot(box, action, action))

    def sweep(self, box: Box, action: Callable[[int, bool], object]) -> None:
        self.spots.append(Spot(box, lambda x, y: action(x, False), lambda x, y: action(x, True)))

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
        if upright:
            thumb = track._replace(y=track.y + begin, h=span)
        else:
            thumb = track._replace(x=track.x + begin, w=span)
        self.fill(track, "panel")
        self.fill(thumb.within(track), "wall")
        self.drag(track.inset(-2), lambda x, y: jump((y if upright else x) / length - share / 2))


@lru_cache(maxsize=4)
def _stripes(width: int, shades: bytes) -> Bitmap:
    rows = shades * (32 // len(shades) + 1)
    column = Image.frombytes("L", (1, len(rows)), rows)
    return Bitmap(column.resize((width, len(rows)), Image.Resampling.NEAREST))
