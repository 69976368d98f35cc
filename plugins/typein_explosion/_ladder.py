"""The opponents below and above the one of 1984."""

from typein import Advice, Turn
from typein_explosion._board import Cells
from typein_explosion._engine import SIGNS, Explosion, State
from typein_explosion._original import original
from typein_explosion._perfect import perfect_move
from typein_explosion._search import Search

HARD_DEPTH = 2
MASTER_DEPTH = 24
EFFORT = 3_500_000


def easy(turn: Turn[Explosion, State]) -> str | None:
    """The 1984 opponent, with its mind elsewhere two moves in three."""
    if turn.rng.below(3):
        return turn.rng.choice(turn.engine.moves(turn.state, turn.seat))
    return original(turn)


def hard(turn: Turn[Explosion, State]) -> str:
    """Sees its own move and the reply."""
    board = turn.engine._board
    return board.moves[Search(board, EFFORT).run(_own_view(turn), HARD_DEPTH, turn.rng).cell]


def master(turn: Turn[Explosion, State]) -> Advice:
    engine, cells = turn.engine, _own_view(turn)
    # The tables know only the rules as they are, so a variant in code is searched.
    if type(engine) is Explosion and (engine.rows, engine.columns) == (3, 3):
        cell, turns = perfect_move(engine._board, cells, turn.rng)
    else:
        cell, turns = Search(engine._board, EFFORT).run(cells, MASTER_DEPTH, turn.rng)
    move, place = engine._board.moves[cell], "X {}, Y {}".format(*engine._board.squares[cell])
    if turns is None:
        text = f"No forced win is in sight, and {place} looks strongest."
    elif turns == 1:
        text = f"{place} wins at once."
    elif turns % 2:
        text = f"{place} forces a win in {turns // 2 + 1} moves, this one included."
    else:
        moves = "1 move" if turns == 2 else f"{turns // 2} moves"
        text = f"Your opponent can force a win in {moves}; {place} holds out longest."
    return Advice(move, text, {move: "good"})


def _own_view(turn: Turn[Explosion, State]) -> Cells:
    return tuple(SIGNS[turn.seat] * count for count in turn.state.cells)
