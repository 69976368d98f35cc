"""What stands above and below the gallery's cards."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._files.product import TITLE
from typein._window.pen import BUTTON, Pen
from typein._window.rows import Button

SIGN = TITLE.upper()
OFFER = "Put an icon for the arcade on your desktop?"
PITCH = 70  # from one button to the next


def draw_marquee(pen: Pen, area: Box, buttons: Sequence[Button], focus: int | None) -> int:
    """The title and the buttons under it. Gives where they end."""
    size = 4 if area.h >= 330 else 3
    sign = Box(area.x, 3 * size, area.w, 7 * size)
    shadow = sign._replace(x=sign.x + size // 2, y=sign.y + size // 2)
    pen.text(shadow, SIGN, "wall", "centre", bold=True, size=size)
    wing = (area.w - pen.text(sign, SIGN, "title", "centre", bold=True, size=size)) // 2 - 14
    for number, role in enumerate(("title", "accent", "good", "player1")):
        length, y = max(0, wing - 3 * size * number), sign.y + 2 * size * number
        pen.fill(Box(area.x + wing - length, y, length, size), role)
        pen.fill(Box(area.right - wing, y, length, size), role)
    x, y = area.x + (area.w - PITCH * len(buttons) + 6) // 2, sign.bottom + 3 * size
    _draw_buttons(pen, x, y, buttons, focus)
    return y + BUTTON + 2 * size


def draw_offer(pen: Pen, area: Box, buttons: Sequence[Button], focus: int | None) -> int:
    """The first run's question. Gives where it begins."""
    foot = Box(area.x, area.bottom - BUTTON - 5, area.w, BUTTON)
    row = foot.centred(pen.width(OFFER) + 4 + PITCH * len(buttons), BUTTON)
    _draw_buttons(pen, row.x + pen.text(row, OFFER, "dim") + 10, row.y, buttons, focus)
    return row.y - 7


def _draw_buttons(pen: Pen, x: int, y: int, buttons: Sequence[Button], focus: int | None) -> None:
    for number, button in enumerate(buttons):
        box = Box(x + PITCH * number, y, PITCH - 6, BUTTON)
        pen.button(box, button.label, button.act, number == focus)
