"""The little of Windows' COM that a shortcut needs. pywin32 would add 7 MB to the installer."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

assert sys.platform == "win32"

IN_PROCESS = 1
QUERY_INTERFACE, RELEASE = 0, 2


def guid(text: str) -> bytes:
    return UUID(text).bytes_le


class Interface(ctypes.c_void_p):
    def call(self, method: int, *arguments: object) -> None:
        """Methods are numbered in the order of the SDK's header. A failure raises OSError."""
        table = ctypes.cast(self, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
        pointers = [ctypes.c_void_p] * (1 + len(arguments))
        ctypes.WINFUNCTYPE(ctypes.HRESULT, *pointers)(table[method])(self, *arguments)

    @contextmanager
    def also(self, interface: bytes) -> Iterator[Interface]:
        """The same object, through another of its interfaces."""
        self.call(QUERY_INTERFACE, interface, ctypes.byref(other := Interface()))
        try:
            yield other
        finally:
            other.call(RELEASE)


@contextmanager
def create(kind: bytes, interface: bytes) -> Iterator[Interface]:
    ctypes.windll.ole32.CoInitialize(None)  # it only fails if this thread has COM already
    made = Interface()
    ctypes.oledll.ole32.CoCreateInstance(kind, None, IN_PROCESS, interface, ctypes.byref(made))
    try:
        yield made
    finally:
        made.call(RELEASE)
