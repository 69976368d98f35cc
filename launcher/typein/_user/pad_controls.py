"""A gamepad's buttons for the launcher and for any game, until the player changes them."""

import re

from typein._games.config import Config, Control
from typein._user.controls import LAUNCHER, LEAVE, Keys

WAYS = "up", "down", "left", "right"
FREE = "pad-a", "pad-b", "pad-x", "pad-y", "pad-rb", "pad-lb", "pad-rt", "pad-lt"

LAUNCHER_BUTTONS: Keys = dict.fromkeys(LAUNCHER, ()) | {
    "help": ("pad-back",),
    LEAVE: ("pad-b",),
    "pause": ("pad-start",),
    "hint": ("pad-y",),
    "around": ("pad-rt",),
    "undo": ("pad-lb",),
    "redo": ("pad-rb",),
    "skip": ("pad-a",),
    **{way: (f"pad-{way}",) for way in WAYS},
}


def game_buttons(config: Config) -> Keys:
    """A control that steers gets that direction, and the others get a button each, in order."""
    buttons: dict[str, tuple[str, ...]] = {}
    for name, control in config.controls.items():
        taken = {one for rival in pad_rivals(config, name) for one in buttons.get(rival, ())}
        wanted = [*(f"pad-{way}" for way in _ways(name, control)), *FREE]
        buttons[name] = tuple(one for one in wanted if one not in taken)[:1]
    return buttons


def pad_rivals(config: Config, control: str) -> list[str]:
    """The controls that cannot share its button. Each seat has a pad of its own."""
    own = config.controls[control].seat
    rivals = config.rivals(control)
    return [name for name in rivals if not own or config.controls[name].seat in ("", own)]


def _ways(name: str, control: Control) -> list[str]:
    clues = [*re.split(r"[_ -]", f"{name} {control.move}"), *control.keys[:1]]
    return [clue for clue in clues if clue in WAYS]
