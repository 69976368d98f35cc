"""Count the hard won positions of classic 4×4 Explosion in which `master` keeps the win.

A position is hard if at most half of its moves win. The game is solved first, which needs a C
compiler, `cc`, and 1.6 GB of memory.
"""

import argparse
import ctypes
import math
import statistics
import time
from collections.abc import Iterator
from itertools import islice

from solve_explosion_4x4 import BOARD, ENGINE, hard_wins, solve
from typein import Rng, Turn
from typein_explosion import Explosion
from typein_explosion._board import Cells
from typein_explosion._bots import master, original
from typein_explosion._engine import State, seen_by
from typein_explosion._four.packed import images

TURNS = range(10, 17)
RANDOM_MOVE_ONE_IN = 5
Z_SCORE = 1.96  # for 95%


def turn_in(state: State, rng: Rng) -> Turn[Explosion, State]:
    return Turn(engine=ENGINE, state=state, seat=state.mover, rng=rng, memory={}, seconds=0)


def play_until(turn: int, rng: Rng) -> State:
    """Return the state in which this turn is due, in a game of `1984` with some random moves."""
    state = ENGINE.start(rng)
    for _ in range(turn - 1):
        if rng.below(RANDOM_MOVE_ONE_IN):
            move = original(turn_in(state, rng))
        else:
            move = rng.choice(ENGINE.moves(state, state.mover))
        assert move is not None
        state = ENGINE.play(state, state.mover, move)
        while state.blasts:
            state = ENGINE.tick(state)
    return state


def hard_positions(solver: ctypes.CDLL, rng: Rng) -> Iterator[tuple[State, list[str]]]:
    """Yield hard positions with their winning moves. Each has its own game, and none is alike."""
    seen: set[Cells] = set()
    while True:
        state = play_until(rng.choice(TURNS), rng)
        cells = seen_by(state, state.mover)
        winning = hard_wins(solver, cells)
        if winning and cells not in seen:
            seen.update(images(cells))
            yield state, [BOARD.moves[cell] for cell in winning]


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Return the 95% interval for a share. Unlike a plain margin, it holds near 100%."""
    failures = trials - successes
    middle = successes + Z_SCORE**2 / 2
    margin = Z_SCORE * math.sqrt(successes * failures / trials + Z_SCORE**2 / 4)
    total = trials + Z_SCORE**2
    return (middle - margin) / total, (middle + margin) / total


def judge(solver: ctypes.CDLL, count: int, seed: int) -> None:
    """Ask `master` for a move in so many positions, and print each mistake and the totals."""
    kept = 0
    seconds = []
    for state, winning in islice(hard_positions(solver, Rng(seed)), count):
        started = time.process_time()
        move = master(turn_in(state, Rng(seed))).move
        seconds.append(time.process_time() - started)
        if move in winning:
            kept += 1
        else:
            cells = seen_by(state, state.mover)
            print(f"Turn {state.turns + 1}, {cells}: {move} loses", flush=True)
    low, high = wilson_interval(kept, count)
    print(f"master keeps {kept} of {count} wins: {kept / count:.1%} ({low:.1%} to {high:.1%})")
    print(f"CPU time a move: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="how many positions to judge")
    parser.add_argument("seed", type=int, help="chooses the positions")
    arguments = parser.parse_args()
    judge(solve(), arguments.count, arguments.seed)


if __name__ == "__main__":
    main()
