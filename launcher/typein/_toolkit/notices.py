"""What the window shows over any screen."""

from typein._draw.scene import Box
from typein._language.words import tr
from typein._toolkit.node import Callback, Look, Node, Role
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import paragraph, text

PANEL = Look("panel", "accent")


def toast(view: Viewport, words: str, dismiss: Callback, *, at_foot: bool) -> Node:
    """Over a page's title or a game's message line, where it hides nothing that acts."""
    width = min(view.width(words[:200]), view.whole.w - (16 if view.is_narrow else 60))
    height = view.height(words, width)
    top = max(5, view.page.bottom - height - 6) if at_foot else 8
    box = Box((view.whole.w - width) // 2, top, width, height)
    children = [paragraph(view, box, words)]
    return Node(Role.NOTICE, box.inset(-5), words, children=children, look=PANEL, act=dismiss)


def busy_sign(view: Viewport) -> Node:
    words = tr("Working…")
    width = view.width(words) + 12
    box = Box(view.whole.w - width - 4, 4, width, LINE + 5)
    return Node(Role.NOTICE, box, words, children=[text(box, words, "ink", "centre")], look=PANEL)
