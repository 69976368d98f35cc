"""Giving a palette's colours their roles, made lighter or darker until all can be read."""

import colorsys
import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from typein._base.colors import PLAYERS, contrast, difference, mix, rgb
from typein._graphics.palettes import Palette

BLACK = "#000000"
WHITE = "#ffffff"
MOST_COLORS = 256  # a larger palette is sampled
GREY_SPREAD = 28  # a colour whose channels are closer than this has no hue to speak of

# These are contrast ratios. Every ink has 4.5 on the panel, and so at least 3 on a fill.
WHITE_ON_DARK_PAPER = 11.5
BLACK_ON_LIGHT_PAPER = 16.0  # dark inks need more room to differ
PANEL_ON_PAPER = 1.2
FILL_ON_PANEL = 1.42
INK_ON_PANEL = 7.0
OTHERS_ON_PANEL = 4.5

# These are the differences at which two colours are told apart at a glance.
INKS_APART = 13
FILLS_APART = 9.5
FOUR_FILLS_APART = 5  # four fills of one lightness cannot all be far apart
RGB_STEPS_PER_DIFFERENCE = 4.3


class RoleNeeds(NamedTuple):
    """The hue that suits a role, and the roles that it must be told apart from."""

    hue: int  # in degrees
    leeway: int  # how far off a palette's colour may be, before an invented one is better
    rivals: Sequence[str] = ()  # earlier roles that it must not resemble
    fill_rivals: Sequence[str] = ()  # earlier roles whose fills its own must not resemble
    fills_apart: float = FILLS_APART


# Pieces, walls and dangers share a board. The cursor is in `ink`, and the focus is in `accent`.
NEEDS_BY_ROLE = {
    "danger": RoleNeeds(355, 60, ["ink"]),
    "good": RoleNeeds(120, 90, ["danger"], ["danger"]),  # their fills are a win and a loss
    "player1": RoleNeeds(200, 270, ["danger"]),
    "player2": RoleNeeds(30, 270, ["danger", "player1"], ["player1"]),
    "wall": RoleNeeds(230, 360, ["ink", "danger", *PLAYERS[:2]]),
    "accent": RoleNeeds(50, 360, ["wall"]),
    "title": RoleNeeds(320, 360),
    "player3": RoleNeeds(120, 270, ["danger", "wall", *PLAYERS[:2]], PLAYERS[:2], FOUR_FILLS_APART),
    "player4": RoleNeeds(310, 270, ["danger", "wall", *PLAYERS[:3]], PLAYERS[:3], FOUR_FILLS_APART),
}


def roles_from(palette: Palette) -> dict[str, str]:
    """Return a colour for every role of a theme."""
    if palette.is_base16:  # the format says what each place is for
        paper = palette.colors[0]
        ink = palette.colors[5]
        accents = palette.colors[8:]
    else:
        paper, *lighter = sorted(palette.colors, key=lambda color: contrast(color, BLACK))
        ink = lighter[-1]
        stride = math.ceil(len(lighter) / MOST_COLORS)
        accents = lighter[::stride]
    shades = Shades(paper, ink)
    roles = {
        "paper": shades.paper,
        "panel": shades.panel,
        "ink": shades.ink,
        "dim": shades.legible(mix(shades.ink, shades.paper, 0.4)),
    }
    for role in NEEDS_BY_ROLE:
        roles[role] = _choose_color(role, accents, roles, shades)
    fills = {f"{player}_fill": shades.fill(roles[player]) for player in PLAYERS}
    results = {"win": shades.fill(roles["good"]), "loss": shades.fill(roles["danger"])}
    return roles | fills | results


class Shades:
    """A theme's paper, panel and ink, which can adjust any other colour to suit them."""

    def __init__(self, paper: str, ink: str) -> None:
        is_dark = contrast(paper, WHITE) >= contrast(paper, BLACK)
        self._ink_extreme = WHITE if is_dark else BLACK
        paper_extreme = BLACK if is_dark else WHITE
        least_contrast = WHITE_ON_DARK_PAPER if is_dark else BLACK_ON_LIGHT_PAPER
        self.paper = _with_contrast(paper, paper_extreme, self._ink_extreme, least_contrast)
        tinted_paper = mix(self.paper, ink, 0.03)
        self.panel = _with_contrast(tinted_paper, self._ink_extreme, self.paper, PANEL_ON_PAPER)
        self.ink = _with_contrast(ink, self._ink_extreme, self.panel, INK_ON_PANEL)

    def legible(self, color: str) -> str:
        """Return the nearest shade of a colour that can be read on the panel."""
        return _with_contrast(color, self._ink_extreme, self.panel, OTHERS_ON_PANEL)

    def fill(self, color: str) -> str:
        """Return a background of this hue, a little stronger than the panel."""
        hue, _, saturation = _hls(color)
        faint = _from_hls(hue, 0.06 if self._ink_extreme == WHITE else 0.94, min(saturation, 0.7))
        return _with_contrast(faint, self._ink_extreme, self.panel, FILL_ON_PANEL)


def _choose_color(role: str, accents: list[str], taken: dict[str, str], shades: Shades) -> str:
    """Return the palette's best colour for a role, or an invented one if it has none to spare."""
    needs = NEEDS_BY_ROLE[role]
    costs = _color_costs(needs, accents, taken, shades)

    def excess_likeness(color: str) -> float:
        """Return by how much the colour and its fill are too near those of its rivals."""
        inks = [INKS_APART - _distance(color, taken[rival]) for rival in needs.rivals]
        fills = [
            needs.fills_apart - _distance(shades.fill(color), shades.fill(taken[rival]))
            for rival in needs.fill_rivals
        ]
        return max([0, *inks, *fills])

    ranked = sorted(costs, key=lambda color: costs[color])
    distinct = (color for color in ranked if not excess_likeness(color))
    return next(distinct, None) or min(ranked, key=excess_likeness)


def _color_costs(
    needs: RoleNeeds, accents: list[str], taken: dict[str, str], shades: Shades
) -> dict[str, float]:
    """Return how badly each candidate suits a role: invented colours, and the palette's own."""
    costs: dict[str, float] = {}
    for hue, lightness, saturation in product(range(0, 360, 20), (0.6, 0.8, 0.25), (0.45, 0.95)):
        invented = shades.legible(_from_hls(hue / 360, lightness, saturation))
        harshness = 10 * saturation + 50 * abs(lightness - 0.6)
        costs[invented] = needs.leeway + _degrees_between(hue, needs.hue) + harshness
    for color in accents:
        shown = shades.legible(color)
        is_grey = max(rgb(color)) - min(rgb(color)) < GREY_SPREAD
        own_hue, _, _ = _hls(color)
        off_hue = 100 if is_grey else _degrees_between(360 * own_hue, needs.hue)
        uses = list(taken.values()).count(shown)
        costs[shown] = off_hue + 20 * uses + difference(color, shown)
    return costs


@lru_cache(maxsize=1024)  # each role weighs the same colours
def _with_contrast(color: str, extreme: str, ground: str, least_contrast: float) -> str:
    """Return a colour moved just far enough towards black or white to stand out on a ground."""
    hue, lightness, saturation = _hls(color)
    _, extreme_lightness, _ = _hls(extreme)
    room = extreme_lightness - lightness
    steps = 255

    def shade(step: int) -> str:
        return _from_hls(hue, lightness + room * step / steps, saturation)

    def is_enough(step: int) -> bool:
        return contrast(ground, extreme) / contrast(shade(step), extreme) >= least_contrast

    first_enough = bisect_left(range(steps), x=True, key=is_enough)
    return shade(first_enough)


def _degrees_between(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)


def _distance(first: str, second: str) -> float:
    """Return the perceived difference, but less for dark colours, which screens tend to merge."""
    on_screen = math.dist(rgb(first), rgb(second)) / RGB_STEPS_PER_DIFFERENCE
    return min(difference(first, second), on_screen)


def _hls(color: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(channel / 255 for channel in rgb(color)))


def _from_hls(hue: float, lightness: float, saturation: float) -> str:
    channels = colorsys.hls_to_rgb(hue, lightness, saturation)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
