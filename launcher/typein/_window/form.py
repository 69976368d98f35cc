"""Rows above buttons, worked by keyboard or mouse. Pages and dialogs give it a place to stand."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from typein._desktop.sound import REFUSED
from typein._draw.scene import Box
from typein._files.errors import Refusal
from typein._games.loaded_game import LoadedGame
from typein._user.controls import LEAVE
from typein._window.draft import Draft
from typein._window.keyboard import Press
from typein._window.pen import Action
from typein._window.rows import Button, Row
from typein._window.screen import Screen

if TYPE_CHECKING:
    from typein._window.app import App

PAGE = 8  # lines, for Page Up and Page Down


class Form(Screen):
    title = ""

    def __init__(self, app: App, game: LoadedGame | None = None) -> None:
        super().__init__(app, game)
        self.focus = 0  # counts the rows that take the focus, and then the buttons
        self.chip = 0
        self.draft: Draft | None = None
        self.unmended: dict[int, Draft] = {}  # what was refused, by its row's place in the focus
        self.error = ""
        self.first_line = 0
        self.follow_focus = True
        self.text_boxes: dict[int, Box] = {}
        self._has_caret = False

    def rows(self) -> Sequence[Row]:
        return ()

    def buttons(self) -> Sequence[Button]:
        return [Button("Back", self.cancel)]

    def cancel(self) -> None:
        self.close()

    def entered(self, row: Row) -> None:
        """Enter was pressed on a row."""
        if row.act:
            row.act()
        elif row.step and not row.edit:
            row.step(1)
        else:
            self.move_to(self.focus + 1)

    def stops(self) -> list[Row | Button]:
        stops: list[Row | Button] = [row for row in self.rows() if row.takes_focus]
        stops += self.buttons()
        self.focus = max(0, min(self.focus, len(stops) - 1))
        return stops

    def move_to(self, focus: int) -> None:
        if focus != self.focus:
            try:
                self.commit()
            except Refusal as refusal:  # the way to mend it may lie in another row
                assert self.draft
                self.unmended[self.focus] = self.draft
                self.refused(refusal)
            self.focus, self.chip = focus % max(1, len(self.stops())), 0
            self.draft = self.unmended.pop(self.focus, None)
        self.follow_focus = True

    def commit(self) -> None:
        """Hand over what has been typed. If it is refused, it stays there to be mended."""
        if self.draft and isinstance(stop := self.stops()[self.focus], Row) and stop.edit:
            draft, self.draft = self.draft, None
            try:
                stop.edit(draft.text)
            except Refusal as refusal:
                self.draft = draft
                raise Refusal(f"{stop.label}: {refusal}") from None

    def insist_on_mending(self) -> None:
        """Go back to any text that was refused, and refuse it again if it is still wrong."""
        for focus in list(self.unmended):
            self.move_to(focus)
            self.commit()

    def place_caret(self, focus: int, place: Callable[[Draft], int], is_drag: bool) -> None:
        """The first click selects all of a box. Later ones put the caret, and a drag selects."""
        if focus != self.focus:
            self.clicked(focus, None)()
        elif isinstance(row := self.stops()[focus], Row):
            self.draft = self.draft or Draft(row.value)
            self.draft.move(place(self.draft), selecting=is_drag and self._has_caret)
            self._has_caret = True
            return
        self._has_caret = False

    def click(self, x: int, y: int, button: str) -> None:
        pen = self.app.pen
        if button == "middle-click" and pen:
            for focus, box in self.text_boxes.items():
                if box.scaled(pen.scale).holds(x, y) and isinstance(
                    row := self.stops()[focus], Row
                ):
                    self.clicked(focus, None)()
                    self.draft = self.draft or Draft.all_of(row.value)
                    self.draft.insert(self.app.window.clipboard("PRIMARY"))

    def clicked(self, focus: int, action: Action | None, chip: int = 0) -> Action:
        def click() -> None:
            self.error = ""
            self.move_to(focus)
            self.chip, self.follow_focus = chip, False
            if action and not self.error:
                self.commit()
                action()

        return click

    def refused(self, refusal: Refusal) -> None:
        self.error = str(refusal)
        self.app.beep(REFUSED)

    def scroll(self, right: int, down: int) -> None:
        self.first_line, self.follow_focus = self.first_line + 2 * down, False

    def press(self, press: Press) -> None:
        stops = self.stops()
        stop = stops[self.focus] if stops else None
        if press.repeat and press.is_("enter", "escape", "space") and not self.draft:
            return
        self.error = ""
        if isinstance(stop, Row) and (self._type(stop, press) or self._work(stop, press)):
            self.follow_focus = True
        elif press.is_("escape") and self.draft:
            self.draft = None
        elif press.is_("escape", *self.app.arcade.settings.keys(None)[LEAVE]):
            if not press.repeat:
                self.cancel()
        elif isinstance(stop, Button) and press.is_("enter", "space"):
            stop.act()
        elif not self._travel(stops, press) and not press.repeat:
            for button in self.buttons():
                if button.letter and button.letter == press.letter:
                    self.commit()
                    button.act()

    def _type(self, row: Row, press: Press) -> bool:
        """Typing replaces the value. Any other editing key opens it for changes."""
        if not row.edit or (row.key and row.key(press)):
            return bool(row.edit)
        is_number = bool(row.step)
        if is_number:
            is_numeral = press.char and (press.digit or press.char == "-")
            if not is_numeral and not press.is_("backspace"):
                return False
            press = press._replace(char=press.char and (press.digit or "-"))
        draft = self.draft or Draft.all_of(row.value)
        cuts = press.is_("ctrl+x") or (press.shift and press.is_("delete"))
        if press.is_("ctrl+a"):
            draft.anchor, draft.caret = 0, len(draft.text)
        elif press.is_("ctrl+v") or (press.shift and press.is_("insert")):
            draft.insert(self.app.window.clipboard())
        elif cuts or press.is_("ctrl+c", "ctrl+insert"):
            if draft.selected:
                self.app.window.copy(draft.selected)
            if cuts:
                draft.insert("")
        elif not draft.press(press):
            return False
        self.draft = draft
        return True

    def _work(self, row: Row, press: Press) -> bool:
        sideways, _ = press.arrow()
        if row.key and not row.edit and row.key(press):
            return True
        if row.chips and not row.step:
            chip = row.chips[min(self.chip, len(row.chips) - 1)]
            action = chip.act if press.is_("enter", "space") else None
            action = chip.remove if press.is_("delete", "backspace") else action
            self.chip = (row.chips.index(chip) + sideways) % len(row.chips)
            if action:
                action()
            return bool(action or sideways)
        if sideways and row.step:
            self.draft = None
            row.step(sideways * (10 if press.shift and row.edit else 1))
        elif press.is_("enter", "space"):
            self.commit()
            self.entered(row)
        else:
            return False
        return True

    def _travel(self, stops: list[Row | Button], press: Press) -> bool:
        rows = sum(isinstance(stop, Row) for stop in stops)
        right, down = press.arrow(page=PAGE)
        if press.is_("tab"):
            self.move_to(self.focus + (-1 if press.shift else 1))
        elif right and self.focus >= rows and len(stops) > rows:
            self.move_to(rows + (self.focus - rows + right) % (len(stops) - rows))
        elif down and (not rows or (down > 0 and self.focus >= rows)):
            self.scroll(0, down)
        elif down:
            chip = self.chip
            self.move_to(max(0, min(min(self.focus, rows) + down, rows, len(stops) - 1)))
            self.chip = chip
        elif press.is_("home", "end"):
            self.move_to(0 if press.is_("home") else max(0, rows - 1))
        else:
            return False
        return True
