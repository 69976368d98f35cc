"""The mouse on a board of squares: what looks pressed, and what a release plays."""

from collections.abc import Callable

from typein._draw.frame import Cell
from typein._formats.keys import MOUSE
from typein._screens.board import Board
from typein._toolkit.clicks import is_double
from typein._toolkit.events import Phase, Pointer
from typein._user.session import Session

LEFT, MIDDLE, RIGHT = MOUSE


class Mouse:
    """Left and right together are the middle button."""

    def __init__(
        self,
        board: Board,
        session: Session,
        control_of: Callable[[str], str | None],
        use: Callable[[str], None],
    ) -> None:
        self._board, self._session = board, session
        self._control_of, self._use = control_of, use
        self._held: set[str] = set()
        self._armed: str | None = None  # the button that acts when any comes up
        self._last_click: tuple[Pointer, Cell] | None = None

    def handle(self, pointer: Pointer) -> bool:
        """Gives whether a button went down that should act at once, as a key would."""
        board, session = self._board, self._session
        cell = board.cursor if board.point(pointer.x, pointer.y) else None
        board.pressed = ""
        if pointer.phase is Phase.DOWN:
            if not self._plays_a_square(pointer.button):
                return True
            if session.round.delay is not None or not session.seat:
                return cell is not None or session.round.busy or not session.people
            self._down(pointer, cell)
        elif pointer.phase is Phase.UP:
            self._up(pointer, cell)
        if cell and self._armed:
            board.pressed = self._move_of(self._armed) or ""
        return False

    def let_go(self) -> None:
        self._armed, self._board.pressed = None, ""
        self._held.clear()

    def _down(self, pointer: Pointer, cell: Cell | None) -> None:
        self._held.add(pointer.button)
        if self._held >= {LEFT, RIGHT}:
            self._armed = MIDDLE
        elif not self._is_second_click(pointer, cell):
            self._armed = pointer.button
            if cell and pointer.button == RIGHT and self._is_legal(RIGHT):
                self._click(RIGHT, cell, pointer)  # a mark goes on at once, as keen players expect

    def _up(self, pointer: Pointer, cell: Cell | None) -> None:
        self._held.discard(pointer.button)
        button, self._armed = self._armed, None
        if cell and button and (button != MIDDLE or self._is_legal(MIDDLE)):
            self._click(button, cell, pointer)

    def _click(self, button: str, cell: Cell, pointer: Pointer) -> None:
        control = self._control_of(button)
        if control and (self._move_of(button) or cell in self._board.frame.picks):
            self._armed = None
            self._use(control)
            self._last_click = pointer._replace(button=button), cell

    def _is_second_click(self, pointer: Pointer, cell: Cell | None) -> bool:
        """It would act on what the first has just changed."""
        if self._last_click is None:
            return False
        first, where = self._last_click
        return is_double(first, pointer) and cell == where

    def _plays_a_square(self, button: str) -> bool:
        control = self._control_of(button)
        return bool(control and not self._session.round.game.config.controls[control].move)

    def _move_of(self, button: str) -> str | None:
        control = self._control_of(button)
        return self._board.offered(control, by_mouse=True) if control else None

    def _is_legal(self, button: str) -> bool:
        move, seat = self._move_of(button), self._session.seat
        return bool(move and seat and not self._session.round.objection(seat, move))
