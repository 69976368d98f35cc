"""The pictures on the gallery's cards: a still for each, and a demo on the selected one."""

from collections.abc import Callable, Sequence
from datetime import date

from typein._base.errors import UserError
from typein._graphics.camera import Camera
from typein._graphics.frame import Frame
from typein._play.bot_process import BotProcess
from typein._play.bots import match_options
from typein._play.live_round import LiveRound, controllers_for
from typein._play.round import Round
from typein._plugins.loaded_game import LoadedGame
from typein._screens.card import Card
from typein._screens.gallery.cards import GameCard
from typein._screens.preview import Preview
from typein._store.arcade import Arcade
from typein._store.settings import players_for_seats
from typein._ui.screen import Ui

PICTURE_DELAY_SECONDS = 0.1  # for which new cards stand without pictures, so as to appear at once
MAX_HIDDEN_PICTURES = 52  # that are kept for cards out of view, so that scrolling back is quick
DEMO_DELAY_SECONDS = 0.8  # so that passing over a card costs nothing
SECONDS_BETWEEN_DEMOS = 2.0


class CardPictures:
    """Draws the pictures of the cards in view one at a time, and then runs the demo."""

    def __init__(self, ui: Ui, arcade: Arcade, bot_process: BotProcess) -> None:
        self.visible_cards: Sequence[Card] = []
        self.demo: Demo | None = None
        self._ui = ui
        self._arcade = arcade
        self._bot_process = bot_process
        self._recent_cards: list[Card] = []  # the one that was in view last is first
        self._first_shown_at: float | None = None

    def start_afresh(self) -> None:
        """Wait for a new set of cards to appear, before drawing any more."""
        self.visible_cards = []
        self._first_shown_at = None

    def set_visible(self, cards: Sequence[Card]) -> None:
        """Note which cards are in view, and free the pictures that have been hidden longest."""
        if self._first_shown_at is None:
            self._first_shown_at = self._ui.now()
        if cards == self.visible_cards:
            return
        self.visible_cards = cards
        recent = list(dict.fromkeys([*cards, *self._recent_cards]))
        limit = len(cards) + MAX_HIDDEN_PICTURES
        self._recent_cards = recent[:limit]
        for card in recent[limit:]:
            if isinstance(card, GameCard) and card.preview:
                card.preview.release()

    def advance(self, selected: Card | None) -> float | None:
        """Draw one missing picture or move the demo on. Return the seconds until more is due."""
        if self._first_shown_at is None:
            return PICTURE_DELAY_SECONDS
        wait = self._first_shown_at + PICTURE_DELAY_SECONDS - self._ui.now()
        if wait > 0:
            return wait
        game_cards = [card for card in self.visible_cards if isinstance(card, GameCard)]
        for card in game_cards:  # the words come first, since they decide the pictures' height
            if card.daily_read_on != date.today():
                card.read_daily()
        for card in game_cards:
            if card.preview is None:
                card.preview = Preview(card.game).show_mid_game()
                return 0
        return self._advance_demo(self._game_to_demonstrate(selected))

    def stop_demo(self) -> None:
        if self.demo:
            self.demo.stop()
        self.demo = None

    def _game_to_demonstrate(self, card: Card | None) -> LoadedGame | None:
        if not self._ui.is_in_front or self._arcade.settings.get("reduce_motion"):
            return None
        if not isinstance(card, GameCard) or card not in self.visible_cards:
            return None
        return None if card.game.config.has_secret_board else card.game

    def _advance_demo(self, game: LoadedGame | None) -> float | None:
        if self.demo and self.demo.game is not game:
            self.stop_demo()
        if game is None:
            return None
        if self.demo is None:
            self.demo = Demo(game, self._bot_process, self._ui.now)
        return self.demo.advance()


class Demo:
    """Bots playing one round after another, as an arcade cabinet does when nobody is at it."""

    def __init__(
        self, game: LoadedGame, bot_process: BotProcess, clock: Callable[[], float]
    ) -> None:
        self.game = game
        self.frame: Frame | None = None
        self._bot_process = bot_process
        self._clock = clock
        self._playing: tuple[LiveRound, Camera] | None = None
        self._next_round_at = clock() + DEMO_DELAY_SECONDS
        self._has_failed = False

    def advance(self) -> float | None:
        """Play on, and return the seconds until more is due."""
        if self._has_failed:
            return None
        try:
            return self._play(self._clock())
        except UserError:  # it is in the log, and the card goes back to its still picture
            self.stop()
            self.frame = None
            self._has_failed = True
            return None

    def stop(self) -> None:
        if self._playing:
            live_round, _ = self._playing
            live_round.pause()
        self._playing = None

    def _play(self, now: float) -> float | None:
        if self._playing is None and now < self._next_round_at:
            return self._next_round_at - now
        live_round, camera = self._playing or self._start_round()
        wait = live_round.advance()
        if self.frame is None or self.frame.state is not live_round.round.state:
            self.frame = camera.frame()
        if live_round.round.result:
            self.stop()
            self._next_round_at = now + SECONDS_BETWEEN_DEMOS
            return SECONDS_BETWEEN_DEMOS
        return wait

    def _start_round(self) -> tuple[LiveRound, Camera]:
        bot = self.game.config.bots.get("demo", "random")
        players = players_for_seats({seat: {"player": bot} for seat in self.game.config.seats})
        round_ = Round.deal(self.game, match_options(self.game), players)
        controllers = controllers_for(round_, self._bot_process, self._clock)
        live_round = LiveRound(round_, controllers, self._clock)
        self._playing = (live_round, Camera.of(round_))
        live_round.resume()
        return self._playing
