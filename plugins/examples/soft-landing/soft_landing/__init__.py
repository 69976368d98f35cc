"""Soft Landing: typed numbers, and a log that scrolls."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from typein import (
    Advice,
    Canvas,
    Engine,
    Game,
    Result,
    Rng,
    Sparks,
    Translator,
    Turn,
    View,
    hookimpl,
)

tr = Translator(__file__)

GRAVITY, MOST, SAFE = 5, 20, 4  # a burn of GRAVITY holds the speed steady
HIGHEST, LINES = 520, 13
STARS = (27, 1), (35, 3), (26, 8), (34, 10), (28, 13), (36, 14)


class Reading(NamedTuple):
    height: float
    speed: int  # downwards
    fuel: int
    burn: int = 0


@dataclass(frozen=True)
class State:
    log: tuple[Reading, ...]


def after(now: Reading, burn: int) -> Reading:
    speed = now.speed + GRAVITY - burn
    return Reading(max(0, now.height - (now.speed + speed) / 2), speed, now.fuel - burn, burn)


class Lander(Engine[State]):
    def start(self, rng: Rng) -> State:
        return State((Reading(HIGHEST - rng.below(120), 20 + rng.below(20), self.options["fuel"]),))

    def moves(self, state: State, seat: str) -> list[str]:
        return [f"burn {amount}" for amount in range(min(MOST, state.log[-1].fuel) + 1)]

    def play(self, state: State, seat: str, move: str) -> State:
        log = [*state.log, after(state.log[-1], int(move.split()[1]))]
        while log[-1].height and not log[-1].fuel:  # there is nothing left to decide
            log.append(after(log[-1], 0))
        return State(tuple(log))

    def refusal(self, state: State, seat: str, move: str) -> str:
        return tr("You can burn from 0 to {most}.", most=min(MOST, state.log[-1].fuel))

    def result(self, state: State) -> Result | None:
        now = state.log[-1]
        if now.height:
            return None
        if now.speed <= SAFE:
            text = tr("Down safely, at a speed of {speed}.", speed=now.speed)
            return Result("player", "landed", text, now.fuel)
        text = tr("You made a new crater, at a speed of {speed}.", speed=now.speed)
        return Result(None, "crashed", text)


class Console(View[State]):
    def draw(self, state: State, canvas: Canvas) -> None:
        now, result = state.log[-1], self.engine.result(state)
        # Translators: these head columns of 4, 7, 6 and 5 letters. Keep to those widths.
        canvas.text(0, 0, tr("BURN HEIGHT SPEED FUEL"), ink="title")
        for row, one in enumerate(shown := state.log[-LINES:], 2):
            line = f"{one.burn:4}{one.height:7.1f}{one.speed:6}{one.fuel:5}"
            canvas.text(0, row, line, ink="ink" if row == len(shown) + 1 else "dim")
        if not result:
            # Translators: 6 letters at most.
            canvas.text(0, len(shown) + 3, tr("BURN?"), ink="accent")
            canvas.ask(6, len(shown) + 3, "burn", digits=True)
        for star in STARS:
            canvas.put(*star, "·", ink="dim")
        canvas.text(24, 17, "▒" * 14, ink="wall")
        rise = 0, -round(120 * min(1, now.height / HIGHEST) ** 0.6)  # the last metres are larger
        if now.burn and not result:
            canvas.put(30, 16, "flame", ink="player2", shift=(0, rise[1] + 4))
        has_crashed = result and not result.winner
        canvas.put(30, 15, "wreck" if has_crashed else "lander", ink="player1", shift=rise)
        canvas.gauge(tr("Height"), round(now.height))
        canvas.gauge(tr("Speed"), now.speed, ink="good" if now.speed <= SAFE else "danger")
        canvas.gauge(tr("Fuel"), now.fuel, ink="accent")

    def sounds(self, before: State, after: State) -> list[str]:
        result = self.engine.result(after)
        return [result.reason] if result else ["burn"] if after.log[-1].burn else []

    def effects(self, before: State, after: State) -> list[Sparks]:
        return (
            []
            if after.log[-1].height
            else [Sparks(31, 16.5, "player2", after.log[-1].speed / 9 + 1)]
        )


def pilot(turn: Turn[Lander, State]) -> Advice:
    """The least burn from which braking hard could still bring it down softly."""

    def can_stop(now: Reading) -> bool:
        while now.height and now.speed > SAFE:
            now = after(now, min(MOST, now.speed + GRAVITY - SAFE))
        return now.speed <= SAFE

    now = turn.state.log[-1]
    most = min(MOST, now.fuel)
    burn = next((amount for amount in range(most) if can_stop(after(now, amount))), most)
    return Advice(f"burn {burn}", tr("Mission control would burn {burn}.", burn=burn))


@hookimpl
def typein_games() -> list[Game]:
    config = Path(__file__).parent / "config.toml"
    return [Game(config=config, engine=Lander, view=Console, bots={"hint": pilot, "demo": pilot})]
