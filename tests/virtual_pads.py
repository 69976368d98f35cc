"""Gamepads that SDL itself makes up, so that all but the hardware is real."""

import sys
import threading
from unittest import mock

from internals import gamepads
from pilots.pilot import PATIENCE
from pilots.real import TkPilot

BUTTON_NUMBERS = {name.removeprefix("pad-"): number for number, name in gamepads.BUTTONS.items()}
AXIS_COUNT = 6
BUTTON_COUNT = 15
HAT_COUNT = 0


class VirtualPad:
    """A gamepad that is plugged in as soon as it is made."""

    def __init__(self, window):
        self._window = window
        self._sdl = gamepads.load()
        pads = window.launcher.pads
        pads.is_wanted = lambda: True
        window.until(lambda: pads.reader and pads.reader.is_listening, hurry=True)
        self._waiting_events = pads.reader.events
        index = self._sdl.SDL_JoystickAttachVirtual(
            self._sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, AXIS_COUNT, BUTTON_COUNT, HAT_COUNT
        )
        self._stick = self._sdl.SDL_JoystickOpen(index)
        self._let_the_window_answer(0.6)

    def set_button(self, name, is_down):
        """Press or release a button, while the window's thread does nothing."""
        self._sdl.SDL_JoystickSetVirtualButton(self._stick, BUTTON_NUMBERS[name], is_down)
        wait_for_a_whole_poll()

    def hold(self, name, is_down=True):
        self._sdl.SDL_JoystickSetVirtualButton(self._stick, BUTTON_NUMBERS[name], is_down)
        self._let_the_window_answer(0.04)

    def tap(self, *names):
        for name in names:
            self.hold(name)
            self.hold(name, is_down=False)

    def tilt(self, x, y, seconds=0.04):
        for axis, share in enumerate((x, y)):
            self._sdl.SDL_JoystickSetVirtualAxis(self._stick, axis, int(share * gamepads.FULL_TILT))
        self._let_the_window_answer(seconds)

    def choose(self, label):
        """Move the focus to the row or button with this label, and press it."""
        for _ in range(60):
            if any(node.has_focus and node.label == label for node in self._window.nodes):
                self.tap("a")
                return
            self.tap("rb")
        raise LookupError(f"no {label!r} in {self._window.text}")

    def unplug(self):
        instance = self._sdl.SDL_JoystickInstanceID(self._stick)
        indexes = range(self._sdl.SDL_NumJoysticks())
        instances = [self._sdl.SDL_JoystickGetDeviceInstanceID(index) for index in indexes]
        self._sdl.SDL_JoystickDetachVirtual(instances.index(instance))
        self._let_the_window_answer(0.1)

    def _let_the_window_answer(self, seconds):
        wait_for_a_whole_poll()
        while self._waiting_events and isinstance(self._window, TkPilot):
            self._window.run_main_loop(0.01)
        self._window.wait(seconds)


def wait_for_a_whole_poll():
    """Return once the pads' thread has begun a second poll, and so has finished a first."""
    begun = threading.Semaphore(0)
    poll = gamepads.Gamepads.poll
    with mock.patch.object(gamepads.Gamepads, "poll", lambda pads: begun.release() or poll(pads)):
        assert begun.acquire(timeout=PATIENCE) and begun.acquire(timeout=PATIENCE)


def unplug_all():
    """Unplug every virtual gamepad, since SDL outlives each test."""
    sdl = sys.modules.get("sdl2")
    if sdl and sdl.SDL_WasInit(sdl.SDL_INIT_GAMECONTROLLER):
        for index in reversed(range(sdl.SDL_NumJoysticks())):
            if sdl.SDL_JoystickIsVirtual(index):
                sdl.SDL_JoystickDetachVirtual(index)
        sdl.SDL_PumpEvents()
        sdl.SDL_FlushEvents(sdl.SDL_FIRSTEVENT, sdl.SDL_LASTEVENT)
