"""One view drawn over another."""

from typing import Any

from typein._api.effects import Flight, Sparks
from typein._api.engine import Engine
from typein._api.view import Canvas, View


def layered(*kinds: type[View[Any]]) -> type[View[Any]]:
    class Layered(View[Any]):
        def __init__(self, engine: Engine[Any]) -> None:
            super().__init__(engine)
            self._layers = [kind(engine) for kind in kinds]

        def draw(self, state: Any, canvas: Canvas) -> None:
            for layer in self._layers:
                layer.draw(state, canvas)

        def sounds(self, before: Any, after: Any) -> list[str]:
            return [name for layer in self._layers for name in layer.sounds(before, after)]

        def effects(self, before: Any, after: Any) -> list[Sparks | Flight]:
            return [effect for layer in self._layers for effect in layer.effects(before, after)]

    return Layered
