"""What stands above the shop's cards: its title, the search box and the buttons."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._language.words import tr, untranslated
from typein._screens.browsing.flow import SPACE, flow
from typein._toolkit.node import Look, Node, Role
from typein._toolkit.rows import Button
from typein._toolkit.sizes import BUTTON
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import button, group, shape, text

TITLE = untranslated("Get more games")
INVITATION = untranslated("Type to search")


class Heading:
    """The places stand beside the title, and the search box beside the filters, if they fit."""

    def __init__(
        self, view: Viewport, area: Box, places: Sequence[Button], filters: Sequence[Button]
    ) -> None:
        self._view, self._area, self.buttons = view, area, [*places, *filters]
        is_roomy = area.h >= 14 * BUTTON
        self._size = 2 if is_roomy and 2 * view.width(tr(TITLE), bold=True) <= area.w else 1
        width = self._size * view.width(tr(TITLE), bold=True)
        self._title = Box(area.x, area.y + 4 * self._size, width, BUTTON)
        boxes = flow(view, area._replace(y=self._title.y), places)
        spare = area.right - boxes[-1].right
        if boxes[-1].y == self._title.y and spare > width + SPACE:
            boxes = [box._replace(x=box.x + spare) for box in boxes]
        else:
            boxes = flow(view, area._replace(y=self._title.bottom), places)
        below = area._replace(y=boxes[-1].bottom + (8 if is_roomy else SPACE))
        *kinds, search = flow(view, below, [*filters, Button(tr(INVITATION))])
        if search.y > kinds[-1].y and boxes[0].y > self._title.y:  # save a row, beside the title
            search = self._title._replace(x=self._title.right + 8)
        self._search = search._replace(w=area.right - search.x)
        self.boxes = [*boxes, *kinds]
        self.bottom = max(kinds[-1].bottom, search.bottom) + (8 if is_roomy else 4)

    def beside(self, focus: int, down: int) -> int | None:
        """The nearest button in the row above or below, if there is such a row."""
        own = self.boxes[focus]
        beyond = [(n, box) for n, box in enumerate(self.boxes) if (box.y - own.y) * down > 0]
        distances = [(abs(box.y - own.y), abs(box.x - own.x), n) for n, box in beyond]
        return min(distances)[2] if distances else None

    def layout(self, focus: int | None, chosen: int, typed: str) -> Node:
        children = [text(self._title, tr(TITLE), "title", bold=True, size=self._size)]
        for number, (box, one) in enumerate(zip(self.boxes, self.buttons, strict=True)):
            edge = "accent" if number == chosen else "wall"
            children.append(button(box, one.label, one.act, number == focus, edge))
        tab = self.boxes[chosen]
        children += [shape(Box(tab.x, tab.bottom - 2, tab.w, 2), "accent"), self._search_box(typed)]
        return group(self._area._replace(h=self.bottom), children)

    def _search_box(self, typed: str) -> Node:
        line = self._search.inset(3)
        caret = line._replace(x=line.x + self._view.width_within(line.w, typed), w=1)
        words = (
            text(line, typed) if typed else text(line._replace(x=line.x + 2), tr(INVITATION), "dim")
        )
        children = [words, Node(Role.CARET, caret, look=Look("accent"))]
        return Node(Role.TEXT_BOX, self._search, tr("Search"), typed, children, Look("panel"))
