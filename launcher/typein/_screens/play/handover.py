"""The screen that covers a game with secrets while the keyboard goes to the next person."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from typein._base.i18n import tr
from typein._ui.clicks import DOUBLE_CLICK_SECONDS
from typein._ui.dialogs import Dialog
from typein._ui.events import Action
from typein._ui.key_bar import Hint, key_bar
from typein._ui.node import Callback, Node
from typein._ui.rows import Button, Row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport


class HandoverScreen(Dialog):
    """Names who is next, and waits for them. Nothing of the game is drawn behind it.

    `names` holds, by seat, whoever is next and then any others who could move as well.
    """

    is_floating = False
    dims_background = False
    has_main_button = True

    def __init__(
        self, ui: Ui, names: Mapping[str, str], hand_to: Callable[[str], None], leave: Callback
    ) -> None:
        super().__init__(ui, tr("Pass the keyboard"))
        self._names = names
        self._hand_to = hand_to
        self._leave = leave
        self._opened_at = ui.now()

    def rows(self) -> Sequence[Row]:
        name, *_ = self._names.values()
        return [
            Row(tr("Next to play: {name}", name=name), ink="accent", bold=True, centred=True),
            gap(4),
            Row(tr("Everyone else, look away."), centred=True),
        ]

    def buttons(self) -> Sequence[Button]:
        next_seat, *other_seats = self._names
        labels = {seat: tr("{name} instead", name=self._names[seat]) for seat in other_seats}
        return [
            Button(label, partial(self._uncover, seat))
            for seat, label in {next_seat: tr("I am ready"), **labels}.items()
        ]

    def cancel(self) -> None:
        self._leave()

    def layout_key_bar(self, view: Viewport) -> Node:
        leave = Hint(Action.BACK, tr("Leave"), self.cancel)
        return key_bar(view, [Hint(Action.ACCEPT, tr("Choose"))], [leave])

    def _uncover(self, seat: str) -> None:
        # Any sooner, it is a second press by whoever has just given the keyboard up.
        if self.ui.now() >= self._opened_at + DOUBLE_CLICK_SECONDS:
            self._hand_to(seat)
            self.close()
