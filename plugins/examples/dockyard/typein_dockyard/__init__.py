"""Dockyard: a puzzle with levels that unlock, a record for each, and undo that costs nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from typein import (
    Canvas,
    Engine,
    Game,
    OptionError,
    Result,
    Rng,
    Sparks,
    Translator,
    View,
    hookimpl,
)

tr = Translator(__file__)

Square = tuple[int, int]

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


@dataclass(frozen=True)
class State:
    docker: Square
    crates: frozenset[Square]
    steps: int = 0


class Dockyard(Engine[State]):
    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        levels = options["pack"].split(",")
        if options["level"] > len(levels):
            raise OptionError(
                "level",
                tr.plural("this pack has {n} level", "this pack has {n} levels", len(levels)),
            )
        rows = levels[options["level"] - 1].replace("/", " ").split()
        self.plan = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
        self.bays, self.floor = self.squares("o*"), self.squares(".o*$@")
        if len(self.squares("@")) != 1:
            raise OptionError("pack", tr("a level needs exactly one docker (@)"))
        if not 0 < len(self.squares("$")) == len(self.squares("o")):
            cells = [(y + 1, x + 1) for x, y in self.squares("$o")]
            reason = tr("a level needs a crate ($), and as many bays (o) as crates")
            raise OptionError("pack", reason, cells=cells)

    def squares(self, signs: str) -> frozenset[Square]:
        return frozenset(square for square, sign in self.plan.items() if sign in signs)

    def start(self, rng: Rng) -> State:
        return State(min(self.squares("@")), self.squares("$*"))

    def moves(self, state: State, seat: str) -> list[str]:
        return [way for way in STEPS if self.play(state, seat, way) != state]

    def play(self, state: State, seat: str, move: str) -> State:
        (x, y), (right, down) = state.docker, STEPS[move]
        to, beyond = (x + right, y + down), (x + 2 * right, y + 2 * down)
        if to in state.crates and beyond in self.floor - state.crates:
            return State(to, state.crates - {to} | {beyond}, state.steps + 1)
        if to in self.floor - state.crates:
            return replace(state, docker=to, steps=state.steps + 1)
        return state

    def refusal(self, state: State, seat: str, move: str) -> str:
        return tr("Something is in the way.")

    def result(self, state: State) -> Result | None:
        if state.crates == self.bays:
            return Result("player", "loaded", tr("Every crate is in a bay."), state.steps)
        return None


class Quay(View[State]):
    engine: Dockyard

    def draw(self, state: State, canvas: Canvas) -> None:
        bays = self.engine.bays
        for glyph, ink, squares in (
            ("wall", "wall", self.engine.squares("#")),
            ("floor", "wall", self.engine.floor),
            ("bay", "good", bays),
            ("crate", "player2", state.crates - bays),
            ("stowed", "good", state.crates & bays),
            ("docker", "player1", {state.docker}),
        ):
            for x, y in sorted(squares):
                canvas.put(2 * x, 2 * y, glyph, ink=ink)
        canvas.gauge(tr("Steps"), state.steps, ink="accent", glyph="docker")
        canvas.gauge(tr("To load"), len(state.crates - bays), ink="player2", glyph="crate")

    def sounds(self, before: State, after: State) -> list[str]:
        pushed = after.crates - before.crates
        return ["stowed" if pushed & self.engine.bays else "push"] if pushed else []

    def effects(self, before: State, after: State) -> list[Sparks]:
        stowed = (after.crates - before.crates) & self.engine.bays
        return [Sparks(2 * x + 1, 2 * y + 1, "good", 2) for x, y in stowed]


@hookimpl
def typein_games() -> list[Game]:
    return [Game(config=Path(__file__).parent / "config.toml", engine=Dockyard, view=Quay)]
