"""Passing flourishes. They change nothing, and a player can turn them off."""

from typing import NamedTuple


class Sparks(NamedTuple):
    """They fly out from a point to `reach` cells. The middle of the first cell is 0.5, 0.5."""

    x: float
    y: float
    ink: str = "accent"
    reach: float = 1.0


class Flight(NamedTuple):
    """A glyph that travels from one place to another, and arrives with the next tick."""

    glyph: str
    start: tuple[float, float]
    end: tuple[float, float]
