"""The Tk canvas: one photo image, into which only what changed is put."""

import tkinter as tk
from collections.abc import Sequence

from PIL import Image

from typein._draw.icon import icon
from typein._draw.scene import Box, Patch, changes, compose

STRIP = 1 << 16  # pixels composed at a time: larger buffers cost a page fault for every 4 KiB


class Surface:
    def __init__(self, root: tk.Tk, size: tuple[int, int]) -> None:
        self.canvas = tk.Canvas(root, highlightthickness=0, background="black")
        self.canvas.pack(fill="both", expand=True)
        self.photo = tk.PhotoImage(master=root, width=size[0], height=size[1])
        self.canvas.create_image(0, 0, anchor="nw", image=self.photo)
        self.size = size
        self.repainted: list[Box] = []
        self._shown: Sequence[Patch] = ()
        self._whole = Box(0, 0, 0, 0)

    def show(self, patches: Sequence[Patch]) -> None:
        if self._whole == (0, 0, *self.size):
            self.repainted = changes(self._shown, patches, self._whole)
        else:
            self._whole = Box(0, 0, *self.size)
            self.photo.configure(width=self._whole.w, height=self._whole.h)
            self.repainted = [self._whole]
        self._shown = patches
        for region in self.repainted:
            rows = max(1, STRIP // region.w)
            for y in range(region.y, region.bottom, rows):
                self._put(Box(region.x, y, region.w, min(rows, region.bottom - y)))

    def _put(self, region: Box) -> None:
        ppm = _ppm(compose(self._shown, region))
        self.photo.tk.call(self.photo, "put", ppm, "-format", "ppm", "-to", region.x, region.y)


def window_icon(root: tk.Tk) -> tk.PhotoImage:
    """Tk reads a PPM at once, but that cannot say which pixels are clear."""
    image, photo = icon(16), tk.PhotoImage(master=root)
    photo.tk.call(photo, "put", _ppm(image.convert("RGB")), "-format", "ppm")
    for place, alpha in enumerate(image.getchannel("A").tobytes()):
        if not alpha:
            photo.transparency_set(place % 16, place // 16, True)
    return photo.zoom(4)


def _ppm(image: Image.Image) -> bytes:
    return b"P6 %d %d 255 " % image.size + image.tobytes()
