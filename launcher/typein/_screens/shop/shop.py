"""The shop, called "Get more games": a card for everything that the catalogues offer."""

from collections.abc import Iterator
from functools import partial

from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._screens.card import card_width_for
from typein._screens.card_grid import CardGrid
from typein._screens.navigator import Navigator
from typein._screens.shop.catalogues import CataloguesPage
from typein._screens.shop.header import SHOP_TITLE, ShopHeader
from typein._screens.shop.installing import Installer
from typein._screens.shop.offers import OfferActions, OfferList
from typein._store.arcade import Arcade
from typein._ui.dialogs import show_message
from typein._ui.events import ACCEPT_ACTIONS, Action, Intent, Scroll, TextInput
from typein._ui.key_bar import Hint, KeyboardOnly, key_bar
from typein._ui.node import Node, Role
from typein._ui.rows import Button
from typein._ui.screen import Screen, Ui
from typein._ui.viewport import LINE_HEIGHT, TINY_SIZE, Viewport
from typein._ui.widgets import paragraph, text

MOST_DESCRIPTION_LINES = 5
LEAST_CARD_HEIGHT = 50  # which the description must leave to the cards
USUAL_CARD_HEIGHT = 92  # at least, wherever there are several rows
LONGEST_QUERY = 30


class Shop(Screen):
    """A grid of offers, between a header and the description of the selected one."""

    min_size = TINY_SIZE
    _header: ShopHeader  # made anew for each layout

    def __init__(self, ui: Ui, arcade: Arcade, installer: Installer, navigator: Navigator) -> None:
        super().__init__(ui)
        self._arcade = arcade
        self._links = [
            Button(tr("Catalogues"), lambda: CataloguesPage(ui, arcade.paths).open()),
            Button(tr("Open a file or code"), navigator.ask_for_file_or_code),
            Button(tr("Plugins"), navigator.open_plugins),
        ]
        actions = OfferActions(ui, arcade, installer, navigator, on_change=self._mark_stale)
        self._offers = OfferList(arcade, actions)
        self._registry_of_cards: object = None  # they are stale if the arcade has another
        self._grid = CardGrid(height_under_picture=52)
        self._description_lines = 1  # 0 if there is no room, and a dialog shows it
        self._selected = 0
        self._card_focus = 0  # which of the selected card's buttons has the focus
        self._header_focus: int | None = None  # if one of the header's buttons has it instead

    def on_shown(self) -> None:
        self._mark_stale()

    def advance(self) -> float | None:
        self._refresh_if_stale()
        return None

    def on_text(self, typed: TextInput) -> bool:
        if not (typed.text.strip() or self._offers.query):
            return False  # Space begins no search
        self._search(self._offers.query + typed.text)
        return True

    def on_intent(self, intent: Intent) -> None:
        action = intent.action
        right, down = intent.direction(page=self._grid.rows)
        self._grid.follows_selection = True
        if action is Action.ERASE:
            self._search(self._offers.query[:-1])
        elif action in (Action.NEXT, Action.PREVIOUS):
            self._tab(1 if action is Action.NEXT else -1)
        elif action in (Action.FIRST, Action.LAST):
            self._select(0 if action is Action.FIRST else len(self._offers.cards) - 1)
        elif right:
            self._move_across(right)
        elif down:
            self._move_down(down)
        elif intent.is_repeat:
            return
        elif action is Action.SECONDARY and not self._description_lines:
            self._show_description()
        elif action in ACCEPT_ACTIONS:
            self._accept()
        elif action is Action.BACK:
            self._go_back()

    def on_scroll(self, scroll: Scroll) -> None:
        self._grid.scroll(scroll.down)

    def prepare_layout(self, view: Viewport) -> None:
        offers = self._offers
        filters = [
            Button(label, partial(self._set_filter, key)) for key, label in offers.filters.items()
        ]
        chosen = list(offers.filters).index(offers.filter_key)
        self._header = ShopHeader(self.ui, view, _content_area(view), self._links, filters, chosen)
        if self._header_focus is not None:
            self._header_focus = min(self._header_focus, len(self._header.buttons) - 1)
        self._description_lines = self._count_description_lines(view)
        min_size = card_width_for(view, [tr("▶ Play"), tr("Remove")]), USUAL_CARD_HEIGHT
        self._grid.fit(self._grid_area(view), len(offers.cards), self._selected, min_size)

    def layout(self, view: Viewport) -> Node:
        cards = self._offers.cards
        grid_area = self._grid_area(view)
        children = [
            self._header.layout(self._header_focus, self._offers.query),
            *self._grid.scroll_bars(),
            *self._layout_cards(view),
        ]
        if not cards:
            children.append(text(grid_area, tr("Nothing matches."), "dim", "centre"))
        elif self._description_lines:
            foot = grid_area.below(view.page.h - grid_area.bottom - 3, 3)
            children.append(paragraph(view, foot, cards[self._selected].description, "dim"))
        children.append(self._layout_key_bar(view))
        return Node(Role.SCREEN, view.bounds, tr(SHOP_TITLE), children=children)

    def _layout_cards(self, view: Viewport) -> Iterator[Node]:
        for index, box in self._grid.boxes.items():
            card = self._offers.cards[index]
            has_focus = index == self._selected and self._header_focus is None
            node = card.layout(view, box, has_focus=has_focus, focused_button=self._card_focus)
            # Only its buttons act, so that a stray click on a picture installs nothing.
            select = partial(self._select, index)
            value = f"{card.facts}. {card.description}"
            yield node._replace(value=value, on_hover=select, callback=select)

    def _layout_key_bar(self, view: Viewport) -> Node:
        hints = [
            Hint("" if view.is_narrow else "↑↓←→", tr("Move")),
            Hint(Action.ACCEPT, tr("Choose")),
            Hint(KeyboardOnly("A-Z"), tr("Find")),
        ]
        more_key = "" if self._description_lines else Action.SECONDARY
        more = Hint(more_key, tr("More"), self._show_description)
        back_label = tr("Show all") if self._offers.query else tr("Back")
        return key_bar(view, hints, [more, Hint(Action.BACK, back_label, self._go_back)])

    def _count_description_lines(self, view: Viewport) -> int:
        """Return enough lines for the longest description, so that the cards hold still."""
        area = _content_area(view)
        needed = len(view.wrap(self._offers.longest_description, area.w - 10))
        available = (area.h - self._header.bottom - LEAST_CARD_HEIGHT - 3) // LINE_HEIGHT
        if needed > available and view.is_low:
            return 0
        return min(max(2, needed), MOST_DESCRIPTION_LINES, available)

    def _grid_area(self, view: Viewport) -> Box:
        area = _content_area(view)
        top = self._header.bottom
        return area._replace(y=top, h=area.h - top - self._description_lines * LINE_HEIGHT - 3)

    def _mark_stale(self) -> None:
        self._registry_of_cards = None

    def _refresh_if_stale(self) -> None:
        if self._registry_of_cards is self._arcade.registry:
            return
        self._registry_of_cards = self._arcade.registry
        for problem in self._offers.refresh():
            self.ui.toast(problem)
        self._selected = self._clamp(self._selected)
        self._card_focus = 0

    def _clamp(self, index: int) -> int:
        return max(0, min(index, len(self._offers.cards) - 1))

    def _card_buttons(self) -> list[Button]:
        cards = self._offers.cards
        return list(cards[self._selected].buttons()) if cards else []

    def _select(self, index: int) -> None:
        self._selected = self._clamp(index)
        self._header_focus = None
        self._card_focus = 0

    def _search(self, query: str) -> None:
        self._offers.narrow(self._offers.filter_key, query[:LONGEST_QUERY])
        self._grid.follows_selection = True
        self._select(0)

    def _set_filter(self, key: str) -> None:
        self._offers.narrow(key, self._offers.query)
        self._grid.follows_selection = True
        self._selected = 0
        self._card_focus = 0

    def _tab(self, step: int) -> None:
        stops = [None, *range(len(self._header.buttons))]
        self._header_focus = stops[(stops.index(self._header_focus) + step) % len(stops)]

    def _move_across(self, right: int) -> None:
        if self._header_focus is not None:
            self._header_focus = (self._header_focus + right) % len(self._header.buttons)
        elif 0 <= self._card_focus + right < len(self._card_buttons()):
            self._card_focus += right
        else:
            self._select(self._selected + right)

    def _move_down(self, down: int) -> None:
        if self._header_focus is not None:
            nearest = self._header.nearest_button(self._header_focus, down)
            if nearest is not None or down > 0:  # from the last row, it goes down to the cards
                self._header_focus = nearest
        elif down < 0 and self._selected < self._grid.columns:
            self._header_focus = self._header.filter_button
        else:
            self._select(self._selected + down * self._grid.columns)

    def _accept(self) -> None:
        self._refresh_if_stale()  # a quick second press must not repeat the first
        if self._header_focus is not None:
            self._header.buttons[self._header_focus].callback()
        elif buttons := self._card_buttons():
            buttons[self._card_focus].callback()

    def _show_description(self) -> None:
        if self._offers.cards:
            card = self._offers.cards[self._selected]
            show_message(self.ui, card.title, card.description)

    def _go_back(self) -> None:
        if self._offers.query:
            self._search("")
        else:
            self.close()


def _content_area(view: Viewport) -> Box:
    margins = 24 if view.page.w >= 300 else 18
    return view.page.centred(min(view.page.w - margins, 760), view.page.h)
