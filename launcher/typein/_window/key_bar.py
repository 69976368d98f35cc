"""The bar at the foot of every screen, which names the keys."""

from collections.abc import Sequence
from typing import NamedTuple

from typein._draw.scene import Box
from typein._window.pen import BAR, Action, Pen


class Hint(NamedTuple):
    """An entry of the key bar. With an action it is also a button."""

    key: str
    label: str
    action: Action | None = None


def draw_key_bar(
    pen: Pen, hints: Sequence[Hint], last: Sequence[Hint] = (), status: str = ""
) -> None:
    """`last` stand at the right and always show. Of `hints`, as many show as fit."""
    bar = Box(0, pen.page.bottom, pen.whole.w, BAR)
    pen.fill(bar, "accent")
    left, right = 6, bar.w
    if status:
        taken = pen.text(Box(left, bar.y, bar.w // 2, BAR), status, "paper", bold=True)
        left += -(-(taken + 10) // 24) * 24  # so that the keys hold still as numbers change
    for hint in reversed([hint for hint in last if hint.key]):
        right -= _width(pen, hint)
        _draw_hint(pen, right, hint)
    for hint in hints:
        if hint.key and left + _width(pen, hint) <= right:
            _draw_hint(pen, left, hint)
            left += _width(pen, hint)


def _width(pen: Pen, hint: Hint) -> int:
    return pen.width(hint.key) + pen.width(hint.label) + 17


def _draw_hint(pen: Pen, x: int, hint: Hint) -> None:
    cap = Box(x, pen.page.bottom + 2, pen.width(hint.key) + 6, BAR - 3)
    label = Box(cap.right + 3, cap.y, pen.width(hint.label), cap.h)
    whole = Box(x, pen.page.bottom, _width(pen, hint) - 6, BAR)
    pen.fill(cap, "paper")
    pen.text(cap, hint.key, "ink", "centre")
    pen.text(label, hint.label, "paper")
    if hint.action and pen.spot(whole, hint.action):
        pen.fill(Box(label.x, label.bottom - 1, label.w, 1), "paper")
