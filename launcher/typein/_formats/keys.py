"""The names of keys and mouse buttons: one for storing, many for typing, one for showing."""

import re
import sys
from functools import lru_cache

from typein._files import values
from typein._files.errors import Refusal, brief, unknown

MOUSE = ("click", "middle-click", "right-click")
NAMED = (
    *("enter", "space", "escape", "tab", "backspace", "delete", "insert", "home", "end"),
    *("pageup", "pagedown", "up", "down", "left", "right", "pause", *MOUSE),
)
NUMBERED = (*(f"f{number}" for number in range(1, 25)), *(f"kp{key}" for key in "0123456789*+-/."))

_ALIASES = {
    "enter": "return ret kpenter",
    "space": "spacebar",
    "escape": "esc",
    "backspace": "bksp",
    "delete": "del",
    "insert": "ins",
    "tab": "isolefttab",
    "pageup": "pgup prior",
    "pagedown": "pgdn next",
    "up": "uparrow arrowup ↑",
    "down": "downarrow arrowdown ↓",
    "left": "leftarrow arrowleft ←",
    "right": "rightarrow arrowright →",
    "click": "leftclick mouse1 button1 mouseleft leftmouse",
    "middle-click": "middleclick mouse2 button2 mousemiddle middlemouse",
    "right-click": "rightclick mouse3 button3 mouseright rightmouse",
    "@": "at",
    "=": "equal equals",
    "*": "asterisk star",
    "+": "plus",
    "-": "minus dash",
    ",": "comma",
    ".": "period dot",
    "/": "slash",
    "\\": "backslash",
    ";": "semicolon",
    "'": "apostrophe",
    "`": "grave",
    "[": "bracketleft",
    "]": "bracketright",
    "#": "numbersign hash",
    "kp*": "kpmultiply",
    "kp+": "kpadd kpplus",
    "kp-": "kpsubtract kpminus",
    "kp/": "kpdivide",
    "kp.": "kpdecimal",
}
_SPELLINGS = {name: name for name in (*NAMED, *NUMBERED)} | {
    alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()
}
_MODIFIERS = {
    **dict.fromkeys(("ctrl", "control", "cmd", "command"), "ctrl"),
    **dict.fromkeys(("alt", "option"), "alt"),
}
_SHOWN_MODIFIERS = {"ctrl+": "Cmd+" if sys.platform == "darwin" else "Ctrl+", "alt+": "Alt+"}
_SHOWN = {"escape": "Esc", "up": "↑", "down": "↓", "left": "←", "right": "→"}


def known(spelling: str) -> str | None:
    """The stored name of one key, without modifiers."""
    spelling = spelling.lower()
    squeezed = re.sub(r"[ _-]+(?=.)", "", spelling)
    name = _SPELLINGS.get(re.sub(r"^(keypad|numpad|num)(?=.$)", "kp", squeezed))
    if name is None and len(spelling) == 1 and spelling.isprintable():
        return "space" if spelling == " " else spelling
    return name


def key(value: object) -> str:
    written = values.text(value)
    if written in _SPELLINGS or (len(written) == 1 and "!" <= written <= "~"):
        return _SPELLINGS.get(written, written.lower())  # start-up then compiles no pattern
    rest = re.sub(r"^<(.+)>$", r"\1", written.strip() or written).lower()[:60]
    held = set()
    while found := re.fullmatch(rf"({'|'.join(_MODIFIERS)}|shift) *[+ -] *(.+)", rest):
        if found[1] == "shift":
            raise Refusal(f"leave Shift out of {brief(value)}: a key works with or without it")
        held.add(_MODIFIERS[found[1]])
        rest = found[2]
    if name := known(rest):
        return combine(name, ctrl="ctrl" in held, alt="alt" in held)
    problem = unknown(rest, "{name} is not a key", NAMED)
    raise Refusal(f"{problem}, f1-f24, kp0-kp9 or any one character")


def key_list(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values.several(key)(value)))


def combine(name: str, *, ctrl: bool, alt: bool) -> str:
    return ("ctrl+" if ctrl else "") + ("alt+" if alt else "") + name


@lru_cache(maxsize=256)  # a game asks at every step
def shown(name: str) -> str:
    for modifier, label in _SHOWN_MODIFIERS.items():
        if name.startswith(modifier):
            return label + shown(name.removeprefix(modifier))
    if name.startswith("kp"):
        return f"Keypad {name[2:]}"
    return _SHOWN.get(name) or (name if name == "ß" else name.capitalize())
