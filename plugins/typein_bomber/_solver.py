"""The bot `solver`: logic where there is any, and otherwise the most promising guess."""

from typein import Turn
from typein_bomber._engine import Bomber, State
from typein_bomber._grid import CLUES, HIDDEN, MARKED
from typein_bomber._guess import best_guess
from typein_bomber._logic import Logic
from typein_bomber._odds import Position, TooHard, odds


def solver(turn: Turn[Bomber, State]) -> str:
    engine, board = turn.engine, turn.state.board
    safe: list[int] = turn.memory.setdefault("safe", [])
    while safe and board[safe[-1]] in CLUES:
        safe.pop()
    if not turn.state.started:  # after an undo nothing must be remembered
        safe.clear()
    if not turn.state.started and set(board) <= {HIDDEN, MARKED}:
        return engine._grid.move("reveal", first_square(engine))
    safe += [] if safe else sorted(_next_squares(engine, board), reverse=True)
    return engine._grid.move("reveal", safe[-1])


def first_square(engine: Bomber) -> int:
    """A corner is likeliest to be an opening. If one is promised, further in it opens more."""
    if engine.options["first_move"] in ("risky", "safe") or engine.options["layout"]:
        return 0
    return min(3, engine.rows // 2) * engine.columns + min(3, engine.columns // 2)


def _next_squares(engine: Bomber, board: str) -> list[int]:
    """Every square that is provably safe, or else one guess."""
    logic = Logic(engine._grid, board)
    if safe := [square for finding in logic.findings() for square in finding.safe]:
        return safe
    position = Position.of(logic, engine.bombs)
    try:
        now = odds(position)
    except TooHard:
        return [roughly_safest(position)]
    safe = [square for square in position.unknown if not now.count(square)]
    return safe or [best_guess(engine._grid, position, now)]


def roughly_safest(position: Position) -> int:
    """Judging each square by its worst clue alone."""
    risks: dict[int, float] = {}
    for near, need in position.clues:
        risks |= {square: max(risks.get(square, 0), need / len(near)) for square in near}
    density = position.bombs / len(position.unknown)
    return min(position.unknown, key=lambda square: (risks.get(square, density), square))
