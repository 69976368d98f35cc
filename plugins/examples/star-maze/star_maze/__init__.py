"""Mine Maze with a star. It keeps numbers in its parent's state, and draws over its picture."""

from pathlib import Path
from typing import Any

from typein import Canvas, Game, Rng, Sparks, View, hookimpl
from typein_minemaze import MineMaze


class StarMaze(MineMaze):
    def start(self, rng: Rng) -> Any:
        return self.__with_new_star(super().start(rng), rng)

    def tick(self, state: Any) -> Any:
        state = super().tick(state)
        now, own = self.summary(state), self.own_numbers(state)
        takers = [
            seat for seat in ("ball", "circle") if now[seat][:2] == [own["row"], own["column"]]
        ]
        if not takers or self.result(state) or not self.moves(state, "ball"):
            return state
        lives = now["lives"] + (1 if "ball" in takers else -1)
        return self.__with_new_star(self.with_own_numbers(state, lives=lives), Rng(own["seed"]))

    def __with_new_star(self, state: Any, rng: Rng) -> Any:
        rows = enumerate(self.summary(state)["board"], 1)
        free = [(y, x) for y, row in rows for x, sign in enumerate(row, 1) if sign == "."]
        row, column = rng.choice(free) if free else (0, 0)
        return self.with_own_numbers(state, row=row, column=column, seed=rng.seed())


class Star(View[Any]):
    engine: StarMaze

    def draw(self, state: Any, canvas: Canvas) -> None:
        if (own := self.engine.own_numbers(state))["row"]:
            canvas.put(own["column"] - 1, own["row"] - 1, "★", ink="accent")

    def effects(self, before: Any, after: Any) -> list[Sparks]:
        old, new = map(self.engine.own_numbers, (before, after))
        return [Sparks(old["column"] - 0.5, old["row"] - 0.5, reach=3)] if old != new else []


@hookimpl
def typein_games() -> list[Game]:
    return [Game(config=Path(__file__).parent / "config.toml", engine=StarMaze, overlay=Star)]
