"""Asking for a key, a mouse button or a gamepad's button."""

from collections.abc import Callable, Sequence

from typein._language.words import tr
from typein._toolkit.dialog import Dialog
from typein._toolkit.events import Phase, Pointer, Press
from typein._toolkit.intent import Action, Intent
from typein._toolkit.key_bar import Hint, OnlyKey, key_bar
from typein._toolkit.node import Node, Role
from typein._toolkit.rows import Button, Row, gap
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport

PATIENCE = 8  # seconds. Every button of a pad is an answer, so waiting is its way to cancel


class Capture(Dialog):
    shows_focus = False  # its buttons are for the mouse: every key is an answer

    def __init__(
        self,
        ui: Ui,
        label: str,
        bind: Callable[[str], None],
        extra: Sequence[Button],
        *,
        takes_escape: bool = False,
    ) -> None:
        super().__init__(ui, label)
        self._bind, self._extra, self._takes_escape = bind, extra, takes_escape

    def rows(self) -> Sequence[Row]:
        words = tr("Press the key that you want.\nFor a mouse button, press it inside this box.")
        why = tr("Shift, Ctrl and Alt cannot be bound alone, since they go with other keys.")
        return [Row(words, centred=True), gap(), Row(why, ink="dim", centred=True)]

    def buttons(self) -> Sequence[Button]:
        extra = [one._replace(act=self.then(one.act)) for one in self._extra]
        return [*extra, Button(tr("Cancel"), self.close)]

    def bar(self, view: Viewport) -> Node:
        cancel = Hint("" if self._takes_escape else Action.BACK, tr("Cancel"), self.close)
        return key_bar(view, [Hint(tr("A key"), tr("Bind it"))], [cancel])

    def press(self, press: Press) -> bool:
        if not press.is_repeat:
            self.close()
            is_back = Intent.of(press, None).action is Action.BACK and not self._takes_escape
            if not (is_back or press.pad):
                self._bind(press.names[0])
        return True

    def pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if pointer.phase is Phase.DOWN:
            self.close()
            if any(node.role is Role.DIALOG for node in under):
                self._bind(pointer.button)


class PadCapture(Capture):
    def surfaced(self) -> None:
        self._ends = self.ui.now() + PATIENCE

    def advance(self) -> float | None:
        if (left := self._ends - self.ui.now()) <= 0:
            self.close()
        return max(0.0, left)

    def rows(self) -> Sequence[Row]:
        wait = tr("To keep things as they are, wait a few seconds.")
        words = tr("Press the button that you want, on any gamepad.")
        return [Row(words, centred=True), gap(), Row(wait, ink="dim", centred=True)]

    def bar(self, view: Viewport) -> Node:
        return key_bar(view, [], [Hint(OnlyKey("Esc"), tr("Cancel"), self.close)])

    def press(self, press: Press) -> bool:
        if not press.is_repeat:
            self.close()
            if press.pad:
                self._bind(press.names[0])
        return True

    def pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if pointer.phase is Phase.DOWN:
            self.close()
