"""The camera, which asks a game's view to draw, and guards against its faults."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, Self, TypeVar

from typein._api.view import Flight, Sparks, SpokenView, View
from typein._graphics.frame import Cell, Frame, checked_distance, checked_point
from typein._play.round import Round
from typein._plugins.guard import PluginFault
from typein._plugins.player_names import display_name

T = TypeVar("T")


class Camera:
    """The launcher's way to a round's view. It asks for frames, sounds, effects and words."""

    def __init__(self, round_: Round, view: View[Any], new_frame: Callable[..., Frame]) -> None:
        self._new_frame = new_frame
        self.round = round_
        self.viewer: str | None = None  # an onlooker, until a game's screen says who is looking
        self._has_effects = True
        self._parts: Mapping[Hashable, Frame] = {}  # of the last frame
        self._view = view
        self._spoken_view = view if isinstance(view, SpokenView) else None

    @classmethod
    def of(cls, round_: Round, new_frame: Callable[..., Frame] = Frame) -> Self:
        """Build the game's view of a round, and return a camera on it."""
        with round_.guard:
            view = round_.game.view(round_.engine)
        return cls(round_, view, new_frame)

    @property
    def is_spoken(self) -> bool:
        return self._spoken_view is not None

    def frame(
        self,
        pointed: Cell | None = None,
        typed: str = "",
        pressed: str = "",
        picked: str = "",
        state: Any = None,
    ) -> Frame:
        """Return a frame of the round as it stands, or of another of its states."""
        round_ = self.round
        frame = self._new_frame(
            round_.game,
            round_.state if state is None else state,
            names=self._names(),
            people=round_.people,
            viewer=self.viewer,
            seconds=round_.ms / 1000,
            pointed=pointed,
            picked=picked,
            pressed=pressed,
            typed=typed,
        )
        with round_.guard:
            frame.record(self._view, self._parts)
        self._parts = frame.parts
        return frame

    def sounds(self, before: Any, after: Any, *, is_overheard: bool = False) -> list[str]:
        """Return the names of a step's sounds. If others overhear them, they are an onlooker's."""
        heard = partial(self.round.seen_by, None if is_overheard else self.viewer)
        with self.round.guard:
            names = self._view.sounds(heard(before), heard(after))
            return [names] if isinstance(names, str) else list(map(str, names))

    def effects(self, before: Any, after: Any) -> list[Sparks | Flight]:
        """Return a step's effects. After a fault, which is logged, the game goes on without any."""
        if not self._has_effects:
            return []
        try:
            return self.effects_or_fault(before, after)
        except PluginFault:
            self._has_effects = False
            return []

    def effects_or_fault(self, before: Any, after: Any) -> list[Sparks | Flight]:
        """Return a step's effects, or raise PluginFault."""
        with self.round.guard:
            effects = self._view.effects(self._visible(before), self._visible(after))
            return list(map(_checked_effect, effects))

    def describe(self, cell: Cell) -> str:
        """Return the view's words for a cell, if it has any."""

        def question(view: SpokenView[Any]) -> str:
            state = self._visible(self.round.state)
            return str(view.describe(state, *cell, self._names()) or "")

        return self._ask_spoken_view(question, default="")

    def around(self, cell: Cell) -> list[Cell]:
        """Return the cells that the view counts as a cell's neighbours, if it says."""

        def question(view: SpokenView[Any]) -> list[Cell]:
            state = self._visible(self.round.state)
            return [(int(x), int(y)) for x, y in view.around(state, *cell)]

        return self._ask_spoken_view(question, default=[])

    def account(self, before: Any) -> str:
        """Return the view's words for what has happened since a state, if it has any."""

        def question(view: SpokenView[Any]) -> str:
            after = self._visible(self.round.state)
            return str(view.account(self._visible(before), after, self._names()) or "")

        return self._ask_spoken_view(question, default="")

    def _visible(self, state: Any) -> Any:
        """Return what the viewer may know of a state, for a method that is given no canvas."""
        return self.round.seen_by(self.viewer, state)

    def _ask_spoken_view(self, question: Callable[[SpokenView[Any]], T], default: T) -> T:
        """Return the view's answer. After a fault, which is logged, it is asked no more."""
        try:
            with self.round.guard:
                return question(self._spoken_view) if self._spoken_view else default
        except PluginFault:
            self._spoken_view = None
            return default

    def _names(self) -> dict[str, str]:
        game = self.round.game
        players = self.round.players
        return {seat: display_name(game, player.name) for seat, player in players.items()}


def _checked_effect(effect: object) -> Sparks | Flight:
    """Return a copy of an effect that is safe to draw, or raise."""
    match effect:
        case Sparks(x, y, str(ink), reach):
            return Sparks(checked_distance(x), checked_distance(y), ink, checked_distance(reach))
        case Flight(str(glyph), (x, y), (to_x, to_y), str(ink)):
            return Flight(glyph, checked_point((x, y)), checked_point((to_x, to_y)), ink)
    raise TypeError(f"an effect is Sparks or a Flight, not {effect!r}")
