"""From a tree of nodes to patches of pixels."""

from functools import lru_cache

from typein._draw.scene import Box, Patch, outline
from typein._toolkit.node import Look, Node
from typein._toolkit.viewport import Viewport


def paint(root: Node, view: Viewport, pointer: tuple[int, int] | None = None) -> list[Patch]:
    patches: list[Patch] = []
    waiting = [(root, False)]
    while waiting:
        node, is_hovered = waiting.pop()
        if node.act:
            is_hovered = pointer is not None and node.box.holds(*pointer)
        look = node.hovered if is_hovered and node.hovered else node.look
        if look.fill:
            patches.append((*node.box.scaled(view.scale), view.rgb(look.fill), None))
        if look.edge:
            box, thickness = node.box.scaled(view.scale), look.thickness * view.scale
            patches += outline(box, view.rgb(look.edge), thickness)
        patches += node.patches
        if look.ink and node.label:
            patches.append(_lettering(node.label, node.box, look, view))
        if node.children:
            waiting += [(child, is_hovered) for child in reversed(node.children)]
    return patches


@lru_cache(maxsize=128)
def _lettering(text: str, box: Box, look: Look, view: Viewport) -> Patch:
    """One line, cut to the box and centred on its height."""
    font, size = view.fonts[look.bold], look.size
    text = font.fit(text, box.w // size)
    width = font.width(text) * size
    x = box.x + {"left": 0, "centre": (box.w - width) // 2, "right": box.w - width}[look.align]
    area = Box(x, box.y + (box.h - 7 * size) // 2, width, 8 * size).scaled(view.scale)
    return (*area, view.rgb(look.ink), font.line(text, view.scale * size))
