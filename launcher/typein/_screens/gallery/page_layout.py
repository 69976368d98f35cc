"""What stands above and below the gallery's cards, and the room that is left for them."""

from collections.abc import Iterator, Sequence

from typein._base import values
from typein._base.document import WindowMemory
from typein._base.i18n import tr
from typein._base.paths import TITLE
from typein._desktop.shortcut_paths import has_icon
from typein._graphics.scene import Box
from typein._screens.button_rows import centre_rows, flow_buttons_evenly, menu_button
from typein._screens.navigator import Navigator
from typein._ui.node import Node, Role
from typein._ui.rows import Button
from typein._ui.screen import Ui
from typein._ui.viewport import BUTTON_HEIGHT, LINE_HEIGHT, Viewport
from typein._ui.widgets import button, group, paragraph, shape, text

LOGO = TITLE.upper()
PAGE_HEIGHT_BY_LOGO_SIZE = {4: 330, 3: 270, 2: 0}  # the least that each size needs
STRIPE_INKS = ("title", "accent", "good", "player1")
COMPACT_BELOW_HEIGHT = 200  # on a lower page, the logo and one button share a row
MAX_PAGE_WIDTH = 760
MIN_CARD_HEIGHT = 160  # which the offer of an icon must leave
ROOMY_BUTTON_WIDTH = 64  # at least
ROOMY_BUTTON_PADDING = 14
ROOMY_BUTTON_GAP = 6


class GalleryLayout:
    """The gallery's header and, until it is answered, the offer of a desktop icon."""

    _header: "_Header"  # as it was last fitted

    def __init__(self, ui: Ui, memory: WindowMemory, navigator: Navigator) -> None:
        self.card_room = Box(0, 0, 0, 0)
        self._ui = ui
        self._memory = memory
        self._navigator = navigator
        self._header_buttons: Sequence[Button] = ()
        self._icon_offer: _IconOffer | None = None  # if it is on show
        self._should_offer_icon = False

    def offer_icon_if_missing(self) -> None:
        """Look for the desktop icon, and offer one unless the player has answered before."""
        was_offered = self._memory.recall("offered_icon", values.boolean, default=False)
        self._should_offer_icon = not was_offered and not has_icon()

    @property
    def buttons(self) -> Sequence[Button]:
        """The buttons above the cards, and then any below them."""
        if self._icon_offer:
            return [*self._header_buttons, *self._icon_offer.buttons]
        return self._header_buttons

    @property
    def first_button_below(self) -> int | None:
        """The index of the first button under the cards, if there is one."""
        return len(self._header_buttons) if self._icon_offer else None

    def fit(self, view: Viewport) -> None:
        margins = 28 if view.page.w >= 300 else 18
        area = view.page.centred(min(view.page.w - margins, MAX_PAGE_WIDTH), view.page.h)
        self._header = _Header(self._ui, view, area, self._page_buttons())
        self._header_buttons = self._header.buttons
        top = self._header.bottom
        bottom = area.bottom - (3 if view.is_low else 6)
        self._icon_offer = None
        if self._should_offer_icon:
            offer = _IconOffer(view, area, self._icon_buttons())
            if offer.top - top >= MIN_CARD_HEIGHT:  # else it waits for a larger window
                self._icon_offer = offer
                bottom = offer.top
        self.card_room = area._replace(y=top, h=bottom - top)

    def layout(self, focus: int | None) -> Iterator[Node]:
        yield self._header.layout(focus)
        if self._icon_offer:
            focus_below = None if focus is None else focus - len(self._header_buttons)
            yield self._icon_offer.layout(focus_below)

    def _page_buttons(self) -> list[Button]:
        return [
            Button(tr("Get more games"), self._navigator.open_shop),
            Button(tr("Join a friend"), self._navigator.join_friend),
            Button(tr("Players"), self._navigator.open_players),
            Button(tr("Themes"), self._navigator.open_themes),
            Button(tr("Keys"), self._navigator.open_keys),
            Button(tr("Settings"), self._navigator.open_settings),
        ]

    def _icon_buttons(self) -> list[Button]:
        return [
            Button(tr("Yes, add it"), self._add_icon),
            Button(tr("No, thanks"), self._close_icon_offer),
        ]

    def _add_icon(self) -> None:
        self._close_icon_offer()
        self._navigator.add_desktop_icon()

    def _close_icon_offer(self) -> None:
        self._should_offer_icon = False
        self._icon_offer = None
        self._memory.remember("offered_icon", value=True)


class _Header:
    """The logo and the buttons under it, which become a menu if they would crowd out the cards."""

    def __init__(self, ui: Ui, view: Viewport, area: Box, buttons: Sequence[Button]) -> None:
        self.buttons = buttons
        self._view = view
        self._area = area
        self._unit_logo_width = view.width(LOGO, bold=True)  # at size 1
        size = self._logo_size_for(area.w)
        self._logo_size = size
        self._logo = Box(area.x, 3 * size, area.w, 7 * size)
        self._boxes = _button_boxes(view, area._replace(y=self._logo.bottom + 3 * size), buttons)
        self.bottom = self._boxes[-1].bottom + 2 * size
        if area.h < COMPACT_BELOW_HEIGHT or self.bottom > area.h // 3:
            self._shrink_to_one_row(menu_button(ui, TITLE, buttons))

    def layout(self, focus: int | None) -> Node:
        buttons = _button_nodes(self._boxes, self.buttons, focus)
        children = [*self._logo_nodes(), *self._stripes(), *buttons]
        return group(self._area._replace(h=self.bottom), children)

    def _shrink_to_one_row(self, menu: Button) -> None:
        menu_width = self._view.width(menu.label) + ROOMY_BUTTON_PADDING
        self.buttons = [menu]
        self._boxes = [Box(self._area.right - menu_width, 4, menu_width, BUTTON_HEIGHT)]
        room = self._area.w - menu_width - ROOMY_BUTTON_GAP
        self._logo_size = min(2, self._logo_size_for(room))
        logo_width = min(self._logo_size * self._unit_logo_width, room)
        self._logo = Box(self._area.x, 4, logo_width, BUTTON_HEIGHT)
        self.bottom = BUTTON_HEIGHT + 8

    def _logo_size_for(self, width: int) -> int:
        for size, page_height in PAGE_HEIGHT_BY_LOGO_SIZE.items():
            if self._area.h >= page_height and size * self._unit_logo_width <= width:
                return size
        return 1

    def _logo_nodes(self) -> Iterator[Node]:
        logo = self._logo
        size = self._logo_size
        if self._unit_logo_width > logo.w:
            for row, word in enumerate(LOGO.split()):
                yield text(Box(logo.x, logo.y + 9 * row, logo.w, 7), word, "title", bold=True)
            return
        if size > 1:
            shifted = logo._replace(x=logo.x + size // 2, y=logo.y + size // 2)
            shadow = text(shifted, LOGO, "wall", "centre", bold=True, size=size)
            yield shadow._replace(role=Role.SHAPE)
        yield text(logo, LOGO, "title", "centre", bold=True, size=size)

    def _stripes(self) -> Iterator[Node]:
        """Yield the coloured stripes on both sides of the logo, each shorter than the last."""
        logo = self._logo
        size = self._logo_size
        longest = (logo.w - size * self._unit_logo_width) // 2 - 14
        for row, ink in enumerate(STRIPE_INKS):
            length = longest - 3 * size * row
            if length > 0:
                for x in (logo.x + longest - length, logo.right - longest):
                    yield shape(Box(x, logo.y + 2 * size * row, length, size), ink)


class _IconOffer:
    """The first run's question, beside its answers or else above them."""

    def __init__(self, view: Viewport, area: Box, buttons: Sequence[Button]) -> None:
        self.buttons = buttons
        self._view = view
        self._question = tr("Put an icon for the arcade on your desktop?")
        foot = Box(area.x, area.bottom - BUTTON_HEIGHT - 5, area.w, BUTTON_HEIGHT)
        question_width = view.width(self._question)
        buttons_width = _roomy_width(view, buttons)
        row_width = question_width + 10 + buttons_width
        if row_width <= area.w:
            row = foot.centred(row_width, BUTTON_HEIGHT)
            self._question_box = Box(row.x, row.y + 3, question_width, LINE_HEIGHT)
            button_room = row._replace(x=row.right - buttons_width, w=buttons_width)
            self._boxes = _button_boxes(view, button_room, buttons)
            self.top = row.y - 7
        else:
            height = LINE_HEIGHT * len(view.wrap(self._question, area.w))
            self._question_box = foot._replace(y=foot.y - height - 1, h=height)
            self._boxes = _button_boxes(view, foot, buttons)
            self.top = self._question_box.y - 4

    def layout(self, focus: int | None) -> Node:
        page = self._view.page
        question = paragraph(self._view, self._question_box, self._question, "dim", "centre")
        children = [question, *_button_nodes(self._boxes, self.buttons, focus)]
        return group(page._replace(y=self.top, h=page.h - self.top), children, self._question)


def _roomy_width(view: Viewport, buttons: Sequence[Button]) -> int:
    """Return the width of a row of buttons that has room to spare."""
    widths = [view.width(action.label) + ROOMY_BUTTON_PADDING for action in buttons]
    gaps = ROOMY_BUTTON_GAP * (len(buttons) - 1)
    return sum(max(ROOMY_BUTTON_WIDTH, width) for width in widths) + gaps


def _button_boxes(view: Viewport, room: Box, buttons: Sequence[Button]) -> list[Box]:
    """Return centred boxes, in one roomy row if they fit and otherwise set closely."""
    spare = room.w - _roomy_width(view, buttons)
    if spare < 0:
        return centre_rows(flow_buttons_evenly(view, room, buttons), room.right)
    boxes = []
    x = room.x + spare // 2
    for action in buttons:
        boxes.append(Box(x, room.y, _roomy_width(view, [action]), BUTTON_HEIGHT))
        x = boxes[-1].right + ROOMY_BUTTON_GAP
    return boxes


def _button_nodes(
    boxes: Sequence[Box], buttons: Sequence[Button], focus: int | None
) -> Iterator[Node]:
    for index, (box, action) in enumerate(zip(boxes, buttons, strict=True)):
        yield button(box, action.label, action.callback, index == focus)
