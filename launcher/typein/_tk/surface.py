"""The window's picture, of which only what changed or was uncovered is drawn again."""

import tkinter as tk
from collections.abc import Sequence

from typein._draw.icon import icon
from typein._draw.scene import Box, Patch, changes, hull, touching
from typein._tk.panes import STRIP, new_pane, paste


class Surface:
    def __init__(self, root: tk.Tk, size: tuple[int, int]) -> None:
        self.pane = new_pane(root)
        self.size = size
        self.repainted: list[Box] = []
        self.uncovered: list[Box] = []  # what the system has wiped since the last picture
        self.shown: Sequence[Patch] = ()
        self._whole = Box(0, 0, 0, 0)

    def show(self, patches: Sequence[Patch]) -> None:
        if self._whole == (0, 0, *self.size):
            self.repainted = changes(self.shown, patches, self._whole)
            if self.uncovered:
                self.repainted.append(hull(self.uncovered))
        else:
            self._whole = Box(0, 0, *self.size)
            self.repainted = [self._whole]
        self.shown, self.uncovered = patches, []
        for region in self.repainted:
            rows, near = max(1, STRIP // region.w), touching(patches, region)
            for y in range(region.y, region.bottom, rows):
                strip = Box(region.x, y, region.w, min(rows, region.bottom - y))
                self.pane.put(touching(near, strip), strip)
        self.pane.flush()


def window_icon(root: tk.Tk) -> tk.PhotoImage:
    """Tk reads a PPM at once, but that cannot say which pixels are clear."""
    image, photo = icon(16), tk.PhotoImage(master=root)
    paste(photo, image, 0, 0)
    for place, alpha in enumerate(image.getchannel("A").tobytes()):
        if not alpha:
            photo.transparency_set(place % 16, place // 16, True)
    return photo.zoom(4)
