"""Computer players for both seats. Like people, they press few keys and are slow to see a mine."""

from collections import deque
from collections.abc import Iterable
from functools import partial
from itertools import islice
from math import ceil
from typing import NamedTuple

from typein import Bot, Turn
from typein_minemaze._engine import MineMaze, State
from typein_minemaze._field import Square, ahead, field_of, is_wall
from typein_minemaze._reach import Reach
from typein_minemaze._referee import ruling

NEVER = 999


class Skill(NamedTuple):
    keys_a_second: float
    daydreams: int  # the percentage of steps in which it presses nothing
    foresight: int  # steps
    reaction: float = 0.0  # seconds before the ball sees a new mine
    trap: int = 0  # the circle lays a mine where the ball could be within this many steps


SKILLS = {
    "easy": {"ball": Skill(2, 55, 40, reaction=1.5), "circle": Skill(2, 22, 8, trap=7)},
    "normal": {"ball": Skill(3, 25, 40, reaction=0.5), "circle": Skill(3, 17, 8, trap=7)},
    "hard": {"ball": Skill(4, 0, 60, reaction=0.25), "circle": Skill(4, 12, 10, trap=5)},
}


def _play(level: str, turn: Turn[MineMaze, State]) -> str | None:
    state, memory, speed = turn.state, turn.memory, turn.engine.options["speed"]
    skill = SKILLS[level][turn.seat]
    pace = ceil(speed / skill.keys_a_second)
    if "reach" not in memory:
        memory["reach"] = Reach(field_of(state.walls), turn.engine.turned, pace)
        memory["mines"] = deque(maxlen=1 + round(skill.reaction * speed))
    memory["mines"].append(state.mines)
    is_resting = 0 <= state.steps - memory.get("pressed", -NEVER) < pace
    if is_resting or (turn.rng.below(100) < skill.daydreams and state.decree != 1):
        return None
    if turn.seat == "ball":
        noticed = memory["mines"][0] & state.mines
        move = _hunt(state, memory["reach"], pace, noticed, skill.foresight)
    else:
        move = _flee(state, memory["reach"], pace, skill.foresight, skill.trap)
    if move:
        memory["pressed"] = state.steps
    return move


LEVELS: dict[str, Bot] = {level: partial(_play, level) for level in SKILLS}


def _hunt(
    state: State, reach: Reach, pace: int, mines: Iterable[Square], horizon: int
) -> str | None:
    """Take the quickest way to where the circle is heading: round the mines, if there is one."""
    field = field_of(state.walls)
    course = [field.bit(state.circle.square), *reach.course(state.circle, horizon)]

    def cost(turning: bool, blocked: int) -> tuple[int, int]:
        sweep = reach.sweep(
            state.ball, turning=turning, rest=pace - 1 if turning else 0, avoid=lambda step: blocked
        )
        step, everywhere = 0, 0
        for step, everywhere in enumerate(islice(sweep, horizon), 1):
            if everywhere & (course[step - 1] | course[step]):
                return step, 0
        if step < horizon:  # every way ends on a mine
            return 2 * NEVER, -step
        distance = 0
        while not everywhere & course[-1] and distance < horizon:
            everywhere, distance = field.grow(everywhere), distance + 1
        return NEVER, distance

    blocked = field.bits(mines)
    if not field.flood(field.bit(state.ball.square), blocked) & course[0] and state.decree is None:
        blocked = 0  # the circle is sealed off, but the ball can afford the toll
    return "turn" if cost(True, blocked) < cost(False, blocked) else None


def _flee(state: State, reach: Reach, pace: int, horizon: int, trap: int) -> str | None:
    """Keep as much room as possible that the ball cannot get to first, and mine the way behind."""
    field = field_of(state.walls)
    mines = field.bits(state.mines)
    if state.decree == 1:
        return _break_out(state, reach, pace, mines)
    danger = [0] * horizon
    for turning in (False, True):
        sweep = reach.sweep(state.ball, turning=turning, rest=pace - 1 if turning else 0)
        for step, everywhere in enumerate(islice(sweep, horizon)):
            danger[step] |= everywhere
    danger.append(0)

    def room(turning: bool, rest: int) -> tuple[int, int]:
        sweep = reach.sweep(
            state.circle,
            turning=turning,
            rest=rest,
            avoid=lambda step: danger[step] | danger[step + 1],
        )
        free = list(islice(sweep, horizon))
        return len(free), free[-1].bit_count() if free else 0

    straight = room(False, 0)
    if room(True, pace - 1) > straight:
        return "turn"
    is_followed = any(squares & field.bit(state.circle.square) for squares in danger[:trap])
    if not is_followed or state.armed or not _is_fair(state):
        return None
    return "mine" if room(False, pace - 1)[0] >= straight[0] else None


def _is_fair(state: State) -> bool:
    """Whether a mine laid now keeps to Decree 1."""
    beyond = ahead(state.circle.square, state.circle.heading)
    if is_wall(state.walls, beyond):
        return False
    mines = state.mines - {beyond} | {state.circle.square}
    return ruling(field_of(state.walls), mines, state.ball.square, beyond, state.lives) != 1


def _break_out(state: State, reach: Reach, pace: int, mines: int) -> str | None:
    def steps_to_a_mine(turning: bool) -> int:
        sweep = reach.sweep(state.circle, turning=turning, rest=pace - 1 if turning else 0)
        return next((step for step, found in enumerate(islice(sweep, 60)) if found & mines), NEVER)

    return "turn" if steps_to_a_mine(True) < steps_to_a_mine(False) else None
