"""The rules of Mad Bomber."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from typein import Engine, OptionError, Result, Rng
from typein_bomber._dealer import deal_without_guesses
from typein_bomber._grid import CLUES, HIDDEN, MARKED, Grid, Square
from typein_bomber._layout import BOMB, OPEN, read_layout, squares_with
from typein_bomber._words import tr

VERBS = ("reveal", "mark", "chord")


@dataclass(frozen=True)
class State:
    board: str  # a character a square: HIDDEN, MARKED or one of CLUES
    bombs: frozenset[int]  # empty until the first reveal deals them
    seed: int
    started: bool = False
    may_need_guess: bool = False  # a no-guess board was wanted, and could not be found
    fatal: int | None = None
    before_fatal: str = ""  # the board as the player saw it then


class Bomber(Engine[State]):
    """A variant may override `neighbours`, `spared` and `is_row_indented`."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        layout = read_layout(options["layout"])
        self._fixed = frozenset(n for n, cell in enumerate("".join(layout)) if cell == BOMB)
        self._open = squares_with(OPEN, layout)
        self.rows: int = len(layout) or options["rows"]
        self.columns: int = len(layout[0]) if layout else options["columns"]
        self.bombs: int = len(self._fixed) or options["bombs"]
        self._grid = Grid(self.rows, self.columns, self.neighbours)
        if not layout:
            self._check_room()
        elif self._first_board().count(HIDDEN) == self.bombs:
            reason = tr("the squares that are open at the start leave no safe one to find")
            raise OptionError("layout", reason, cells=self._open)

    def neighbours(self, square: Square) -> Iterable[Square]:
        """The squares that a clue counts. Those off the board are ignored."""
        row, column = square
        return [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]

    def spared(self, first: Square) -> Iterable[Square]:
        """The squares kept free of bombs when this one is revealed first, as far as room allows."""
        first_move = self.options["first_move"]
        return {"risky": [], "safe": [first]}.get(first_move, [first, *self.neighbours(first)])

    def is_row_indented(self, row: int) -> bool:
        """Whether it is drawn half a square to the right, as alternate rows of hexagons are."""
        return False

    def start(self, rng: Rng) -> State:
        return State(self._first_board(), self._fixed, rng.seed())

    def moves(self, state: State, seat: str) -> Collection[str]:
        return _Moves(self._grid, state.board)

    def play(self, state: State, seat: str, move: str) -> State:
        verb, square = self._grid.parse(move) or ("", 0)
        cell = state.board[square]
        if verb == "mark" or cell == MARKED:
            flipped = HIDDEN if cell == MARKED else MARKED
            return replace(state, board=state.board[:square] + flipped + state.board[square + 1 :])
        if not state.bombs:
            state = self._deal(state, square)
        around = self._grid.around[square]
        chosen = {square} if cell == HIDDEN else {n for n in around if state.board[n] == HIDDEN}
        board = self._grid.spread(state.board, state.bombs, chosen - state.bombs)
        fatal = min(chosen & state.bombs, default=None)
        before = "" if fatal is None else state.board
        return replace(state, board=board, started=True, fatal=fatal, before_fatal=before)

    def result(self, state: State) -> Result | None:
        if state.fatal is not None:
            return Result(None, "bomb", tr("You stepped on a bomb."))
        if state.board.count(HIDDEN) + state.board.count(MARKED) == self.bombs:
            return Result("player", "cleared", tr("Every safe square is open."))
        return None

    def timed(self, state: State) -> bool:
        return state.started

    def observe(self, state: State, seat: str) -> State:
        return replace(state, bombs=state.bombs if self.result(state) else frozenset(), seed=0)

    def refusal(self, state: State, seat: str, move: str) -> str:
        return _objection(self._grid, state.board, move) or super().refusal(state, seat, move)

    def notice(self, state: State) -> str | None:
        if state.may_need_guess:
            return tr("No board was found that logic alone clears, so this one may need a guess.")
        return None

    def figures(self, state: State, seconds: float, moves: int) -> dict[str, float]:
        """After a loss, these count the part that was cleared."""
        first_board = self._first_board()
        needed = [n for n in self._grid.fewest_reveals(state.bombs) if first_board[n] == HIDDEN]
        done = sum(state.board[square] in CLUES for square in needed)
        return {
            "bbbv": done,
            "rate": done / max(seconds, 0.1),
            "clicks": moves,
            "efficiency": round(100 * done / max(moves, 1)),
        }

    def summary(self, state: State) -> dict[str, Any]:
        shown = state.bombs if self.result(state) else frozenset()
        cells = "".join("*" if n in shown else cell for n, cell in enumerate(state.board))
        return {
            "board": [cells[n : n + self.columns] for n in range(0, len(cells), self.columns)],
            "bombs_left": self.bombs - state.board.count(MARKED),
        }

    def _first_board(self) -> str:
        board = HIDDEN * self._grid.size
        if not self._open:
            return board
        return self._grid.spread(board, self._fixed, self._grid.numbered(self._open))

    def _check_room(self) -> None:
        first_move = self.options["first_move"]
        most = self._grid.size - (1 if first_move in ("risky", "safe") else 9)
        blanks = {"size": f"{self.rows}×{self.columns}", "first_move": tr(first_move)}
        if most < 1:
            reason = tr(
                "'{first_move}' needs 10 squares, so on a board of {size} choose risky or safe",
                **blanks,
            )
            raise OptionError("first_move", reason)
        if self.bombs > most:
            reason = tr.plural(
                "a board of {size} holds at most {n} bomb with the first move '{first_move}', "
                "not {bombs}",
                "a board of {size} holds at most {n} bombs with the first move '{first_move}', "
                "not {bombs}",
                most,
                bombs=self.bombs,
                **blanks,
            )
            raise OptionError("bombs", reason)

    def _deal(self, state: State, first: int) -> State:
        grid, rng = self._grid, Rng(state.seed)
        spared = grid.numbered(self.spared(grid.square(first)))[: grid.size - self.bombs]
        places = sorted(set(range(grid.size)).difference(spared))
        wants_logic = self.options["first_move"] == "no-guess"
        if wants_logic and (bombs := deal_without_guesses(grid, places, self.bombs, first, rng)):
            return replace(state, bombs=bombs)
        bombs = frozenset(rng.sample(places, self.bombs))
        return replace(state, bombs=bombs, may_need_guess=wants_logic)


class _Moves(Collection[str]):
    """The legal moves, worked out only when asked for: a large board has 30,000."""

    def __init__(self, grid: Grid, board: str) -> None:
        self._grid = grid
        self._board = board

    def __contains__(self, move: object) -> bool:
        return isinstance(move, str) and not _objection(self._grid, self._board, move)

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


def _marks_around(grid: Grid, board: str, square: int) -> int:
    return sum(board[near] == MARKED for near in grid.around[square])


def _objection(grid: Grid, board: str, move: str) -> str | None:
    """Why a move is against the rules, if it is."""
    verb, square = grid.parse(move) or ("", 0)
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
    clue, marks = CLUES.index(board[square]), _marks_around(grid, board, square)
    if clue != marks:
        return tr(
            "This clue opens its neighbours once exactly {clue} of them are marked.", clue=clue
        )
    return None
