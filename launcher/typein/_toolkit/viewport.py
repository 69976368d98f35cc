"""The room and the font that a screen is laid out for."""

from collections.abc import Sequence
from functools import lru_cache

from typein._draw.font import font_of
from typein._draw.scene import Box, Rgb
from typein._draw.theme import Theme
from typein._formats.colors import rgb
from typein._toolkit.sizes import KEY_BAR, scale_for


@lru_cache(maxsize=2)
def viewport(
    size: tuple[int, int], theme: Theme, percent: int = 100, on_pad: bool = False
) -> "Viewport":
    """The same one each time, so that whatever was measured for it can be cached."""
    return Viewport(size, theme, percent, on_pad)


class Viewport:
    """Sizes are in font pixels, each of which is `scale` screen pixels."""

    def __init__(self, size: tuple[int, int], theme: Theme, percent: int, on_pad: bool) -> None:
        self.theme, self.on_pad = theme, on_pad
        self.scale = scale_for(*size, percent)
        self.whole = Box(0, 0, -(-size[0] // self.scale), -(-size[1] // self.scale))
        self.page = self.whole._replace(h=self.whole.h - KEY_BAR)
        self.fonts = {bold: font_of(theme, bold) for bold in (False, True)}
        self.rgb = lru_cache(maxsize=256)(self._rgb)

    def _rgb(self, paint: str) -> Rgb:
        return rgb(self.theme.color(paint))

    def width(self, text: str, bold: bool = False) -> int:
        return self.fonts[bold].width(text)

    def width_within(self, room: int, text: str, bold: bool = False) -> int:
        """Once it has been cut short to fit."""
        return self.width(self.fonts[bold].fit(text, room), bold)

    def wrap(self, text: str, width: int) -> Sequence[str]:
        return self.fonts[False].wrap(text, width)
