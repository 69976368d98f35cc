"""The dialog that gives the player a share code."""

from collections.abc import Sequence

from typein._base.i18n import tr
from typein._play import share_code
from typein._play.round import Challenge
from typein._ui.dialogs import Message
from typein._ui.rows import Button, Row, gap
from typein._ui.screen import Ui

MAX_SHOWN_CHARACTERS = 200


class CodeDialog(Message):
    """A message that shows a share code, and copies it to the clipboard as it opens."""

    def __init__(self, ui: Ui, shared: share_code.Shared, *more_buttons: Button) -> None:
        text = tr(
            "Paste it into a message. Your friend copies it, and presses Ctrl+V in the arcade."
        )
        super().__init__(ui, tr("Share code copied"), text, Button(tr("OK")), *more_buttons)
        self._code = share_code.write(shared)
        self._has_result = isinstance(shared, Challenge) and shared.to_beat is not None

    def open(self) -> None:
        self.ui.copy(self._code)
        super().open()

    def rows(self) -> Sequence[Row]:
        code = self._code
        if len(code) > MAX_SHOWN_CHARACTERS:
            code = f"{code[:MAX_SHOWN_CHARACTERS]}…"
        rows = [Row(code, ink="accent"), gap(), Row(self.text)]
        if self._has_result:
            rows.append(Row(tr("It carries your result, for them to beat.")))
        return rows
