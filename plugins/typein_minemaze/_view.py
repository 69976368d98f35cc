"""How Mine Maze looks and sounds, and what it says to those who play by ear."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from typein import Canvas, Sparks, SpokenView
from typein_minemaze._engine import MineMaze, Runner, State, advance
from typein_minemaze._field import STEPS, Square, Walls, ahead, field_of, is_wall
from typein_minemaze._words import tr

SEAT_INKS = {"ball": "player1", "circle": "player2"}
MOST_HEARTS = 5
COURSE_DOTS = 6
TURN_ARROWS = 3
LONGEST_NAME_TAG = 12
LAST_SECONDS = 10  # of a timed round, which are shown as a danger


class MineMazeView(SpokenView[State]):
    """The field, with gauges beside it. A runner that a person steers has guides drawn for it."""

    engine: MineMaze

    def draw(self, state: State, canvas: Canvas) -> None:
        runners = {"ball": self._after_turns(state.ball), "circle": self._after_turns(state.circle)}
        steered = {
            seat: runner
            for seat, runner in runners.items()
            if seat in canvas.people and not state.ending and self.engine.moves(state, seat)
        }
        for seat, runner in runners.items():
            canvas.put(
                *_cell_of(runner.square), "glow", ink=f"{SEAT_INKS[seat]}_fill", shift=(-4, -4)
            )
        for x, y in _wall_cells(state.walls):
            canvas.put(x, y, "wall", ink="wall")
        if state.decree and self.engine.moves(state, "circle"):  # the march breaks the seal
            _shade_circle_area(canvas, state)
        for seat, runner in steered.items():
            self._draw_guides(canvas, state.walls, runner, SEAT_INKS[seat])
        for square in sorted(state.mines):
            canvas.put(*_cell_of(square), "mine", ink="danger")
        if state.steps < self.engine.options["speed"]:  # the first second
            for seat, runner in steered.items():
                name = tr("You") if len(steered) == 1 else canvas.names[seat]
                _draw_name_tag(canvas, state.walls, runner, name, SEAT_INKS[seat])
        is_wrecked = {"ball": not state.lives, "circle": state.ending == "caught"}
        for seat, runner in runners.items():
            glyph = "wreck" if is_wrecked[seat] else f"{seat}_{runner.heading.lower()}"
            paper = f"{SEAT_INKS[seat]}_fill"
            canvas.put(*_cell_of(runner.square), glyph, ink=SEAT_INKS[seat], paper=paper)

        _show_player_gauges(canvas, state)
        if limit := self.engine.options["step_limit"]:
            seconds = math.ceil(max(0, limit - state.steps) / self.engine.options["speed"])
            ink = "danger" if seconds <= LAST_SECONDS else "ink"
            canvas.gauge(tr("Seconds left"), seconds, ink=ink)
        if state.decree:
            self._show_decree(canvas, state, state.decree)

    def effects(self, before: State, after: State) -> Iterator[Sparks]:
        """Answer a catch, a hit, a new mine, a free life and a bounce with sparks."""
        if after.ending == "caught":
            yield Sparks(*_middle_of(after.circle.square), "player2", reach=4)
            return
        for square in sorted(before.mines - after.mines):
            if square == after.ball.square:
                yield Sparks(*_middle_of(square), "danger", reach=3)
            else:
                yield Sparks(*_middle_of(square), "dim")  # the circle has erased it
        if after.mines_laid > before.mines_laid:
            yield Sparks(*_middle_of(before.circle.square), "danger")
        if after.lives > before.lives:
            yield Sparks(*_middle_of(after.ball.square), "good", reach=2)
        if after.steps > before.steps and not after.ending:
            if after.ball.square == before.ball.square:
                yield _bounce_sparks(after.ball, SEAT_INKS["ball"])
            if after.circle.square == before.circle.square:
                yield _bounce_sparks(after.circle, SEAT_INKS["circle"])

    def sounds(self, before: State, after: State) -> Iterator[str]:
        if after.ending:
            yield "end"
        elif after.lives != before.lives:
            yield "hit" if after.lives < before.lives else "free_life"
        elif after.decree_age % 8 == 1 and after.steps != before.steps:
            yield "decree"
        elif after.mines_laid != before.mines_laid:
            yield "mine"

    def account(self, before: State, after: State, names: Mapping[str, str]) -> str:
        """Say only what matters most, since there is little time to listen."""
        if after.lives != before.lives:
            return tr.plural("The ball has {n} life.", "The ball has {n} lives.", after.lives)
        if after.decree and after.decree != before.decree:
            return tr("DECREE {number}", number=after.decree)
        return ""

    def _after_turns(self, runner: Runner) -> Runner:
        """Make a runner's waiting turns, so that a key shows before the next step."""
        heading = runner.heading
        for _ in range(runner.waiting):
            heading = self.engine.turned(heading)
        return Runner(runner.square, heading)

    def _draw_guides(self, canvas: Canvas, walls: Walls, runner: Runner, ink: str) -> None:
        """Draw dots where a runner is heading, and arrows where a turn would take it."""
        for onward in _course(walls, runner, COURSE_DOTS):
            canvas.put(*_cell_of(onward.square), "ahead", ink=ink, paper=f"{ink}_fill")
        if self.engine.options["steering"] != "classic":
            return
        turned = Runner(runner.square, self.engine.turned(runner.heading))
        course = list(_course(walls, turned, TURN_ARROWS))
        if not course:  # there are walls on both sides, so one arrow says which it would strike
            wall = _cell_of(ahead(turned.square, turned.heading))
            canvas.put(*wall, f"turn_{turned.heading.lower()}", ink="paper", paper="wall")
        for onward in course:
            canvas.put(*_cell_of(onward.square), f"turn_{onward.heading.lower()}", ink=ink)

    def _show_decree(self, canvas: Canvas, state: State, decree: int) -> None:
        """Write on the top and bottom walls, which hides nothing and does not move the field."""
        title = tr("DECREE {number}", number=decree)
        steps_left = self.engine.options["decree_steps"] - state.decree_age
        if steps_left:
            canvas.gauge(title, steps_left, ink="danger")
        columns = len(state.walls[0])
        warning = _decree_warning(decree, steps_left)
        if len(warning) > columns:
            warning = str(steps_left)
        _draw_banner(canvas, 0, columns, title)
        _draw_banner(canvas, len(state.walls) - 1, columns, warning)


def _show_player_gauges(canvas: Canvas, state: State) -> None:
    hearts = "♥" * state.lives if 0 < state.lives <= MOST_HEARTS else f"♥ {state.lives}"
    mines = tr("Mines {count}", count=state.mines_laid)
    canvas.gauge(canvas.names["ball"], hearts, ink=SEAT_INKS["ball"], glyph="ball_e")
    canvas.gauge(canvas.names["circle"], mines, ink=SEAT_INKS["circle"], glyph="circle_w")


def _shade_circle_area(canvas: Canvas, state: State) -> None:
    """Shade what the circle can reach without crossing a wall or a mine."""
    field = field_of(state.walls)
    area = field.flood(field.bit(state.circle.square), field.bits(state.mines))
    for square in field.members(area):
        canvas.put(*_cell_of(square), "area", ink=SEAT_INKS["circle"])


def _draw_name_tag(canvas: Canvas, walls: Walls, runner: Runner, name: str, ink: str) -> None:
    """Write a name above or below a runner, on the side where it hides neither dots nor arrows."""
    columns = len(walls[0])
    tag = name.upper()[: min(LONGEST_NAME_TAG, columns)]
    x, y = _cell_of(runner.square)
    left = max(0, min(x - len(tag) // 2, columns - len(tag)))
    top = y + 1 if runner.heading in ("N", "W") else y - 1
    canvas.text(left, top, tag, paper=f"{ink}_fill")


def _draw_banner(canvas: Canvas, y: int, columns: int, words: str) -> None:
    canvas.text(0, y, " " * columns, paper="danger")
    if len(words) <= columns:
        padded = words.center(min(len(words) + 2, columns))
        canvas.text((columns - len(padded)) // 2, y, padded, ink="danger", paper="paper")


def _decree_warning(decree: int, count: int) -> str:
    """Return what to do while steps are left, and then the verdict."""
    if decree == 1:
        return tr("BREAK OUT! {count}", count=count) if count else tr("LOCKED IN")
    return tr("STAY SEALED! {count}", count=count) if count else tr("THE BALL MUST DIE")


def _bounce_sparks(runner: Runner, ink: str) -> Sparks:
    """Return sparks from the wall that is now behind a runner."""
    x, y = _middle_of(runner.square)
    down, right = STEPS[runner.heading]
    return Sparks(x - right / 2, y - down / 2, ink, reach=0.7)


def _course(walls: Walls, runner: Runner, steps: int) -> Iterator[Runner]:
    """Yield a runner's next places up to a wall, or after the bounce if it faces one already."""
    if _faces_a_wall(walls, runner):
        runner = advance(walls, runner)
    for _ in range(steps):
        if _faces_a_wall(walls, runner):
            return
        runner = advance(walls, runner)
        yield runner


def _faces_a_wall(walls: Walls, runner: Runner) -> bool:
    return is_wall(walls, ahead(runner.square, runner.heading))


@lru_cache(maxsize=2)
def _wall_cells(walls: Walls) -> list[tuple[int, int]]:
    return [(x, y) for y, line in enumerate(walls) for x, sign in enumerate(line) if sign == "#"]


def _cell_of(square: Square) -> tuple[int, int]:
    """Return a square's x and y on the canvas, which counts from 0."""
    row, column = square
    return column - 1, row - 1


def _middle_of(square: Square) -> tuple[float, float]:
    x, y = _cell_of(square)
    return x + 0.5, y + 0.5
