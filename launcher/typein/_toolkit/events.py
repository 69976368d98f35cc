"""What a driver reports. Positions are in screen pixels."""

from enum import Enum, auto
from typing import NamedTuple


class Device(Enum):
    KEYBOARD = auto()
    MOUSE = auto()
    PAD = auto()


class Press(NamedTuple):
    """`names` are what the key may mean, surest first. The first that is bound counts."""

    names: tuple[str, ...]
    text: str = ""  # what it types, where text is wanted
    is_repeat: bool = False
    shift: bool = False
    device: Device = Device.KEYBOARD
    pad: int = 0  # which gamepad, from 1

    @property
    def letter(self) -> str:
        return next((name for name in self.names if len(name) == 1 and name.isascii()), "")

    @property
    def digit(self) -> str:
        return next((name for name in self.names if name.isascii() and name.isdigit()), "")


class Release(NamedTuple):
    """Every press has one, even if the window loses the focus first."""

    names: tuple[str, ...]
    device: Device = Device.KEYBOARD
    pad: int = 0


class Text(NamedTuple):
    """Typed by a key, or composed by an input method."""

    text: str
    digit: str = ""  # the key's digit, on a keyboard where that would need Shift
    device: Device = Device.KEYBOARD


class Phase(Enum):
    DOWN = auto()
    MOVE = auto()
    UP = auto()


class Pointer(NamedTuple):
    phase: Phase
    x: int
    y: int
    button: str = ""  # by its name as a key, such as "right-click"
    seconds: float = 0.0  # when it happened, which may be long before it is handled
    device: Device = Device.MOUSE


class Scroll(NamedTuple):
    """In notches of a wheel."""

    right: int
    down: int
    device: Device = Device.MOUSE


class Resize(NamedTuple):
    """The first one says that the window is on screen."""

    width: int
    height: int


class Focus(NamedTuple):
    is_in_front: bool


class Drop(NamedTuple):
    """Paths of files, or a piece of text, that the system has handed to the window."""

    things: tuple[str, ...]


class Close(NamedTuple):
    can_ask: bool  # it cannot when the player is logging out


Event = Press | Release | Text | Pointer | Scroll | Resize | Focus | Drop | Close
