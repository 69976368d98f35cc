"""The rules of Explosion. A chain is a series of states, a wave a tick."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from typein import Engine, OptionError, Result, Rng
from typein_explosion._board import Board, Cells, Square

SIGNS = {"one": 1, "two": -1}
OTHER = {"one": "two", "two": "one"}
LARGEST = 8


@dataclass(frozen=True)
class State:
    cells: Cells
    mover: str  # stays the same through a chain, and names the winner at the end
    turns: int = 0
    last: int | None = None  # the cell played last
    blasts: tuple[int, ...] = ()  # how often each cell has exploded; empty outside a chain
    won: bool = False


class Explosion(Engine[State]):
    """A variant may override `neighbours` and `limit`."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        size = options["size"]
        position = _read_position(options["position"]) or [[0] * size] * size
        self.rows, self.columns = len(position), len(position[0])
        modern = options["rules"] == "modern"
        self._board = Board(self.rows, self.columns, self.neighbours, self.limit, modern)
        self._opening = tuple(count for row in position for count in row)
        for cell in self._board.bursting(self._opening):
            (row, column), limit = self._board.squares[cell], self._board.limits[cell]
            reason = f"row {row}, column {column} holds at most {limit - 1} without exploding"
            raise OptionError("position", reason)
        if all(count * SIGNS[options["first"]] < 0 for count in self._opening):
            raise OptionError("position", "the player who starts needs an own or an empty cell")

    def neighbours(self, square: Square) -> Iterable[Square]:
        """The cells that an explosion feeds. Those off the board are ignored."""
        row, column = square
        return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]

    def limit(self, square: Square) -> int:
        """How many counters make the cell explode."""
        near = self.neighbours(square)
        return sum(1 <= row <= self.rows and 1 <= column <= self.columns for row, column in near)

    def start(self, rng: Rng) -> State:
        return State(self._opening, self.options["first"])

    def moves(self, state: State, seat: str) -> list[str]:
        if seat != state.mover or state.blasts:
            return []
        cells = zip(self._board.moves, state.cells, strict=True)
        return [move for move, count in cells if count * SIGNS[seat] >= 0]

    def play(self, state: State, seat: str, move: str) -> State:
        cell = self._board.moves.index(move)
        cells = list(state.cells)
        cells[cell] += SIGNS[seat]
        blasts = (0,) * len(cells)
        return self._go_on(State(tuple(cells), seat, state.turns + 1, cell, blasts))

    def delay(self, state: State) -> int | None:
        if not state.blasts:
            return None
        return max(70, 280 - 12 * sum(state.blasts))  # a long chain gathers speed

    def tick(self, state: State) -> State:
        sign, bursting = SIGNS[state.mover], self._board.bursting(state.cells)
        cells = self._board.wave(state.cells, bursting, sign)
        blasts = tuple(count + (cell in bursting) for cell, count in enumerate(state.blasts))
        won = self._board.wins(cells, blasts, sign)
        return self._go_on(replace(state, cells=cells, blasts=blasts, won=won))

    def result(self, state: State) -> Result | None:
        if not state.won:
            return None
        own_turns = (state.turns + 1) // 2
        if self._board.modern:
            return Result(state.mover, "wipe-out", "The chain took every counter.", own_turns)
        return Result(state.mover, "endless-chain", "That chain will never stop.", own_turns)

    def refusal(self, state: State, seat: str, move: str) -> str:
        if move not in self._board.moves:
            return f"Place a counter at X from 1 to {self.rows} and Y from 1 to {self.columns}."
        if state.blasts:
            return "Wait for the chain to end."
        if seat != state.mover:
            return "It is not your turn."
        return "That cell is your opponent's. Choose an empty cell or one of your own."

    def summary(self, state: State) -> dict[str, Any]:
        starts = range(0, len(state.cells), self.columns)
        return {
            "board": [list(state.cells[start : start + self.columns]) for start in starts],
            "turn": None if state.won else state.mover,
        }

    def _go_on(self, state: State) -> State:
        """Pass the turn once nothing is left to explode."""
        if state.won or self._board.bursting(state.cells):
            return state
        # Only a position given as an option can leave the opponent with no cell to play.
        stuck = all(count * SIGNS[state.mover] > 0 for count in state.cells)
        return replace(state, mover=state.mover if stuck else OTHER[state.mover], blasts=())


def _read_position(text: str) -> list[list[int]]:
    lines = [line.replace(",", " ").split() for line in text.replace("/", "\n").splitlines()]
    try:
        rows = [[int(count) for count in line] for line in lines if line]
    except ValueError:
        raise OptionError("position", "use whole numbers, as in 1,0,-1/0,0,0/0,0,0") from None
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            reason = f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}"
            raise OptionError("position", reason)
        if not (2 <= len(rows) <= LARGEST and 2 <= len(row) <= LARGEST):
            raise OptionError("position", f"a board has 2 to {LARGEST} rows and columns")
    return rows
