"""Frames of a round, as its game's view draws them."""

from collections.abc import Callable
from typing import Any

from typein._api.effects import Flight, Sparks
from typein._api.view import View
from typein._draw.frame import LARGEST, Cell, Frame
from typein._games.guard import PluginFault
from typein._games.names import shown_name
from typein._play.round import Round


class Camera:
    def __init__(self, played: Round, new_frame: Callable[..., Frame] = Frame) -> None:
        self._new_frame = new_frame
        self.round = played
        self._has_effects = True
        with played.guard:
            self._view: View[Any] = played.game.view(played.engine)

    def frame(
        self, pointed: Cell | None = None, typed: str = "", pressed: str = "", picked: str = ""
    ) -> Frame:
        played = self.round
        return self._new_frame(
            played.game,
            self._view,
            played.state,
            names={
                seat: shown_name(played.game, player.name)
                for seat, player in played.players.items()
            },
            people=played.people,
            seconds=played.ms / 1000,
            pointed=pointed,
            picked=picked,
            pressed=pressed,
            typed=typed,
        )

    def sounds(self, before: Any, after: Any) -> list[str]:
        with self.round.guard:
            names = self._view.sounds(before, after)
            return [names] if isinstance(names, str) else list(map(str, names))

    def effects(self, before: Any, after: Any) -> list[Sparks | Flight]:
        """A fault here only ends them, and is logged: a view of 1.0 may have a helper so named."""
        if not self._has_effects:
            return []
        try:
            with self.round.guard:
                return list(map(_checked, self._view.effects(before, after)))
        except PluginFault:
            self._has_effects = False
            return []


def _checked(effect: object) -> Sparks | Flight:
    match effect:
        case Sparks(x, y, str(ink), reach):
            return Sparks(_place(x), _place(y), ink, _place(reach))
        case Flight(str(glyph), (x, y), (to_x, to_y), str(ink)):
            return Flight(glyph, (_place(x), _place(y)), (_place(to_x), _place(to_y)), ink)
    raise TypeError(f"an effect is Sparks or a Flight, not {effect!r}")


def _place(cells: float) -> float:
    if not abs(cells) <= LARGEST:
        raise ValueError(f"an effect lies within {LARGEST} cells, not at {cells}")
    return float(cells)
