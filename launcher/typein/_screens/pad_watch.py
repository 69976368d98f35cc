"""Gamepads in the window: turning their buttons into events, and knowing who holds each."""

import sys
from pathlib import Path
from typing import NamedTuple

from typein._base.i18n import tr
from typein._desktop.gamepads import ButtonEvent, PlugEvent
from typein._desktop.pad_reader import PadReader
from typein._play.round import Round
from typein._ui.driver import Driver
from typein._ui.events import Device, Press, Release
from typein._ui.shell import Shell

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
    """Sends the gamepads' events to the shell, and repeats a button while it is held."""

    def __init__(self, driver: Driver, shell: Shell, seating: PadSeating) -> None:
        self.is_wanted = may_have_pad
        self.reader: PadReader | None = None
        self._driver = driver
        self._shell = shell
        self._seating = seating
        self._held_by_pad: dict[int, _HeldButton] = {}  # only the last button repeats

    def start_if_wanted(self) -> None:
        """Begin to read the pads, once there may be one."""
        if not self.reader and self.is_wanted():
            self.reader = PadReader(lambda: self._driver.call_from_thread("pads", self._advance))

    def close(self) -> None:
        if self.reader:
            self.reader.close()
        self.reader = None

    def _advance(self) -> None:
        while self.reader and self.reader.events:  # a button may close the window
            event = self.reader.events.popleft()
            if isinstance(event, ButtonEvent):
                self._on_button(event)
            else:
                self._on_plug(event)
        self._repeat_held_buttons()

    def _repeat_held_buttons(self) -> None:
        now = self._driver.now()
        for pad, held in list(self._held_by_pad.items()):
            if now >= held.repeats_at:
                self._held_by_pad[pad] = _HeldButton(held.button, now + NEXT_REPEAT_SECONDS)
                self._send(Press((held.button,), is_repeat=True, device=Device.PAD, pad=pad))
        if self._held_by_pad:
            next_repeat = min(held.repeats_at for held in self._held_by_pad.values())
            self._driver.call_later("pads", next_repeat - now, self._advance)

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
