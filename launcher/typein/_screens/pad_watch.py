"""Gamepads in the window: turning their buttons into events, and knowing who holds each."""

import logging
import sys
import threading
from pathlib import Path
from typing import Any, NamedTuple

from typein._base.i18n import tr
from typein._desktop.gamepads import ButtonEvent, Gamepads, PlugEvent, load
from typein._play.round import Round
from typein._ui.driver import Driver
from typein._ui.events import Device, Press, Release
from typein._ui.shell import Shell

logger = logging.getLogger(__name__)

# Each poll wakes the computer, but a tap that falls between two polls can be missed.
BUSY_POLL_SECONDS = 0.008
RESTING_POLL_SECONDS = 0.033  # shorter than a finger's tap
BEHIND_POLL_SECONDS = 0.25  # presses are dropped while another window is in front
RESTING_AFTER_SECONDS = 5.0

FIRST_REPEAT_SECONDS = 0.35
NEXT_REPEAT_SECONDS = 0.08


class PadSeating:
    """Which gamepad is whose. It goes by name, since players change seats between rounds."""

    def __init__(self) -> None:
        self._names_by_pad: dict[int, str] = {}

    def seat_of(self, pad: int, round_: Round) -> str | None:
        """Return the seat that a pad plays. A person who plays alone may use any pad."""
        if len(round_.people) == 1:
            return round_.people[0]
        name = self._names_by_pad.get(pad)
        return next((seat for seat in round_.people if round_.players[seat].name == name), None)

    def is_taken(self, seat: str, round_: Round) -> bool:
        return len(round_.people) > 1 and round_.players[seat].name in self._names_by_pad.values()

    def take_seat(self, pad: int, round_: Round) -> str | None:
        """Give a pad the first free seat, by preference one that can act, and return that seat."""
        free_seats = [seat for seat in round_.people if not self.is_taken(seat, round_)]
        if not free_seats:
            return None
        seat = next((seat for seat in free_seats if seat in round_.active), free_seats[0])
        self._names_by_pad[pad] = round_.players[seat].name
        return seat

    def free_seat(self, pad: int) -> None:
        self._names_by_pad.pop(pad, None)


class _HeldButton(NamedTuple):
    button: str
    repeats_at: float


class PadWatch:
    """Polls the gamepads and sends their events to the shell. SDL is loaded only when needed."""

    def __init__(self, driver: Driver, shell: Shell, seating: PadSeating) -> None:
        self.is_wanted = may_have_pad
        self._driver = driver
        self._shell = shell
        self._seating = seating
        self._loader: threading.Thread | None = None
        self._sdl: Any = None  # from when it is loaded until it is started
        self._pads: Gamepads | None = None
        self._held_by_pad: dict[int, _HeldButton] = {}  # only the last button repeats
        self._last_used = driver.now()

    @property
    def is_listening(self) -> bool:
        return self._pads is not None

    def look(self) -> None:
        """Look for pads, twice a second. While one is plugged in, a faster timer takes over."""
        if self._pads:
            self._poll()
        elif self._sdl:
            self._start_sdl()
        elif not self._loader and self.is_wanted():
            self._loader = threading.Thread(target=self._load_sdl, daemon=True)
            self._loader.start()

    def close(self) -> None:
        if self._pads:
            self._pads.close()
        self._pads = None
        self._sdl = None

    def _load_sdl(self) -> None:
        try:
            self._sdl = load()
        except Exception as error:  # the library raises RuntimeError if its binary is missing
            logger.error("gamepads cannot be used", exc_info=error)

    def _start_sdl(self) -> None:
        try:
            self._pads = Gamepads(self._sdl)
        except OSError as error:
            logger.error("gamepads cannot be used", exc_info=error)
        finally:
            self._sdl = None

    def _poll(self) -> None:
        changes = list(self._pads.poll()) if self._pads else []
        for change in changes:
            self._last_used = self._driver.now()
            if isinstance(change, ButtonEvent):
                self._on_button(change)
            else:
                self._on_plug(change)
        self._repeat_held_buttons()
        if self._pads and self._pads.count:  # a button may have closed the window
            self._driver.call_later("pads", self._seconds_to_next_poll(), self._poll)

    def _repeat_held_buttons(self) -> None:
        now = self._driver.now()
        for pad, held in list(self._held_by_pad.items()):
            if now >= held.repeats_at:
                self._held_by_pad[pad] = _HeldButton(held.button, now + NEXT_REPEAT_SECONDS)
                self._last_used = now
                self._send(Press((held.button,), is_repeat=True, device=Device.PAD, pad=pad))

    def _seconds_to_next_poll(self) -> float:
        if not self._shell.stack.is_in_front:
            return BEHIND_POLL_SECONDS
        unused_for = self._driver.now() - self._last_used
        return RESTING_POLL_SECONDS if unused_for > RESTING_AFTER_SECONDS else BUSY_POLL_SECONDS

    def _on_button(self, change: ButtonEvent) -> None:
        pad, button, is_down = change
        if is_down:
            self._held_by_pad[pad] = _HeldButton(button, self._driver.now() + FIRST_REPEAT_SECONDS)
            self._send(Press((button,), device=Device.PAD, pad=pad))
            return
        held = self._held_by_pad.get(pad)
        if held and held.button == button:
            del self._held_by_pad[pad]
        self._shell.receive(Release((button,), Device.PAD, pad))

    def _send(self, press: Press) -> None:
        if self._shell.stack.is_in_front:  # else the pad is being used for something else
            self._shell.receive(press)

    def _on_plug(self, change: PlugEvent) -> None:
        stack = self._shell.stack
        with self._shell.handling():
            if change.is_connected:
                stack.toast(tr("Pad {number} is ready.", number=change.pad))
                return
            self._seating.free_seat(change.pad)
            stack.toast(tr("Pad {number} has been unplugged.", number=change.pad))
            if stack.screens:
                stack.top.on_interrupted()


def may_have_pad() -> bool:
    """Return whether a gamepad may be plugged in. Only Linux can be asked cheaply."""
    if sys.platform != "linux":
        return True
    devices = Path("/dev/input")
    return any(devices.glob("js*")) or any(devices.glob("by-path/*-joystick"))
