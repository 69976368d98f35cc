"""The rules of Mine Maze."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from typein import Engine, Result, Rng
from typein_minemaze._field import REVERSE, Square, Walls, ahead, field_of, is_wall
from typein_minemaze._layout import read_layout
from typein_minemaze._maze import random_maze
from typein_minemaze._referee import ruling, towards_a_mine
from typein_minemaze._words import tr

MOVES = {"ball": ("turn",), "circle": ("turn", "mine")}
COMPASS = {"north": "N", "east": "E", "south": "S", "west": "W"}  # the moves of direct steering
CLOCKWISE = {"N": "E", "E": "S", "S": "W", "W": "N"}
MOST_WAITING = 3
MARCH_MS = 60


class Runner(NamedTuple):
    square: Square
    heading: str
    waiting: int = 0  # turns asked for and not yet made


@dataclass(frozen=True)
class State:
    walls: Walls
    mines: frozenset[Square]
    ball: Runner
    circle: Runner
    lives: int
    first_free_life: int
    armed: bool = False
    mines_laid: int = 0
    steps: int = 0
    decree: int | None = None
    decree_age: int = 0  # steps in a row for which it has applied
    ending: str | None = None
    numbers: tuple[tuple[str, int], ...] = ()  # a variant's own, by name


class MineMaze(Engine[State]):
    """A variant may override `maze` and `turned`."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self._layout = read_layout(options["layout"]) if options["layout"].strip() else None
        # `turn` stays legal under direct steering, so that every bot can still play.
        compass = tuple(COMPASS) if options["steering"] == "direct" else ()
        self.__moves = {seat: moves + compass for seat, moves in MOVES.items()}

    def maze(self, rng: Rng) -> Sequence[str]:
        """A new field, as rows in the letters of the `layout` option."""
        return random_maze(self.options["difficulty"], rng)

    def turned(self, heading: str) -> str:
        """Where a player who was heading N, E, S or W heads after one turn."""
        return CLOCKWISE[heading]

    def own_numbers(self, state: State) -> dict[str, int]:
        """What a variant has kept in the state."""
        return dict(state.numbers)

    def with_own_numbers(self, state: State, *, lives: int | None = None, **numbers: int) -> State:
        """The state with these kept in it too and, if they are given, with so many lives."""
        kept = tuple(sorted((dict(state.numbers) | numbers).items()))
        return replace(state, numbers=kept, lives=state.lives if lives is None else max(1, lives))

    def start(self, rng: Rng) -> State:
        layout = self._layout or read_layout(_as_text(self.maze(rng)))
        return State(
            layout.walls,
            layout.mines,
            Runner(layout.ball, self.options["ball_heading"]),
            Runner(layout.circle, self.options["circle_heading"]),
            self.options["lives"],
            self.options["first_free_life"] or 1 + rng.below(10),
        )

    def moves(self, state: State, seat: str) -> tuple[str, ...]:
        return () if self._marching(state) else self.__moves[seat]

    def play(self, state: State, seat: str, move: str) -> State:
        if move == "mine":
            return replace(state, armed=True)
        if seat == "ball":
            return replace(state, ball=_after_key(state.ball, move))
        return replace(state, circle=_after_key(state.circle, move))

    def delay(self, state: State) -> float:
        return MARCH_MS if self._marching(state) else 1000 / self.options["speed"]

    def tick(self, state: State) -> State:
        if self._marching(state):
            return self._march(state)
        ball, circle = self._steer(state.ball), self._steer(state.circle)
        state = replace(state, ball=ball, circle=circle, steps=state.steps + 1)
        for phase in (_move_ball, _move_circle, self._judge, self._call_time):
            state = phase(state)
            if state.ending:
                break
        return state

    def result(self, state: State) -> Result | None:
        if state.ending is None:
            return None
        winner, text = _endings()[state.ending]
        return Result(winner, state.ending, text)

    def observe(self, state: State, seat: str) -> State:
        """Neither player sees the other's fingers, or when the first free life is due."""
        state = replace(state, first_free_life=10)
        if seat == "ball":
            return replace(state, circle=state.circle._replace(waiting=0), armed=False)
        return replace(state, ball=state.ball._replace(waiting=0))

    def refusal(self, state: State, seat: str, move: str) -> str:
        if self._marching(state):
            return tr("The keys are dead while Decree 2 is carried out.")
        moves = ", ".join(self.__moves[seat])
        if seat == "ball":
            return tr("The ball can play: {moves}.", moves=moves)
        return tr("The circle can play: {moves}.", moves=moves)

    def summary(self, state: State) -> dict[str, Any]:
        letters = dict.fromkeys(state.mines, "*")
        letters |= {state.circle.square: "C", state.ball.square: "B"}
        return {
            "board": [
                "".join(letters.get((row, column), cell) for column, cell in enumerate(line, 1))
                for row, line in enumerate(state.walls, 1)
            ],
            "ball": [*state.ball.square, state.ball.heading],
            "circle": [*state.circle.square, state.circle.heading],
            "mines": sorted(map(list, state.mines)),
            "lives": state.lives,
            "mines_laid": state.mines_laid,
            "decree": state.decree,
        }

    def _steer(self, runner: Runner) -> Runner:
        if not runner.waiting:
            return runner
        return Runner(runner.square, self.turned(runner.heading), runner.waiting - 1)

    def _judge(self, state: State) -> State:
        if not self.options["decrees"]:
            return state
        field = field_of(state.walls)
        decree = ruling(field, state.mines, state.ball.square, state.circle.square, state.lives)
        age = 0 if decree is None else state.decree_age + 1 if decree == state.decree else 1
        foul = decree == 1 and age >= self.options["decree_steps"]
        return replace(state, decree=decree, decree_age=age, ending="decree-1" if foul else None)

    def _call_time(self, state: State) -> State:
        if 0 < self.options["step_limit"] <= state.steps and not self._marching(state):
            return replace(state, ending="time")
        return state

    def _marching(self, state: State) -> bool:
        return state.decree == 2 and state.decree_age >= self.options["decree_steps"]

    def _march(self, state: State) -> State:
        heading = towards_a_mine(field_of(state.walls), state.mines, state.ball.square)
        state = _move_ball(replace(state, ball=Runner(state.ball.square, heading)))
        return replace(state, ending="decree-2") if state.ending else state


def _endings() -> dict[str, tuple[str | None, str]]:
    """The winner of each, and the reason in words."""
    return {
        "caught": ("ball", tr("The ball caught the circle.")),
        "mines": ("circle", tr("The ball lost its last life to a mine.")),
        "decree-1": ("ball", tr("Decree 1: the circle locked itself in against the boundary.")),
        "decree-2": ("circle", tr("Decree 2: the circle was sealed off, so the ball had to die.")),
        "time": (None, tr("Time ran out.")),
    }


def _as_text(rows: Sequence[str]) -> str:
    return rows if isinstance(rows, str) else "/".join(rows)


def _after_key(runner: Runner, move: str) -> Runner:
    if move in COMPASS:
        return Runner(runner.square, COMPASS[move])
    return runner._replace(waiting=min(runner.waiting + 1, MOST_WAITING))


def advance(walls: Walls, runner: Runner) -> Runner:
    """One square on, or turned about by a wall."""
    square = ahead(runner.square, runner.heading)
    if is_wall(walls, square):
        return runner._replace(heading=REVERSE[runner.heading])
    return runner._replace(square=square)


def _move_ball(state: State) -> State:
    ball = advance(state.walls, state.ball)
    if ball.square == state.circle.square:
        return replace(state, ending="caught")
    if ball.square not in state.mines:
        return replace(state, ball=ball)
    lives, mines = state.lives - 1, state.mines - {ball.square}
    return replace(state, ball=ball, mines=mines, lives=lives, ending=None if lives else "mines")


def _move_circle(state: State) -> State:
    circle = advance(state.walls, state.circle)
    if circle.square == state.ball.square:
        return replace(state, ending="caught")
    mines = state.mines - {circle.square}
    if not state.armed or circle.square == state.circle.square:
        return replace(state, circle=circle, mines=mines)
    laid = state.mines_laid + 1
    free_life = laid % 10 == state.first_free_life % 10
    return replace(
        state,
        circle=circle,
        mines=mines | {state.circle.square},
        armed=False,
        mines_laid=laid,
        lives=state.lives + free_life,
    )
