"""A new opponent for Explosion. It has no card of its own."""

from typing import Any

from typein import Bot, Turn, hookimpl


def hoarder(turn: Turn[Any, Any]) -> str:
    """It takes whichever move leaves it the most counters."""
    engine, sign = turn.engine, 1 if turn.seat == "one" else -1

    def hoard(move: str) -> int:
        state = engine.play(turn.state, turn.seat, move)
        while not engine.result(state) and engine.delay(state):
            state = engine.tick(state)
        return 999 if engine.result(state) else sign * sum(map(sum, engine.summary(state)["board"]))

    moves = list(engine.moves(turn.state, turn.seat))
    return str(max(turn.rng.sample(moves, len(moves)), key=hoard))


@hookimpl
def typein_bots() -> dict[str, dict[str, Bot]]:
    return {"explosion": {"hoarder": hoarder}}
