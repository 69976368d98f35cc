"""Afterglow: light cycles for two to four. An option says how many seats are in play."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from typein import Canvas, Engine, Game, Result, Rng, Sparks, Translator, Turn, View, hookimpl

tr = Translator(__file__)

Square = tuple[int, int]

WIDTH, HEIGHT = 38, 24
FLOOR = frozenset((x, y) for x in range(1, WIDTH + 1) for y in range(1, HEIGHT + 1))
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
BACK = {"up": "down", "down": "up", "left": "right", "right": "left"}
STARTS = {
    "player1": ((5, 12), "right"),
    "player2": ((34, 13), "left"),
    "player3": ((20, 3), "down"),
    "player4": ((19, 22), "up"),
}


class Rider(NamedTuple):
    seat: str
    trail: tuple[Square, ...]  # its head is last
    ways: tuple[str, ...]  # the present one, then the turns that are waiting
    has_crashed: bool = False


@dataclass(frozen=True)
class State:
    riders: tuple[Rider, ...]

    @property
    def free(self) -> frozenset[Square]:
        return FLOOR.difference(*(rider.trail for rider in self.riders))


def ahead(square: Square, way: str) -> Square:
    return square[0] + STEPS[way][0], square[1] + STEPS[way][1]


class Afterglow(Engine[State]):
    def start(self, rng: Rng) -> State:
        starts = list(STARTS.items())[: self.options["players"]]
        return State(tuple(Rider(seat, (square,), (way,)) for seat, (square, way) in starts))

    def moves(self, state: State, seat: str) -> list[str]:
        lasts = [one.ways[-1] for one in state.riders if one.seat == seat and not one.has_crashed]
        return [way for last in lasts for way in STEPS if way not in (last, BACK[last])]

    def play(self, state: State, seat: str, move: str) -> State:
        def steered(rider: Rider) -> Rider:
            return rider._replace(ways=(*rider.ways, move)[:3]) if rider.seat == seat else rider

        return replace(state, riders=tuple(map(steered, state.riders)))

    def delay(self, state: State) -> float:
        return 1000 / int(self.options["speed"])

    def tick(self, state: State) -> State:
        riders = [rider._replace(ways=rider.ways[1:] or rider.ways) for rider in state.riders]
        aims = [None if one.has_crashed else ahead(one.trail[-1], one.ways[0]) for one in riders]
        free = state.free

        def moved(rider: Rider, aim: Square | None) -> Rider:
            if aim and aim in free and aims.count(aim) == 1:
                return rider._replace(trail=(*rider.trail, aim))
            return rider._replace(has_crashed=True)

        return State(tuple(map(moved, riders, aims)))

    def result(self, state: State) -> Result | None:
        left = [rider.seat for rider in state.riders if not rider.has_crashed]
        if len(left) == 1:
            return Result(left[0], "last", tr("The last one riding wins."))
        return None if left else Result(None, "pile-up", tr("Nobody is left riding."))


class Grid(View[State]):
    def draw(self, state: State, canvas: Canvas) -> None:
        canvas.text(0, 0, f"╔{'═' * WIDTH}╗", ink="wall")
        for y in range(1, HEIGHT + 1):
            canvas.text(0, y, f"║{' ' * WIDTH}║", ink="wall")
        canvas.text(0, HEIGHT + 1, f"╚{'═' * WIDTH}╝", ink="wall")
        for seat, trail, _, has_crashed in state.riders:
            for square in trail[:-1]:
                canvas.put(*square, seat, ink=seat, paper=f"{seat}_fill")
            canvas.put(*trail[-1], "×" if has_crashed else seat, ink="paper", paper=seat)
            canvas.gauge(canvas.names[seat], len(trail), ink=seat, glyph=seat)

    def sounds(self, before: State, after: State) -> list[str]:
        return ["crash"] if self.effects(before, after) else []

    def effects(self, before: State, after: State) -> list[Sparks]:
        pairs = zip(before.riders, after.riders, strict=True)
        crashed = [new for old, new in pairs if new.has_crashed and not old.has_crashed]
        return [
            Sparks(one.trail[-1][0] + 0.5, one.trail[-1][1] + 0.5, one.seat, 5) for one in crashed
        ]


def wary(turn: Turn[Afterglow, State]) -> str | None:
    """It goes where there is most room nearby, and now and then turns for no reason."""
    rider = next(one for one in turn.state.riders if one.seat == turn.seat)
    free, now = turn.state.free, rider.ways[0]

    def room(way: str) -> int:
        reached = {ahead(rider.trail[-1], way)} & free
        for _ in range(8):
            reached |= {ahead(square, step) for square in reached for step in STEPS} & free
        habit = turn.rng.below(12) if way == now else 0
        return 12 * min(len(reached), 40) + habit

    best = max(turn.rng.sample([way for way in STEPS if way != BACK[now]], 3), key=room)
    return best if best != now and len(rider.ways) == 1 else None


@hookimpl
def typein_games() -> list[Game]:
    config = Path(__file__).parent / "config.toml"
    return [Game(config=config, engine=Afterglow, view=Grid, bots={"wary": wary})]
