"""What stands above and below the gallery's cards."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._files.product import TITLE
from typein._language.words import tr, untranslated
from typein._toolkit.node import Node, Role
from typein._toolkit.rows import Button
from typein._toolkit.sizes import BUTTON
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import button, group, shape, text

SIGN = TITLE.upper()
MENU = untranslated("Menu")  # stands for all the buttons, where they do not fit
OFFER_HEIGHT = BUTTON + 12
NARROWEST, GAP = 64, 6  # of the buttons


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
    x, y = area.x + (area.w - _width(view, buttons)) // 2, sign.bottom + 3 * size
    children += _buttons(view, x, y, buttons, focus)
    return group(area._replace(h=marquee_height(area)), children)


def marquee_height(area: Box) -> int:
    return 15 * _sign_size(area) + BUTTON


def offer(view: Viewport, area: Box, buttons: Sequence[Button], focus: int | None) -> Node:
    """The first run's question."""
    question = tr("Put an icon for the arcade on your desktop?")
    foot = Box(area.x, area.bottom - BUTTON - 5, area.w, BUTTON)
    row = foot.centred(view.width(question) + 10 + _width(view, buttons), BUTTON)
    answers = _buttons(view, row.x + view.width(question) + 10, row.y, buttons, focus)
    return group(row, [text(row, question, "dim"), *answers], question)


def _sign_size(area: Box) -> int:
    return 4 if area.h >= 330 else 3


def _width(view: Viewport, buttons: Sequence[Button]) -> int:
    return sum(max(NARROWEST, view.width(one.label) + 14) + GAP for one in buttons) - GAP


def _buttons(
    view: Viewport, x: int, y: int, buttons: Sequence[Button], focus: int | None
) -> list[Node]:
    nodes = []
    for number, one in enumerate(buttons):
        box = Box(x, y, _width(view, [one]), BUTTON)
        nodes.append(button(box, one.label, one.act, number == focus))
        x = box.right + GAP
    return nodes
