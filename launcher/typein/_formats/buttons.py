"""The names of a gamepad's buttons. They are an Xbox pad's, to which SDL maps every other."""

from typein._files import values
from typein._files.errors import pick, plain

SHOWN = {
    **{f"pad-{name}": name.upper() for name in ("a", "b", "x", "y", "lb", "rb", "lt", "rt")},
    **{"pad-up": "↑", "pad-down": "↓", "pad-left": "←", "pad-right": "→"},
    **{"pad-start": "Start", "pad-back": "Select"},
}


def button(value: object) -> str:
    name = plain(values.text(value)).removeprefix("pad_")
    return pick(f"pad-{name}", "{name} is not a button", SHOWN)


def button_list(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values.several(button)(value)))
