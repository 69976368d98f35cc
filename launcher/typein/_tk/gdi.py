"""The one thing that we ask of Windows ourselves: to show pixels.

Pillow's ImageWin would make a bitmap for every piece, and before Pillow 11 it fails on a window.
"""

import ctypes
import struct
import sys

assert sys.platform == "win32"

BITMAP_HEADER = struct.Struct("IiiHH24x")  # its own size, width, height, planes, bits a pixel

# Copies of our own, so that the types set here change nothing for a plugin.
_user, _gdi = ctypes.WinDLL("user32"), ctypes.WinDLL("gdi32")
_user.GetDC.restype = ctypes.c_void_p


def put_image(window: int, pixels: memoryview, x: int, y: int, w: int, h: int) -> None:
    """Four bytes a pixel: blue, green, red and a spare one."""
    header = BITMAP_HEADER.pack(BITMAP_HEADER.size, w, -h, 1, 32)  # minus: the top row is first
    handle = ctypes.c_void_p(window)
    context = ctypes.c_void_p(_user.GetDC(handle))
    start = ctypes.byref(ctypes.c_char.from_buffer(pixels))
    try:
        _gdi.SetDIBitsToDevice(context, x, y, w, h, 0, 0, 0, h, start, header, 0)
    finally:
        _user.ReleaseDC(handle, context)


def flush() -> None:
    _gdi.GdiFlush()
