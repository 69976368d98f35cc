"""Colours, and the roles by which games ask for them."""

import math
import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from PIL import ImageColor

from typein._base import values
from typein._base.errors import UserError, normalize_name, unknown_choice, with_suggestion
from typein._base.i18n import tr

PLAYERS = "player1", "player2", "player3", "player4"
# Every ink is legible on `paper` and `panel`, and `ink` itself on every background.
INKS = ("ink", "dim", "accent", "title", "wall", "danger", "good", *PLAYERS)
BACKGROUNDS = ("paper", "panel", "win", "loss", *(f"{player}_fill" for player in PLAYERS))
ROLES = (*INKS, *BACKGROUNDS)


def color(value: object) -> str:
    """Read any usual spelling of a colour, and return it as #rrggbb."""
    written = values.text(value).strip().lower()
    if match := re.fullmatch(r"(?:#|0x)?([0-9a-f]{6})", written):
        return f"#{match[1]}"
    spelling = re.sub(r"[ _-]", "", written)
    if re.fullmatch(r"[0-9a-f]{3}", spelling):
        spelling = f"#{spelling}"
    with suppress(ValueError):
        red, green, blue = ImageColor.getrgb(spelling)[:3]
        if max(red, green, blue) <= 255:
            return f"#{red:02x}{green:02x}{blue:02x}"
    problem = with_suggestion(written, "{name} is not a colour", ImageColor.colormap)
    raise UserError(tr("{problem}; write #rrggbb, #rgb or a name such as green", problem=problem))


def paint(value: object, own_roles: Collection[str] = ()) -> str:
    """Read a paint: a role of every theme, one of a game's `own_roles`, or a fixed colour."""
    roles = (*ROLES, *own_roles)
    if normalize_name(value) in roles:
        return normalize_name(value)
    try:
        return color(value)
    except UserError:
        problem = unknown_choice(value, "{name} is not a role", roles)
        raise UserError(tr("{problem}, or write a colour", problem=problem)) from None


def is_literal(paint: str) -> bool:
    """Return whether a paint is a fixed colour, and not a role."""
    return re.fullmatch(r"#[0-9a-fA-F]{6}", paint) is not None


def rgb(hexadecimal: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(hexadecimal[1:])
    return red, green, blue


def mix(base: str, other: str, share: float) -> str:
    """Return a colour with this share of another mixed in."""
    pairs = zip(rgb(base), rgb(other), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()


def contrast(first: str, second: str) -> float:
    """Return the WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted([_luminance(first) + 0.05, _luminance(second) + 0.05])
    return lighter / darker


def difference(first: str, second: str) -> float:
    """Return how different two colours look: their distance in Oklab, from 0 to 100."""
    return 100 * math.dist(_oklab(first), _oklab(second))


def _luminance(hexadecimal: str) -> float:
    red, green, blue = _linear_rgb(hexadecimal)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=1024)
def _oklab(hexadecimal: str) -> tuple[float, float, float]:
    red, green, blue = _linear_rgb(hexadecimal)
    long = math.cbrt(0.4122 * red + 0.5363 * green + 0.0514 * blue)
    medium = math.cbrt(0.2119 * red + 0.6807 * green + 0.1074 * blue)
    short = math.cbrt(0.0883 * red + 0.2817 * green + 0.6300 * blue)
    return (
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        1.9780 * long - 2.4286 * medium + 0.4506 * short,
        0.0259 * long + 0.7828 * medium - 0.8087 * short,
    )


def _linear_rgb(hexadecimal: str) -> list[float]:
    return [_without_gamma(channel / 255) for channel in rgb(hexadecimal)]


def _without_gamma(level: float) -> float:
    return level / 12.92 if level <= 0.04045 else math.pow((level + 0.055) / 1.055, 2.4)
