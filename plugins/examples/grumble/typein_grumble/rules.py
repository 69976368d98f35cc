"""The rules of Grumble's Cave, and a tracker who reasons from the snores."""

from dataclasses import dataclass, replace
from itertools import pairwise

from typein import Advice, Engine, Result, Rng, Translator, Turn

tr = Translator(__file__)

Tunnels = tuple[tuple[str, str], ...]

CAVES = "ABCDEFGHIJKLMNO"  # in three rows of five
FULL_TORCH = 20
WADING = 4  # what a flooded cave burns of the torch
EARSHOT = 3  # From this many tunnels away, no snore is heard.


@dataclass(frozen=True)
class State:
    tunnels: Tunnels
    lair: str  # Secret, as are the floods.
    floods: frozenset[str]
    cave: str
    snores: dict[str, int]  # how far off the Grumble sounded, in each cave that has been visited
    drips: frozenset[str] = frozenset()
    torch: int = FULL_TORCH
    netted: str = ""


def exits(tunnels: Tunnels, cave: str) -> list[str]:
    return sorted(one if other == cave else other for one, other in tunnels if cave in (one, other))


def distances(tunnels: Tunnels, start: str, avoid: frozenset[str] = frozenset()) -> dict[str, int]:
    """Return the number of tunnels to each cave that can be reached."""
    found = {start: 0}
    for cave in (waiting := [start]):
        for beyond in exits(tunnels, cave):
            if beyond not in found and beyond not in avoid:
                found[beyond] = found[cave] + 1
                waiting.append(beyond)
    return found


def dig(rng: Rng) -> Tunnels:
    """Return tunnels that join all the caves, with at most three to a cave."""
    pairs = [pair for pair in pairwise(CAVES) if pair[0] not in "EJ"]
    pairs += zip(CAVES, CAVES[5:], strict=False)
    tunnels: Tunnels = ()
    for pair in rng.sample(pairs, len(pairs)):
        if all(len(exits(tunnels, cave)) < 3 for cave in pair):
            tunnels += (pair,)
    return tunnels if len(distances(tunnels, "A")) == len(CAVES) else dig(rng)


def entered(state: State, cave: str) -> State:
    """Return the state with the hunter in the cave, and a note of what is heard there."""
    snore = min(distances(state.tunnels, cave)[state.lair], EARSHOT)
    drip = {cave} if state.floods.intersection(exits(state.tunnels, cave)) else set()
    return replace(state, cave=cave, snores=state.snores | {cave: snore}, drips=state.drips | drip)


class Hunt(Engine[State]):
    def start(self, rng: Rng) -> State:
        tunnels, mouth = dig(rng), rng.choice(CAVES)
        far = [cave for cave, steps in distances(tunnels, mouth).items() if steps >= EARSHOT]
        lair = rng.choice(far)
        floods = rng.sample([cave for cave in CAVES if cave not in (mouth, lair)], 2)
        return entered(State(tunnels, lair, frozenset(floods), mouth, {}), mouth)

    def moves(self, state: State, seat: str) -> list[str]:
        caves = exits(state.tunnels, state.cave)
        return [f"{verb} {cave}" for verb in ("walk", "net") for cave in caves]

    def play(self, state: State, seat: str, move: str) -> State:
        verb, cave = move.split()
        if verb == "net":
            return replace(state, netted=cave)
        burnt = WADING if cave in state.floods else 1
        return entered(replace(state, torch=max(state.torch - burnt, 0)), cave)

    def result(self, state: State) -> Result | None:
        if state.netted == state.lair:
            return Result("player", "caught", tr("You have netted the Grumble!"), state.torch)
        if state.netted:
            return Result(None, "missed", tr("Your net falls on bare rock."))
        if state.cave == state.lair:
            return Result(None, "woken", tr("You tread on the Grumble's tail. Run!"))
        return None if state.torch else Result(None, "dark", tr("Your torch has gone out."))

    def observe(self, state: State, seat: str) -> State:
        return replace(state, lair="", floods=state.floods.intersection(state.snores))


def suspects(state: State) -> frozenset[str]:
    """Return the caves in which the Grumble would sound as it has."""
    caves = frozenset(CAVES)
    for heard_in, snore in state.snores.items():
        away = distances(state.tunnels, heard_in)
        caves = frozenset(cave for cave in caves if min(away[cave], EARSHOT) == snore)
    return caves


def tracker(turn: Turn[Hunt, State]) -> Advice:
    """Walk to the nearest safe cave that would tell more, and throw when there is none."""
    state, lairs = turn.state, suspects(turn.state)
    doors = exits(state.tunnels, state.cave)

    def is_worth_a_visit(cave: str) -> bool:
        away = distances(state.tunnels, cave)
        snores = {min(away[lair], EARSHOT) for lair in lairs}
        return len(snores) > 1 or (len(lairs) == 1 and snores == {1})

    goal = next(filter(is_worth_a_visit, distances(state.tunnels, state.cave, lairs)), None)
    if goal is None or goal == state.cave:
        move = f"net {min(lairs.intersection(doors), default=doors[0])}"
        return Advice(move, tr("The snores point this way."))
    away = distances(state.tunnels, goal, lairs)
    door = min((door for door in doors if door in away), key=lambda door: away[door])
    return Advice(f"walk {door}", tr("The Grumble cannot be in there."))
