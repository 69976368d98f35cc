"""The rules of Mine Maze."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from typein import Engine, Result, Rng
from typein_minemaze._field import REVERSE, STEPS, Field, Square, Walls, ahead, field_of, is_wall
from typein_minemaze._maze import random_maze, read_layout
from typein_minemaze._words import tr

MOVES = {"ball": ("turn",), "circle": ("turn", "mine")}
COMPASS = {"north": "N", "east": "E", "south": "S", "west": "W"}  # the moves of direct steering
CLOCKWISE = {"N": "E", "E": "S", "S": "W", "W": "N"}
MOST_WAITING = 3  # turns
MARCH_MS = 60  # for each step of the ball's march into the mines under Decree 2


class Runner(NamedTuple):
    """The ball or the circle."""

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
    first_free_life: int  # which mine gives it; every tenth after that gives another
    armed: bool = False  # the circle will leave a mine on its square as it moves off
    mines_laid: int = 0
    steps: int = 0
    decree: int | None = None  # the one that applies now
    decree_age: int = 0  # steps in a row for which it has applied
    ending: str | None = None
    numbers: tuple[tuple[str, int], ...] = ()  # a variant's own; saves have them under this name


class MineMaze(Engine[State]):
    """Mine Maze's rules. A variant may override `maze` and `turned`."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(options)
        self._layout = read_layout(options["layout"]) if options["layout"].strip() else None
        # `turn` stays legal under direct steering, so that every bot can still play.
        compass = tuple(COMPASS) if options["steering"] == "direct" else ()
        self.__moves = {seat: moves + compass for seat, moves in MOVES.items()}

    def maze(self, rng: Rng) -> Sequence[str]:
        """Return a new field, as rows in the letters of the `layout` option."""
        return random_maze(self.options["difficulty"], rng)

    def turned(self, heading: str) -> str:
        """Return where a player who was heading N, E, S or W heads after one turn."""
        return CLOCKWISE[heading]

    def own_numbers(self, state: State) -> dict[str, int]:
        """Return the numbers that a variant has kept in the state."""
        return dict(state.numbers)

    def with_own_numbers(self, state: State, *, lives: int | None = None, **numbers: int) -> State:
        """Return the state with these numbers kept in it too, and with new lives if given."""
        merged = dict(state.numbers) | numbers
        lives = state.lives if lives is None else max(1, lives)
        return replace(state, numbers=tuple(sorted(merged.items())), lives=lives)

    def start(self, rng: Rng) -> State:
        layout = self._layout or read_layout(_as_text(self.maze(rng)))
        return State(
            walls=layout.walls,
            mines=layout.mines,
            ball=Runner(layout.ball, self.options["ball_heading"]),
            circle=Runner(layout.circle, self.options["circle_heading"]),
            lives=self.options["lives"],
            first_free_life=self.options["first_free_life"] or 1 + rng.below(10),
        )

    def moves(self, state: State, seat: str) -> tuple[str, ...]:
        return () if self._is_marching(state) else self.__moves[seat]

    def play(self, state: State, seat: str, move: str) -> State:
        if move == "mine":
            return replace(state, armed=True)
        if seat == "ball":
            return replace(state, ball=_after_key(state.ball, move))
        return replace(state, circle=_after_key(state.circle, move))

    def delay(self, state: State) -> float:
        return MARCH_MS if self._is_marching(state) else 1000 / self.options["speed"]

    def tick(self, state: State) -> State:
        if self._is_marching(state):
            return self._march(state)
        ball = self._steer(state.ball)
        circle = self._steer(state.circle)
        state = replace(state, ball=ball, circle=circle, steps=state.steps + 1)
        for phase in (_move_ball, _move_circle, self._apply_decrees, self._apply_step_limit):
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
        """Hide the other player's keys, and when the first free life is due."""
        state = replace(state, first_free_life=10)
        if seat == "ball":
            return replace(state, circle=state.circle._replace(waiting=0), armed=False)
        return replace(state, ball=state.ball._replace(waiting=0))

    def refusal(self, state: State, seat: str, move: str) -> str:
        if self._is_marching(state):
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
        """Make one of the turns that are waiting."""
        if not runner.waiting:
            return runner
        return Runner(runner.square, self.turned(runner.heading), runner.waiting - 1)

    def _apply_decrees(self, state: State) -> State:
        if not self.options["decrees"]:
            return state
        field = field_of(state.walls)
        decree = ruling(field, state.mines, state.ball.square, state.circle.square, state.lives)
        if decree is None:
            return replace(state, decree=None, decree_age=0)
        age = state.decree_age + 1 if decree == state.decree else 1
        is_foul = decree == 1 and age >= self.options["decree_steps"]
        return replace(state, decree=decree, decree_age=age, ending="decree-1" if is_foul else None)

    def _apply_step_limit(self, state: State) -> State:
        if 0 < self.options["step_limit"] <= state.steps and not self._is_marching(state):
            return replace(state, ending="time")
        return state

    def _is_marching(self, state: State) -> bool:
        """Say whether Decree 2 is being carried out, by marching the ball into mines."""
        return state.decree == 2 and state.decree_age >= self.options["decree_steps"]

    def _march(self, state: State) -> State:
        heading = _towards_a_mine(field_of(state.walls), state.mines, state.ball.square)
        state = _move_ball(replace(state, ball=Runner(state.ball.square, heading)))
        return replace(state, ending="decree-2") if state.ending else state


def advance(walls: Walls, runner: Runner) -> Runner:
    """Move a runner one square on, or turn it about if it faces a wall."""
    square = ahead(runner.square, runner.heading)
    if is_wall(walls, square):
        return runner._replace(heading=REVERSE[runner.heading])
    return runner._replace(square=square)


def ruling(
    field: Field, mines: Iterable[Square], ball: Square, circle: Square, lives: int
) -> int | None:
    """Return the number of the decree that applies to a position, if any.

    Decree 1 forbids the circle to lock itself in against the outer wall. Under Decree 2, a ball
    with too few lives to get through the mines to the circle must die.
    """
    blocked = field.bits(mines)
    ball_area = field.flood(field.bit(ball), blocked)
    if ball_area & field.bit(circle):
        return None
    circle_area = field.flood(field.bit(circle), blocked)
    if circle_area & field.lane and circle_area.bit_count() <= ball_area.bit_count():
        return 1
    for _ in range(lives - 1):  # each life to spare takes the ball through one more mine
        ball_area = field.flood(field.grow(ball_area), blocked)
        if ball_area & circle_area:
            return None
    return 2


def _after_key(runner: Runner, move: str) -> Runner:
    if move in COMPASS:
        return Runner(runner.square, COMPASS[move])
    return runner._replace(waiting=min(runner.waiting + 1, MOST_WAITING))


def _move_ball(state: State) -> State:
    ball = advance(state.walls, state.ball)
    if ball.square == state.circle.square:
        return replace(state, ending="caught")
    if ball.square not in state.mines:
        return replace(state, ball=ball)
    lives = state.lives - 1
    mines = state.mines - {ball.square}
    return replace(state, ball=ball, mines=mines, lives=lives, ending=None if lives else "mines")


def _move_circle(state: State) -> State:
    circle = advance(state.walls, state.circle)
    if circle.square == state.ball.square:
        return replace(state, ending="caught")
    mines = state.mines - {circle.square}
    if not state.armed or circle.square == state.circle.square:
        return replace(state, circle=circle, mines=mines)
    mines_laid = state.mines_laid + 1
    gives_a_life = mines_laid % 10 == state.first_free_life % 10
    return replace(
        state,
        circle=circle,
        mines=mines | {state.circle.square},
        armed=False,
        mines_laid=mines_laid,
        lives=state.lives + 1 if gives_a_life else state.lives,
    )


def _towards_a_mine(field: Field, mines: Iterable[Square], ball: Square) -> str:
    """Return the heading of a shortest way to a nearest mine."""
    near = field.bits(mines)
    while True:
        for heading in STEPS:
            if near & field.bit(ahead(ball, heading)):
                return heading
        near = field.grow(near)


def _endings() -> dict[str, tuple[str | None, str]]:
    """Return the winner and the reason in words, for each way that a round can end."""
    return {
        "caught": ("ball", tr("The ball caught the circle.")),
        "mines": ("circle", tr("The ball lost its last life to a mine.")),
        "decree-1": ("ball", tr("Decree 1: the circle locked itself in against the boundary.")),
        "decree-2": ("circle", tr("Decree 2: the circle was sealed off, so the ball had to die.")),
        "time": (None, tr("Time ran out.")),
    }


def _as_text(rows: Sequence[str]) -> str:
    """Join a maze's rows. A variant may have joined them already."""
    return rows if isinstance(rows, str) else "/".join(rows)
