"""Drawing straight into a window on Windows, read back through Windows itself."""

import ctypes
import sys
from itertools import product

import pytest
from PIL import Image

from typein._draw.scene import Bitmap, Box
from typein._tk.panes import new_pane
from typein._tk.root import open_root

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this pane")

ERASE_NOW = 0x1 | 0x4 | 0x200  # RDW_INVALIDATE, RDW_ERASE, RDW_ERASENOW


@pytest.fixture
def pane():
    root = open_root()
    root.attributes("-topmost", True)
    pane = new_pane(root)
    root.geometry("200x200")
    pane.widget.wait_visibility()
    root.update()
    yield pane
    root.destroy()


def color_at(pane, x, y):
    window = pane.widget.winfo_id()
    context = ctypes.windll.user32.GetDC(window)
    color = ctypes.windll.gdi32.GetPixel(context, x, y)
    ctypes.windll.user32.ReleaseDC(window, context)
    return tuple(color.to_bytes(3, "little"))


def test_each_pixel_lands_in_its_place_and_windows_does_not_erase_it(pane):
    image = Image.frombytes("RGB", (5, 3), bytes(range(0, 225, 5)))
    pane.put([(30, 20, 5, 3, None, Bitmap(image))], Box(30, 20, 5, 3))
    pane.flush()
    ctypes.windll.user32.RedrawWindow(pane.widget.winfo_id(), None, None, ERASE_NOW)
    for x, y in product(range(5), range(3)):
        assert color_at(pane, 30 + x, 20 + y) == image.getpixel((x, y))
