"""Asking for a key or a mouse button."""

from collections.abc import Callable, Sequence

from typein._toolkit.dialog import Dialog
from typein._toolkit.events import Phase, Pointer, Press
from typein._toolkit.intent import Action, Intent
from typein._toolkit.key_bar import Hint, key_bar
from typein._toolkit.node import Node, Role
from typein._toolkit.rows import Button, Row, gap
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport


class Capture(Dialog):
    shows_focus = False  # its buttons are for the mouse: every key is an answer

    def __init__(
        self,
        ui: Ui,
        label: str,
        bind: Callable[[str], None],
        extra: Sequence[Button],
        *,
        takes_escape: bool,
    ) -> None:
        super().__init__(ui, label)
        self._bind, self._extra, self._takes_escape = bind, extra, takes_escape

    def rows(self) -> Sequence[Row]:
        words = "Press the key that you want.\nFor a mouse button, press it inside this box."
        why = "Shift, Ctrl and Alt cannot be bound alone, since they go with other keys."
        return [Row(words, centred=True), gap(), Row(why, ink="dim", centred=True)]

    def buttons(self) -> Sequence[Button]:
        extra = [one._replace(act=self.then(one.act)) for one in self._extra]
        return [*extra, Button("Cancel", self.close)]

    def bar(self, view: Viewport) -> Node:
        cancel = Hint("" if self._takes_escape else Action.BACK, "Cancel", self.close)
        return key_bar(view, [Hint("A key", "Bind it")], [cancel])

    def press(self, press: Press) -> bool:
        if not press.is_repeat:
            self.close()
            if self._takes_escape or Intent.of(press, None).action is not Action.BACK:
                self._bind(press.names[0])
        return True

    def pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if pointer.phase is Phase.DOWN:
            self.close()
            if any(node.role is Role.DIALOG for node in under):
                self._bind(pointer.button)
