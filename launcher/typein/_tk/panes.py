"""Ways to get pixels into the window. Tk's own takes several times as long as the system's."""

import sys
import tkinter as tk
from contextlib import suppress

from PIL import Image


class Pane:
    """The widget that fills the window. Unless it `keeps_pixels`, it must be told them again."""

    keeps_pixels = False

    def __init__(self, widget: tk.Widget) -> None:
        self.widget = widget
        widget.pack(fill="both", expand=True)

    def put(self, image: Image.Image, x: int, y: int) -> None:
        """Its alpha is ignored."""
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

    def put(self, image: Image.Image, x: int, y: int) -> None:
        paste(self._photo, image, x, y)


if sys.platform == "win32":
    from typein._tk import gdi

    class WindowsPane(Pane):
        def __init__(self, root: tk.Tk) -> None:
            super().__init__(_bare_frame(root))
            self._window = self.widget.winfo_id()

        def put(self, image: Image.Image, x: int, y: int) -> None:
            gdi.put_image(self._window, image.tobytes("raw", "BGRA"), x, y, *image.size)

        def flush(self) -> None:
            gdi.flush()


class X11Pane(Pane):
    def __init__(self, root: tk.Tk) -> None:
        from typein._tk.xcb import Connection

        self._connection = Connection(root.winfo_screen())
        super().__init__(_bare_frame(root))
        self._window = self.widget.winfo_id()

    def put(self, image: Image.Image, x: int, y: int) -> None:
        self._connection.put_image(self._window, image.tobytes("raw", "BGRA"), x, y, *image.size)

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
