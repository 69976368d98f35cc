"""The 1984 opponent, blind spot and all."""

from typein import Turn
from typein_explosion._board import Board, Cells
from typein_explosion._engine import SIGNS, Explosion, State


def original(turn: Turn[Explosion, State]) -> str | None:
    best, lowest = None, 0
    for move, score in scores(turn.engine, turn.state).items():
        if best is None or score < lowest or (score == lowest and turn.rng.below(2)):
            best, lowest = move, score
    return best


def scores(engine: Explosion, state: State) -> dict[str, int]:
    """What the listing thinks of each move, in row order. Lower is better."""
    board, sign, found = engine._board, SIGNS[state.mover], {}
    for cell, move in enumerate(board.moves):
        if state.cells[cell] * sign >= 0:
            # It cannot see a win, and scores that counter as if nothing had exploded.
            after = (
                board.outcome(state.cells, cell, sign)
                or engine.play(state, state.mover, move).cells
            )
            found[move] = _score(board, after, sign)
    return found


def _score(board: Board, cells: Cells, sign: int) -> int:
    score = -sign * sum(cells)
    for cell, count in enumerate(cells):
        if sign * count == board.limits[cell] - 1:
            threats = sum(-sign * cells[n] == board.limits[n] - 1 for n in board.around[cell])
            score += 10 * threats - 2
    return score
