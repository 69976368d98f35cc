"""The Tk canvas: one photo image, into which only what changed is put."""

import os
import sys
import tkinter as tk
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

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
        _paste(self.photo, compose(self._shown, region), region.x, region.y)


def window_icon(root: tk.Tk) -> tk.PhotoImage:
    """Tk reads a PPM at once, but that cannot say which pixels are clear."""
    image, photo = icon(16), tk.PhotoImage(master=root)
    _paste(photo, image.convert("RGB"), 0, 0)
    for place, alpha in enumerate(image.getchannel("A").tobytes()):
        if not alpha:
            photo.transparency_set(place % 16, place // 16, True)
    return photo.zoom(4)


def _paste(photo: tk.PhotoImage, image: Image.Image, x: int, y: int) -> None:
    """`put` spends half its time spelling the bytes out as text, so a file in memory is quicker."""
    ppm = b"P6 %d %d 255 " % image.size + image.tobytes()
    source: tuple[str, object] = "put", ppm
    if sys.platform == "linux":
        with suppress(OSError):  # a limit on the size of files holds for this one too
            if (spool := _spool()) and os.pwrite(spool[0], ppm, 0) == len(ppm):
                source = "read", spool[1]
    photo.tk.call(photo, *source, "-format", "ppm", "-to", x, y)


@cache
def _spool() -> tuple[int, str] | None:
    """A file in memory and its name, where the system has such things."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            descriptor = os.memfd_create("typein-pixels")
            if (path := Path(f"/proc/self/fd/{descriptor}")).exists():
                return descriptor, str(path)
    return None
