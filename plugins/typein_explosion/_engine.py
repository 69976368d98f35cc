"""The rules of Explosion. A chain is a series of states, a wave a tick."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from typein import Engine, OptionError, Result, Rng
from typein_explosion._board import Board, Cells, Square
from typein_explosion._words import tr

SEATS = "one", "two", "three", "four"
LARGEST = 8


@dataclass(frozen=True)
class State:
    cells: Cells  # the first seat's counters are positive, and all others negative
    mover: str  # stays the same through a chain, and names the winner at the end
    turns: int = 0
    last: int | None = None  # the cell played last
    blasts: tuple[int, ...] = ()  # how often each cell has exploded; empty outside a chain
    won: bool = False
    latecomers: tuple[tuple[int, str], ...] = ()  # each cell of a third or fourth seat's


def owners(state: State) -> list[str | None]:
    found = [None if not count else "one" if count > 0 else "two" for count in state.cells]
    for cell, seat in state.latecomers:
        found[cell] = seat
    return found


def seen_by(state: State, seat: str) -> Cells:
    """Its own counters are positive, and those of all its rivals negative."""
    pairs = zip(state.cells, owners(state), strict=True)
    return tuple(abs(count) if owner == seat else -abs(count) for count, owner in pairs)


def _with_cells(state: State, seen: Cells) -> State:
    """With these cells, which are as the mover sees them."""
    pairs = list(zip(seen, owners(state), strict=True))
    seats = [state.mover if count > 0 else old if count else None for count, old in pairs]
    cells = (abs(n) if seat == "one" else -abs(n) for n, seat in zip(seen, seats, strict=True))
    later = ((cell, seat) for cell, seat in enumerate(seats) if seat and seat in SEATS[2:])
    return replace(state, cells=tuple(cells), latecomers=tuple(later))


class Explosion(Engine[State]):
    """A variant may override `neighbours`, `limit`, `squares_in_play` and `seats_in_play`."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        size = options["size"]
        position = _read_position(options["position"]) or [[0] * size] * size
        self.rows, self.columns = len(position), len(position[0])
        self._seats = SEATS[: self.seats_in_play()]
        # A cell that has no neighbours is a hole, like one that is left out.
        offered = set(Explosion.squares_in_play(self)).intersection(self.squares_in_play())
        squares = sorted(one for one in offered if offered.intersection(self.neighbours(one)))
        self._squares = set(squares)
        self._board = Board(squares, self.neighbours, self.limit, options["rules"] == "modern")
        self._opening = tuple(position[row - 1][column - 1] for row, column in squares)
        for cell in self._board.bursting(self._opening):
            (row, column), limit = self._board.squares[cell], self._board.limits[cell]
            reason = tr(
                "row {row}, column {column} holds at most {most} without exploding",
                row=row,
                column=column,
                most=limit - 1,
            )
            raise OptionError("position", reason, cells=[(row, column)])
        if options["first"] not in self._seats:
            raise OptionError("first", tr("that seat is not in play"))
        if max(seen_by(State(self._opening, ""), options["first"]), default=-1) < 0:
            raise OptionError("position", tr("the player who starts needs an own or an empty cell"))

    def neighbours(self, square: Square) -> Iterable[Square]:
        """The cells that an explosion feeds. Those off the board are ignored."""
        row, column = square
        return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]

    def limit(self, square: Square) -> int:
        """How many counters make the cell explode."""
        return sum(near in self._squares for near in self.neighbours(square))

    def squares_in_play(self) -> Iterable[Square]:
        """The others are holes."""
        return product(range(1, self.rows + 1), range(1, self.columns + 1))

    def seats_in_play(self) -> int:
        """From two to four."""
        return 2

    def start(self, rng: Rng) -> State:
        return State(self._opening, self.options["first"])

    def moves(self, state: State, seat: str) -> list[str]:
        if seat != state.mover or state.blasts:
            return []
        cells = zip(self._board.moves, owners(state), strict=True)
        return [move for move, owner in cells if owner in (None, seat)]

    def play(self, state: State, seat: str, move: str) -> State:
        cell = self._board.moves.index(move)
        cells = list(seen_by(state, seat))
        cells[cell] += 1
        state = replace(state, mover=seat, turns=state.turns + 1, last=cell)
        return self._go_on(replace(_with_cells(state, tuple(cells)), blasts=(0,) * len(cells)))

    def delay(self, state: State) -> int | None:
        if not state.blasts:
            return None
        return max(70, 280 - 12 * sum(state.blasts))  # a long chain gathers speed

    def tick(self, state: State) -> State:
        bursting = self._board.bursting(state.cells)
        cells = self._board.wave(seen_by(state, state.mover), bursting, 1)
        blasts = tuple(count + (cell in bursting) for cell, count in enumerate(state.blasts))
        won = self._board.wins(cells, blasts, 1)
        return self._go_on(replace(_with_cells(state, cells), blasts=blasts, won=won))

    def result(self, state: State) -> Result | None:
        if not state.won:
            return None
        own_turns = -(-state.turns // len(self._seats))
        if self._board.modern:
            return Result(state.mover, "wipe-out", tr("The chain took every counter."), own_turns)
        return Result(state.mover, "endless-chain", tr("That chain will never stop."), own_turns)

    def refusal(self, state: State, seat: str, move: str) -> str:
        if move not in self._board.moves:
            return tr(
                "Place a counter at X from 1 to {rows} and Y from 1 to {columns}.",
                rows=self.rows,
                columns=self.columns,
            )
        if state.blasts:
            return tr("Wait for the chain to end.")
        if seat != state.mover:
            return tr("It is not your turn.")
        return tr("That cell is your opponent's. Choose an empty cell or one of your own.")

    def summary(self, state: State) -> dict[str, Any]:
        summary = {"board": self._grid(state.cells), "turn": None if state.won else state.mover}
        return summary | ({"owners": self._grid(owners(state))} if len(self._seats) > 2 else {})

    def _grid(self, values: Iterable[object]) -> list[list[object]]:
        """Row by row, with None for a hole."""
        found = dict(zip(self._board.squares, values, strict=True))
        columns = range(1, self.columns + 1)
        return [[found.get((row, column)) for column in columns] for row in range(1, self.rows + 1)]

    def _go_on(self, state: State) -> State:
        """Pass the turn once nothing is left to explode."""
        if state.won or self._board.bursting(state.cells):
            return state
        place = self._seats.index(state.mover) + 1
        seats = self._seats[place:] + self._seats[:place]
        in_turn = (replace(state, mover=seat, blasts=()) for seat in seats)
        return next(filter(self._can_move, in_turn), replace(state, blasts=()))

    def _can_move(self, state: State) -> bool:
        """Among three or four under modern rules, whoever has lost every counter is out."""
        is_knockout = self._board.modern and 2 < len(self._seats) <= state.turns
        if is_knockout and state.mover not in owners(state):
            return False
        return bool(self.moves(state, state.mover))


def is_provable(engine: Explosion) -> bool:
    """A search takes all rivals for one, and knows no ban on a move."""
    return engine.seats_in_play() == 2 and type(engine).moves is Explosion.moves


def _read_position(text: str) -> list[list[int]]:
    lines = [line.replace(",", " ").split() for line in text.replace("/", "\n").splitlines()]
    try:
        rows = [[int(count) for count in line] for line in lines if line]
    except ValueError:
        raise OptionError("position", tr("use whole numbers, as in 1,0,-1/0,0,0/0,0,0")) from None
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            reason = tr.plural(
                "row {row} has {n} cell, but row 1 has {first}",
                "row {row} has {n} cells, but row 1 has {first}",
                len(row),
                row=number,
                first=len(rows[0]),
            )
            raise OptionError("position", reason)
        if not (2 <= len(rows) <= LARGEST and 2 <= len(row) <= LARGEST):
            raise OptionError(
                "position", tr("a board has 2 to {most} rows and columns", most=LARGEST)
            )
    return rows
