"""Rebound: held keys and smooth motion. Positions are in pixels, eight to a cell."""

from dataclasses import dataclass, replace
from pathlib import Path

from typein import Canvas, Engine, Game, Result, Rng, Sparks, Translator, Turn, View, hookimpl

tr = Translator(__file__)

COLUMNS, ROWS = 28, 20
LEFT, RIGHT, TOP, FLOOR = 10, 8 * COLUMNS - 10, 10, 8 * ROWS - 14  # for the ball's middle
REACH = 17  # from the bat's middle to its end
WALLS = (
    "............. .###########. .###########. .###########.",
    "......#...... ....#####.... ..####.####.. ######.###### ..####.####.. ....#####....",
    "##.##.#.##.## ##.##.#.##.## ############# #.#.#.#.#.#.# ############# .##.#####.##.",
)
WAYS = {-1: "left", 1: "right"}
INKS = "danger", "player2", "accent", "good", "player1", "title"


@dataclass(frozen=True)
class State:
    bricks: frozenset[tuple[int, int]]  # the left of each one's two cells
    bat: float = 4 * COLUMNS
    ball: tuple[float, float, float, float] | None = None  # x, y and their speeds, once served
    held: tuple[int, ...] = ()  # the ways that are held down; the last counts
    wall: int = 0
    lives: int = 3
    points: int = 0


def _bricks(wall: int) -> frozenset[tuple[int, int]]:
    rows = enumerate(WALLS[wall].split() if wall < len(WALLS) else [])
    return frozenset((1 + 2 * x, 3 + y) for y, row in rows for x in range(13) if row[x] == "#")


class Rebound(Engine[State]):
    def start(self, rng: Rng) -> State:
        return State(_bricks(0))

    def moves(self, state: State, seat: str) -> list[str]:
        steering = ["hold left", "hold right", "free left", "free right"]
        return steering if state.ball else [*steering, "serve"]

    def play(self, state: State, seat: str, move: str) -> State:
        if move == "serve":
            return replace(state, ball=(state.bat, FLOOR, 0.7, -1.4 - 0.25 * state.wall))
        way = -1 if move.endswith("left") else 1
        others = tuple(one for one in state.held if one != way)
        return replace(state, held=(*others, way) if move.startswith("hold") else others)

    def delay(self, state: State) -> float:
        return 1000 / 60

    def tick(self, state: State) -> State:
        bat = state.bat + 2.6 * state.held[-1] if state.held else state.bat
        state = replace(state, bat=min(max(bat, 7 + REACH), 8 * COLUMNS - 7 - REACH))
        if state.ball is None:
            return state
        x, y, right, down = state.ball
        sideways, upright = _brick_at(state, x + right, y), _brick_at(state, x, y + down)
        if not (sideways or upright):
            upright = _brick_at(state, x + right, y + down)
        if sideways or not LEFT <= x + right <= RIGHT:
            right = -right
        if upright or y + down < TOP:
            down = -down
        elif y <= FLOOR < y + down and abs(x - state.bat) <= REACH + 2:
            right, down = (x - state.bat) / 9 + 0.1, -down  # the bat's ends throw it wide
        if y > 8 * ROWS - 4:
            return replace(state, ball=None, lives=state.lives - 1)
        bricks = state.bricks - {sideways, upright}
        points = state.points + 10 * len(state.bricks - bricks)
        if not bricks:
            wall = state.wall + 1
            return replace(state, bricks=_bricks(wall), wall=wall, ball=None, points=points)
        return replace(state, ball=(x + right, y + down, right, down), bricks=bricks, points=points)

    def result(self, state: State) -> Result | None:
        if state.wall == len(WALLS):
            return Result("player", "cleared", tr("Every wall is down."), state.points)
        return None if state.lives else Result(None, "missed", tr("No ball is left."), state.points)


def _brick_at(state: State, x: float, y: float) -> tuple[int, int] | None:
    place = (int(x) - 8) // 16 * 2 + 1, int(y) // 8
    return place if place in state.bricks else None


class Court(View[State]):
    def draw(self, state: State, canvas: Canvas) -> None:
        canvas.text(0, 0, f"╔{'═' * (COLUMNS - 2)}╗", ink="wall")
        for y in range(1, ROWS):
            canvas.text(0, y, f"║{' ' * (COLUMNS - 2)}║", ink="wall")
        for x, y in sorted(state.bricks):
            canvas.put(x, y, "brick", ink=INKS[y - 3])
        across, down = state.ball[:2] if state.ball else (state.bat, FLOOR)
        canvas.put(0, 0, "bat", ink="player1", shift=(round(state.bat) - 16, FLOOR + 2))
        canvas.put(0, 0, "ball", shift=(round(across) - 2, round(down) - 2))
        canvas.gauge(tr("Points"), state.points, ink="accent")
        canvas.gauge(tr("Balls"), "●" * state.lives)
        canvas.gauge(tr("Wall"), f"{min(state.wall + 1, len(WALLS))}/{len(WALLS)}", ink="title")

    def sounds(self, before: State, after: State) -> list[str]:
        if after.points > before.points:
            return ["brick"]
        if after.lives < before.lives:
            return ["miss"]
        return (
            ["bounce"] if before.ball and after.ball and before.ball[2:] != after.ball[2:] else []
        )

    def effects(self, before: State, after: State) -> list[Sparks]:
        return [Sparks(x + 1, y + 0.5, INKS[y - 3], 2) for x, y in before.bricks - after.bricks]


def follower(turn: Turn[Rebound, State]) -> str | None:
    state = turn.state
    if state.ball is None:
        return "serve"
    gap = state.ball[0] - state.bat
    if state.held:
        return f"free {WAYS[state.held[-1]]}" if gap * state.held[-1] < 2 else None
    return f"hold {WAYS[1 if gap > 0 else -1]}" if abs(gap) > 8 else None


@hookimpl
def typein_games() -> list[Game]:
    config = Path(__file__).parent / "config.toml"
    return [Game(config=config, engine=Rebound, view=Court, bots={"demo": follower})]
