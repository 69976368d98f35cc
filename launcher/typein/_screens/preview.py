"""Small pictures of games, for cards and beside forms."""

from collections.abc import Mapping
from typing import Any, Self

from typein._api.bots import Turn
from typein._api.engine import Rng
from typein._base.errors import UserError
from typein._graphics.camera import Camera
from typein._graphics.frame import Frame
from typein._graphics.painter import Painter, thumbnail
from typein._graphics.scene import Bitmap, Box
from typein._graphics.theme import Theme
from typein._play.round import Player, Round
from typein._plugins.loaded_game import LoadedGame, random_bot
from typein._ui.node import Node, Role, Style
from typein._ui.viewport import Viewport
from typein._ui.widgets import group, paragraph, shape

SEED = 7
MID_GAME_TURNS = 16


class Preview:
    """One game's picture. It is drawn again only when its frame, theme or size changes."""

    def __init__(self, game: LoadedGame) -> None:
        self.game = game
        self.frame: Frame | None = None
        self._error = ""  # why there is no frame
        self._painter: Painter | None = None
        self._bitmap: Bitmap | None = None
        self._bitmap_inputs: object = None
        self._opening: object = None  # what the last one was dealt from

    def show_mid_game(self) -> Self:
        try:
            self.frame = mid_game_frame(self.game)
        except UserError as error:
            self._error = str(error)
        return self

    def show_opening(
        self, options: Mapping[str, Any], players: Mapping[str, Player], seed: int = SEED
    ) -> None:
        """Show a round's first position. It is dealt again only if it would be another."""
        if self._opening == (options, players, seed):
            return
        self._opening = (options, players, seed)
        try:
            self.frame = Camera.of(Round.deal(self.game, options, players, seed)).frame()
        except UserError as error:
            self.frame = None
            self._error = str(error)
        else:
            self._error = ""

    def release(self) -> None:
        """Free the pixels of a picture that is out of view."""
        self._painter = None
        self._bitmap = None
        self._bitmap_inputs = None

    def layout(
        self, view: Viewport, box: Box, theme: Theme, demo_frame: Frame | None = None
    ) -> Node:
        """Return the picture, or in its place a frame of a demo that is playing."""
        node = Node(Role.PICTURE, box, self.game.title, style=Style(theme.color("paper")))
        frame = demo_frame or self.frame
        inner = box.inset(3)
        if frame is None or min(inner.w, inner.h) < 1:
            message = paragraph(view, box.inset(6), self._error, theme.color("danger"))
            return node._replace(children=[message])
        room = inner.scaled(view.scale)
        bitmap = self._cached_bitmap(frame, theme, room.w, room.h)
        place = room.centred(*bitmap.image.size)
        return node._replace(patches=[(*place, None, bitmap)])

    def layout_with_border(self, view: Viewport, room: Box, theme: Theme) -> Node:
        box = room._replace(h=min(room.h, room.w * 4 // 5))
        return group(box, [self.layout(view, box, theme), shape(box, edge="wall")])

    def _cached_bitmap(self, frame: Frame, theme: Theme, width: int, height: int) -> Bitmap:
        inputs = (frame, theme, width, height)
        if self._bitmap is None or self._bitmap_inputs != inputs:
            painter = self._painter
            if painter is None or painter.theme is not theme:
                painter = Painter(self.game, theme)
            if self._bitmap is not None:  # most pictures are drawn once, and need keep no tiles
                self._painter = painter
            self._bitmap = Bitmap(thumbnail(painter, frame, width, height))
            self._bitmap_inputs = inputs
        return self._bitmap


def mid_game_frame(game: LoadedGame) -> Frame:
    """Return a position a few random moves in, which says more than an empty board."""
    bots = {key: Player(seat.name, bot="random") for key, seat in game.config.seats.items()}
    round_ = Round.deal(game, {}, bots, SEED)
    rng = Rng(SEED)
    for _ in range(0 if game.config.has_secret_board else MID_GAME_TURNS):
        attempt = round_.copy()
        for seat in round_.active:
            turn = Turn(engine=round_.engine, state=attempt.state, seat=seat, rng=rng)
            with round_.guard:
                move = random_bot(turn)
            if move and not attempt.objection(seat, move):
                attempt.play(seat, move)
        if attempt.is_real_time:
            attempt.tick()
        attempt.settle()
        if not attempt.result:
            round_ = attempt
    return Camera.of(round_).frame()
