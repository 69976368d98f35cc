"""What a press means in a menu. Screens act on this, so that any device can work them."""

from enum import Enum, auto
from typing import NamedTuple

from typein._toolkit.events import Press

LEAVE, FULL_SCREEN = "leave", "fullscreen"  # the two commands that the toolkit itself acts on
EVERYWHERE = FULL_SCREEN, "larger", "smaller", "speech"  # those that mean the same on any screen


class Action(Enum):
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


ACCEPTING = Action.ACCEPT, Action.SECONDARY
REMOVING = Action.ERASE, Action.DELETE

_KEYS = {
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
_SHIFTED_KEYS = {"tab": Action.PREVIOUS, "insert": Action.PASTE, "delete": Action.CUT}


class Intent(NamedTuple):
    action: Action | None = None  # the same in every menu
    command: str | None = None  # whichever of the launcher's controls the player has bound it to
    is_repeat: bool = False
    shift: bool = False  # it selects text, and steps a number by tens
    by_word: bool = False
    letter: str = ""  # for a button or an answer that has one
    digit: str = ""

    @classmethod
    def of(cls, press: Press, command: str | None) -> "Intent":
        keys = _KEYS | _SHIFTED_KEYS if press.shift else _KEYS
        action = next((keys[name] for name in press.names if name in keys), None)
        by_word = any(name.startswith("ctrl+") for name in press.names)
        return cls(
            action, command, press.is_repeat, press.shift, by_word, press.letter, press.digit
        )

    def direction(self, page: int = 0) -> tuple[int, int]:
        """How far it moves right and down. A page up or down moves by `page`."""
        steps: dict[Action | None, tuple[int, int]] = {
            Action.LEFT: (-1, 0),
            Action.RIGHT: (1, 0),
            Action.UP: (0, -1),
            Action.DOWN: (0, 1),
            Action.PAGE_UP: (0, -page),
            Action.PAGE_DOWN: (0, page),
        }
        return steps.get(self.action, (0, 0))
