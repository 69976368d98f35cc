"""The sparks with which a step answers: a catch, a hit, a mine and a bounce."""

from collections.abc import Iterator

from typein import Sparks
from typein_minemaze._engine import Runner, State
from typein_minemaze._field import STEPS, Square


def sparks(before: State, after: State) -> Iterator[Sparks]:
    if after.ending == "caught":
        yield Sparks(*_middle(after.circle.square), "player2", reach=4)
        return
    for square in sorted(before.mines - after.mines):
        if square == after.ball.square:
            yield Sparks(*_middle(square), "danger", reach=3)
        else:
            yield Sparks(*_middle(square), "dim")  # the circle has erased it
    if after.mines_laid > before.mines_laid:
        yield Sparks(*_middle(before.circle.square), "danger")
    if after.lives > before.lives:
        yield Sparks(*_middle(after.ball.square), "good", reach=2)
    if after.steps > before.steps and not after.ending:
        if after.ball.square == before.ball.square:
            yield _bounce(after.ball, "player1")
        if after.circle.square == before.circle.square:
            yield _bounce(after.circle, "player2")


def _middle(square: Square) -> tuple[float, float]:
    row, column = square
    return column - 0.5, row - 0.5


def _bounce(runner: Runner, ink: str) -> Sparks:
    """From the wall, which is now behind it."""
    (x, y), (down, right) = _middle(runner.square), STEPS[runner.heading]
    return Sparks(x - right / 2, y - down / 2, ink, reach=0.7)
