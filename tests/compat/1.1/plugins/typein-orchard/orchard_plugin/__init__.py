"""A plugin for release 1.1 that uses every public name that was new in it."""

from dataclasses import dataclass, replace
from pathlib import Path

from typein import (
    BoardFormat,
    Engine,
    Flight,
    Game,
    OptionError,
    Result,
    Sparks,
    SpokenView,
    Translator,
    View,
    hookimpl,
)
from typein_bomber import Bomber
from typein_explosion import Explosion
from typein_minemaze import MineMaze

HERE = Path(__file__).parent
tr = Translator(beside=__file__)


@dataclass(frozen=True)
class State:
    apples: int
    turn: int = 0
    shaking: bool = False


class Orchard(Engine[State]):
    def __init__(self, options):
        super().__init__(options)
        rows = options["trees"].split("|")[0].split("/")
        wasps = [
            (y, x)
            for y, row in enumerate(rows, 1)
            for x, sign in enumerate(row.split(","), 1)
            if sign == "w"
        ]
        if wasps:
            raise OptionError("trees", "Wasps!", cells=wasps)

    def start(self, rng):
        return State(5 + self.options["level"] + rng.below(3))

    def mover(self, state):
        return f"player{state.turn % self.options['players'] + 1}"

    def moves(self, state, seat):
        if seat != self.mover(state):
            return []
        return ["take 1", "take 2", "rest" if state.shaking else "shake"]

    def play(self, state, seat, move):
        if move in ("shake", "rest"):
            return replace(state, shaking=move == "shake")
        return State(max(0, state.apples - int(move[-1])), state.turn + 1)

    def result(self, state):
        return None if state.apples else Result(self.mover(state), "bare")

    def figures(self, state, seconds, moves):
        return {"turns": state.turn, "pace": moves / max(seconds, 1)}

    def summary(self, state):
        return {"apples": state.apples, "turn": state.turn}


class Trees(SpokenView[State]):
    def draw(self, state, canvas):
        canvas.put(0, 0, "apple", picks="basket", shift=(state.shaking, 0))
        canvas.put(1, 0, "1", on={"take": "take 1"}, keys_only=["take"])
        canvas.put(2, 0, "2", ink="player3", paper="player4_fill", on={"take": "take 2"})
        canvas.put(3, 0, "3", ink="player4", paper="player3_fill")
        canvas.text(0, 1, f"{canvas.picked} {canvas.pressed} {len(canvas.people)}")
        canvas.ask(0, 2, verb="take", digits=True)
        canvas.gauge(label=tr("Apples"), value=state.apples, ink="good", glyph="apple")

    def effects(self, before, after):
        return [
            Sparks(x=0.5, y=0.5, ink="good", reach=2),
            Flight(glyph="apple", start=(0, 0), end=(2, 0)),
        ]

    def describe(self, state, x, y, names):
        return tr.plural(
            "{n} apple for {name}", "{n} apples for {name}", state.apples, name=names["player1"]
        )

    def around(self, state, x, y):
        return [(0, 0)]

    def account(self, before, after, names):
        return f"{before.apples - after.apples} fell."


class Hive(Bomber):
    def is_row_indented(self, row):
        return not super().is_row_indented(row) and row % 2 == 0

    def figures(self, state, seconds, moves):
        return super().figures(state, seconds, moves)


class Crowd(Explosion):
    def seats_in_play(self):
        return super().seats_in_play() + 2

    def squares_in_play(self):
        return [square for square in super().squares_in_play() if square != (2, 2)]


class Counted(MineMaze):
    def start(self, rng):
        return self.with_own_numbers(super().start(rng), lives=2, ticks=0)

    def tick(self, state):
        return self.with_own_numbers(
            super().tick(state), ticks=self.own_numbers(state)["ticks"] + 1
        )


class Counter(View):
    def draw(self, state, canvas):
        canvas.text(0, 0, str(self.engine.own_numbers(state)["ticks"]))


def first(turn):
    return sorted(turn.engine.moves(turn.state, turn.seat))[-1]


TREES = BoardFormat(
    title="Trees",
    suffix=".trees",
    read=lambda data: {"trees": data[6:].decode()} if data.startswith(b"TREES ") else None,
    write=lambda options: b"TREES " + options["trees"].encode(),
)


@hookimpl
def typein_games():
    return [
        Game(
            config=HERE / "orchard.toml",
            engine=Orchard,
            view=Trees,
            bots={"greedy": first},
            formats=[TREES],
        ),
        Game(
            config=HERE / "hive.toml",
            engine=Hive,
            daily=lambda engine, rng: {"bombs": engine.bombs + rng.below(5)},
        ),
        Game(config=HERE / "crowd.toml", engine=Crowd),
        Game(config=HERE / "counted.toml", engine=Counted, overlay=Counter),
    ]


@hookimpl
def typein_bots():
    return {"explosion": {"last": first}}


@hookimpl
def typein_languages():
    return [HERE / "it.mo"]
