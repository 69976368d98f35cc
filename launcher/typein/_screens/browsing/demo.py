"""The selected card plays its game, as a cabinet does when nobody is at it."""

from collections.abc import Callable

from typein._draw.camera import Camera
from typein._draw.frame import Frame
from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame
from typein._play.bot_process import BotProcess
from typein._play.controllers import controllers_for
from typein._play.live_round import LiveRound
from typein._play.match import match_options
from typein._play.round import Round
from typein._user.settings import seated

WARM_UP = 0.8  # seconds before it starts, so that passing over a card costs nothing
REST = 2.0  # ... and between one game and the next


class Demo:
    def __init__(
        self, game: LoadedGame, bot_process: BotProcess, clock: Callable[[], float]
    ) -> None:
        self.game = game
        self.frame: Frame | None = None
        self._bot_process, self._clock = bot_process, clock
        self._playing: tuple[LiveRound, Camera] | None = None
        self._next_game: float | None = clock() + WARM_UP

    def advance(self) -> float | None:
        try:
            return self._advance(self._clock())
        except Refusal:  # it is in the log, and the card goes back to its still picture
            self.stop()
            self.frame = self._next_game = None
            return None

    def stop(self) -> None:
        if self._playing:
            self._playing[0].pause()
        self._playing = None

    def _advance(self, now: float) -> float | None:
        if self._playing is None:
            if self._next_game is None or now < self._next_game:
                return self._next_game and self._next_game - now
            bot = self.game.config.bots.get("demo", "random")
            players = seated({seat: {"player": bot} for seat in self.game.config.seats})
            played = Round(self.game, match_options(self.game), players)
            controllers = controllers_for(played, self._bot_process, self._clock)
            self._playing = LiveRound(played, controllers, self._clock), Camera(played)
            self._playing[0].resume()
        live_round, camera = self._playing
        wait = live_round.advance()
        if self.frame is None or self.frame.state is not live_round.round.state:
            self.frame = camera.frame()
        if live_round.round.result:
            self.stop()
            self._next_game = now + REST
            return REST
        return wait
