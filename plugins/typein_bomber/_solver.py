"""The bot `solver`: logic where there is any, and otherwise the most promising guess."""

from typing import Any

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
    safe += [] if safe else sorted(_next_squares(engine, board, turn.memory), reverse=True)
    return engine._grid.move("reveal", safe[-1])


def first_square(engine: Bomber) -> int:
    """A corner is likeliest to be an opening. If one is promised, further in it opens more."""
    if engine.options["first_move"] in ("risky", "safe") or engine.options["layout"]:
        return 0
    return min(3, engine.rows // 2) * engine.columns + min(3, engine.columns // 2)


def _next_squares(engine: Bomber, board: str, memory: dict[str, Any]) -> list[int]:
    """Every square that is provably safe, or else one guess."""
    logic = _caught_up(engine, board, memory)
    list(logic.findings())
    known = logic.is_bomb.items()
    if safe := [square for square, is_bomb in known if not is_bomb and board[square] not in CLUES]:
        return safe
    position = Position.of(logic, engine.bombs)
    try:
        now = odds(position)
    except TooHard:
        return [roughly_safest(position)]
    if not now.least:
        return [square for square in position.unknown if not now.count(square)]
    if bombs := frozenset(one for one, count in now.with_bomb.items() if count == now.layouts):
        for square in bombs:
            logic.decide(square, True)
        return _next_squares(engine, board, memory)
    return [best_guess(engine._grid, board, position, now)]


def _caught_up(engine: Bomber, board: str, memory: dict[str, Any]) -> Logic:
    """The last deductions with the new clues read in, or a fresh start if a clue was undone."""
    before = memory.get("board", board)
    changed = [square for square, cell in enumerate(board) if cell != before[square]]
    memory["board"] = board
    if "logic" not in memory or any(before[square] in CLUES for square in changed):
        memory["logic"], changed = Logic(engine._grid, board), []
    logic: Logic = memory["logic"]
    opened = [square for square in changed if board[square] in CLUES]
    for square in opened:
        logic.decide(square, False)
    for square in opened:
        logic.read(square, CLUES.index(board[square]))
    return logic


def roughly_safest(position: Position) -> int:
    """Judging each square by its worst clue alone."""
    risks: dict[int, float] = {}
    for near, need in position.clues:
        risks |= {square: max(risks.get(square, 0), need / len(near)) for square in near}
    density = position.bombs / len(position.unknown)
    return min(position.unknown, key=lambda square: (risks.get(square, density), square))
