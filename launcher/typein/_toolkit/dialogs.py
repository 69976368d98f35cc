"""The usual dialogs: a message, a question, a menu and a progress bar."""

from collections.abc import Callable, Sequence

from typein._draw.scene import Box
from typein._files.errors import Refusal
from typein._language.words import tr
from typein._toolkit.dialog import Dialog
from typein._toolkit.node import Callback, Look, Node, Role
from typein._toolkit.rows import Button, Row, gap
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import shape

SHORT = 110  # characters; a longer message reads better flush left


class Message(Dialog):
    """Words, and the answers to them. Going back gives no answer."""

    width = 340

    def __init__(self, ui: Ui, title: str, text: str, *answers: Button, focus: int = 0) -> None:
        super().__init__(ui, title)
        self.text = text
        self._answers = answers or [Button(tr("OK"))]
        self.focus = focus

    def rows(self) -> Sequence[Row]:
        return [Row(self.text, centred=len(self.text) < SHORT)]

    def buttons(self) -> Sequence[Button]:
        return [answer._replace(act=self.then(answer.act)) for answer in self._answers]


def tell(ui: Ui, title: str, text: str) -> None:
    Message(ui, title, text).open()


def confirm(ui: Ui, title: str, text: str, verb: str, act: Callback) -> None:
    """The harmless answer has the focus, so that a stray Enter does nothing."""
    yes, no = Button(verb, act, "y"), Button(tr("Cancel"), letter="n")
    Message(ui, title, text, yes, no, focus=1).open()


class Prompt(Dialog):
    """Asks for one line. If `accept` refuses it, the reason shows and the line stays."""

    width = 360

    def __init__(
        self, ui: Ui, title: str, text: str, label: str, value: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(ui, title)
        self._text, self._label, self._value, self._accept = text, label, value, accept

    def rows(self) -> Sequence[Row]:
        line = Row(self._label, self._value, act=self._done, edit=self._set)
        return [Row(self._text), gap(), line]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("OK"), self._done), Button(tr("Cancel"), self.cancel)]

    def _set(self, value: str) -> None:
        self._value = value

    def _done(self) -> None:
        self.close()
        try:
            self._accept(self._value)
        except Refusal:
            self.open()
            raise


class Menu(Dialog):
    width = 230

    def __init__(self, ui: Ui, title: str, entries: Sequence[Row]) -> None:
        super().__init__(ui, title)
        self._entries = entries

    def rows(self) -> Sequence[Row]:
        return [row._replace(act=row.act and self.then(row.act)) for row in self._entries]


class Progress(Dialog):
    """For long work, which keeps the window alive and can be cancelled."""

    width = 340
    status = ""
    share: float | None = None  # of the work that is done, if that is known

    def rows(self) -> Sequence[Row]:
        return [Row(self.status), gap(), Row(layout=self._bar, height=10)]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Cancel"), self.cancel)]

    def _bar(self, view: Viewport, box: Box, has_focus: bool) -> Node:
        track = Box(box.x + 5, box.y, box.w - 10, box.h)
        inner = track.inset(2)
        if self.share is None:  # a block that runs to and fro
            swing = abs(self.ui.now() / 1.5 % 2 - 1)
            done, value = Box(inner.x + int(swing * (inner.w - 40)), inner.y, 40, inner.h), ""
        else:
            done, value = inner._replace(w=int(self.share * inner.w)), f"{self.share:.0%}"
        children = [shape(done, "accent")]
        return Node(Role.PROGRESS, track, self.status, value, children, Look(edge="wall"))
