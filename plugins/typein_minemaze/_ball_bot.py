"""The computer as the ball."""

from collections import deque
from itertools import islice

from typein_minemaze._engine import State
from typein_minemaze._field import Square
from typein_minemaze._reach import NEVER, Reach
from typein_minemaze._skill import Skill

LATELY = 6  # seconds for which a new mine counts towards a muddle
FARTHEST = 60  # squares beyond which all places are equally far


class BallBot:
    """Takes the quickest way to where the circle is heading: round the mines, if there is one."""

    def __init__(self, skill: Skill, reach: Reach, speed: int) -> None:
        self._skill, self._reach, self._field = skill, reach, reach.field
        self._glimpses = deque[frozenset[Square]](maxlen=1 + round(skill.reaction * speed))
        self._tallies = deque[int](maxlen=LATELY * speed)
        self._has_set_off = False

    def watch(self, state: State) -> None:
        self._glimpses.append(state.mines)
        self._tallies.append(state.mines_laid)

    def choose(self, state: State) -> str | None:
        if self._should_set_off(state) or self._is_turning_quicker(state):
            self._has_set_off = True
            return "turn"
        return None

    def _should_set_off(self, state: State) -> bool:
        """It leaves the lane by the first gap, so that the hunt is seen to be on."""
        if self._has_set_off or not self._field.bit(state.ball.square) & self._field.lane:
            return False
        (entered,) = self._reach.course(state.ball, 1, turning=True)
        return not entered & (self._field.lane | self._field.bits(state.mines))

    def _is_turning_quicker(self, state: State) -> bool:
        goal, blocked = self._plan(state)
        return self._cost(state, goal, blocked, True) < self._cost(state, goal, blocked, False)

    def _plan(self, state: State) -> tuple[list[int], int]:
        """The squares to aim for at each coming step, and those to keep out of."""
        field, circle = self._field, self._field.bit(state.circle.square)
        course = [circle, *self._reach.course(state.circle, self._skill.foresight)]
        if self._is_muddled(state):
            near_the_circle = field.grow(circle | course[1] | course[2])
            return [field.bits(state.mines)] * len(course), near_the_circle
        mines = field.bits(self._glimpses[0] & state.mines)
        is_parted = not field.flood(field.bit(state.ball.square), mines) & circle
        can_afford_the_toll = is_parted and state.decree is None
        return course, 0 if can_afford_the_toll else mines

    def _is_muddled(self, state: State) -> bool:
        """Many mines in a short time make it shy of the circle, and blunder into them."""
        lately = state.mines_laid - self._tallies[0]
        return bool(state.mines) and 0 < self._skill.muddled_by <= lately

    def _cost(self, state: State, goal: list[int], blocked: int, turning: bool) -> tuple[int, int]:
        """The steps to the goal or, failing that, how near it comes."""
        horizon = self._skill.foresight
        rest = self._reach.pace - 1 if turning else 0
        sweep = self._reach.sweep(state.ball, turning=turning, rest=rest, avoid=lambda _: blocked)
        step, everywhere = 0, 0
        for step, everywhere in enumerate(islice(sweep, horizon), 1):
            if everywhere & (goal[step - 1] | goal[step]):
                return step, 0
        if step < horizon:  # every way ends on a mine
            return 2 * NEVER, -step
        distance = 0
        while not everywhere & goal[-1] and distance < FARTHEST:
            everywhere, distance = self._field.grow(everywhere), distance + 1
        return NEVER, distance
