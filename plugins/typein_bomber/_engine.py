"""The rules of Mad Bomber."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from typein import Engine, OptionError, Result, Rng
from typein_bomber._board import (
    BOMB,
    CLUES,
    HIDDEN,
    MARKED,
    OPEN,
    Grid,
    Square,
    read_layout,
    squares_with,
)
from typein_bomber._solver.dealer import deal_without_guesses
from typein_bomber._words import tr

VERBS = ("reveal", "mark", "chord")


@dataclass(frozen=True)
class State:
    board: str  # a character for each square: HIDDEN, MARKED or one of CLUES
    bombs: frozenset[int]  # empty until the first reveal deals them
    seed: int
    started: bool = False
    may_need_guess: bool = False  # a no-guess board was wanted, and could not be found
    fatal: int | None = None  # the bomb that was revealed
    before_fatal: str = ""  # the board as the player saw it then
    has_marked: bool | None = None  # None if the game was begun without keeping track


class Bomber(Engine[State]):
    """Mad Bomber's rules. A variant may override `neighbours`, `spared` and `is_row_indented`."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        layout = read_layout(options["layout"])
        signs = enumerate("".join(layout))
        self._layout_bombs = frozenset(square for square, sign in signs if sign == BOMB)
        self._open_at_start = squares_with(OPEN, layout)
        self.rows: int = len(layout) if layout else options["rows"]
        self.columns: int = len(layout[0]) if layout else options["columns"]
        self.bombs: int = len(self._layout_bombs) if layout else options["bombs"]
        self._grid = Grid(self.rows, self.columns, self.neighbours)
        if not layout:
            self._check_room()
        elif self._first_board().count(HIDDEN) == self.bombs:
            reason = tr("the squares that are open at the start leave no safe one to find")
            raise OptionError("layout", reason, cells=self._open_at_start)

    def neighbours(self, square: Square) -> Iterable[Square]:
        """Return the squares that a clue counts. Its own and those off the board are ignored."""
        row, column = square
        return [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]

    def spared(self, first: Square) -> Iterable[Square]:
        """Return the squares that the first reveal keeps free of bombs, as far as room allows."""
        if self.options["first_move"] == "risky":
            return []
        if self.options["first_move"] == "safe":
            return [first]
        return [first, *self.neighbours(first)]

    def is_row_indented(self, row: int) -> bool:
        """Say whether a row is drawn half a square to the right, as hexagons need."""
        return False

    def start(self, rng: Rng) -> State:
        return State(self._first_board(), self._layout_bombs, rng.seed(), has_marked=False)

    def moves(self, state: State, seat: str) -> Collection[str]:
        return _LegalMoves(self._grid, state.board)

    def play(self, state: State, seat: str, move: str) -> State:
        verb, square = self._grid.parse(move)
        cell = state.board[square]
        if verb == "mark" or cell == MARKED:
            return replace(state, board=_toggle_mark(state.board, square), has_marked=True)
        if not state.bombs:
            state = self._deal(state, square)
        if cell == HIDDEN:
            chosen = {square}
        else:
            chosen = {near for near in self._grid.around[square] if state.board[near] == HIDDEN}
        board = self._grid.reveal(state.board, state.bombs, chosen - state.bombs)
        fatal = min(chosen & state.bombs, default=None)
        before_fatal = "" if fatal is None else state.board
        return replace(state, board=board, started=True, fatal=fatal, before_fatal=before_fatal)

    def result(self, state: State) -> Result | None:
        if state.fatal is not None:
            return Result(None, "bomb", tr("You stepped on a bomb."))
        if state.board.count(HIDDEN) + state.board.count(MARKED) == self.bombs:
            return Result("player", "cleared", tr("Every safe square is open."))
        return None

    def timed(self, state: State) -> bool:
        return state.started

    def observe(self, state: State, seat: str) -> State:
        return replace(state, bombs=self._visible_bombs(state), seed=0)

    def refusal(self, state: State, seat: str, move: str) -> str:
        return _why_illegal(self._grid, state.board, move) or super().refusal(state, seat, move)

    def notice(self, state: State) -> str | None:
        if state.may_need_guess:
            return tr("No board was found that logic alone clears, so this one may need a guess.")
        return None

    def figures(self, state: State, seconds: float, moves: int) -> dict[str, float]:
        """Return 3BV and its kin. After a loss, they count the part that was cleared."""
        first_board = self._first_board()
        reveals = self._grid.fewest_reveals(state.bombs)
        needed = [square for square in reveals if first_board[square] == HIDDEN]
        done = sum(state.board[square] in CLUES for square in needed)
        figures: dict[str, float] = {
            "bbbv": done,
            "total_bbbv": len(needed),
            "clicks": moves,
            "efficiency": round(100 * done / max(moves, 1)),
        }
        if seconds:  # a board that one click clears has no rate
            figures["rate"] = done / seconds
        if state.has_marked is not None:
            figures["flags"] = int(state.has_marked)
        return figures

    def summary(self, state: State) -> dict[str, Any]:
        bombs = self._visible_bombs(state)
        cells = "".join(BOMB if n in bombs else cell for n, cell in enumerate(state.board))
        return {
            "board": [cells[n : n + self.columns] for n in range(0, len(cells), self.columns)],
            "bombs_left": self.bombs - state.board.count(MARKED),
        }

    def _visible_bombs(self, state: State) -> frozenset[int]:
        return state.bombs if self.result(state) else frozenset()

    def _first_board(self) -> str:
        board = HIDDEN * self._grid.size
        if not self._open_at_start:
            return board
        squares = self._grid.numbers_of(self._open_at_start)
        return self._grid.reveal(board, self._layout_bombs, squares)

    def _check_room(self) -> None:
        """Refuse options that leave too few squares for the bombs and the first move."""
        first_move = self.options["first_move"]
        free_squares = 1 if first_move in ("risky", "safe") else 9
        most_bombs = self._grid.size - free_squares
        blanks = {"size": f"{self.rows}×{self.columns}", "first_move": tr(first_move)}
        if most_bombs < 1:
            reason = tr(
                "'{first_move}' needs 10 squares, so on a board of {size} choose risky or safe",
                **blanks,
            )
            raise OptionError("first_move", reason)
        if self.bombs > most_bombs:
            reason = tr.plural(
                "a board of {size} holds at most {n} bomb with the first move '{first_move}', "
                "not {bombs}",
                "a board of {size} holds at most {n} bombs with the first move '{first_move}', "
                "not {bombs}",
                most_bombs,
                bombs=self.bombs,
                **blanks,
            )
            raise OptionError("bombs", reason)

    def _deal(self, state: State, first: int) -> State:
        """Place the bombs, now that the first square is known."""
        grid = self._grid
        rng = Rng(state.seed)
        spared = grid.numbers_of(self.spared(grid.square(first)))[: grid.size - self.bombs]
        places = sorted(set(range(grid.size)).difference(spared))
        no_guess = self.options["first_move"] == "no-guess"
        if no_guess:
            bombs = deal_without_guesses(grid, places, self.bombs, first, rng)
            if bombs:
                return replace(state, bombs=bombs)
        bombs = frozenset(rng.sample(places, self.bombs))
        return replace(state, bombs=bombs, may_need_guess=no_guess)


class _LegalMoves(Collection[str]):
    """The legal moves, worked out only when asked for: a large board has 30,000."""

    def __init__(self, grid: Grid, board: str) -> None:
        self._grid = grid
        self._board = board

    def __contains__(self, move: object) -> bool:
        return isinstance(move, str) and not _why_illegal(self._grid, self._board, move)

    def __iter__(self) -> Iterator[str]:
        for square, cell in enumerate(self._board):
            if cell in (HIDDEN, MARKED):
                yield self._grid.move("reveal", square)
                yield self._grid.move("mark", square)
            elif cell == CLUES[_marks_around(self._grid, self._board, square)]:
                yield self._grid.move("reveal", square)
                yield self._grid.move("chord", square)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _why_illegal(grid: Grid, board: str, move: str) -> str | None:
    """Return why a move is against the rules, or None if it is legal."""
    verb, square = grid.parse(move)
    if verb not in VERBS:
        # Translators: reveal, mark and chord are typed by programs, and stay in English.
        return tr(
            "Play reveal, mark or chord, with a row from 1 to {rows} "
            "and a column from 1 to {columns}.",
            rows=grid.rows,
            columns=grid.columns,
        )
    if board[square] in (HIDDEN, MARKED):
        return tr("Only a revealed number can open its neighbours.") if verb == "chord" else None
    if verb == "mark":
        return tr("That square is already open.")
    clue = CLUES.index(board[square])
    if clue != _marks_around(grid, board, square):
        return tr(
            "This clue opens its neighbours once exactly {clue} of them are marked.", clue=clue
        )
    return None


def _marks_around(grid: Grid, board: str, square: int) -> int:
    return sum(board[near] == MARKED for near in grid.around[square])


def _toggle_mark(board: str, square: int) -> str:
    cell = HIDDEN if board[square] == MARKED else MARKED
    return board[:square] + cell + board[square + 1 :]
