"""The one thing that we ask of the X server ourselves: to show pixels.

Tk has libxcb loaded already. A binding such as xcffib would add cffi, and a tenth to start-up.
"""

import ctypes
import mmap
import os
import sys
from contextlib import suppress

assert sys.platform == "linux"

Z_PIXMAP, DEPTH = 2, 24
CLOSE_ON_EXEC = 1
MEMORY = 1 << 20  # bytes of pixels that can be on their way


def connect(display: str) -> "Connection":
    """Raises OSError if there is no library, or no server."""
    if display.startswith(":"):  # it is on this computer
        with suppress(OSError):
            return SharingConnection(display)
    return Connection(display)


class Connection:
    """It sends the pixels through its socket."""

    def __init__(self, display: str) -> None:
        self._xcb = xcb = ctypes.CDLL("libxcb.so.1")
        for function in (xcb.xcb_connect, xcb.xcb_get_input_focus_reply, xcb.xcb_request_check):
            function.restype = ctypes.c_void_p
        self._free = ctypes.CDLL(None).free
        self._server = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(display), None))
        self._pen = 0  # X's "graphics context"
        self._memory = mmap.mmap(-1, MEMORY)
        if xcb.xcb_connection_has_error(self._server):
            self.close()
            raise OSError(f"cannot connect to {display}")

    def room_for(self, size: int) -> memoryview:
        """Where to compose the next image."""
        return memoryview(self._memory)[:size]

    def put_image(self, window: int, pixels: memoryview, x: int, y: int, w: int, h: int) -> None:
        """Four bytes a pixel: blue, green, red and a spare one."""
        target, place = (window, self._pen_for(window)), (w, h, x, y, 0)
        start = ctypes.byref(ctypes.c_char.from_buffer(pixels))
        self._xcb.xcb_put_image(self._server, Z_PIXMAP, *target, *place, DEPTH, len(pixels), start)

    def flush(self) -> None:
        self._xcb.xcb_flush(self._server)

    def wait(self) -> None:
        """The server answers a question only once it has done all that came before."""
        question = self._xcb.xcb_get_input_focus(self._server)
        answer = self._xcb.xcb_get_input_focus_reply(self._server, question, None)
        self._free(ctypes.c_void_p(answer))

    def close(self) -> None:
        self._xcb.xcb_disconnect(self._server)

    def _pen_for(self, window: int) -> int:
        if not self._pen:
            self._pen = self._xcb.xcb_generate_id(self._server)
            self._xcb.xcb_create_gc(self._server, self._pen, window, 0, None)
        return self._pen


class SharingConnection(Connection):
    """The server reads the pixels from our memory, which takes a fraction of the time."""

    def __init__(self, display: str) -> None:
        self._shm = ctypes.CDLL("libxcb-shm.so.0")
        super().__init__(display)
        self._used = 0  # bytes that the server may not have read yet
        try:
            self._segment = self._share()
        except (OSError, AttributeError) as error:  # an old C library has no memfd_create
            self.close()
            raise OSError(error) from None

    def room_for(self, size: int) -> memoryview:
        if self._used + size > MEMORY:
            self.wait()
        return memoryview(self._memory)[self._used : self._used + size]

    def put_image(self, window: int, pixels: memoryview, x: int, y: int, w: int, h: int) -> None:
        target, place = (window, self._pen_for(window)), (w, h, 0, 0, w, h, x, y)
        source = self._segment, self._used
        self._shm.xcb_shm_put_image(self._server, *target, *place, DEPTH, Z_PIXMAP, False, *source)
        self._used += len(pixels)

    def wait(self) -> None:
        super().wait()
        self._used = 0

    def _share(self) -> int:
        """Gives the server's name for our memory."""
        xcb, server = self._xcb, self._server
        # Not os.memfd_create, which some builds of Python lack. libxcb closes it, once it is sent.
        file = ctypes.CDLL(None).memfd_create(b"pixels", CLOSE_ON_EXEC)
        os.ftruncate(file, MEMORY)
        self._memory, segment = mmap.mmap(file, MEMORY), xcb.xcb_generate_id(server)
        request = self._shm.xcb_shm_attach_fd_checked(server, segment, file, True)
        if xcb.xcb_request_check(server, request) or xcb.xcb_connection_has_error(server):
            raise OSError("the server cannot share memory")
        return int(segment)
