"""The size, the scale and the fonts that a screen is laid out for.

Layout is in font pixels. Each is a square of `scale` screen pixels on a side.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from typein._base.colors import rgb
from typein._graphics.font import font_of
from typein._graphics.scene import Box, Rgb
from typein._graphics.theme import Theme

DEFAULT_SIZE = 640, 360
ROOMY_SIZE = 480, 300  # a larger window gets a larger scale, as long as this much is left
SMALL_SIZE = 320, 180  # every screen is laid out to fit this
TINY_SIZE = 160, 120  # forms and games fit even this

# Below these, margins are kept small.
NARROW_WIDTH = 400
LOW_HEIGHT = 240

LINE_HEIGHT = 11
BUTTON_HEIGHT = 16
KEY_BAR_HEIGHT = 14


class Viewport:
    """The room and the theme that a screen is laid out for. It also measures text."""

    def __init__(self, size: tuple[int, int], theme: Theme, scale: int, on_pad: bool) -> None:
        """Make a viewport of a size in screen pixels. `on_pad` means a gamepad was used last."""
        width, height = size
        self.theme = theme
        self.scale = scale
        self.on_pad = on_pad
        self.bounds = Box(0, 0, math.ceil(width / scale), math.ceil(height / scale))
        self.page = self.bounds._replace(h=self.bounds.h - KEY_BAR_HEIGHT)  # above the key bar
        self.is_narrow = self.bounds.w < NARROW_WIDTH
        self.is_low = self.bounds.h < LOW_HEIGHT
        self.fonts = {bold: font_of(theme, bold) for bold in (False, True)}
        self.rgb = lru_cache(maxsize=256)(self._rgb)
        self._enlarged: dict[tuple[int, int], Viewport] = {}

    def at_least(self, min_size: tuple[int, int]) -> "Viewport":
        """Return this viewport if it is large enough, or else a larger one to scroll within it."""
        min_width, min_height = min_size
        if self.bounds.w >= min_width and self.bounds.h >= min_height:
            return self
        if min_size not in self._enlarged:
            width = max(self.bounds.w, min_width) * self.scale
            height = max(self.bounds.h, min_height) * self.scale
            enlarged = Viewport((width, height), self.theme, self.scale, self.on_pad)
            self._enlarged[min_size] = enlarged
        return self._enlarged[min_size]

    def width(self, text: str, bold: bool = False) -> int:
        return self.fonts[bold].width(text)

    def width_within(self, room: int, text: str) -> int:
        """Return the width of a text once it has been cut short to fit the room."""
        return self.width(self.fonts[False].fit(text, room))

    def wrap(self, text: str, width: int, bold: bool = False) -> Sequence[str]:
        return self.fonts[bold].wrap(text, width)

    def height(self, text: str, width: int) -> int:
        """Return the height of a text once it has been wrapped to the width."""
        return LINE_HEIGHT * len(self.wrap(text, width)) if text else 0

    def keeps_words_whole(self, text: str, width: int, bold: bool = False) -> bool:
        """Return whether a text can be wrapped to the width without breaking a word."""
        return all(self.width(word, bold) <= width for word in text.split())

    def _rgb(self, paint: str) -> Rgb:
        return rgb(self.theme.color(paint))


@lru_cache(maxsize=2)
def cached_viewport(size: tuple[int, int], theme: Theme, percent: int, on_pad: bool) -> Viewport:
    """Return a window's viewport. It is the same object each time, so caches can key on it."""
    return Viewport(size, theme, scale_for(*size, percent), on_pad)


def scale_for(width: int, height: int, percent: int) -> int:
    """Return the scale for a window of this many screen pixels, at a text size in percent."""

    def largest_scale_leaving(size: tuple[int, int]) -> int:
        return min(width // size[0], height // size[1])

    legible = min(2, largest_scale_leaving(SMALL_SIZE))
    usual = max(1, legible, largest_scale_leaving(ROOMY_SIZE))
    return (usual * percent + 50) // 100
