"""Working the brush on the easel: with the mouse, or with keys and a gamepad."""

from typein._screens.drawing.brush import Brush, Tool
from typein._screens.drawing.easel import Easel
from typein._toolkit.events import Phase, Pointer


class Hand:
    def __init__(self, easel: Easel, brush: Brush) -> None:
        self._easel, self._brush = easel, brush
        self.held_button = ""  # of the mouse, during a drag

    @property
    def awaits_end_of_line(self) -> bool:
        return self._brush.is_down and not self.held_button

    def point(self, pointer: Pointer) -> None:
        """The left button paints, and any other erases."""
        self._easel.point(pointer.x, pointer.y)
        if pointer.phase is Phase.DOWN and not self.held_button:
            self.held_button = pointer.button
            self._brush.down(self._easel.cursor, erases=pointer.button != "click")
        self._brush.move(self._easel.cursor)
        if pointer.phase is Phase.UP and pointer.button == self.held_button:
            self.lift()

    def move(self, right: int, down: int, *, paints: bool) -> None:
        easel, brush = self._easel, self._brush
        if is_stroke := paints and brush.tool is Tool.PEN and not brush.is_down:
            brush.down(easel.cursor)
        easel.move(right, down)
        brush.move(easel.cursor)
        if is_stroke:
            brush.up()

    def dab(self, *, erases: bool) -> None:
        """A line takes two presses: one for each end."""
        if not self._brush.is_down:
            self._brush.down(self._easel.cursor, erases=erases)
            if self._brush.tool is Tool.LINE:
                return
        self._brush.up()

    def lift(self) -> None:
        """End the stroke that is under way, and keep what it has painted."""
        self.held_button = ""
        self._brush.up()
