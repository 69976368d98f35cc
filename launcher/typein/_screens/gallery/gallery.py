"""The launcher's first screen, which has a card for each game."""

import re
from collections.abc import Iterator
from functools import partial

from typein._base.document import WindowMemory
from typein._base.i18n import tr
from typein._base.paths import TITLE
from typein._graphics.scene import Box
from typein._play.bot_process import BotProcess
from typein._screens.card import Card, matching_cards
from typein._screens.card_grid import CARD_GAP, USUAL_COLUMNS, CardGrid
from typein._screens.gallery.card_pictures import PICTURE_DELAY_SECONDS, CardPictures
from typein._screens.gallery.cards import FailedCard, GameCard, min_game_card_width
from typein._screens.gallery.page_layout import GalleryLayout
from typein._screens.navigator import Navigator
from typein._store.arcade import Arcade
from typein._store.controls import LEAVE
from typein._store.storage import Storage
from typein._ui.events import ACCEPT_ACTIONS, Action, Intent, Scroll, TextInput
from typein._ui.key_bar import Hint, KeyboardOnly, key_bar
from typein._ui.node import Node, Role
from typein._ui.screen import Screen, Ui
from typein._ui.viewport import LINE_HEIGHT, TINY_SIZE, Viewport
from typein._ui.widgets import paragraph, text

FEW_CARDS = 6  # among which nobody needs to search
MAX_SEARCH_LENGTH = 30
START_OF_CODE = re.compile(r"\d+\D")  # a friend's, such as 7-indigo-wallet
TALL_CARD_HEIGHT = 190  # at least, with the picture above the text
WIDE_CARD_SIZE = 270, 110  # at least, with the picture beside the text
USUAL_TEXT_LINES = 4  # on a card: the title, the facts and two of today's challenge


class Gallery(Screen):
    """A grid of cards. The arrows or the mouse select one, and typing searches among them."""

    min_size = TINY_SIZE

    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        storage: Storage,
        bot_process: BotProcess,
        memory: WindowMemory,
        navigator: Navigator,
    ) -> None:
        super().__init__(ui)
        self.selected = 0  # an index into `cards`
        self.card_pictures = CardPictures(ui, arcade, bot_process)
        self._arcade = arcade
        self._storage = storage
        self._navigator = navigator
        self._all_cards: list[Card] = []
        self._games_on_cards: object = None  # a reload gives the registry a new mapping
        self._search_text = ""
        self._last_fitted: object = None  # what had decided the cards in view, at the last layout
        self._page_button: int | None = None  # that has the focus, if no card has it
        self._grid = CardGrid(height_under_picture=100)
        self._page = GalleryLayout(ui, memory, navigator)

    @property
    def cards(self) -> list[Card]:
        """The cards that match the search, if there is one."""
        if self._search_text:
            return matching_cards(self._all_cards, self._search_text)
        return self._all_cards

    @property
    def card(self) -> Card | None:
        """The selected card."""
        cards = self.cards
        return cards[min(self.selected, len(cards) - 1)] if cards else None

    def open(self) -> None:
        self._page.offer_icon_if_missing()
        super().open()

    def on_shown(self) -> None:
        if self._are_cards_outdated:
            self._make_cards()
        oldest_first = reversed(self._storage.unfinished())
        latest_saves = {game: save for save in oldest_first for game in save.games}
        for card in self._all_cards:
            if isinstance(card, GameCard):
                card.save = latest_saves.get(card.game.id)
                card.daily_read_on = None

    def on_covered(self) -> None:
        self.card_pictures.stop_demo()

    def advance(self) -> float | None:
        wait = self.card_pictures.advance(self.card)
        fitting = (self.ui.view_for(self), self._search_text, self._arcade.registry)
        if self._grid.will_scroll(self.selected) or fitting != self._last_fitted:
            # Other cards are about to come into view, and will want their pictures.
            return PICTURE_DELAY_SECONDS if wait is None else min(wait, PICTURE_DELAY_SECONDS)
        return wait

    def on_text(self, typed: TextInput) -> bool:
        if not (typed.text.strip() or self._search_text):
            return False
        words = self._search_text + typed.text
        self._search(words)
        if START_OF_CODE.match(words) and not self.cards:
            self._search("")
            self._navigator.join_friend(words)
        return True

    def on_intent(self, intent: Intent) -> None:
        action = intent.action
        right, down = intent.direction(page=self._grid.rows)
        if action is Action.ERASE:
            self._search(self._search_text[:-1])
        elif right or down:
            self._move_focus(right, down)
        elif action in (Action.NEXT, Action.PREVIOUS):
            self._tab(1 if action is Action.NEXT else -1)
        elif intent.is_repeat:
            return
        elif action in ACCEPT_ACTIONS:
            self._press_button(wants_page=action is Action.SECONDARY)
        elif action is Action.BACK and self._search_text:
            self._search("")
        elif intent.command == "help":
            self._navigator.open_help()
        elif intent.command == "new" and isinstance(self.card, GameCard):
            self.card.play()
        elif intent.command == LEAVE:
            self._navigator.confirm_quit()

    def on_scroll(self, scroll: Scroll) -> None:
        self._grid.scroll(scroll.down)

    def prepare_layout(self, view: Viewport) -> None:
        if self._are_cards_outdated:
            self.on_shown()
        cards = self.cards
        self.selected = max(0, min(self.selected, len(cards) - 1))
        self._page.fit(view)
        room = self._page.card_room
        if not view.is_low:
            room = room._replace(h=room.h - LINE_HEIGHT)  # for the signs of more cards
        self._grid.fit(room, len(cards), self.selected, self._min_card_size(view, room))
        self.card_pictures.set_visible([cards[index] for index in self._grid.boxes])
        self._last_fitted = (view, self._search_text, self._arcade.registry)
        if self._has_focused_button_gone():
            self._page_button = None

    def layout(self, view: Viewport) -> Node:
        children = [
            *self._page.layout(self._page_button),
            *self._grid.scroll_bars(),
            *self._card_nodes(view),
            *self._signs_of_more(view),
            self._key_bar(view),
            Node(Role.CARET, Box(0, 0, 1, LINE_HEIGHT)),  # typing finds a game
        ]
        return Node(Role.SCREEN, view.bounds, TITLE, children=children)

    def _min_card_size(self, view: Viewport, room: Box) -> tuple[int, int]:
        """Return the size of tall cards or, if that shows more of the games, of wide ones."""
        width, height = WIDE_CARD_SIZE
        fits_four_wide = room.w >= 2 * width + CARD_GAP and room.h >= 2 * height + CARD_GAP
        if fits_four_wide and len(self._all_cards) > USUAL_COLUMNS:
            return WIDE_CARD_SIZE
        # A card that is wider than a quarter of the room stands at most three across.
        return max(min_game_card_width(view), room.w // 4), TALL_CARD_HEIGHT

    def _card_nodes(self, view: Viewport) -> Iterator[Node]:
        cards = self.card_pictures.visible_cards
        if not cards:
            yield self._no_cards_message(view)
        demo = self.card_pictures.demo
        placed = list(zip(self._grid.boxes.items(), cards, strict=True))
        line_counts = [card.line_count(view, box) for (_, box), card in placed]
        for (index, box), card in placed:
            is_selected = index == self.selected
            node = card.layout(
                view,
                box,
                has_focus=is_selected and self._page_button is None,
                min_lines=max(USUAL_TEXT_LINES, *line_counts),
                demo_frame=demo.frame if demo and is_selected else None,
            )
            yield node._replace(on_hover=partial(self._select, index))

    def _signs_of_more(self, view: Viewport) -> Iterator[Node]:
        """Yield, under the cards, how many games are out of view above and below."""
        boxes = self._grid.boxes
        if view.is_low or not boxes:
            return
        counts = {-1: min(boxes), 1: len(self.cards) - 1 - max(boxes)}
        hidden = {down: count for down, count in counts.items() if count}
        room = self._page.card_room
        for column, (down, count) in enumerate(hidden.items()):
            arrow = "↓" if down > 0 else "↑"
            words = tr.plural("{n} more game", "{n} more games", count)
            width = room.w // len(hidden)
            box = Box(room.x + column * width, boxes[max(boxes)].bottom + 3, width, LINE_HEIGHT)
            scroll = partial(self._grid.scroll, down * self._grid.rows)
            yield text(box, f"{arrow} {words}", "title", "centre")._replace(callback=scroll)

    def _no_cards_message(self, view: Viewport) -> Node:
        if self._search_text:
            message = tr("No game matches '{typed}'.", typed=self._search_text)
        else:
            message = tr("No games. Choose Get more games to add or enable some.")
        room = self._page.card_room
        box = room.centred(room.w, LINE_HEIGHT * len(view.wrap(message, room.w)))
        return paragraph(view, box, message, "dim", "centre")

    def _key_bar(self, view: Viewport) -> Node:
        accept_label = tr("Play") if self._page_button is None else tr("Open")
        open_page = partial(self._press_button, wants_page=True)
        hints = [
            Hint("" if view.is_narrow else "↑↓←→", tr("Choose")),
            Hint(Action.ACCEPT, accept_label, self._press_button),
            Hint("" if self._search_text else Action.SECONDARY, tr("Game page"), open_page),
            Hint(KeyboardOnly("A-Z") if len(self._all_cards) > FEW_CARDS else "", tr("Find")),
            Hint(self.ui.key_for("speech"), tr("Speech")),
        ]
        help_hint = Hint(self.ui.key_for("help"), tr("Help"), self._navigator.open_help)
        if self._search_text:
            way_out = Hint(Action.BACK, tr("Show all"), partial(self._search, ""))
            status = tr("Find: {typed}", typed=f"{self._search_text}_")
        else:
            way_out = Hint(self.ui.key_for(LEAVE), tr("Quit"), self._navigator.quit)
            status = ""
        return key_bar(view, hints, [help_hint, way_out], status)

    @property
    def _are_cards_outdated(self) -> bool:
        return self._games_on_cards is not self._arcade.registry.games

    def _make_cards(self) -> None:
        """Make the cards anew, and select the first that the player has just added."""
        registry = self._arcade.registry
        old_names = {card.name for card in self._all_cards}
        self._games_on_cards = registry.games
        self._all_cards = [
            *(
                GameCard(self._arcade, self._storage, game, self._navigator)
                for game in registry.games.values()
            ),
            *(FailedCard(plugin, self._navigator) for plugin in registry.failed),
        ]
        self.card_pictures.start_afresh()
        added = [index for index, card in enumerate(self._all_cards) if card.name not in old_names]
        if old_names and added:
            self._search("")
            self.selected = added[0]

    def _select(self, index: int) -> None:
        self.selected = index
        self._page_button = None

    def _search(self, typed: str) -> None:
        self._search_text = typed[:MAX_SEARCH_LENGTH]
        self._grid.follows_selection = True
        self._select(0)

    def _press_button(self, *, wants_page: bool = False) -> None:
        """Press the button that has the focus or, for its page, the selected card's last."""
        if self._page_button is not None:
            if not self._has_focused_button_gone():  # as after a quick second press
                self._page.buttons[self._page_button].callback()
        elif self.card:
            self.card.buttons()[-1 if wants_page else 0].callback()

    def _move_focus(self, right: int, down: int) -> None:
        self._grid.follows_selection = True
        if self._page_button is None:
            self._move_selection(right, down)
        elif down:
            self._page_button = None
        else:
            self._page_button = (self._page_button + right) % len(self._page.buttons)

    def _move_selection(self, right: int, down: int) -> None:
        """Select another card, or step off the top or the bottom of the grid to a button."""
        columns = self._grid.columns
        last = len(self.cards) - 1
        if down == -1 and self.selected < columns:
            self._page_button = 0
        elif down == 1 and self.selected // columns >= last // columns:
            self._page_button = self._page.first_button_below
        else:
            self.selected = max(0, min(self.selected + right + down * columns, last))

    def _tab(self, step: int) -> None:
        stops = [None, *range(len(self._page.buttons))]
        current = stops.index(self._page_button) if self._page_button in stops else 0
        self._page_button = stops[(current + step) % len(stops)]

    def _has_focused_button_gone(self) -> bool:
        return self._page_button is not None and self._page_button >= len(self._page.buttons)
