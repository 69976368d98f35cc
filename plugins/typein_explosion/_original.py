"""The 1984 opponent, blind spot and all."""

from typein import Turn
from typein_explosion._board import Board, Cells
from typein_explosion._engine import Explosion, State, seen_by


def original(turn: Turn[Explosion, State]) -> str | None:
    best, lowest = None, 0
    for move, score in scores(turn.engine, turn.state).items():
        if best is None or score < lowest or (score == lowest and turn.rng.below(2)):
            best, lowest = move, score
    return best


def scores(engine: Explosion, state: State) -> dict[str, int]:
    """What the listing thinks of each move, in row order. Lower is better."""
    board, cells, found = engine._board, seen_by(state, state.mover), {}
    for move in engine.moves(state, state.mover):
        # It cannot see a win, and scores that counter as if nothing had exploded.
        after = board.outcome(cells, board.moves.index(move), 1)
        after = after or seen_by(engine.play(state, state.mover, move), state.mover)
        found[move] = _score(board, after)
    return found


def _score(board: Board, cells: Cells) -> int:
    score = -sum(cells)
    for cell, count in enumerate(cells):
        if count == board.limits[cell] - 1:
            threats = sum(-cells[n] == board.limits[n] - 1 for n in board.around[cell])
            score += 10 * threats - 2
    return score
