"""Laying a variant's `overlay` over the view that it inherits."""

from collections.abc import Iterable, Mapping
from typing import Any

from typein._api.engine import Engine
from typein._api.view import Canvas, Flight, Sparks, SpokenView, View
from typein._plugins.public_names import named_as_parent


def layered(view: type[View[Any]], overlay: type[View[Any]]) -> type[View[Any]]:
    """Return a view class that draws both. It has their words only if the overlay is spoken.

    Otherwise it is described from its picture, since the view's words would leave the overlay out.
    """

    @named_as_parent
    class Layered(View[Any]):
        def __init__(self, engine: Engine[Any]) -> None:
            super().__init__(engine)
            self._layers = view(engine), overlay(engine)

        def draw(self, state: Any, canvas: Canvas) -> None:
            for layer in self._layers:
                layer.draw(state, canvas)

        def sounds(self, before: Any, after: Any) -> list[str]:
            return [name for layer in self._layers for name in layer.sounds(before, after)]

        def effects(self, before: Any, after: Any) -> list[Sparks | Flight]:
            return [effect for layer in self._layers for effect in layer.effects(before, after)]

    @named_as_parent
    class SpokenLayered(Layered, SpokenView[Any]):
        def describe(self, state: Any, x: int, y: int, names: Mapping[str, str]) -> str:
            phrases = (layer.describe(state, x, y, names) for layer in self._spoken_layers)
            return ", ".join(filter(None, phrases))

        def around(self, state: Any, x: int, y: int) -> Iterable[tuple[int, int]]:
            answers = (list(layer.around(state, x, y)) for layer in reversed(self._spoken_layers))
            return next(filter(None, answers), [])

        def account(self, before: Any, after: Any, names: Mapping[str, str]) -> str:
            sentences = (layer.account(before, after, names) for layer in self._spoken_layers)
            return " ".join(filter(None, sentences))

        @property
        def _spoken_layers(self) -> list[SpokenView[Any]]:
            return [layer for layer in self._layers if isinstance(layer, SpokenView)]

    return SpokenLayered if issubclass(overlay, SpokenView) else Layered
