"""The window's picture, as the items of one Tk canvas."""

import tkinter as tk
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from typein._graphics.scene import Bitmap, Patch, Rgb, Veil
from typein._graphics.veils import VeilBaker
from typein._ui.tk.photos import PhotoCache, tk_color

BLACK = (0, 0, 0)

Look = tuple[Rgb | None, Bitmap | Veil | None]  # all of a patch but its box


class CanvasItem(NamedTuple):
    id: int
    photo: tk.Image | None  # None for a rectangle


class Surface:
    """A canvas with a rectangle or an image for each patch. Only what has changed is touched."""

    def __init__(self, root: tk.Tk, size: tuple[int, int]) -> None:
        self.canvas = tk.Canvas(root, background="black", borderwidth=0, highlightthickness=0)
        self.canvas.pack(fill="both", expand=True)
        self.size = size
        self.shown: Sequence[Patch] = ()
        self._background = BLACK
        self._baker = VeilBaker()
        self._items: dict[Patch, CanvasItem] = {}  # from the bottom up
        self._photos = PhotoCache(self.canvas)

    def show(self, patches: Sequence[Patch]) -> None:
        """Make the canvas show these patches, moving old items where it can."""
        if patches == self.shown:
            return
        wanted = _without_repeats(self._baker.bake(patches))
        # Tk paints the background in any case, so a rectangle as large would be painted twice.
        background = BLACK
        while wanted and self._is_backdrop(wanted[0]):
            _, _, _, _, color, _ = wanted.pop(0)
            background = color or BLACK
        self._set_background(background)
        unchanged = self._unchanged_items(wanted)
        spares: defaultdict[Look, list[CanvasItem]] = defaultdict(list)
        for patch, item in self._items.items():
            if patch not in unchanged:
                spares[_look_of(patch)].append(item)

        items: dict[Patch, CanvasItem] = {}
        beneath = None
        for patch in wanted:
            if patch in unchanged:
                item = unchanged[patch]
            else:
                alike = spares[_look_of(patch)]
                item = alike.pop() if alike else self._create(patch)
                self._place(item, patch, beneath)
            items[patch] = item
            beneath = item

        self.canvas.delete(*(item.id for alike in spares.values() for item in alike))
        self._items = items
        self.shown = list(patches)
        self._photos.trim()

    def close(self) -> None:
        """Free the photos now. Later, the collector might do so in a thread that Tk refuses."""
        self._items.clear()
        self._photos.clear()

    def _is_backdrop(self, patch: Patch) -> bool:
        """Return whether a patch is a plain rectangle that fills the canvas."""
        x, y, w, h, _, bitmap = patch
        width, height = self.size
        return bitmap is None and x <= 0 and y <= 0 and x + w >= width and y + h >= height

    def _set_background(self, color: Rgb) -> None:
        if color != self._background:  # any configuring redraws the whole canvas
            self._background = color
            self.canvas.configure(background=tk_color(color))

    def _unchanged_items(self, wanted: Sequence[Patch]) -> dict[Patch, CanvasItem]:
        """Return the items that already show a wanted patch, and are stacked in the right order."""
        levels = {patch: level for level, patch in enumerate(self._items)}
        unchanged = {}
        highest = -1
        for patch in wanted:
            level = levels.get(patch, -1)
            if level > highest:
                unchanged[patch] = self._items[patch]
                highest = level
        return unchanged

    def _create(self, patch: Patch) -> CanvasItem:
        x, y, _, _, color, bitmap = patch
        if isinstance(bitmap, Bitmap):
            photo = self._photos.get(bitmap, color)
            return CanvasItem(self.canvas.create_image(x, y, anchor="nw", image=photo), photo)
        fill = tk_color(color or BLACK)
        return CanvasItem(self.canvas.create_rectangle(x, y, x, y, fill=fill, outline=""), None)

    def _place(self, item: CanvasItem, patch: Patch, beneath: CanvasItem | None) -> None:
        x, y, w, h, _, _ = patch
        if item.photo is None:
            self.canvas.coords(item.id, x, y, x + w, y + h)
        else:
            self.canvas.coords(item.id, x, y)
        if beneath is None:
            self.canvas.tag_lower(item.id)
        else:
            self.canvas.tag_raise(item.id, beneath.id)


def _look_of(patch: Patch) -> Look:
    _, _, _, _, color, bitmap = patch
    return color, bitmap


def _without_repeats(patches: Sequence[Patch]) -> list[Patch]:
    """Keep the topmost of equal patches. Drop empty ones, which Tk would draw a pixel wide."""
    from_the_top = dict.fromkeys(reversed(patches))
    return [patch for patch in reversed(from_the_top) if patch[2] > 0 and patch[3] > 0]
