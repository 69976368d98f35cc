"""Ways to get pixels into the window. Tk's own takes several times as long as the system's."""

import sys
import tkinter as tk
from collections.abc import Iterable
from contextlib import suppress

from PIL import Image

from typein._draw.scene import PIXEL, Box, Patch, compose, compose_into

STRIP = 1 << 16  # the most pixels that are put at a time, so that they stay in the CPU's cache


class Pane:
    """The widget that fills the window. Unless it `keeps_pixels`, it must be told them again."""

    keeps_pixels = False

    def __init__(self, widget: tk.Widget) -> None:
        self.widget = widget
        widget.pack(fill="both", expand=True)

    def put(self, patches: Iterable[Patch], region: Box) -> None:
        """The patches must cover the region."""
        raise NotImplementedError

    def flush(self) -> None:
        """Send off all that was put."""

    def wait(self) -> None:
        """Until it is on screen."""
        self.widget.winfo_pointerxy()

    def close(self) -> None: ...


def new_pane(root: tk.Tk) -> Pane:
    if sys.platform == "win32":
        return WindowsPane(root)
    is_usual_screen = (root.winfo_visual(), root.winfo_depth()) == ("truecolor", 24)
    if sys.platform == "linux" and is_usual_screen:
        with suppress(OSError):
            return X11Pane(root)
    return PhotoPane(root)


class PhotoPane(Pane):
    """It works wherever Tk does."""

    keeps_pixels = True

    def __init__(self, root: tk.Tk) -> None:
        canvas = tk.Canvas(root, highlightthickness=0, background="black")
        super().__init__(canvas)
        self._photo = tk.PhotoImage(master=root)  # it grows to hold what is put
        canvas.create_image(0, 0, anchor="nw", image=self._photo)

    def put(self, patches: Iterable[Patch], region: Box) -> None:
        paste(self._photo, compose(patches, region), region.x, region.y)


if sys.platform == "win32":
    from typein._tk import gdi

    class WindowsPane(Pane):
        def __init__(self, root: tk.Tk) -> None:
            super().__init__(_bare_frame(root))
            self._window = self.widget.winfo_id()
            self._memory = memoryview(bytearray(PIXEL * STRIP))

        def put(self, patches: Iterable[Patch], region: Box) -> None:
            pixels = self._memory[: PIXEL * region.area]
            compose_into(pixels, patches, region)
            gdi.put_image(self._window, pixels, *region)

        def flush(self) -> None:
            gdi.flush()

elif sys.platform == "linux":
    from typein._tk import xcb

    class X11Pane(Pane):
        def __init__(self, root: tk.Tk) -> None:
            self._connection = xcb.connect(root.winfo_screen())
            super().__init__(_bare_frame(root))
            self._window = self.widget.winfo_id()

        def put(self, patches: Iterable[Patch], region: Box) -> None:
            pixels = self._connection.room_for(PIXEL * region.area)
            compose_into(pixels, patches, region)
            self._connection.put_image(self._window, pixels, *region)

        def flush(self) -> None:
            self._connection.flush()

        def wait(self) -> None:
            self._connection.wait()

        def close(self) -> None:
            self._connection.close()


def paste(photo: tk.PhotoImage, image: Image.Image, x: int, y: int) -> None:
    """As an opaque PPM, which is the form that Tk reads quickest."""
    ppm = b"P6 %d %d 255 " % image.size + image.convert("RGB").tobytes()
    photo.tk.call(photo, "put", ppm, "-format", "ppm", "-to", x, y)


def _bare_frame(root: tk.Tk) -> tk.Frame:
    """With no background, Tk never draws on it."""
    return tk.Frame(root, background="")
