"""Draughts: a piece is picked up and put down, and the two together are one move."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from typein import Bot, Canvas, Engine, Game, Result, Rng, Sparks, Translator, Turn, View, hookimpl

tr = Translator(__file__)

Square = tuple[int, int]  # x and y, from the top left
Board = dict[Square, int]  # 1 is a man and 2 a king, and the second seat's are negative
Route = tuple[Square, ...]

SIGNS = {"light": 1, "dark": -1}
SEATS = {1: "light", -1: "dark"}
INKS = {1: "player1", -1: "player2"}
FLOOR = [(x, y) for y in range(8) for x in range(8) if (x + y) % 2]
LONGEST_LULL = 50  # moves by kings, with no capture


@dataclass(frozen=True)
class State:
    pieces: tuple[tuple[Square, int], ...]
    sign: int = 1
    lull: int = 0
    last: Route = ()


def name(route: Route) -> str:
    return " ".join(f"{'abcdefgh'[x]}{8 - y}" for x, y in route)


def _ways(piece: int) -> list[Square]:
    downs = (-1, 1) if abs(piece) == 2 else (-piece,)
    return [(right, down) for down in downs for right in (-1, 1)]


def _jumps(board: Board, route: Route, piece: int) -> Iterator[Route]:
    """`board` is without the piece, and without all that it has taken so far."""
    (x, y), has_ended = route[-1], True
    for right, down in _ways(piece):
        over, to = (x + right, y + down), (x + 2 * right, y + 2 * down)
        if board.get(over, 0) * piece < 0 and to in FLOOR and to not in board:
            has_ended, rest = False, {at: one for at, one in board.items() if at != over}
            yield from _jumps(rest, (*route, to), piece)
    if has_ended and len(route) > 1:
        yield route


def routes(state: State) -> list[Route]:
    board, jumps, steps = dict(state.pieces), list[Route](), list[Route]()
    for (x, y), piece in state.pieces:
        if piece * state.sign > 0:
            jumps += _jumps(
                {at: one for at, one in board.items() if at != (x, y)}, ((x, y),), piece
            )
            near = ((x + right, y + down) for right, down in _ways(piece))
            steps += [((x, y), to) for to in near if to in FLOOR and to not in board]
    return jumps or steps


def moved(state: State, route: Route) -> State:
    board = dict(state.pieces)
    piece = board.pop(route[0])
    for (x, y), (to_x, to_y) in pairwise(route):
        if abs(to_x - x) == 2:
            del board[(x + to_x) // 2, (y + to_y) // 2]
    board[route[-1]] = 2 * state.sign if route[-1][1] == (0 if piece > 0 else 7) else piece
    is_quiet = abs(piece) == 2 and len(board) == len(state.pieces)
    return State(
        tuple(sorted(board.items())), -state.sign, state.lull + 1 if is_quiet else 0, route
    )


class Draughts(Engine[State]):
    def start(self, rng: Rng) -> State:
        return State(tuple((at, 1 if at[1] > 4 else -1) for at in FLOOR if at[1] not in (3, 4)))

    def moves(self, state: State, seat: str) -> list[str]:
        return list(map(name, routes(state))) if SIGNS[seat] == state.sign else []

    def play(self, state: State, seat: str, move: str) -> State:
        return moved(state, next(route for route in routes(state) if name(route) == move))

    def result(self, state: State) -> Result | None:
        if not routes(state):
            return Result(SEATS[-state.sign], "no-move", tr("The other side has no move left."))
        if state.lull >= LONGEST_LULL:
            return Result(None, "lull", tr("Nothing was taken for 25 moves each."))
        return None

    def notice(self, state: State) -> str | None:
        jumps = [route for route in routes(state) if abs(route[0][0] - route[1][0]) == 2]
        return tr("A piece can be taken, so it must be.") if jumps else None


class Table(View[State]):
    def draw(self, state: State, canvas: Canvas) -> None:
        board = dict(state.pieces)
        legal = routes(state) if SEATS[state.sign] in canvas.people else []
        ends = {route[-1]: name(route) for route in legal if name(route[:1]) == canvas.picked}
        for n in range(8):
            canvas.put(0, 2 * n, str(8 - n), ink="dim", shift=(-1, 4))
            canvas.put(1 + 2 * n, 16, "abcdefgh"[n], ink="dim", shift=(4, 1))
        for x, y in ((x, y) for y in range(8) for x in range(8)):
            at, place, piece = (x, y), (1 + 2 * x, 2 * y), board.get((x, y), 0)
            can_move = any(route[0] == at for route in legal)
            ground = "panel" if at in FLOOR else "wall"
            piece_here = name((at,)) if can_move else ""
            on = {"choose": ends[at]} if at in ends else None
            canvas.put(*place, "square", paper=ground, on=on, picks=piece_here)
            if at in ends or at in state.last:
                canvas.put(*place, "dot" if at in ends else "trail", ink="accent" if on else "dim")
            if piece:
                sign, is_lifted = piece // abs(piece), name((at,)) == canvas.picked
                ink, lift = "accent" if is_lifted else INKS[sign], (0, -2 if is_lifted else 0)
                canvas.put(*place, SEATS[sign], ink=ink, shift=lift)
                if abs(piece) == 2:
                    canvas.put(*place, "crown", shift=lift)
        for seat, sign in SIGNS.items():
            label = f"▶ {canvas.names[seat]}" if sign == state.sign else canvas.names[seat]
            count = sum(piece * sign > 0 for piece in board.values())
            canvas.gauge(label, count, ink=INKS[sign], glyph=seat)

    def sounds(self, before: State, after: State) -> list[str]:
        return ["take" if len(after.pieces) < len(before.pieces) else "step"]

    def effects(self, before: State, after: State) -> list[Sparks]:
        taken = dict(before.pieces).keys() - dict(after.pieces).keys() - {after.last[0]}
        return [Sparks(2 + 2 * x, 1 + 2 * y, INKS[after.sign], 2) for x, y in sorted(taken)]


def _worth(state: State, depth: int, low: int = -9999, high: int = 9999) -> int:
    """To the side that is to move. It never stops looking in the middle of an exchange."""
    legal = routes(state)
    if legal and depth <= 0 and abs(legal[0][0][0] - legal[0][1][0]) == 1:
        men = sum(piece * 30 + (7 - y if piece > 0 else -y) for (_, y), piece in state.pieces)
        return men * state.sign
    for route in legal:
        low = max(low, -_worth(moved(state, route), depth - 1, -high, -low))
        if low >= high:
            break
    return low if legal else -1000 - depth


def looking_ahead(depth: int) -> Bot:
    def bot(turn: Turn[Draughts, State]) -> str:
        legal = routes(turn.state)
        shuffled = turn.rng.sample(legal, len(legal))
        return name(min(shuffled, key=lambda route: _worth(moved(turn.state, route), depth)))

    return bot


@hookimpl
def typein_games() -> list[Game]:
    bots = {"easy": looking_ahead(0), "hard": looking_ahead(4)}
    config = Path(__file__).parent / "config.toml"
    return [Game(config=config, engine=Draughts, view=Table, bots=bots)]
