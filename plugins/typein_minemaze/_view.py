"""Mine Maze's screen: the field, and gauges beside it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from typein import Canvas, Sparks, SpokenView
from typein_minemaze._effects import sparks
from typein_minemaze._engine import MineMaze, Runner, State
from typein_minemaze._field import Walls, field_of
from typein_minemaze._guides import cell_of, draw_course, draw_tag, draw_turn, facing
from typein_minemaze._referee import area
from typein_minemaze._words import tr

INKS = {"ball": "player1", "circle": "player2"}
MOST_HEARTS = 5


class MineMazeView(SpokenView[State]):
    engine: MineMaze

    def draw(self, state: State, canvas: Canvas) -> None:
        runners = {
            "ball": facing(self.engine, state.ball),
            "circle": facing(self.engine, state.circle),
        }
        steered = {
            seat: runner
            for seat, runner in runners.items()
            if seat in canvas.people and not state.ending and self.engine.moves(state, seat)
        }
        _draw_walls(state, canvas)
        if state.decree and self.engine.moves(state, "circle"):  # the march breaks the seal
            _shade_the_circles_area(state, canvas)
        for seat, runner in steered.items():
            self._draw_guides(state, canvas, runner, INKS[seat])
        for square in sorted(state.mines):
            canvas.put(*cell_of(square), "mine", ink="danger")
        if state.steps < self.engine.options["speed"]:  # the first second
            for seat, runner in steered.items():
                name = tr("You") if len(steered) == 1 else canvas.names[seat]
                draw_tag(canvas, state.walls, runner, name, INKS[seat])
        wrecked = {"ball": not state.lives, "circle": state.ending == "caught"}
        for seat, runner in runners.items():
            glyph = "wreck" if wrecked[seat] else f"{seat}_{runner.heading.lower()}"
            ground = f"{INKS[seat]}_fill" if seat in steered else None
            canvas.put(*cell_of(runner.square), glyph, ink=INKS[seat], paper=ground)

        _show_players(state, canvas)
        if state.decree:
            self._show_decree(state, state.decree, canvas)
        elif limit := self.engine.options["step_limit"]:
            canvas.gauge(tr("Steps left"), max(0, limit - state.steps))

    def sounds(self, before: State, after: State) -> Iterator[str]:
        if after.ending:
            yield "end"
        elif after.lives != before.lives:
            yield "hit" if after.lives < before.lives else "free_life"
        elif after.decree_age % 8 == 1 and after.steps != before.steps:
            yield "decree"
        elif after.mines_laid != before.mines_laid:
            yield "mine"

    def effects(self, before: State, after: State) -> Iterator[Sparks]:
        return sparks(before, after)

    def account(self, before: State, after: State, names: Mapping[str, str]) -> str:
        """Only what matters most, since there is little time to listen."""
        if after.lives != before.lives:
            return tr.plural("The ball has {n} life.", "The ball has {n} lives.", after.lives)
        if after.decree and after.decree != before.decree:
            return tr("DECREE {number}", number=after.decree)
        return ""

    def _draw_guides(self, state: State, canvas: Canvas, runner: Runner, ink: str) -> None:
        draw_course(canvas, state.walls, runner, ink)
        if self.engine.options["steering"] == "classic":
            turned = Runner(runner.square, self.engine.turned(runner.heading))
            draw_turn(canvas, state.walls, turned, ink)

    def _show_decree(self, state: State, decree: int, canvas: Canvas) -> None:
        """On the top and bottom walls, where it hides nothing and the field need not move."""
        title = tr("DECREE {number}", number=decree)
        count = self.engine.options["decree_steps"] - state.decree_age
        if count:
            canvas.gauge(title, count, ink="danger")
        message = _warning(decree, count)
        columns, bottom = len(state.walls[0]), len(state.walls) - 1
        _draw_banner(canvas, 0, columns, title)
        _draw_banner(canvas, bottom, columns, message if len(message) <= columns else str(count))


def _warning(decree: int, count: int) -> str:
    """What to do while steps are left, and then the verdict."""
    if decree == 1:
        return tr("BREAK OUT! {count}", count=count) if count else tr("LOCKED IN")
    return tr("STAY SEALED! {count}", count=count) if count else tr("THE BALL MUST DIE")


def _draw_banner(canvas: Canvas, y: int, columns: int, words: str) -> None:
    canvas.text(0, y, " " * columns, paper="danger")
    if len(words) <= columns:
        padded = words.center(min(len(words) + 2, columns))
        canvas.text((columns - len(padded)) // 2, y, padded, ink="danger", paper="paper")


def _draw_walls(state: State, canvas: Canvas) -> None:
    for x, y in _wall_cells(state.walls):
        canvas.put(x, y, "wall", ink="wall")


@lru_cache(maxsize=2)
def _wall_cells(walls: Walls) -> list[tuple[int, int]]:
    return [(x, y) for y, line in enumerate(walls) for x, cell in enumerate(line) if cell == "#"]


def _shade_the_circles_area(state: State, canvas: Canvas) -> None:
    field = field_of(state.walls)
    for square in field.members(area(field, state.mines, state.circle.square)):
        canvas.put(*cell_of(square), "area", ink="player2")


def _show_players(state: State, canvas: Canvas) -> None:
    hearts = "♥" * state.lives if 0 < state.lives <= MOST_HEARTS else f"♥ {state.lives}"
    mines = tr("Mines {count}", count=state.mines_laid)
    canvas.gauge(canvas.names["ball"], hearts, ink=INKS["ball"], glyph="ball_e")
    canvas.gauge(canvas.names["circle"], mines, ink=INKS["circle"], glyph="circle_w")
