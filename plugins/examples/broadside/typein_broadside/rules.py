"""Broadside's rules, and its two opponents."""

from collections import Counter
from dataclasses import dataclass, replace

from typein import Advice, Engine, Result, Rng, Translator, Turn

tr = Translator(__file__)

Square = tuple[int, int]  # x and y, from the top left
Ship = tuple[Square, ...]

SIZE = 8
LENGTHS = (4, 3, 3, 2)
RIVAL = {"west": "east", "east": "west"}
SQUARES = {f"{'abcdefgh'[x]}{y + 1}": (x, y) for y in range(SIZE) for x in range(SIZE)}


@dataclass(frozen=True)
class Sea:
    seed: int  # for "scatter". These first three fields are secret.
    ships: tuple[Ship, ...] = ()
    is_upright: bool = False
    wrecks: tuple[Ship, ...] = ()
    hits: frozenset[Square] = frozenset()
    misses: frozenset[Square] = frozenset()
    last_shot: Square | None = None


@dataclass(frozen=True)
class State:
    seas: dict[str, Sea]
    mover: str = "west"
    is_placing: bool = True


def ship_at(square: Square, length: int, is_upright: bool) -> Ship:
    """Return the ship that starts on a square, pushed back from the edge if it would stick out."""
    x, y = square
    if is_upright:
        return tuple((x, min(y, SIZE - length) + step) for step in range(length))
    return tuple((min(x, SIZE - length) + step, y) for step in range(length))


def next_ship(sea: Sea, square: Square) -> Ship:
    return ship_at(square, LENGTHS[len(sea.ships)], sea.is_upright)


def surroundings(*ships: Ship) -> set[Square]:
    """Return the squares that the ships cover or touch."""
    steps = [(right, down) for right in (-1, 0, 1) for down in (-1, 0, 1)]
    return {(x + right, y + down) for ship in ships for x, y in ship for right, down in steps}


BERTHS = {
    length: sorted({ship_at(at, length, way) for at in SQUARES.values() for way in (False, True)})
    for length in LENGTHS
}


def scattered(ships: tuple[Ship, ...], rng: Rng) -> tuple[Ship, ...]:
    """Return the fleet, with the ships that it lacks placed by chance."""
    for length in LENGTHS[len(ships) :]:
        taken = surroundings(*ships)
        ships += (rng.choice([ship for ship in BERTHS[length] if taken.isdisjoint(ship)]),)
    return ships


def shelled(sea: Sea, square: Square) -> Sea:
    """Return the sea after a shot at the square."""
    ship = next((ship for ship in sea.ships if square in ship), None)
    if ship is None:
        return replace(sea, misses=sea.misses | {square}, last_shot=square)
    sea = replace(sea, hits=sea.hits | {square}, last_shot=square)
    if not sea.hits.issuperset(ship):
        return sea
    water = surroundings(ship).intersection(SQUARES.values()) - sea.hits
    return replace(sea, wrecks=(*sea.wrecks, ship), misses=sea.misses | water)


class Broadside(Engine[State]):
    def start(self, rng: Rng) -> State:
        return State({seat: Sea(rng.seed()) for seat in RIVAL})

    def moves(self, state: State, seat: str) -> list[str]:
        if seat != state.mover:
            return []
        own, target = state.seas[seat], state.seas[RIVAL[seat]]
        if not state.is_placing:
            tried = target.hits | target.misses
            return [f"fire {name}" for name, at in SQUARES.items() if at not in tried]
        taken = surroundings(*own.ships)
        free = [name for name, at in SQUARES.items() if taken.isdisjoint(next_ship(own, at))]
        return ["scatter", "turn", *(f"place {name}" for name in free)]

    def play(self, state: State, seat: str, move: str) -> State:
        verb, _, name = move.partition(" ")
        own, rival = state.seas[seat], RIVAL[seat]
        if verb == "fire":
            target = shelled(state.seas[rival], SQUARES[name])
            mover = seat if SQUARES[name] in target.hits else rival
            return replace(state, seas=state.seas | {rival: target}, mover=mover)
        if verb == "turn":
            own = replace(own, is_upright=not own.is_upright)
        elif verb == "place":
            own = replace(own, ships=(*own.ships, next_ship(own, SQUARES[name])))
        else:
            own = replace(own, ships=scattered(own.ships, Rng(own.seed)))
        state = replace(state, seas=state.seas | {seat: own})
        if len(own.ships) < len(LENGTHS):
            return state
        return replace(state, mover=rival, is_placing=seat == "west")

    def result(self, state: State) -> Result | None:
        if len(state.seas[RIVAL[state.mover]].wrecks) < len(LENGTHS):
            return None
        return Result(state.mover, "sunk", tr("The last ship has gone down."))

    def observe(self, state: State, seat: str) -> State:
        hidden = replace(state.seas[RIVAL[seat]], seed=0, ships=(), is_upright=False)
        return replace(state, seas=state.seas | {RIVAL[seat]: hidden})

    def refusal(self, state: State, seat: str, move: str) -> str:
        if seat != state.mover:
            return tr("Wait for your turn.")
        return tr("Ships may not touch.") if state.is_placing else tr("Fire at open water.")


def chances(sea: Sea) -> Counter[Square]:
    """Count the ways in which a ship that is still afloat could cover each untried square."""
    burning = sea.hits.difference(*sea.wrecks)
    afloat = Counter(LENGTHS) - Counter(map(len, sea.wrecks))
    ways: Counter[Square] = Counter()
    for length in afloat.elements():
        for ship in BERTHS[length]:
            if sea.misses.isdisjoint(ship):
                weight = 50 ** len(burning.intersection(ship))  # Finish what is on fire first.
                ways.update({square: weight for square in ship if square not in sea.hits})
    return ways


def admiral(turn: Turn[Broadside, State]) -> Advice:
    """Fire where a ship is likeliest."""
    if turn.state.is_placing:
        return Advice("scatter", tr("Try Auto. Ships that lie by chance are hard to guess."))
    ways = chances(turn.state.seas[RIVAL[turn.seat]])
    most = max(ways.values())
    name = turn.rng.choice([name for name, at in SQUARES.items() if ways[at] == most])
    return Advice(f"fire {name}", tr("A ship is likeliest to lie here."))


def cadet(turn: Turn[Broadside, State]) -> Advice | str:
    """Fire anywhere, until a ship is on fire."""
    sea = turn.state.seas[RIVAL[turn.seat]]
    if turn.state.is_placing or sea.hits.difference(*sea.wrecks):
        return admiral(turn)
    return turn.rng.choice(turn.engine.moves(turn.state, turn.seat))
