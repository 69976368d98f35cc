"""Frames of a round, as its game's view draws them."""

from typing import Any

from typein._api.view import View
from typein._draw.frame import Cell, Frame
from typein._play.round import Round


class Camera:
    def __init__(self, played: Round) -> None:
        self.round = played
        with played.guard:
            self._view: View[Any] = played.game.view(played.engine)

    def frame(self, pointed: Cell | None = None, typed: str = "") -> Frame:
        played = self.round
        return Frame(
            played.game,
            self._view,
            played.state,
            names={seat: player.name for seat, player in played.players.items()},
            seconds=played.ms / 1000,
            pointed=pointed,
            typed=typed,
        )

    def sounds(self, before: Any, after: Any) -> list[str]:
        with self.round.guard:
            names = self._view.sounds(before, after)
            return [names] if isinstance(names, str) else list(map(str, names))
