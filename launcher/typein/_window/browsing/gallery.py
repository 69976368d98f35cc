"""The launcher's first screen: a card for each game."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING

from typein._desktop.places import has_icon
from typein._draw.scene import Box
from typein._files import values
from typein._user.controls import LEAVE, main_key
from typein._window.browsing.cards import Card, FailedCard, GameCard
from typein._window.browsing.grid import Grid
from typein._window.browsing.marquee import draw_marquee, draw_offer
from typein._window.key_bar import Hint, draw_key_bar
from typein._window.keyboard import Press
from typein._window.pen import Pen
from typein._window.rows import Button
from typein._window.screen import Screen

if TYPE_CHECKING:
    from typein._window.app import App
    from typein._window.browsing.demo import Demo

PLACES = ("Themes", "Keys", "Plugins", "Replays", "Settings")
FIRST_LOOK = 0.1  # seconds


class Gallery(Screen):
    takes_text = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.filter = ""
        self.selected = 0
        self.button: int | None = None  # the one with the focus, if a card does not have it
        self.demo: Demo | None = None
        self._cards: list[Card] = []
        self._source: object = None
        self._visible: list[Card] = []
        self._first_drawn: float | None = None
        self._grid = Grid()
        self._boxes: dict[int, Box] = {}  # of the cards in view, in screen pixels
        was_offered = app.window.memory.recall("offered_icon", values.flag, False)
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
        self.selected = max(0, min(self.selected, len(cards) - 1))
        return cards[self.selected] if cards else None

    def surfaced(self) -> None:
        self._take_stock()
        saves = {entry.game: entry for entry in reversed(self.app.storage.unfinished())}
        for card in self._cards:
            if isinstance(card, GameCard):
                card.save = saves.get(card.game.id)

    def covered(self) -> None:
        if self.demo:
            self.demo.stop()
        self.demo = None

    def advance(self) -> float | None:
        if self._source is not self.app.arcade.registry:
            self.surfaced()
        if self._first_drawn is None:  # the cards go up without waiting for their pictures
            return FIRST_LOOK
        if (wait := self._first_drawn + FIRST_LOOK - time.monotonic()) > 0:
            return wait
        for preview in (card.preview for card in self._visible):
            if preview and not preview.is_ready:
                preview.show_mid_game()
                return 0
        return self._run_demo()

    def press(self, press: Press) -> None:
        _, command = self.app.arcade.settings.keymap(None).meaning(press.names)
        right, down = press.arrow(page=self._grid.rows)
        if press.char.strip() or (press.char and self.filter):
            self._search(self.filter + press.char)
        elif press.is_("backspace"):
            self._search(self.filter[:-1])
        elif right or down:
            self._move(right, down)
        elif press.is_("tab"):
            ring = [None, *range(len(self._buttons()))]
            self.button = ring[(ring.index(self.button) + (-1 if press.shift else 1)) % len(ring)]
        elif press.repeat:
            return
        elif press.is_("enter", "space"):
            self._activate(0 if press.is_("enter") else -1)
        elif press.is_("escape") and self.filter:
            self._search("")
        elif command == "help":
            self._go("Help")
        elif command == "new" and isinstance(self.card, GameCard):
            self.card.play()
        elif command == LEAVE:
            self._ask_to_quit()

    def point(self, x: int, y: int) -> None:
        for number, box in self._boxes.items():
            if box.holds(x, y):
                self.selected, self.button = number, None

    def scroll(self, right: int, down: int) -> None:
        self._grid.scroll(down)

    def draw(self, pen: Pen) -> None:
        width = min(pen.page.w - 28, 760)
        area = pen.page.centred(width, pen.page.h)
        buttons = self._buttons()
        top = draw_marquee(pen, area, buttons[: len(PLACES)], self.button)
        bottom = area.bottom - 6
        if self._offers_icon:
            focus = None if self.button is None else self.button - len(PLACES)
            bottom = draw_offer(pen, area, buttons[len(PLACES) :], focus)
        self._draw_cards(pen, Box(area.x, top, width, bottom - top))
        keys = self.app.arcade.settings.keys(None)
        hints = [
            Hint("↑↓←→", "Choose"),
            Hint("Enter", "Play" if self.button is None else "Open", partial(self._activate, 0)),
            Hint("" if self.filter else "Space", "More", partial(self._activate, -1)),
            Hint("Tab", "Buttons"),
            Hint("A-Z", "Find"),
        ]
        last = [
            Hint(main_key(keys["help"]), "Help", partial(self._go, "Help")),
            Hint("Esc", "Show all", partial(self._search, ""))
            if self.filter
            else Hint(main_key(keys[LEAVE]), "Quit", self._ask_to_quit),
        ]
        draw_key_bar(pen, hints, last, self.filter and f"Find: {self.filter}_")

    def _run_demo(self) -> float | None:
        card = self.card
        is_wanted = self.app.events.in_front and not self.app.arcade.settings.get("reduce_motion")
        is_wanted = is_wanted and card in self._visible
        game = card.game if is_wanted and isinstance(card, GameCard) else None
        if game is not (self.demo and self.demo.game):
            from typein._window.browsing.demo import Demo

            self.covered()
            self.demo = game and Demo(game, self.app.bot_process)
        return self.demo.advance() if self.demo else None

    def _take_stock(self) -> None:
        registry = self.app.arcade.registry
        if self._source is not registry:
            known = {card.title for card in self._cards}
            self._source, self._visible, self._first_drawn = registry, [], None
            self._cards = [GameCard(self.app, game) for game in registry.games.values()]
            self._cards += [FailedCard(self.app, plugin) for plugin in registry.failed]
            newcomers = [n for n, card in enumerate(self._cards) if card.title not in known]
            if known and newcomers:  # show the player what they have just added
                self._search("")
                self.selected = newcomers[0]

    def _buttons(self) -> list[Button]:
        places = [Button(name, partial(self._go, name)) for name in PLACES]
        offer = [
            Button("Yes, add it", partial(self._answer_offer, True)),
            Button("No, thanks", partial(self._answer_offer, False)),
        ]
        return places + offer * self._offers_icon

    def _go(self, place: str) -> None:
        from typein._window.browsing.menus import open_place

        open_place(self.app, place)

    def _activate(self, which: int) -> None:
        if self.button is not None:
            self._buttons()[self.button].act()
        elif self.card:
            self.card.buttons()[which].act()

    def _search(self, text: str) -> None:
        self.filter, self.selected, self.button, self._grid.follows = text[:30], 0, None, True

    def _move(self, right: int, down: int) -> None:
        last, self._grid.follows = len(self.cards) - 1, True
        if self.button is not None:
            self.button = None if down else (self.button + right) % len(self._buttons())
        elif down == -1 and self.selected < self._grid.columns:
            self.button = 0
        elif down == 1 and self.selected // self._grid.columns >= last // self._grid.columns:
            self.button = len(PLACES) if self._offers_icon else None
        else:
            self.selected = max(0, min(self.selected + right + down * self._grid.columns, last))

    def _answer_offer(self, wanted: bool) -> None:
        from typein._window.customising.general import add_shortcut

        self._offers_icon, self.button = False, None
        self.app.window.memory.remember("offered_icon", True)
        if wanted:
            add_shortcut(self.app, None)

    def _ask_to_quit(self) -> None:
        from typein._window.dialogs import Message

        if self.app.unsaved():
            self.app.ask_to_quit()
            return
        answers = Button("Quit", self.close, "y"), Button("Stay", letter="n")
        text = "Your games, scores and settings are saved."
        Message(self.app, "Quit the arcade?", text, *answers).open()

    def _draw_cards(self, pen: Pen, room: Box) -> None:
        cards, selected = self.cards, self.card
        boxes = self._grid.lay_out(pen, room, len(cards), self.selected)
        self._boxes = {number: box.scaled(pen.scale) for number, box in boxes.items()}
        shown = [cards[number] for number in boxes]
        for card in self._visible:
            if card.preview and card not in shown:
                card.preview.release()
        self._visible, self._first_drawn = shown, self._first_drawn or time.monotonic()
        for box, card in zip(boxes.values(), shown, strict=True):
            pen.spot(box, card.buttons()[0].act)
            live = self.demo.frame if self.demo and card is selected else None
            has_focus = card is selected and self.button is None
            card.draw(pen, box, selected=has_focus, roomy=self._grid.roomy, live=live)
        if not cards:
            advice = "No games. Open Plugins to add or enable some."
            text = f"No game matches '{self.filter}'." if self.filter else advice
            pen.text(room, text, "dim", "centre")
