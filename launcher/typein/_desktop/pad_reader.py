"""The thread that watches the gamepads, so that the window wakes only when one is used."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable

from typein._desktop.gamepads import ButtonEvent, Gamepads, PlugEvent, load

logger = logging.getLogger(__name__)

# Each poll wakes the computer, but a tap that falls between two polls can be missed.
BUSY_POLL_SECONDS = 0.008
RESTING_POLL_SECONDS = 0.04  # shorter than a finger's tap
UNPLUGGED_POLL_SECONDS = 0.5
RESTING_AFTER_SECONDS = 5.0
CLOSING_SECONDS = 1.0  # the longest that quitting waits for SDL


class PadReader:
    """Loads SDL and polls it. Its thread calls `on_events` whenever it has added to `events`."""

    def __init__(self, on_events: Callable[[], object]) -> None:
        self.events: deque[PlugEvent | ButtonEvent] = deque()
        self.is_listening = False
        self._on_events = on_events
        self._is_closed = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._is_closed.set()
        self._thread.join(CLOSING_SECONDS)

    def _run(self) -> None:
        try:
            pads = Gamepads(load())
            self.is_listening = True
            self._poll_until_closed(pads)
            pads.close()
        except Exception:  # such as the library's RuntimeError, if its binary is missing
            logger.exception("gamepads cannot be used")

    def _poll_until_closed(self, pads: Gamepads) -> None:
        rests_at = 0.0
        while not self._is_closed.is_set():
            if events := list(pads.poll()):
                self.events.extend(events)
                self._on_events()
                rests_at = time.monotonic() + RESTING_AFTER_SECONDS
            if not pads.count:
                self._is_closed.wait(UNPLUGGED_POLL_SECONDS)
            elif time.monotonic() < rests_at:
                time.sleep(BUSY_POLL_SECONDS)
            else:
                time.sleep(RESTING_POLL_SECONDS)
