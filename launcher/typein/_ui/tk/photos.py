"""Pillow's images as Tk's."""

import tkinter as tk
import weakref

from PIL import Image

from typein._graphics.scene import Bitmap, Rgb, image_file_bytes

# Limits for the cache of photos. On Windows each takes a GDI handle, and a process has 10,000.
MOST_PHOTOS = 512
MOST_PIXELS = 1_200_000


class PhotoCache:
    """Tk's copies of the bitmaps that were shown lately. It keeps no bitmap alive."""

    def __init__(self, master: tk.Misc) -> None:
        self._master = master
        # Tk frees the display's copy of an image that no widget uses, and is slow to make it again.
        self._unseen_canvas = tk.Canvas(master)
        # The most recently used is last.
        self._photos: dict[tuple[weakref.ref[Bitmap], Rgb | None], tk.Image] = {}
        self._has_grown = False

    def get(self, bitmap: Bitmap, color: Rgb | None) -> tk.Image:
        """Return Tk's image of a picture, or of a mask that is filled with the colour."""
        key = weakref.ref(bitmap), color
        photo = self._photos.pop(key, None)
        if photo is None:
            photo = _tk_image_of(bitmap.image, self._master, color)
            self._unseen_canvas.create_image(0, 0, image=photo, tags=str(photo))
            self._has_grown = True
        self._photos[key] = photo
        return photo

    def trim(self) -> None:
        """Forget the oldest, and any whose bitmap has gone. An item keeps the one it shows."""
        if not self._has_grown:
            return
        self._has_grown = False
        pixels = 0
        for age, (reference, color) in enumerate(reversed(list(self._photos))):
            if bitmap := reference():
                pixels += bitmap.area
            if bitmap is None or age >= MOST_PHOTOS or pixels > MOST_PIXELS:
                photo = self._photos.pop((reference, color))
                self._unseen_canvas.delete(str(photo))

    def clear(self) -> None:
        self._photos.clear()


def tk_color(color: Rgb) -> str:
    return "#" + bytes(color).hex()


def _tk_image_of(image: Image.Image, master: tk.Misc, color: Rgb | None) -> tk.Image:
    """Return a two-tone mask as a Tk bitmap, which is far quicker to make, and else a photo."""
    if color and image.mode == "1":
        return tk.BitmapImage(master=master, data=image.tobitmap(), foreground=tk_color(color))
    return photo_of(image, master, color)


def photo_of(image: Image.Image, master: tk.Misc, color: Rgb | None = None) -> tk.PhotoImage:
    """Return a photo of an RGB or RGBA picture, or of a mask that is filled with the colour.

    Tk is given a file that it reads itself, since some Pythons cannot load ImageTk.
    """
    file_format = "PPM" if image.mode == "RGB" else "PNG"
    picture = _filled(image, color) if color else image
    data = image_file_bytes(picture, file_format, compress_level=1)
    photo = tk.PhotoImage(master=master, width=image.width, height=image.height)
    # `photo.put` cannot name the format before Python 3.13, and Tk is slow to guess it.
    master.tk.call(photo, "put", data, "-format", file_format)
    return photo


def _filled(mask: Image.Image, color: Rgb) -> Image.Image:
    """Return a mask in one colour. With a palette, it is a quarter of the bytes of RGBA."""
    image = mask.copy()
    image.putpalette(bytes(color) * 256)
    image.info["transparency"] = bytes(range(256))
    return image
