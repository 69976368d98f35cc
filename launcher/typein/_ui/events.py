"""The events that a driver reports, and the intents that presses stand for in a menu.

Screens act on intents, so that a keyboard and a gamepad work them alike.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from typein._base.errors import UserError


class Device(Enum):
    KEYBOARD = auto()
    MOUSE = auto()
    PAD = auto()


class Press(NamedTuple):
    """A key or a gamepad button has gone down, or is repeating."""

    names: tuple[str, ...]  # what the key may mean, surest first; the first that is bound counts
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
    """A key or a button has come up. Every press has one, even if the window loses the focus."""

    names: tuple[str, ...]
    device: Device = Device.KEYBOARD
    pad: int = 0


class TextInput(NamedTuple):
    """Text has been typed by a key, or composed by an input method."""

    text: str
    digit: str = ""  # the key's digit, on a keyboard where that would need Shift
    device: Device = Device.KEYBOARD


class EditorChange(NamedTuple):
    """An editor's text, cursor or part in view has changed."""

    on_change: Callable[[], object] | None  # the editor's own, if it was the text


class EditorRefusal(NamedTuple):
    """An editor has turned down what the player asked of it."""

    error: UserError


class Phase(Enum):
    DOWN = auto()
    MOVE = auto()
    UP = auto()


class Pointer(NamedTuple):
    """The mouse has moved, or its button has gone down or up. Positions are in screen pixels."""

    phase: Phase
    x: int
    y: int
    button: str = ""  # by its name as a key, such as "right-click"
    seconds: float = 0.0  # when it happened, which may be long before it is handled
    device: Device = Device.MOUSE


class Scroll(NamedTuple):
    """The wheel has turned by this many notches."""

    right: int
    down: int
    device: Device = Device.MOUSE


class Resize(NamedTuple):
    """The window has a new size in screen pixels. The first says that it has appeared."""

    width: int
    height: int


class Focus(NamedTuple):
    """The window has gained or lost the keyboard's focus."""

    is_in_front: bool


class Drop(NamedTuple):
    """The system has handed the window the paths of some files, or a piece of text."""

    items: tuple[str, ...]


class Close(NamedTuple):
    """The window is to close."""

    can_ask: bool  # whether the player may be asked first, which is not so when logging out


Event = (
    Press
    | Release
    | TextInput
    | EditorChange
    | EditorRefusal
    | Pointer
    | Scroll
    | Resize
    | Focus
    | Drop
    | Close
)

# The two commands that the toolkit itself acts on.
LEAVE = "leave"
FULL_SCREEN = "fullscreen"
# The commands that mean the same on any screen.
GLOBAL_COMMANDS = (
    FULL_SCREEN,
    "larger",
    "smaller",
    "speech",
)


class Action(Enum):
    """What a key or a button does in every menu. Unlike a command, it cannot be rebound."""

    ACCEPT = auto()
    SECONDARY = auto()  # where there is no second thing to do, it accepts
    BACK = auto()
    NEXT = auto()
    PREVIOUS = auto()
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    FIRST = auto()
    LAST = auto()
    ERASE = auto()
    DELETE = auto()
    SELECT_ALL = auto()
    COPY = auto()
    CUT = auto()
    PASTE = auto()


ACCEPT_ACTIONS = Action.ACCEPT, Action.SECONDARY
REMOVE_ACTIONS = Action.ERASE, Action.DELETE

_ACTIONS = {
    "enter": Action.ACCEPT,
    "space": Action.SECONDARY,
    "escape": Action.BACK,
    "tab": Action.NEXT,
    "up": Action.UP,
    "down": Action.DOWN,
    "left": Action.LEFT,
    "right": Action.RIGHT,
    "pageup": Action.PAGE_UP,
    "pagedown": Action.PAGE_DOWN,
    "home": Action.FIRST,
    "end": Action.LAST,
    "backspace": Action.ERASE,
    "delete": Action.DELETE,
    "ctrl+a": Action.SELECT_ALL,
    "ctrl+c": Action.COPY,
    "ctrl+insert": Action.COPY,
    "ctrl+x": Action.CUT,
    "ctrl+v": Action.PASTE,
    "pad-a": Action.ACCEPT,
    "pad-b": Action.BACK,
    "pad-x": Action.SECONDARY,
    "pad-y": Action.DELETE,
    "pad-lb": Action.PREVIOUS,
    "pad-rb": Action.NEXT,
    "pad-lt": Action.PAGE_UP,
    "pad-rt": Action.PAGE_DOWN,
    "pad-up": Action.UP,
    "pad-down": Action.DOWN,
    "pad-left": Action.LEFT,
    "pad-right": Action.RIGHT,
}
_SHIFTED_ACTIONS = {"tab": Action.PREVIOUS, "insert": Action.PASTE, "delete": Action.CUT}


class Intent(NamedTuple):
    """What a press means in a menu, whichever device it came from."""

    action: Action | None = None
    command: str | None = None  # whichever of the launcher's controls the player has bound it to
    is_repeat: bool = False
    shift: bool = False  # it selects text, and steps a number by tens
    by_word: bool = False  # in a text box, it moves or erases a word at a time
    letter: str = ""  # for a button or an answer that has one
    digit: str = ""

    @classmethod
    def of(cls, press: Press, command: str | None) -> "Intent":
        actions = _ACTIONS | _SHIFTED_ACTIONS if press.shift else _ACTIONS
        return cls(
            action=next((actions[name] for name in press.names if name in actions), None),
            command=command,
            is_repeat=press.is_repeat,
            shift=press.shift,
            by_word=any(name.startswith("ctrl+") for name in press.names),
            letter=press.letter,
            digit=press.digit,
        )

    def direction(self, page: int = 0) -> tuple[int, int]:
        """Return how far it moves right and down. A page up or down moves by `page`."""
        steps: dict[Action | None, tuple[int, int]] = {
            Action.LEFT: (-1, 0),
            Action.RIGHT: (1, 0),
            Action.UP: (0, -1),
            Action.DOWN: (0, 1),
            Action.PAGE_UP: (0, -page),
            Action.PAGE_DOWN: (0, page),
        }
        return steps.get(self.action, (0, 0))
