"""The one thing that we ask of the X server ourselves: to show pixels.

Tk has libxcb loaded already. A binding such as xcffib would add cffi, and a tenth to start-up.
"""

import ctypes
import os

Z_PIXMAP, DEPTH = 2, 24


class Connection:
    def __init__(self, display: str) -> None:
        """Raises OSError if there is no library, or no server."""
        self._xcb = xcb = ctypes.CDLL("libxcb.so.1")
        xcb.xcb_connect.restype = xcb.xcb_get_input_focus_reply.restype = ctypes.c_void_p
        self._free = ctypes.CDLL(None).free
        self._server = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(display), None))
        self._pen = 0  # X's "graphics context"
        if xcb.xcb_connection_has_error(self._server):
            self.close()
            raise OSError(f"cannot connect to {display}")

    def put_image(self, window: int, pixels: bytes, x: int, y: int, w: int, h: int) -> None:
        """Four bytes a pixel: blue, green, red and a spare one."""
        xcb, server = self._xcb, self._server
        if not self._pen:
            self._pen = xcb.xcb_generate_id(server)
            xcb.xcb_create_gc(server, self._pen, window, 0, None)
        place = w, h, x, y, 0
        xcb.xcb_put_image(server, Z_PIXMAP, window, self._pen, *place, DEPTH, len(pixels), pixels)

    def flush(self) -> None:
        self._xcb.xcb_flush(self._server)

    def wait(self) -> None:
        """The server answers a question only once it has done all that came before."""
        question = self._xcb.xcb_get_input_focus(self._server)
        answer = self._xcb.xcb_get_input_focus_reply(self._server, question, None)
        self._free(ctypes.c_void_p(answer))

    def close(self) -> None:
        self._xcb.xcb_disconnect(self._server)
