"""The computer as the circle."""

from collections import deque
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from typein_minemaze._engine import State
from typein_minemaze._field import ahead, is_wall
from typein_minemaze._reach import NEVER, Reach
from typein_minemaze._referee import ruling
from typein_minemaze._skill import Skill

REMEMBERED = 80  # steps for which a square that it has crossed is no longer new
GLANCE = 5  # steps that it looks ahead for new ground
SEARCH = 60  # steps that it looks ahead for a way out of Decree 1


class Room(NamedTuple):
    steps: int  # for which it can keep clear of the ball
    places: int  # where it could be at the last of them


class CircleBot:
    """Keeps room that the ball cannot get to first. When it has that, it roams and lays mines."""

    def __init__(self, skill: Skill, reach: Reach, speed: int) -> None:
        self._skill, self._reach, self._field = skill, reach, reach.field
        self._trail = deque[int](maxlen=REMEMBERED)
        self._steps_between_mines = round(skill.sowing * speed)
        self._mine_due = 0

    def watch(self, state: State) -> None:
        self._trail.append(self._field.bit(state.circle.square))

    def choose(self, state: State) -> str | None:
        if state.decree == 1:
            return self._break_out(state)
        danger, rest = self._danger(state), self._reach.pace - 1
        straight = self._room(state, danger, turning=False, rest=0)
        turned = self._room(state, danger, turning=True, rest=rest)
        is_followed = any(squares & self._trail[-1] for squares in danger[: self._skill.trap])
        if is_followed:
            wants_a_mine = straight >= turned
        else:
            wants_a_mine = state.steps >= self._mine_due and straight.steps >= turned.steps
        if wants_a_mine and self._may_mine(state):
            after_resting = self._room(state, danger, turning=False, rest=rest)
            if after_resting.steps >= straight.steps:
                self._mine_due = state.steps + self._steps_between_mines
                return "mine"
        if turned > straight:
            return "turn"
        if is_followed or state.decree or turned.steps < straight.steps:
            return None
        return "turn" if self._appeal(state, True) > self._appeal(state, False) else None

    def _danger(self, state: State) -> list[int]:
        """Everywhere that the ball could be, a step at a time."""
        danger = [0] * self._skill.foresight
        for turning, rest in ((False, 0), (True, self._reach.pace - 1)):
            sweep = self._reach.sweep(state.ball, turning=turning, rest=rest)
            for step, everywhere in enumerate(islice(sweep, len(danger))):
                danger[step] |= everywhere
        return [*danger, 0]

    def _room(self, state: State, danger: list[int], turning: bool, rest: int) -> Room:
        sweep = self._reach.sweep(
            state.circle,
            turning=turning,
            rest=rest,
            avoid=lambda step: danger[step] | danger[step + 1],
        )
        free = list(islice(sweep, self._skill.foresight))
        return Room(len(free), free[-1].bit_count() if free else 0)

    def _appeal(self, state: State, turning: bool) -> tuple[int, int]:
        """New ground draws it most. Failing that, a longer run is better than a short bounce."""
        run = reduce(or_, self._reach.course(state.circle, GLANCE, turning=turning))
        known = reduce(or_, self._trail, self._field.lane)
        return (run & ~known).bit_count(), run.bit_count()

    def _may_mine(self, state: State) -> bool:
        """Whether a mine can be laid now, and keeps to Decree 1."""
        beyond = ahead(state.circle.square, state.circle.heading)
        if state.armed or is_wall(state.walls, beyond):
            return False
        mines = state.mines - {beyond} | {state.circle.square}
        return ruling(self._field, mines, state.ball.square, beyond, state.lives) != 1

    def _break_out(self, state: State) -> str | None:
        mines = self._field.bits(state.mines)

        def steps_to_a_mine(turning: bool) -> int:
            rest = self._reach.pace - 1 if turning else 0
            sweep = islice(self._reach.sweep(state.circle, turning=turning, rest=rest), SEARCH)
            return next((step for step, found in enumerate(sweep) if found & mines), NEVER)

        return "turn" if steps_to_a_mine(True) < steps_to_a_mine(False) else None
