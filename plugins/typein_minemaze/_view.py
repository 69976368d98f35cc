"""Mine Maze's screen: a status line over the field."""

from collections.abc import Iterator

from typein import Canvas, View
from typein_minemaze._engine import MineMaze, Runner, State
from typein_minemaze._field import field_of
from typein_minemaze._referee import area

WIDTH = 40
NAME = 15
WARNINGS = {1: "DECREE 1: CIRCLE, LEAVE THE BOUNDARY", 2: "DECREE 2: THE CIRCLE IS SEALED OFF"}


class MineMazeView(View[State]):
    engine: MineMaze

    def draw(self, state: State, canvas: Canvas) -> None:
        field = field_of(state.walls)
        width = max(WIDTH, field.columns)
        left = (width - field.columns) // 2 - 1  # columns count from 1
        canvas.reserve(width, field.rows + 1)
        if state.decree:
            for row, column in field.members(area(field, state.mines, state.circle.square)):
                canvas.put(left + column, row, "area", ink="player2", paper="player2_fill")
            self._draw_decree(state, canvas, width)
        else:
            _draw_players(state, canvas, width)

        for row, line in enumerate(state.walls, 1):
            for column, cell in enumerate(line, 1):
                if cell == "#":
                    canvas.put(left + column, row, "wall", ink="wall")
        for row, column in sorted(state.mines):
            canvas.put(left + column, row, "mine", ink="danger")
        caught = state.ending == "caught"
        _draw_runner(canvas, left, state.ball, "ball", "player1", wrecked=not state.lives)
        _draw_runner(canvas, left, state.circle, "circle", "player2", wrecked=caught)

        if limit := self.engine.options["step_limit"]:
            canvas.status(f"Draw in {max(0, limit - state.steps)}")
        else:
            canvas.status(f"Mines laid {state.mines_laid}")

    def sounds(self, before: State, after: State) -> Iterator[str]:
        if after.ending:
            yield "end"
        elif after.lives != before.lives:
            yield "hit" if after.lives < before.lives else "free_life"
        elif after.decree_age % 8 == 1 and after.steps != before.steps:
            yield "decree"
        elif after.mines_laid != before.mines_laid:
            yield "mine"

    def _draw_decree(self, state: State, canvas: Canvas, width: int) -> None:
        steps_left = self.engine.options["decree_steps"] - state.decree_age
        if steps_left:
            line = f"{WARNINGS[state.decree or 1]} {steps_left}"
        elif state.decree == 1:
            line = "DECREE 1: THE CIRCLE IS DISQUALIFIED"
        else:
            line = f"DECREE 2: THE BALL MUST DIE ♥{state.lives}"
        canvas.text(0, 0, line.center(width), ink="paper", paper="danger")


def _draw_players(state: State, canvas: Canvas, width: int) -> None:
    ball, circle = (canvas.names[seat].upper()[:NAME] for seat in ("ball", "circle"))
    lives = "♥" * state.lives if state.lives <= 4 else f"♥{state.lives}"
    canvas.text(0, 0, f"● {ball} {lives}", ink="player1")
    canvas.text(width - len(circle) - 2, 0, f"{circle} ○", ink="player2")


def _draw_runner(
    canvas: Canvas, left: int, runner: Runner, name: str, ink: str, wrecked: bool
) -> None:
    row, column = runner.square
    glyph = "wreck" if wrecked else f"{name}_{runner.heading.lower()}"
    canvas.put(left + column, row, glyph, ink=ink)
