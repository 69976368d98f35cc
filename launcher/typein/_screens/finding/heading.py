"""What stands above the shop's cards: its title, the search box and the buttons."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._language.words import tr, untranslated
from typein._screens.browsing.flow import SPACE, flow, menu_button
from typein._toolkit.node import Look, Node, Role
from typein._toolkit.rows import Button
from typein._toolkit.screen import Ui
from typein._toolkit.sizes import BUTTON, LINE
from typein._toolkit.titles import Title, fit_title
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import button, group, shape, text

TITLE = untranslated("Get more games")
INVITATION = untranslated("Type to search")


class Heading:
    """The places stand beside the title, and the search box beside the filters, if they fit.

    Where they would crowd out the cards, one button opens them all as a menu.
    """

    def __init__(
        self,
        ui: Ui,
        view: Viewport,
        area: Box,
        places: Sequence[Button],
        filters: Sequence[Button],
        chosen: int,
    ) -> None:
        """`chosen` is the number of the filter in force."""
        self._view, self._area, self.buttons = view, area, [*places, *filters]
        self.chosen = len(places) + chosen
        self._spread_out(places, filters)
        self._is_folded = self.bottom > area.h // 3
        if self._is_folded:
            marked = [
                one._replace(label=f"{'●' if number == chosen else '○'}  {one.label}")
                for number, one in enumerate(filters)
            ]
            self._fold(menu_button(ui, tr(TITLE), [*marked, *places]))

    def _spread_out(self, places: Sequence[Button], filters: Sequence[Button]) -> None:
        view, area, width = self._view, self._area, self._view.width(tr(TITLE), bold=True)
        is_roomy = area.h >= 14 * BUTTON
        size = 2 if is_roomy and 2 * width <= area.w else 1
        self._words = Title([tr(TITLE)], size)
        self._title = Box(area.x, area.y + 4 * size, size * width, BUTTON)
        boxes = flow(view, area._replace(y=self._title.y), places)
        spare = area.right - boxes[-1].right
        if boxes[-1].y == self._title.y and spare > self._title.w + SPACE:
            boxes = [box._replace(x=box.x + spare) for box in boxes]
        else:
            boxes = flow(view, area._replace(y=self._title.bottom + SPACE), places)
        below = area._replace(y=boxes[-1].bottom + (8 if is_roomy else SPACE))
        *kinds, search = flow(view, below, [*filters, Button(tr(INVITATION))])
        beside = self._title._replace(x=self._title.right + 8)
        if search.y > kinds[-1].y and boxes[0].y > beside.y and beside.x + search.w <= area.right:
            search = beside  # which saves a row
        self._search = search._replace(w=area.right - search.x)
        self.boxes = [*boxes, *kinds]
        self.bottom = max(kinds[-1].bottom, search.bottom) + (8 if is_roomy else 4)

    def _fold(self, menu: Button) -> None:
        """Into one row, where the search box covers the title once something is typed."""
        area, width = self._area, self._view.width(menu.label) + 14
        self.buttons, self.boxes = [menu], [Box(area.right - width, 4, width, BUTTON)]
        self._search = Box(area.x, 4, area.w - width - SPACE, BUTTON)
        self._words = fit_title(self._view, tr(TITLE), self._search.w)
        self._title = self._search._replace(h=max(BUTTON, LINE * len(self._words.lines)))
        self.chosen, self.bottom = 0, self._title.bottom + 4

    def beside(self, focus: int, down: int) -> int | None:
        """The nearest button in the row above or below, if there is such a row."""
        own = self.boxes[focus]
        beyond = [(n, box) for n, box in enumerate(self.boxes) if (box.y - own.y) * down > 0]
        distances = [(abs(box.y - own.y), abs(box.x - own.x), n) for n, box in beyond]
        return min(distances)[2] if distances else None

    def layout(self, focus: int | None, typed: str) -> Node:
        title = self._words.layout(self._title, "title")
        buttons = [
            button(box, one.label, one.act, number == focus)
            for number, (box, one) in enumerate(zip(self.boxes, self.buttons, strict=True))
        ]
        if not self._is_folded:
            tab = buttons[self.chosen]
            buttons[self.chosen] = tab if tab.has_focus else _filled(tab)
            underline = shape(tab.box.below(2, 1), "title")  # for a theme of one colour
            children = [title, *buttons, underline, self._search_box(typed)]
        elif typed:
            children = [self._search_box(typed), *buttons]
        else:
            children = [title, *buttons, Node(Role.CARET, self._search._replace(w=1))]
        return group(self._area._replace(h=self.bottom), children)

    def _search_box(self, typed: str) -> Node:
        line = self._search.inset(3)
        caret = line._replace(x=line.x + self._view.width_within(line.w, typed), w=1)
        words = (
            text(line, typed) if typed else text(line._replace(x=line.x + 2), tr(INVITATION), "dim")
        )
        children = [words, Node(Role.CARET, caret, look=Look("accent"))]
        return Node(Role.TEXT_BOX, self._search, tr("Search"), typed, children, Look("panel"))


def _filled(tab: Node) -> Node:
    """An edge would not tell the chosen tab from one under the mouse."""
    words = text(tab.box.inset(1), tab.label, "paper", "centre")
    return tab._replace(children=[words], look=Look("title"), hovered=None)
