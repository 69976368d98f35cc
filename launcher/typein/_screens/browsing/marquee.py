"""What stands above and below the gallery's cards."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._files.product import TITLE
from typein._toolkit.node import Node, Role
from typein._toolkit.rows import Button
from typein._toolkit.sizes import BUTTON
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import button, group, shape, text

SIGN = TITLE.upper()
OFFER = "Put an icon for the arcade on your desktop?"
OFFER_HEIGHT = BUTTON + 12
PITCH = 70  # from one button to the next


def marquee(view: Viewport, area: Box, buttons: Sequence[Button], focus: int | None) -> Node:
    """The title and the buttons under it."""
    size = _sign_size(area)
    sign = Box(area.x, 3 * size, area.w, 7 * size)
    shadow = sign._replace(x=sign.x + size // 2, y=sign.y + size // 2)
    children = [
        text(shadow, SIGN, "wall", "centre", bold=True, size=size)._replace(role=Role.SHAPE),
        text(sign, SIGN, "title", "centre", bold=True, size=size),
    ]
    wing = (area.w - size * view.width(SIGN, bold=True)) // 2 - 14
    for number, role in enumerate(("title", "accent", "good", "player1")):
        length, y = max(0, wing - 3 * size * number), sign.y + 2 * size * number
        children += [
            shape(Box(x, y, length, size), role)
            for x in (area.x + wing - length, area.right - wing)
        ]
    x, y = area.x + (area.w - PITCH * len(buttons) + 6) // 2, sign.bottom + 3 * size
    return group(area._replace(h=marquee_height(area)), children + _buttons(x, y, buttons, focus))


def marquee_height(area: Box) -> int:
    return 15 * _sign_size(area) + BUTTON


def offer(view: Viewport, area: Box, buttons: Sequence[Button], focus: int | None) -> Node:
    """The first run's question."""
    foot = Box(area.x, area.bottom - BUTTON - 5, area.w, BUTTON)
    row = foot.centred(view.width(OFFER) + 4 + PITCH * len(buttons), BUTTON)
    answers = _buttons(row.x + view.width(OFFER) + 10, row.y, buttons, focus)
    return group(row, [text(row, OFFER, "dim"), *answers], OFFER)


def _sign_size(area: Box) -> int:
    return 4 if area.h >= 330 else 3


def _buttons(x: int, y: int, buttons: Sequence[Button], focus: int | None) -> list[Node]:
    return [
        button(Box(x + PITCH * number, y, PITCH - 6, BUTTON), one.label, one.act, number == focus)
        for number, one in enumerate(buttons)
    ]
