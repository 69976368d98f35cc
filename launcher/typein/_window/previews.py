"""Small pictures of games, for cards and beside forms."""

from collections.abc import Mapping
from typing import Any

from typein._api.bots import Turn
from typein._api.rng import Rng
from typein._draw.camera import Camera
from typein._draw.frame import Frame
from typein._draw.painter import Painter
from typein._draw.pictures import thumbnail
from typein._draw.scene import Bitmap, Box
from typein._draw.theme import Theme
from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame, random_bot
from typein._play.round import Player, Round
from typein._window.pen import Pen

SEED = 7
TURNS = 16


def mid_game(game: LoadedGame) -> Frame:
    """A position a few random moves in, which says more of a game than its empty board."""
    played, rng = Round(game, {}, seed=SEED), Rng(SEED)
    for _ in range(TURNS):
        attempt = played.copy()
        for seat in played.active:
            turn = Turn(engine=played.engine, state=attempt.state, seat=seat, rng=rng)
            with played.guard:
                move = random_bot(turn)
            if move and not attempt.objection(seat, move):
                attempt.play(seat, move)
        if attempt.live:
            attempt.tick()
        attempt.settle()
        played = played if attempt.result else attempt
    return Camera(played).frame()


class Preview:
    """One game's picture. It is drawn again only when its frame, theme or size changes."""

    def __init__(self, game: LoadedGame) -> None:
        self.game = game
        self.frame: Frame | None = None
        self.fault = ""
        self._painter: Painter | None = None
        self._drawn: tuple[object, Bitmap] | None = None

    @property
    def is_ready(self) -> bool:
        return bool(self.frame or self.fault)

    def show_mid_game(self) -> "Preview":
        try:
            self.frame = mid_game(self.game)
        except Refusal as refusal:
            self.fault = str(refusal)
        return self

    def show_opening(
        self, options: Mapping[str, Any], players: Mapping[str, Player], seed: int = SEED
    ) -> None:
        try:
            self.frame, self.fault = Camera(Round(self.game, options, players, seed)).frame(), ""
        except Refusal as refusal:
            self.frame, self.fault = None, str(refusal)

    def release(self) -> None:
        """Free the pixels of a picture that is out of view."""
        self._drawn = self._painter = None

    def draw(self, pen: Pen, box: Box, theme: Theme, live: Frame | None = None) -> None:
        pen.fill(box, theme.color("paper"))
        frame, inner = live or self.frame, box.inset(3)
        if frame is None or min(inner.w, inner.h) < 1:
            pen.paragraph(box.inset(6), self.fault, theme.color("danger"))
            return
        size = inner.scaled(pen.scale)[2:]
        if self._painter is None or self._painter.theme is not theme:
            self._painter = Painter(self.game, theme)
        if self._drawn is None or self._drawn[0] != (frame, theme, size):
            self._drawn = (frame, theme, size), Bitmap(thumbnail(self._painter, frame, *size))
        pen.picture(inner, self._drawn[1])

    def draw_framed(self, pen: Pen, room: Box, theme: Theme) -> None:
        box = room._replace(h=min(room.h, room.w * 4 // 5))
        self.draw(pen, box, theme)
        pen.border(box, "wall")
