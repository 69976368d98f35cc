"""A plugin for release 1.0 that uses every public name."""

from dataclasses import dataclass, replace
from pathlib import Path

from typein import Advice, Bot, Canvas, Engine, Game, OptionError, Result, Rng, Turn, View, hookimpl
from typein_bomber import Bomber
from typein_explosion import Explosion
from typein_minemaze import MineMaze

HERE = Path(__file__).parent


@dataclass(frozen=True)
class State:
    total: int
    seed: int
    mover: str = "left"
    rolling: bool = False


class Race(Engine[State]):
    def __init__(self, options):
        super().__init__(options)
        if options["goal"] == 13:
            raise OptionError(key="goal", reason="13 is unlucky")

    def start(self, rng: Rng):
        return State(rng.choice([0, 1]) + sum(rng.sample(range(2), 1)), rng.seed())

    def moves(self, state, seat):
        return ["roll", "step"] if seat == state.mover and not state.rolling else []

    def play(self, state, seat, move):
        return replace(state, rolling=True) if move == "roll" else self.advance(state, 1)

    def advance(self, state, by):
        return State(
            state.total + by,
            Rng(state.seed).seed(),
            {"left": "right", "right": "left"}[state.mover],
        )

    def result(self, state):
        if state.total < self.options["goal"]:
            return None
        return Result(winner=state.mover, reason="goal", text="Home.", score=state.total)

    def delay(self, state):
        return 50 if state.rolling else None

    def tick(self, state):
        return self.advance(state, 1 + Rng(state.seed).below(3))

    def timed(self, state):
        return state.total > 0

    def observe(self, state, seat):
        return replace(state, seed=0)

    def refusal(self, state, seat, move):
        return "Roll or step."

    def notice(self, state):
        return "Nearly there." if state.total > 8 else None

    def upgrade(self, version, data):
        return data

    def summary(self, state):
        return {"total": state.total}


class Track(View[State]):
    def draw(self, state, canvas: Canvas):
        canvas.reserve(24, 3)
        canvas.put(state.total, 0, "flag", ink="player1", paper="panel", on={"roll": "roll"})
        canvas.text(0, 2, f"{canvas.names[state.mover]} {canvas.typed}", ink="dim", paper=None)
        canvas.status(f"{canvas.seconds:.0f} {canvas.pointed} {self.engine.options['goal']}")

    def sounds(self, before, after):
        return ["click"]


def steady(turn: Turn) -> Advice:
    turn.memory["seen"] = turn.state.total, turn.seconds, turn.rng.below(2)
    move = turn.engine.moves(turn.state, turn.seat)[-1]
    return Advice(move=move, text="Steady.", marks={"roll": "good"}, labels={"roll": "1"})


class ClearTop(Bomber):
    def neighbours(self, square):
        return [near for near in super().neighbours(square) if near[0] <= self.rows]

    def spared(self, first):
        assert self.bombs
        return [*super().spared(first), *((1, column + 1) for column in range(self.columns))]


class Tough(Explosion):
    def neighbours(self, square):
        return list(super().neighbours(square))[: self.rows + self.columns]

    def limit(self, square):
        return super().limit(square) + (square == (1, 1))


class Mirror(MineMaze):
    def maze(self, rng):
        return [row[::-1] for row in super().maze(rng)]

    def turned(self, heading):
        return {"N": "W", "W": "S", "S": "E", "E": "N"}[heading]


@hookimpl
def typein_games():
    bots: dict[str, Bot] = {
        "steady": steady,
        "overlay": steady,
        "review": lambda turn: Advice(None, "Fine."),
    }
    return [
        Game(
            config=HERE / "race.toml",
            glyphs=HERE / "glyphs.toml",
            engine=Race,
            view=Track,
            bots=bots,
        ),
        Game(config=HERE / "clear-top.toml", engine=ClearTop),
        Game(config=HERE / "tough.toml", engine=Tough),
        Game(config=HERE / "mirror.toml", engine=Mirror),
    ]


@hookimpl
def typein_themes():
    return [HERE / "packed.toml"]
