"""The bar at the foot of every screen, which names the keys."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from typein._draw.scene import Box
from typein._language.words import tr, untranslated
from typein._toolkit.intent import Action
from typein._toolkit.node import Callback, Look, Node, Role
from typein._toolkit.sizes import KEY_BAR
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import shape, text

# What does each action on a keyboard, and on a gamepad.
CAPS = {
    Action.ACCEPT: (untranslated("Enter"), "A"),
    Action.BACK: ("Esc", "B"),
    Action.SECONDARY: (untranslated("Space"), "X"),
    Action.DELETE: (untranslated("Delete"), "Y"),
    Action.NEXT: ("Tab", "RB"),
}


class OnlyKey(str):
    """A key for which a gamepad has no button."""


class Hint(NamedTuple):
    """An entry of the key bar, shown if it has a key. With a callback it is also a button."""

    key: str | Action
    label: str
    act: Callback | None = None


def key_bar(
    view: Viewport, hints: Sequence[Hint], last: Sequence[Hint] = (), status: str = ""
) -> Node:
    """`last` stand at the right and always show. Of `hints`, as many show as fit."""
    bar = Box(0, view.page.bottom, view.whole.w, KEY_BAR)
    left, right, children = 6, bar.w, []
    if status:
        children.append(text(Box(left, bar.y, bar.w // 2, KEY_BAR), status, "paper", bold=True))
        taken = view.width_within(bar.w // 2, status, bold=True)
        left += -(-(taken + 10) // 24) * 24  # so that the keys hold still as numbers change
    for hint in reversed(list(_for_device(view, last))):
        right -= _width(view, hint)
        children.append(_entry(view, right, hint))
    for hint in _for_device(view, hints):
        if left + (width := _width(view, hint)) <= right:
            children.append(_entry(view, left, hint))
            left += width
    return Node(Role.GROUP, bar, children=children, look=Look("accent"))


class _Entry(NamedTuple):
    key: str
    label: str
    act: Callback | None = None


def _for_device(view: Viewport, hints: Sequence[Hint]) -> Iterator[_Entry]:
    """Whichever was used last."""
    for key, label, act in hints:
        if isinstance(key, Action):
            yield _Entry(CAPS[key][1] if view.on_pad else tr(CAPS[key][0]), label, act)
        elif key and not (view.on_pad and isinstance(key, OnlyKey)):
            yield _Entry(key, label, act)


def _width(view: Viewport, hint: _Entry) -> int:
    return view.width(hint.key) + view.width(hint.label) + 17


def _entry(view: Viewport, x: int, hint: _Entry) -> Node:
    box, children = _parts(view, x, _Entry(hint.key, hint.label))
    role = Role.BUTTON if hint.act else Role.GROUP
    return Node(role, box, hint.label, hint.key, children, act=hint.act)


@lru_cache(maxsize=32)  # a game lays its bar out at every step
def _parts(view: Viewport, x: int, hint: _Entry) -> tuple[Box, Sequence[Node]]:
    cap = Box(x, view.page.bottom + 2, view.width(hint.key) + 6, KEY_BAR - 3)
    label = Box(cap.right + 3, cap.y, view.width(hint.label), cap.h)
    underline = label._replace(y=label.bottom - 1, h=1)
    children = (
        shape(cap, "paper"),
        text(cap, hint.key, "ink", "centre"),
        text(label, hint.label, "paper"),
        Node(Role.SHAPE, underline, hovered=Look("paper")),
    )
    return Box(x, view.page.bottom, _width(view, hint) - 6, KEY_BAR), children
