"""What is drawn for a person only: who they are, where they head, and where a turn would lead."""

from collections.abc import Iterator

from typein import Canvas
from typein_minemaze._engine import MineMaze, Runner, advance
from typein_minemaze._field import Square, Walls, ahead, is_wall

DOTS = 6
ARROWS = 3
LONGEST_TAG = 12


def cell_of(square: Square) -> tuple[int, int]:
    """Its x and y on the canvas, which counts from 0."""
    row, column = square
    return column - 1, row - 1


def facing(engine: MineMaze, runner: Runner) -> Runner:
    """With its waiting turns made, so that a key shows before the next step."""
    heading = runner.heading
    for _ in range(runner.waiting):
        heading = engine.turned(heading)
    return Runner(runner.square, heading)


def draw_course(canvas: Canvas, walls: Walls, runner: Runner, ink: str) -> None:
    for onward in _run(walls, runner, DOTS):
        canvas.put(*cell_of(onward.square), "ahead", ink=ink, paper=f"{ink}_fill")


def draw_turn(canvas: Canvas, walls: Walls, turned: Runner, ink: str) -> None:
    run = list(_run(walls, turned, ARROWS))
    if not run:  # walls on both sides: one arrow says which it would strike
        wall = cell_of(ahead(turned.square, turned.heading))
        canvas.put(*wall, f"turn_{turned.heading.lower()}", ink="paper", paper="wall")
    for onward in run:
        canvas.put(*cell_of(onward.square), f"turn_{onward.heading.lower()}", ink=ink)


def draw_tag(canvas: Canvas, walls: Walls, runner: Runner, name: str, ink: str) -> None:
    """Above or below the runner: on the side where it hides neither dots nor arrows."""
    columns = len(walls[0])
    tag = name.upper()[: min(LONGEST_TAG, columns)]
    x, y = cell_of(runner.square)
    left = max(0, min(x - len(tag) // 2, columns - len(tag)))
    top = y + 1 if runner.heading in "NW" else y - 1
    canvas.text(left, top, tag, paper=f"{ink}_fill")


def _run(walls: Walls, runner: Runner, squares: int) -> Iterator[Runner]:
    """Its next places, up to a wall. If it faces one already, they are those after the bounce."""
    if _faces_a_wall(walls, runner):
        runner = advance(walls, runner)
    for _ in range(squares):
        if _faces_a_wall(walls, runner):
            return
        runner = advance(walls, runner)
        yield runner


def _faces_a_wall(walls: Walls, runner: Runner) -> bool:
    return is_wall(walls, ahead(runner.square, runner.heading))
