"""Solve classic 4×4 Explosion, write `master`'s data, and verify its strategy.

It needs a C compiler, `cc`, and 1.6 GB of memory. `--verify` only checks the present strategy.
"""

import argparse
import ctypes
import lzma
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from typein import Rng
from typein_explosion import Explosion
from typein_explosion._board import Cells
from typein_explosion._four import odds
from typein_explosion._four.book import OPENINGS, STRATEGY
from typein_explosion._four.packed import images, moves, pack, unpack
from typein_explosion._four.search import HORIZON

SOURCES = Path(__file__).with_name("solve_explosion_c")
ENGINE = Explosion({"size": 4, "rules": "classic", "position": "", "first": "one"})
BOARD = ENGINE._board
EMPTY: Cells = (0,) * 16
OPENING_TURNS = 9


class Unproved(Exception):
    """The strategy does not win against every reply."""


def compile_library(*names: str) -> ctypes.CDLL:
    """Compile these C files into one library, and load it."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "explosion.so"
        # Fused arithmetic would make the data differ from one processor to another.
        flags = ["-O3", "-march=native", "-ffp-contract=off", "-shared", "-fPIC"]
        sources = [SOURCES / name for name in names]
        subprocess.run(["cc", *flags, *sources, "-lm", "-o", library], check=True)
        return ctypes.CDLL(str(library))


def solve() -> ctypes.CDLL:
    """Solve every position, and return the library that holds the results."""
    solver = compile_library("solver.c", "weights.c", "strategy.c", "ending.c")
    solver.is_won.argtypes = [ctypes.c_uint64]
    solver.is_won.restype = ctypes.c_bool
    while changed := solver.sweep():
        print(f"{changed:,} tables changed", flush=True)
    return solver


def hard_wins(solver: ctypes.CDLL, cells: Cells) -> list[int]:
    """Return the cells that win, or none if the position is easy: more than half its moves win."""
    options = list(moves(pack(cells)))
    winning = [cell for cell, after in options if after is None or not solver.is_won(after)]
    return winning if len(winning) <= len(options) / 2 else []


def make_weights(solver: ctypes.CDLL) -> None:
    """Fit the weights that estimate who is winning, and write them."""
    covered = [[bool(stride) for stride in window.strides] for window in odds.WINDOWS]
    arrays = {
        "empties": [window.empty for window in odds.WINDOWS],
        "strides": [window.strides[cell] for cell in range(16) for window in odds.WINDOWS],
        "places": [covered.index(cells) for cells in covered],
    }
    for name, numbers in arrays.items():
        (ctypes.c_int * len(numbers)).in_dll(solver, name)[:] = [*numbers]
    solver.fit_weights.restype = ctypes.c_void_p
    weights = ctypes.string_at(solver.fit_weights(odds.TABLE_SIZE), 2 * odds.TABLE_SIZE)
    odds.PATH.write_bytes(lzma.compress(weights))


def make_openings(solver: ctypes.CDLL) -> None:
    """Write a winning move for each early position in which at most half of the moves win."""
    chosen = []
    positions = {EMPTY}
    for turn in range(OPENING_TURNS):
        if turn:
            following = {after for cells in positions for _, after in moves(pack(cells)) if after}
            positions = {min(images(unpack(position))) for position in following}
        for cells in sorted(positions):
            if winning := hard_wins(solver, cells):
                chosen.append((cells, min(winning)))
    OPENINGS.write(BOARD, chosen)


def make_strategy(solver: ctypes.CDLL) -> None:
    """Write the moves with which the first player wins against every reply."""
    chosen: dict[int, int] = {}
    record = ctypes.CFUNCTYPE(None, ctypes.c_uint64, ctypes.c_int)(chosen.__setitem__)
    solver.choose_strategy(ctypes.c_uint64(pack(EMPTY)), HORIZON, record)
    STRATEGY.write(BOARD, ((unpack(position), cell) for position, cell in chosen.items()))


def near_win_finder() -> Callable[[int], bool]:
    """Return a function that says whether a packed position is won within the horizon."""
    ends = compile_library("ending.c").ends
    ends.argtypes = [ctypes.c_uint64, ctypes.c_int]
    ends.restype = ctypes.c_bool
    return lambda position: bool(ends(position, HORIZON))


def verify(start: Cells = EMPTY) -> Counter[str]:
    """Play the strategy against every reply, on the game's own board, and count the positions met.

    Each line must leave the strategy with a win inside the horizon, which `master` always finds.
    """
    is_near_win = near_win_finder()
    proved: set[int] = set()
    tally: Counter[str] = Counter()
    rng = Rng(0)

    def play(cells: Cells, cell: int) -> Cells:
        after = BOARD.outcome(cells, cell)
        if cells[cell] < 0 or after is None:
            raise Unproved(f"cell {cell} of {cells} is closed, or ends the game too soon")
        return tuple([-count for count in after])

    def prove(cells: Cells, line: tuple[Cells, ...]) -> None:
        cells = min(images(cells))
        position = pack(cells)
        if position in proved:
            return
        if cells in line:
            raise Unproved(f"play can return to {cells}")
        cell = STRATEGY.move(BOARD, cells, rng)
        if cell is not None:
            theirs = play(cells, cell)
            for reply, count in enumerate(theirs):
                if count >= 0:
                    prove(play(theirs, reply), (*line, cells))
        elif not is_near_win(position):
            raise Unproved(f"{cells} is neither in the strategy nor near a win")
        proved.add(position)
        tally["near a win" if cell is None else "in the strategy"] += 1

    prove(start, ())
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verify", action="store_true", help="make nothing")
    if not parser.parse_args().verify:
        solver = solve()
        make_weights(solver)
        make_openings(solver)
        make_strategy(solver)
    counts = ", ".join(f"{count:,} positions {kind}" for kind, count in verify().items())
    print(f"master wins every game that it starts: {counts}")


if __name__ == "__main__":
    main()
