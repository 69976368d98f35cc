"""Bots that explain: the hint, the overlay of odds, and the review after a game."""

from typein import Advice, Turn
from typein_bomber._engine import Bomber, State
from typein_bomber._grid import CLUES, MARKED, Grid
from typein_bomber._logic import Logic
from typein_bomber._odds import Position, TooHard, odds
from typein_bomber._proof import prove_a_square
from typein_bomber._solver import first_square, roughly_safest
from typein_bomber._words import tr


def hint(turn: Turn[Bomber, State]) -> Advice:
    engine, board, grid = turn.engine, turn.state.board, turn.engine._grid
    if _first_move_is_safe(turn):
        return _suggest(grid, first_square(engine), "good", tr("The first square is always safe."))
    try:
        if proof := prove_a_square(grid, board, engine.bombs):
            wrong_mark = " " + tr("Its mark is wrong.") if board[proof.square] == MARKED else ""
            move = grid.move("reveal", proof.square)
            marks = {grid.move("reveal", clue): "player2" for clue in proof.clues}
            bombs = [grid.move("reveal", bomb) for bomb in proof.bombs]
            marks |= dict.fromkeys(bombs, "danger") | {move: "good"}
            return Advice(move, proof.reason + wrong_mark, marks, dict.fromkeys(bombs, "*"))
        position = _position(engine, board)[1]
        now = odds(position)
    except TooHard:
        square = roughly_safest(_position(engine, board)[1])
        text = tr("This position is too tangled to count. This square is only a fair guess.")
        return _suggest(grid, square, "player2", text)
    square = min(position.unknown, key=lambda one: (now.count(one), len(grid.around[one]), one))
    risk = _percent(now.chance(square))
    text = tr(
        "Nothing can be proved. This square has the best odds: a {risk}% chance of a bomb.",
        risk=risk,
    )
    return _suggest(grid, square, "player2", text)


def overlay(turn: Turn[Bomber, State]) -> Advice:
    if _first_move_is_safe(turn):
        return Advice(None, tr("The odds will show after the first square, which is always safe."))
    try:
        found = chances(turn.engine, turn.state.board)
    except TooHard:
        return Advice(None, tr("This position is too tangled to count."))
    moves = {turn.engine._grid.move("reveal", square): chance for square, chance in found.items()}
    return Advice(
        None,
        tr("Each hidden square's chance of a bomb, in percent: 0 is safe, and * is certain."),
        {move: {0.0: "good", 1.0: "danger"}.get(chance, "dim") for move, chance in moves.items()},
        {move: "*" if chance == 1 else str(_percent(chance)) for move, chance in moves.items()},
    )


def review(turn: Turn[Bomber, State]) -> Advice:
    engine, state = turn.engine, turn.state
    if state.fatal is None:
        return Advice(None)
    try:
        proof = prove_a_square(engine._grid, state.before_fatal, engine.bombs)
    except TooHard:
        return Advice(
            None, tr("This position is too tangled to count. There may have been a safe move.")
        )
    if proof is None:
        return Advice(None, tr("Bad luck: no square was provably safe."))
    row, column = engine._grid.square(proof.square)
    text = tr("There was a safe move: row {row}, column {column}.", row=row, column=column)
    return _suggest(engine._grid, proof.square, "good", text)


def chances(engine: Bomber, board: str) -> dict[int, float]:
    """Each hidden square's chance of a bomb, taking every layout that fits as equally likely."""
    logic, position = _position(engine, board)
    now = odds(position)
    return {
        square: float(logic.is_bomb[square]) if square in logic.is_bomb else now.chance(square)
        for square, cell in enumerate(board)
        if cell not in CLUES
    }


def _position(engine: Bomber, board: str) -> tuple[Logic, Position]:
    logic = Logic(engine._grid, board)
    list(logic.findings())
    return logic, Position.of(logic, engine.bombs)


def _first_move_is_safe(turn: Turn[Bomber, State]) -> bool:
    options = turn.engine.options
    return not (turn.state.started or options["layout"] or options["first_move"] == "risky")


def _suggest(grid: Grid, square: int, role: str, text: str) -> Advice:
    move = grid.move("reveal", square)
    return Advice(move, text, {move: role})


def _percent(chance: float) -> int:
    """Rounded, but never to a certainty that is not there."""
    return min(max(round(100 * chance), chance > 0), 99)
