"""Today's challenge: a position from random play in which the first seat can force a win."""

from collections.abc import Iterator
from typing import Any

from typein import Rng
from typein_explosion._board import Board, Cells
from typein_explosion._engine import Explosion, is_provable
from typein_explosion._search import Search

TURNS = 5  # three moves of the player's, and two replies
EFFORT = 60_000  # for each position
MOST_GAMES = 60
LAST_POSITIONS = 8  # of each game: a short win is seldom there sooner
LONGEST_GAME = 500


def puzzle(engine: Explosion, rng: Rng) -> dict[str, Any]:
    """On a board too large to prove a win in three moves, it is a shorter one."""
    if not is_provable(engine):
        return {}
    board, wins = engine._board, dict[int, Cells]()
    for _ in range(max(2, MOST_GAMES * 9 // len(board.squares))):
        for cells in list(_random_game(board, rng))[-LAST_POSITIONS:]:
            verdict = Search(board, EFFORT).run(cells, TURNS, rng)
            if verdict.wins and verdict.turns:
                wins.setdefault(verdict.turns, cells)
        if TURNS in wins:
            break
    return {"position": _as_text(engine, wins[max(wins)]), "first": "one"} if wins else {}


def _random_game(board: Board, rng: Rng) -> Iterator[Cells]:
    """Each position as its mover sees it."""
    cells: Cells = (0,) * len(board.squares)
    for _ in range(LONGEST_GAME):
        if not (legal := [cell for cell, count in enumerate(cells) if count >= 0]):
            return
        yield cells
        if (after := board.outcome(cells, rng.choice(legal), 1)) is None:
            return
        cells = tuple(-count for count in after)


def _as_text(engine: Explosion, cells: Cells) -> str:
    counts = dict(zip(engine._board.squares, cells, strict=True))
    return "/".join(
        ",".join(str(counts.get((row, column), 0)) for column in range(1, engine.columns + 1))
        for row in range(1, engine.rows + 1)
    )
