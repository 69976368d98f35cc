"""The gallery's buttons above and below its cards, and the room that they leave."""

from collections.abc import Sequence
from functools import partial

from typein._desktop.places import has_icon
from typein._draw.scene import Box
from typein._files import values
from typein._files.memory import Memory
from typein._language.words import tr
from typein._screens.browsing.grid import LOWEST
from typein._screens.browsing.marquee import Marquee, Offer
from typein._toolkit.node import Callback, Node
from typein._toolkit.rows import Button
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport


class Surround:
    _marquee: Marquee

    def __init__(self, ui: Ui, memory: Memory, add_icon: Callback) -> None:
        self._ui, self._memory, self._add_icon = ui, memory, add_icon
        self.room = Box(0, 0, 0, 0)
        self._places: Sequence[Button] = ()
        self._offer: Offer | None = None  # if it is on show
        was_offered = memory.recall("offered_icon", values.flag, False)
        self._offers_icon = not was_offered and not has_icon()

    @property
    def buttons(self) -> list[Button]:
        return [*self._places, *(self._offer.buttons if self._offer else ())]

    @property
    def first_below(self) -> int | None:
        """The number of the first button under the cards."""
        return len(self._places) if self._offer else None

    def fit(self, view: Viewport, places: Sequence[Button]) -> None:
        margins = 28 if view.page.w >= 300 else 18
        area = view.page.centred(min(view.page.w - margins, 760), view.page.h)
        self._marquee = Marquee(self._ui, view, area, places)
        self._places, top = self._marquee.buttons, self._marquee.bottom
        offer = Offer(view, area, self._answers()) if self._offers_icon else None
        # It waits for a window that has room for a card as well.
        self._offer = offer if offer and offer.top - top >= LOWEST else None
        bottom = self._offer.top if self._offer else area.bottom - (3 if view.is_low else 6)
        self.room = area._replace(y=top, h=bottom - top)

    def layout(self, focus: int | None) -> list[Node]:
        nodes = [self._marquee.layout(focus)]
        if self._offer:
            nodes.append(self._offer.layout(None if focus is None else focus - len(self._places)))
        return nodes

    def _answers(self) -> list[Button]:
        return [
            Button(tr("Yes, add it"), partial(self._answer, True)),
            Button(tr("No, thanks"), partial(self._answer, False)),
        ]

    def _answer(self, is_wanted: bool) -> None:
        self._offers_icon, self._offer = False, None
        self._memory.remember("offered_icon", True)
        if is_wanted:
            self._add_icon()
