"""Mad Bomber's bots: the solver, the hint, the overlay of odds and the review after a game."""

from typing import Any

from typein import Advice, Bot, Turn
from typein_bomber._board import CLUES, HIDDEN, MARKED, Grid
from typein_bomber._engine import Bomber, State
from typein_bomber._solver.guess import best_guess, rough_guess
from typein_bomber._solver.logic import Logic
from typein_bomber._solver.odds import Position, TooHard, count_odds
from typein_bomber._solver.proof import Proof, prove_a_square
from typein_bomber._words import tr


def solver(turn: Turn[Bomber, State]) -> str:
    """Reveal a square that is provably safe, or else make the most promising guess."""
    engine = turn.engine
    board = turn.state.board
    planned: list[int] = turn.memory.setdefault("planned", [])
    while planned and board[planned[-1]] in CLUES:
        planned.pop()
    if not turn.state.started:
        planned.clear()  # after an undo to the start, the bombs are dealt anew
        if set(board) <= {HIDDEN, MARKED}:
            return engine._grid.move("reveal", _first_square(engine))
    if not planned:
        logic = _updated_logic(engine._grid, board, turn.memory)
        planned += sorted(_next_squares(logic, board, engine.bombs), reverse=True)
    return engine._grid.move("reveal", planned[-1])


def hint(turn: Turn[Bomber, State]) -> Advice:
    """Show a safe square and the clues that prove it, or else the square with the best odds."""
    engine = turn.engine
    grid = engine._grid
    board = turn.state.board
    if _is_safe_first_move(turn):
        text = tr("The first square is always safe.")
        return _suggest(grid, _first_square(engine), "good", text)
    try:
        if proof := prove_a_square(grid, board, engine.bombs):
            return _show_proof(grid, board, proof)
        position = _position(engine, board)
        odds = count_odds(position)
    except TooHard:
        text = tr("This position is too tangled to count. This square is only a fair guess.")
        return _suggest(grid, rough_guess(_position(engine, board)), "player2", text)
    safest = min(position.unknown, key=lambda n: (odds.count(n), len(grid.around[n]), n))
    text = tr(
        "Nothing can be proved. This square has the best odds: a {risk}% chance of a bomb.",
        risk=_percent(odds.chance(safest)),
    )
    return _suggest(grid, safest, "player2", text)


def overlay(turn: Turn[Bomber, State]) -> Advice:
    """Label each hidden square with its chance of a bomb."""
    if _is_safe_first_move(turn):
        return Advice(None, tr("The odds will show after the first square, which is always safe."))
    try:
        bomb_chances = chances(turn.engine, turn.state.board)
    except TooHard:
        return Advice(None, tr("This position is too tangled to count."))
    marks = {}
    labels = {}
    heat = {}
    for square, chance in bomb_chances.items():
        move = turn.engine._grid.move("reveal", square)
        heat[move] = chance
        if chance == 0:
            marks[move] = "good"
        if turn.state.board[square] != MARKED:  # a label would hide the flag
            labels[move] = "*" if chance == 1 else str(_percent(chance))
    text = tr("Each hidden square's chance of a bomb, in percent: 0 is safe, and * is certain.")
    return Advice(None, text, marks, labels, heat)


def review(turn: Turn[Bomber, State]) -> Advice:
    """Say, after a loss, whether there was a safe move."""
    grid = turn.engine._grid
    if turn.state.fatal is None:
        return Advice(None)
    try:
        proof = prove_a_square(grid, turn.state.before_fatal, turn.engine.bombs)
    except TooHard:
        text = tr("This position is too tangled to count. There may have been a safe move.")
        return Advice(None, text)
    if proof is None:
        return Advice(None, tr("Bad luck: no square was provably safe."))
    row, column = grid.square(proof.square)
    text = tr("There was a safe move: row {row}, column {column}.", row=row, column=column)
    return _suggest(grid, proof.square, "good", text)


BOTS: dict[str, Bot] = {"solver": solver, "hint": hint, "overlay": overlay, "review": review}


def chances(engine: Bomber, board: str) -> dict[int, float]:
    """Return each hidden square's chance of a bomb, if all layouts that fit are equally likely."""
    logic = Logic(engine._grid, board)
    logic.deduce_all()
    odds = count_odds(Position.of(logic, engine.bombs))
    return {
        square: float(logic.is_bomb[square]) if square in logic.is_bomb else odds.chance(square)
        for square, cell in enumerate(board)
        if cell not in CLUES
    }


def _first_square(engine: Bomber) -> int:
    """Choose a corner, which is likeliest to be an opening, unless an opening is promised.

    An opening further in shows more.
    """
    if engine.options["first_move"] in ("risky", "safe") or engine.options["layout"]:
        return 0
    return min(3, engine.rows // 2) * engine.columns + min(3, engine.columns // 2)


def _next_squares(logic: Logic, board: str, bombs: int) -> list[int]:
    """Return the squares that are provably safe, or else one guess."""
    logic.deduce_all()
    decided = logic.is_bomb.items()
    safe = [square for square, is_bomb in decided if not is_bomb and board[square] not in CLUES]
    if safe:
        return safe
    position = Position.of(logic, bombs)
    try:
        odds = count_odds(position)
    except TooHard:
        return [rough_guess(position)]
    if odds.lowest_count == 0:
        return [square for square in position.unknown if odds.count(square) == 0]
    certain_bombs = {square for square, count in odds.with_bomb.items() if count == odds.layouts}
    if certain_bombs:
        for square in certain_bombs:
            logic.decide(square, is_bomb=True)
        return _next_squares(logic, board, bombs)
    return [best_guess(logic.grid, board, position, odds)]


def _updated_logic(grid: Grid, board: str, memory: dict[str, Any]) -> Logic:
    """Return the last turn's deductions with the new clues added, or new ones after an undo."""
    before = memory.get("board", board)
    memory["board"] = board
    changed = [square for square, cell in enumerate(board) if cell != before[square]]
    was_undone = any(before[square] in CLUES for square in changed)
    if "logic" not in memory or was_undone:
        memory["logic"] = Logic(grid, board)
        changed = []
    logic: Logic = memory["logic"]
    opened = [square for square in changed if board[square] in CLUES]
    for square in opened:
        logic.decide(square, is_bomb=False)
    for square in opened:
        logic.add_clue(square, CLUES.index(board[square]))
    return logic


def _position(engine: Bomber, board: str) -> Position:
    """Return what is left in doubt when logic has done all that it can."""
    logic = Logic(engine._grid, board)
    logic.deduce_all()
    return Position.of(logic, engine.bombs)


def _is_safe_first_move(turn: Turn[Bomber, State]) -> bool:
    options = turn.engine.options
    return not (turn.state.started or options["layout"] or options["first_move"] == "risky")


def _show_proof(grid: Grid, board: str, proof: Proof) -> Advice:
    text = proof.reason
    if board[proof.square] == MARKED:
        text += " " + tr("Its mark is wrong.")
    move = grid.move("reveal", proof.square)
    bombs = [grid.move("reveal", bomb) for bomb in proof.bombs]
    marks = {grid.move("reveal", clue): "player2" for clue in proof.clues}
    marks |= dict.fromkeys(bombs, "danger")
    marks[move] = "good"
    unmarked = [grid.move("reveal", bomb) for bomb in proof.bombs if board[bomb] != MARKED]
    return Advice(move, text, marks, labels=dict.fromkeys(unmarked, "*"))


def _suggest(grid: Grid, square: int, ink: str, text: str) -> Advice:
    move = grid.move("reveal", square)
    return Advice(move, text, {move: ink})


def _percent(chance: float) -> int:
    """Round a chance to a percentage, but never to a certainty that is not there."""
    lowest = 1 if chance > 0 else 0
    return min(max(round(100 * chance), lowest), 99)
