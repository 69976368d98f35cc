"""The launcher's first screen: a card for each game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from typein._desktop.places import has_icon
from typein._draw.scene import Box
from typein._files import values
from typein._files.memory import Memory
from typein._files.product import TITLE
from typein._language.words import tr
from typein._play.bot_process import BotProcess
from typein._screens.browsing.cards import Card, CardLinks, FailedCard, GameCard
from typein._screens.browsing.demo import Demo
from typein._screens.browsing.grid import Grid
from typein._screens.browsing.marquee import OFFER_HEIGHT, marquee, marquee_height, offer
from typein._toolkit.events import Scroll, Text
from typein._toolkit.intent import ACCEPTING, Action, Intent
from typein._toolkit.key_bar import Hint, OnlyKey, key_bar
from typein._toolkit.node import Callback, Node, Role
from typein._toolkit.rows import Button
from typein._toolkit.screen import Screen, Ui
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import text
from typein._user.arcade import Arcade
from typein._user.controls import LEAVE
from typein._user.storage import Storage

FIRST_LOOK = 0.1  # seconds


class GalleryLinks(NamedTuple):
    cards: CardLinks
    places: Callable[[], Sequence[Button]]  # asked anew, as the language may have changed
    help: Callback
    add_icon: Callback
    quit: Callback


class Gallery(Screen):
    def __init__(
        self,
        ui: Ui,
        arcade: Arcade,
        storage: Storage,
        bot_process: BotProcess,
        memory: Memory,
        links: GalleryLinks,
    ) -> None:
        super().__init__(ui)
        self._arcade, self._storage, self._bot_process = arcade, storage, bot_process
        self._memory, self._links = memory, links
        self.filter = ""
        self.selected = 0
        self.button: int | None = None  # the one with the focus, if a card does not have it
        self.level: int | None = None  # ... or the selected card's level that has it
        self.demo: Demo | None = None
        self._cards: list[Card] = []
        self._source: object = None
        self._visible: list[Card] = []
        self._first_drawn: float | None = None
        self._grid = Grid()
        was_offered = memory.recall("offered_icon", values.flag, False)
        self._offers_icon = not was_offered and not has_icon()

    @property
    def cards(self) -> list[Card]:
        if not self.filter:
            return self._cards
        found = [card for card in self._cards if card.matches(self.filter)]
        return sorted(found, key=lambda card: not card.matches(self.filter, by_title=True))

    @property
    def card(self) -> Card | None:
        cards = self.cards
        return cards[min(self.selected, len(cards) - 1)] if cards else None

    def surfaced(self) -> None:
        self._take_stock()
        saves = {entry.game: entry for entry in reversed(self._storage.unfinished())}
        for card in self._cards:
            if isinstance(card, GameCard):
                card.save = saves.get(card.game.id)

    def covered(self) -> None:
        if self.demo:
            self.demo.stop()
        self.demo = None

    def advance(self) -> float | None:
        if self._first_drawn is None:  # the cards go up without waiting for their pictures
            return FIRST_LOOK
        if (wait := self._first_drawn + FIRST_LOOK - self.ui.now()) > 0:
            return wait
        for preview in (card.preview for card in self._visible):
            if preview and not preview.is_ready:
                preview.show_mid_game()
                return 0
        return self._run_demo()

    def type(self, typed: Text) -> bool:
        if is_search := bool(typed.text.strip() or self.filter):
            self._search(self.filter + typed.text)
        return is_search

    def act(self, intent: Intent) -> None:
        action, (right, down) = intent.action, intent.direction(page=self._grid.rows)
        if action is Action.ERASE:
            self._search(self.filter[:-1])
        elif right or down:
            self._move(right, down)
        elif action in (Action.NEXT, Action.PREVIOUS):
            self._tab(1 if action is Action.NEXT else -1)
        elif intent.is_repeat:
            return
        elif action in ACCEPTING:
            self._activate(0 if action is Action.ACCEPT else -1)
        elif action is Action.BACK and self.filter:
            self._search("")
        elif intent.command == "help":
            self._links.help()
        elif intent.command == "new" and isinstance(self.card, GameCard):
            self.card.play()
        elif intent.command == LEAVE:
            self._links.quit()

    def scroll(self, scroll: Scroll) -> None:
        self._grid.scroll(scroll.down)

    def fit(self, view: Viewport) -> None:
        if self._source is not self._arcade.registry.games:
            self.surfaced()
        cards = self.cards
        self.selected = max(0, min(self.selected, len(cards) - 1))
        self._grid.fit(self._card_room(view), len(cards), self.selected)
        shown = [cards[number] for number in self._grid.boxes]
        for card in self._visible:
            if card.preview and card not in shown:
                card.preview.release()
        self._visible = shown
        if self._first_drawn is None:
            self._first_drawn = self.ui.now()

    def layout(self, view: Viewport) -> Node:
        area, places = _area(view), self._links.places()
        children = [marquee(view, area, places, self.button)]
        if self._offers_icon:
            focus = None if self.button is None else self.button - len(places)
            children.append(offer(view, area, self._buttons()[len(places) :], focus))
        children += [*self._grid.scroll_bars(), *self._card_nodes(view), self._bar(view)]
        children.append(Node(Role.CARET, Box(0, 0, 1, LINE)))  # typing finds a game
        return Node(Role.SCREEN, view.whole, TITLE, children=children)

    def _card_room(self, view: Viewport) -> Box:
        area = _area(view)
        top = marquee_height(area)
        return Box(area.x, top, area.w, area.h - top - (OFFER_HEIGHT if self._offers_icon else 6))

    def _card_nodes(self, view: Viewport) -> Iterator[Node]:
        for (number, box), card in zip(self._grid.boxes.items(), self._visible, strict=True):
            is_selected = number == self.selected
            live = self.demo.frame if self.demo and is_selected else None
            has_focus = is_selected and self.button is None
            level, roomy = self.level if has_focus else None, self._grid.roomy
            node = card.layout(view, box, has_focus=has_focus, level=level, roomy=roomy, live=live)
            yield node._replace(point=partial(self._select, number))
        if not self._visible:
            advice = tr("No games. Choose Get more games to add or enable some.")
            words = tr("No game matches '{typed}'.", typed=self.filter) if self.filter else advice
            yield text(self._card_room(view), words, "dim", "centre")

    def _bar(self, view: Viewport) -> Node:
        hints = [
            Hint("↑↓←→", tr("Choose")),
            Hint(
                Action.ACCEPT,
                tr("Play") if self.button is None else tr("Open"),
                partial(self._activate, 0),
            ),
            Hint("" if self.filter else Action.SECONDARY, tr("More"), partial(self._activate, -1)),
            Hint(Action.NEXT, tr("Buttons")),
            Hint(self.ui.key_for("speech"), tr("Speech")),
            Hint(OnlyKey("A-Z"), tr("Find")),
        ]
        last = [
            Hint(self.ui.key_for("help"), tr("Help"), self._links.help),
            Hint(Action.BACK, tr("Show all"), partial(self._search, ""))
            if self.filter
            else Hint(self.ui.key_for(LEAVE), tr("Quit"), self._links.quit),
        ]
        return key_bar(
            view, hints, last, self.filter and tr("Find: {typed}", typed=f"{self.filter}_")
        )

    def _select(self, number: int) -> None:
        self.selected, self.button, self.level = number, None, None

    def _tab(self, step: int) -> None:
        ring: list[tuple[int | None, int | None]] = [(None, None)]
        ring += [(None, level) for level in range(len(self._levels()))]
        ring += [(button, None) for button in range(len(self._buttons()))]
        self.button, self.level = ring[(ring.index((self.button, self.level)) + step) % len(ring)]

    def _levels(self) -> Sequence[Button]:
        return self.card.levels() if self.card else ()

    def _run_demo(self) -> float | None:
        card = self.card
        is_wanted = self.ui.is_in_front and not self._arcade.settings.get("reduce_motion")
        is_wanted = is_wanted and card in self._visible
        game = card.game if is_wanted and isinstance(card, GameCard) else None
        if game and game.config.has_secret_board:
            game = None
        if game is not (self.demo and self.demo.game):
            self.covered()
            self.demo = game and Demo(game, self._bot_process, self.ui.now)
        return self.demo.advance() if self.demo else None

    def _take_stock(self) -> None:
        registry = self._arcade.registry
        if self._source is not registry.games:
            known = {card.name for card in self._cards}
            self._source, self._visible, self._first_drawn = registry.games, [], None
            self._cards = [
                GameCard(self._arcade, game, self._links.cards) for game in registry.games.values()
            ]
            self._cards += [FailedCard(plugin, self._links.cards) for plugin in registry.failed]
            newcomers = [n for n, card in enumerate(self._cards) if card.name not in known]
            if known and newcomers:  # show the player what they have just added
                self._search("")
                self.selected = newcomers[0]
            self.level = None

    def _buttons(self) -> list[Button]:
        buttons = list(self._links.places())
        if self._offers_icon:
            buttons.append(Button(tr("Yes, add it"), partial(self._answer_offer, True)))
            buttons.append(Button(tr("No, thanks"), partial(self._answer_offer, False)))
        return buttons

    def _activate(self, which: int) -> None:
        if self.button is not None:
            self._buttons()[self.button].act()
        elif self.level is not None and which == 0:
            self._levels()[self.level].act()
        elif self.card:
            self.card.buttons()[which].act()

    def _search(self, typed: str) -> None:
        self.filter, self._grid.follows = typed[:30], True
        self._select(0)

    def _move(self, right: int, down: int) -> None:
        last, self._grid.follows = len(self.cards) - 1, True
        if self.button is not None:
            self.button = None if down else (self.button + right) % len(self._buttons())
        elif self.level is not None:
            self.level = None if down else (self.level + right) % len(self._levels())
        elif down == -1 and self.selected < self._grid.columns:
            self.button = 0
        elif down == 1 and self.selected // self._grid.columns >= last // self._grid.columns:
            self.button = len(self._links.places()) if self._offers_icon else None
        else:
            self.selected = max(0, min(self.selected + right + down * self._grid.columns, last))

    def _answer_offer(self, is_wanted: bool) -> None:
        self._offers_icon, self.button = False, None
        self._memory.remember("offered_icon", True)
        if is_wanted:
            self._links.add_icon()


def _area(view: Viewport) -> Box:
    return view.page.centred(min(view.page.w - 28, 760), view.page.h)
