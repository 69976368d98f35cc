"""Forms, which are rows above buttons, and how they answer input. `form_layout` draws them."""

from collections.abc import Sequence
from typing import NamedTuple

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._ui.events import (
    ACCEPT_ACTIONS,
    LEAVE,
    REMOVE_ACTIONS,
    Action,
    Intent,
    Scroll,
    TextInput,
)
from typein._ui.node import Callback, Drag
from typein._ui.rows import Button, Row
from typein._ui.screen import Screen, Ui
from typein._ui.text_edit import TextEdit
from typein._ui.viewport import TINY_SIZE, Viewport

PAGE_LINES = 8  # how far Page Up and Page Down go


class InView(NamedTuple):
    """How much of a form its last layout showed."""

    lines: int = 2 * PAGE_LINES
    # Whether there is text that would go unseen, were the focus to move that way.
    has_more_above: bool = False
    has_more_below: bool = False
    buttons_scroll: bool = False  # with the rows, for lack of room

    def has_more(self, down: int) -> bool:
        """Return whether there is unseen text in the direction of a move, which is up if < 0."""
        return (down > 0 and self.has_more_below) or (down < 0 and self.has_more_above)


class Form(Screen):
    """The base of `Page` and `Dialog`. A subclass gives its `rows` and its `buttons`.

    Both are asked for afresh each time, so they always show the present values. A UserError that
    one of their callbacks raises is shown under the rows.
    """

    title = ""
    min_size = TINY_SIZE
    has_main_button = False  # the first button then stands out, above the rest at equal widths

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self.focus = 0  # an index into `focusable()`
        self.chip = 0  # which chip of the focused row has the focus
        self.edits: dict[int, TextEdit] = {}  # by focus: what is being typed, or was refused
        self.error = ""
        self.first_line = 0  # how far it is scrolled
        self.follows_focus = True  # whether it scrolls to keep the focus in view
        self.has_moved_focus = False  # until then, a focused button does not scroll the text away
        self.in_view = InView()
        # Rows that the mouse has left for a lower one. Their help stays, so nothing slides away.
        self.rows_keeping_help: set[int] = set()
        self._drag_selects = False

    def rows(self) -> Sequence[Row]:
        return ()

    def all_rows(self) -> Sequence[Row]:
        """Return the rows that are shown. A page may add some to those of `rows`."""
        return self.rows()

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Back"), self.cancel)]

    def cancel(self) -> None:
        """Leave the form, as Escape does."""
        self.close()

    def on_accept(self, row: Row) -> None:
        """Do what Enter does on a row: call it, step its choice, or else go on to the next."""
        if row.callback:
            row.callback()
        elif row.step and not row.edit:
            row.step(1)
        else:
            self.move_to(self.focus + 1)

    def focusable(self) -> list[Row | Button]:
        """Return all that can have the focus: the rows that take it, and then the buttons."""
        return [*(row for row in self.all_rows() if row.takes_focus), *self.buttons()]

    def focused(self) -> Row | Button | None:
        controls = self.focusable()
        return controls[min(self.focus, len(controls) - 1)] if controls else None

    def move_to(self, focus: int) -> None:
        """Move the focus, and commit whatever was typed in the row that it leaves."""
        if focus != self.focus:
            try:
                self.commit()
            except UserError as error:  # move all the same, since the cure may be in another row
                self.show_error(error)
            self.focus = focus % max(1, len(self.focusable()))
            self.chip = 0
        self.follows_focus = True
        self.has_moved_focus = True
        self.rows_keeping_help = set()

    def commit(self) -> None:
        """Give the focused row what has been typed. If it raises UserError, the text stays."""
        focus = self.focus
        row = self.focused()
        if focus in self.edits and isinstance(row, Row) and row.edit:
            edit = self.edits.pop(focus)
            try:
                row.edit(edit.text)
            except UserError as error:
                self.edits[focus] = edit
                raise UserError(tr("{label}: {reason}", label=row.label, reason=error)) from None

    def commit_all(self) -> None:
        """Go back to any text that was refused, and raise UserError if it is still wrong."""
        for focus in list(self.edits):
            self.move_to(focus)
            self.commit()

    def click(self, focus: int, callback: Callback | None = None, chip: int = 0) -> None:
        """Focus what was clicked and call its callback, unless the text just left is refused."""
        self.error = ""
        visited = {*self.rows_keeping_help, self.focus}
        self.move_to(focus)
        self.rows_keeping_help = {index for index in visited if index < focus}
        self.chip = chip
        self.follows_focus = False
        if callback and not self.error:
            self.commit()
            callback()

    def drag_in_text_box(self, focus: int, row: Row, view: Viewport, drag: Drag) -> None:
        """Handle the mouse in a text box.

        The first click selects all of it. Later ones put the caret, and a drag selects.
        """
        if drag.is_start:
            self._drag_selects = focus == self.focus
            self.click(focus)
        if self._drag_selects:
            edit = self.edits.setdefault(focus, TextEdit(row.value))
            edit.move(edit.position_at(view, drag.x), selecting=not drag.is_start)

    def paste_selection(self, focus: int, row: Row) -> None:
        """Paste X11's selection into a text box, as a middle click does."""
        self.click(focus)
        edit = self.edits.setdefault(focus, TextEdit.all_of(row.value))
        edit.insert(self.ui.clipboard(selection=True))

    def show_error(self, error: UserError) -> bool:
        self.error = str(error)
        self.follows_focus = True
        self.ui.buzz()
        return True

    def on_scroll(self, scroll: Scroll) -> None:
        limit = max(1, self.in_view.lines - 1)  # so that no line is passed over
        self.first_line += max(-limit, min(2 * scroll.down, limit))
        self.follows_focus = False

    def on_text(self, typed: TextInput) -> bool:
        row = self.focused()
        if not isinstance(row, Row) or not row.edit:
            return False
        text = typed.text if row.is_text_box else _number_characters(typed)
        if not text:
            return False
        self.error = ""
        self.follows_focus = True
        # A value that is not yet being edited shows as selected, so typing replaces it.
        self.edits.setdefault(self.focus, TextEdit.all_of(row.value)).insert(text)
        return True

    def on_intent(self, intent: Intent) -> None:
        control = self.focused()
        action = intent.action
        is_editing = self.focus in self.edits
        if intent.is_repeat and action in (*ACCEPT_ACTIONS, Action.BACK) and not is_editing:
            return
        _, down = intent.direction(PAGE_LINES)
        if not self.in_view.has_more(down):  # or else the error is still being read
            self.error = ""
        if isinstance(control, Row) and self._send_to_row(control, intent):
            self.follows_focus = True
        elif action is Action.BACK and is_editing:
            del self.edits[self.focus]
        elif action is Action.BACK or intent.command == LEAVE:
            if not intent.is_repeat:
                self.cancel()
        elif isinstance(control, Button) and action in ACCEPT_ACTIONS:
            control.callback()
        elif not self._move_focus(intent) and not intent.is_repeat:
            self._press_button_by_letter(intent.letter)

    def _send_to_row(self, row: Row, intent: Intent) -> bool:
        """Let the focused row act on an intent. Return whether it did."""
        if self._send_to_text(row, intent):
            return True
        if row.intercept and row.intercept(intent):
            return True
        if row.chips and not row.step:
            return self._send_to_chips(row, intent)
        right, _ = intent.direction()
        if right and row.step:
            self.edits.pop(self.focus, None)
            row.step(10 * right if intent.shift and row.edit else right)
        elif intent.action in ACCEPT_ACTIONS:
            self.commit()
            self.on_accept(row)
        elif intent.action in REMOVE_ACTIONS and row.remove:
            row.remove()
        else:
            return False
        return True

    def _send_to_text(self, row: Row, intent: Intent) -> bool:
        # Left and right step a number, so only erasing edits one.
        if not row.edit or not (row.is_text_box or intent.action is Action.ERASE):
            return False
        edit = self.edits.get(self.focus) or TextEdit.all_of(row.value)
        if not edit.on_intent(intent, self.ui):
            return False
        self.edits[self.focus] = edit
        return True

    def _send_to_chips(self, row: Row, intent: Intent) -> bool:
        index = min(self.chip, len(row.chips) - 1)
        chip = row.chips[index]
        right, _ = intent.direction()
        self.chip = (index + right) % len(row.chips)
        if intent.action in ACCEPT_ACTIONS:
            chip.callback()
        elif intent.action in REMOVE_ACTIONS and chip.remove:
            chip.remove()
        else:
            return right != 0
        return True

    def _move_focus(self, intent: Intent) -> bool:
        """Move the focus, or scroll. Return False if the intent is not a move."""
        controls = self.focusable()
        row_count = sum(isinstance(control, Row) for control in controls)
        button_count = len(controls) - row_count
        right, down = intent.direction(PAGE_LINES)
        if intent.action is Action.NEXT:
            self.move_to(self.focus + 1)
        elif intent.action is Action.PREVIOUS:
            self.move_to(self.focus - 1)
        elif intent.action is Action.FIRST:
            self.move_to(0)
        elif intent.action is Action.LAST:
            self.move_to(max(0, row_count - 1))
        elif right and button_count and self.focus >= row_count:
            self.move_to(row_count + (self.focus - row_count + right) % button_count)
        elif down:
            self._move_down(down, row_count, last=len(controls) - 1)
        else:
            return False
        return True

    def _move_down(self, down: int, row_count: int, last: int) -> None:
        """Move down, or up if `down` is negative. Scroll instead while there is text to read."""
        is_on_button = self.focus >= row_count
        if self.in_view.has_more(down):
            self.on_scroll(Scroll(0, down))
        elif is_on_button and self.in_view.buttons_scroll:
            self.move_to(max(0, min(self.focus + down, last)))
        elif not row_count or (is_on_button and down > 0):
            self.on_scroll(Scroll(0, down))
        else:
            # The buttons count as one row, and the focus keeps its column among chips.
            chip = self.chip
            target = min(self.focus, row_count) + down
            self.move_to(max(0, min(target, row_count, last)))
            self.chip = chip

    def _press_button_by_letter(self, letter: str) -> None:
        for button in self.buttons():
            if button.letter and button.letter == letter:
                self.commit()
                button.callback()


def _number_characters(typed: TextInput) -> str:
    """Return as much of some typed text as can be part of a whole number."""
    return typed.digit or "".join(char for char in typed.text if char in "-0123456789")
