"""Gamepads, through SDL's controller mappings. SDL has no window here, so it is polled."""

import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

MOST_PADS = 4
FULL_TILT = 32767
# These are shares of a stick's travel. The gap between them keeps it from chattering.
PRESS_TILT = 0.5
RELEASE_TILT = 0.35

# The names of the buttons and axes, by SDL's numbers for them.
BUTTONS = {
    0: "pad-a",
    1: "pad-b",
    2: "pad-x",
    3: "pad-y",
    4: "pad-back",
    6: "pad-start",
    9: "pad-lb",
    10: "pad-rb",
    11: "pad-up",
    12: "pad-down",
    13: "pad-left",
    14: "pad-right",
}
STICK = {0: ("pad-left", "pad-right"), 1: ("pad-up", "pad-down")}
TRIGGERS = {4: "pad-lt", 5: "pad-rt"}


class PlugEvent(NamedTuple):
    """A gamepad has been connected or disconnected."""

    pad: int  # from 1
    is_connected: bool


class ButtonEvent(NamedTuple):
    """A button has been pressed or released."""

    pad: int
    button: str
    is_down: bool


def load() -> Any:
    """Import and return SDL. This is slow, and raises if it fails."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it announces where its binaries came from
        import sdl2  # noqa: PLC0415 (a device that most players lack)
    return sdl2


class Gamepads:
    """The connected gamepads, for one thread. Making this starts SDL, or raises OSError."""

    def __init__(self, sdl: Any) -> None:
        self._sdl = sdl
        self._pads: dict[int, _Pad] = {}  # by SDL's id
        self._event = sdl.SDL_Event()
        sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # the window is not SDL's
        sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
        # On Windows an Xbox pad reports by window messages, which this thread does not take.
        sdl.SDL_SetHint(b"SDL_JOYSTICK_THREAD", b"1")
        if sdl.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER):
            raise OSError(sdl.SDL_GetError())

    @property
    def count(self) -> int:
        return len(self._pads)

    def poll(self) -> Iterator[PlugEvent | ButtonEvent]:
        """Yield what has happened since the last poll."""
        sdl = self._sdl
        event = self._event
        while sdl.SDL_PollEvent(event):
            if event.type == sdl.SDL_CONTROLLERDEVICEADDED:
                yield from self._connect(event.cdevice.which)
            elif event.type == sdl.SDL_CONTROLLERDEVICEREMOVED:
                yield from self._disconnect(event.cdevice.which)
            elif sdl.SDL_CONTROLLERAXISMOTION <= event.type <= sdl.SDL_CONTROLLERBUTTONUP:
                yield from self._button_events(event)

    def close(self) -> None:
        """Close the pads. SDL is left running, since stopping its drivers may hang."""
        for pad in self._pads.values():
            self._sdl.SDL_GameControllerClose(pad.handle)

    def _connect(self, index: int) -> Iterator[PlugEvent]:
        sdl = self._sdl
        free_numbers = set(range(1, MOST_PADS + 1)) - {pad.number for pad in self._pads.values()}
        pad_id = sdl.SDL_JoystickGetDeviceInstanceID(index)
        if not free_numbers or pad_id in self._pads:
            return
        if handle := sdl.SDL_GameControllerOpen(index):
            pad = _Pad(min(free_numbers), handle)
            self._pads[pad_id] = pad
            yield PlugEvent(pad.number, is_connected=True)

    def _disconnect(self, pad_id: int) -> Iterator[PlugEvent | ButtonEvent]:
        if pad := self._pads.pop(pad_id, None):
            self._sdl.SDL_GameControllerClose(pad.handle)
            for button in pad.held:
                yield ButtonEvent(pad.number, button, is_down=False)
            yield PlugEvent(pad.number, is_connected=False)
            for index in range(self._sdl.SDL_NumJoysticks()):  # a fifth may have been waiting
                yield from self._connect(index)

    def _button_events(self, event: Any) -> Iterator[ButtonEvent]:
        if pad := self._pads.get(event.cbutton.which):
            before = pad.held
            if event.type == self._sdl.SDL_CONTROLLERAXISMOTION:
                pad.tilt(event.caxis.axis, event.caxis.value / FULL_TILT)
            elif button := BUTTONS.get(event.cbutton.button):
                pad.press(button, bool(event.cbutton.state))
            for button in before - pad.held:
                yield ButtonEvent(pad.number, button, is_down=False)
            for button in pad.held - before:
                yield ButtonEvent(pad.number, button, is_down=True)


class _Pad:
    """What is held down on one gamepad. The stick and the D-pad are the same four buttons."""

    def __init__(self, number: int, handle: object) -> None:
        self.number = number
        self.handle = handle
        self._buttons: set[str] = set()
        self._tilt_by_axis = dict.fromkeys(STICK, 0.0)
        self._direction = ""  # the button that the stick stands for now, if any

    @property
    def held(self) -> set[str]:
        stick = {self._direction} if self._direction else set()
        return self._buttons | stick

    def press(self, button: str, is_down: bool) -> None:
        if is_down:
            self._buttons.add(button)
        else:
            self._buttons.discard(button)

    def tilt(self, axis: int, share: float) -> None:
        """Move a trigger or the stick to this share of its travel, from -1 to 1."""
        if trigger := TRIGGERS.get(axis):
            threshold = RELEASE_TILT if trigger in self._buttons else PRESS_TILT
            self.press(trigger, is_down=share > threshold)
        elif axis in STICK:
            self._tilt_by_axis[axis] = share
            self._update_direction()

    def _update_direction(self) -> None:
        """Choose one direction for the stick. It keeps to the last until it is clearly let back."""
        tilts = {}
        for axis, tilt in self._tilt_by_axis.items():
            negative, positive = STICK[axis]
            tilts[positive if tilt > 0 else negative] = abs(tilt)
        strongest = max(tilts, key=lambda direction: tilts[direction])
        if tilts.get(self._direction, 0) < max(RELEASE_TILT, tilts[strongest] - RELEASE_TILT):
            self._direction = strongest if tilts[strongest] > PRESS_TILT else ""
