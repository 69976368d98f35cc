"""Snake: a whole real-time game. Themes, keys, settings, pause and saves are the launcher's."""

from dataclasses import dataclass, replace
from pathlib import Path

from typein import Canvas, Engine, Game, Result, Rng, Translator, View, hookimpl

tr = Translator(__file__)

Square = tuple[int, int]

WIDTH, HEIGHT = 28, 18
FLOOR = [(x, y) for y in range(1, HEIGHT + 1) for x in range(1, WIDTH + 1)]
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
BACK = {"up": "down", "down": "up", "left": "right", "right": "left"}


@dataclass(frozen=True)
class State:
    body: tuple[Square, ...]  # head first
    headings: tuple[str, ...]  # the present one, then the turns that are waiting
    apple: Square | None
    seed: int
    crashed: bool = False


class Snake(Engine[State]):
    def start(self, rng: Rng) -> State:
        return _with_apple(State(((6, 9), (5, 9), (4, 9)), ("right",), None, rng.seed()))

    def moves(self, state: State, seat: str) -> list[str]:
        last = state.headings[-1]
        return [way for way in STEPS if way not in (last, BACK[last])]

    def play(self, state: State, seat: str, move: str) -> State:
        return replace(state, headings=(*state.headings, move)[:3])

    def delay(self, state: State) -> float:
        return 1000 / int(self.options["speed"])

    def tick(self, state: State) -> State:
        headings = state.headings[1:] or state.headings
        (x, y), (right, down) = state.body[0], STEPS[headings[0]]
        head = x + right, y + down
        if head not in FLOOR or head in state.body[:-1]:
            return replace(state, crashed=True)
        if head == state.apple:
            return _with_apple(replace(state, body=(head, *state.body), headings=headings))
        return replace(state, body=(head, *state.body[:-1]), headings=headings)

    def result(self, state: State) -> Result | None:
        apples = len(state.body) - 3
        if state.crashed:
            return Result(None, "crash", tr("The snake crashed."), apples)
        return None if state.apple else Result("player", "full", tr("The garden is full!"), apples)


def _with_apple(state: State) -> State:
    rng, free = Rng(state.seed), [square for square in FLOOR if square not in state.body]
    return replace(state, apple=rng.choice(free) if free else None, seed=rng.seed())


class Garden(View[State]):
    def draw(self, state: State, canvas: Canvas) -> None:
        for y in range(HEIGHT + 2):
            for x in range(WIDTH + 2):
                if x in (0, WIDTH + 1) or y in (0, HEIGHT + 1):
                    canvas.put(x, y, "▒", ink="wall")
        if state.apple:
            canvas.put(*state.apple, "apple", ink="danger")
        for square in state.body[1:]:
            canvas.put(*square, "body", ink="good")
        canvas.put(*state.body[0], "●", ink="danger" if state.crashed else "ink")
        canvas.status(tr("Apples {count}", count=len(state.body) - 3))

    def sounds(self, before: State, after: State) -> list[str]:
        if after.crashed:
            return ["crash"]
        return ["eat"] if after.apple != before.apple else []


@hookimpl
def typein_games() -> list[Game]:
    return [Game(config=Path(__file__).parent / "config.toml", engine=Snake, view=Garden)]
