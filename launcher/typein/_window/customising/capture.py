"""Asking for a key or a mouse button."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from typein._window.dialogs import Dialog
from typein._window.key_bar import Hint, draw_key_bar
from typein._window.keyboard import Press
from typein._window.pen import Pen
from typein._window.rows import Button, Row

if TYPE_CHECKING:
    from typein._window.app import App


class Capture(Dialog):
    takes_every_key = True

    def __init__(
        self,
        app: App,
        label: str,
        bind: Callable[[str], None],
        extra: Sequence[Button],
        *,
        takes_escape: bool,
    ) -> None:
        super().__init__(app, label)
        self._bind, self._extra, self._takes_escape = bind, extra, takes_escape
        self.ready = False  # its buttons are for the mouse: every key is an answer

    def rows(self) -> Sequence[Row]:
        text = "Press the key that you want.\nFor a mouse button, press it inside this box."
        return [Row(text, centred=True)]

    def buttons(self) -> Sequence[Button]:
        extra = [button._replace(act=self.then(button.act)) for button in self._extra]
        return [*extra, Button("Cancel", self.close)]

    def draw_bar(self, pen: Pen) -> None:
        cancel = Hint("Esc" * (not self._takes_escape), "Cancel", self.close)
        draw_key_bar(pen, [Hint("Any key", "Bind it")], [cancel])

    def press(self, press: Press) -> None:
        if press.names and not press.repeat:
            self.close()
            if self._takes_escape or not press.is_("escape"):
                self._bind(press.names[0])

    def click(self, x: int, y: int, button: str) -> None:
        if self.area.holds(x, y):
            self.press(Press((button,)))
        else:
            self.close()
