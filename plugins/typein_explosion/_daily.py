"""The daily challenge: a position from random play in which the first seat can force a win."""

from collections.abc import Iterator
from typing import Any

from typein import Rng
from typein_explosion._board import Board, Cells, playable, swap_sides
from typein_explosion._engine import Explosion, is_provable
from typein_explosion._search import Search

TURNS = 5  # three moves of the player's, and two replies
EFFORT = 60_000  # for each position
MOST_GAMES = 12
MOST_CARELESS_GAMES = 60
LAST_POSITIONS = 8  # of each game are searched: a short win is seldom there sooner
LONGEST_GAME = 500


def daily_puzzle(engine: Explosion, rng: Rng) -> dict[str, Any]:
    """Return the options for a win in three moves, or in two if the board is too large to prove."""
    if not is_provable(engine):
        return {}
    board = engine._board
    cells = _careless_win(board, rng) or _careful_win(board, rng)
    return {"position": _as_option(engine, cells), "first": "one"} if cells else {}


def _careless_win(board: Board, rng: Rng) -> Cells | None:
    """Return a win in three moves on the smallest board, where wholly random play soon has one.

    Friends with different releases get the same puzzle only while this uses `rng` as it does.
    """
    for _ in range(MOST_CARELESS_GAMES if len(board.squares) <= 9 else 0):
        positions: list[Cells] = []
        cells: Cells | None = (0,) * len(board.squares)
        while cells and playable(cells) and len(positions) < LONGEST_GAME:
            positions.append(cells)
            after = board.outcome(cells, rng.choice(playable(cells)))
            cells = after and swap_sides(after)
        for position in positions[-LAST_POSITIONS:]:
            verdict = Search(board, EFFORT).run(position, TURNS, rng)
            if verdict.wins and verdict.turns == TURNS:
                return position
    return None


def _careful_win(board: Board, rng: Rng) -> Cells | None:
    """Return the longest win that is found in games in which no move gives the game away."""
    wins_by_turns: dict[int, Cells] = {}
    # The chance of proving a longer win falls steeply as a board grows, so less is spent on it.
    games_worth_trying = MOST_GAMES * (9 / len(board.squares)) ** 3
    for games_tried in range(1, MOST_GAMES + 1):
        positions = _random_game(board, rng)
        for cells in positions[-LAST_POSITIONS:]:
            verdict = Search(board, EFFORT).run(cells, TURNS, rng)
            if verdict.wins and verdict.turns:
                wins_by_turns.setdefault(verdict.turns, cells)
        if 1 < len(positions) < LONGEST_GAME:  # a move from here left the rival no safe one
            wins_by_turns.setdefault(TURNS - 2, positions[-2])
        if TURNS in wins_by_turns or (wins_by_turns and games_tried >= games_worth_trying):
            break
    return wins_by_turns[max(wins_by_turns)] if wins_by_turns else None


def _random_game(board: Board, rng: Rng) -> list[Cells]:
    """Return the positions of a game, each as its mover sees it, in which no move wins at once.

    The moves are random, but none gives the game away. It ends when every move would.
    """
    positions: list[Cells] = []
    cells: Cells = (0,) * len(board.squares)
    while len(positions) < LONGEST_GAME and playable(cells):
        positions.append(cells)
        safe = next(_safe_successors(board, cells, rng), None)
        if safe is None:
            break
        cells = safe
    return positions


def _safe_successors(board: Board, cells: Cells, rng: Rng) -> Iterator[Cells]:
    """Yield, in a random order, the next positions in which the rival cannot win at once."""
    moves = playable(cells)
    for move in rng.sample(moves, len(moves)):
        if after := board.outcome(cells, move):
            rivals_view = swap_sides(after)
            if all(board.outcome(rivals_view, reply) for reply in playable(rivals_view)):
                yield rivals_view


def _as_option(engine: Explosion, cells: Cells) -> str:
    rows = engine._as_rows(cells)
    return "/".join(",".join(str(count or 0) for count in row) for row in rows)
