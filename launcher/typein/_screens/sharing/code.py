"""Handing a share code to the player."""

from collections.abc import Sequence

from typein._language.words import tr
from typein._play import share_code
from typein._play.challenge import Challenge
from typein._toolkit.dialogs import Message
from typein._toolkit.rows import Button, Row, gap
from typein._toolkit.screen import Ui

MOST_SHOWN = 200  # characters


class CodeDialog(Message):
    """Opening it copies the code."""

    def __init__(self, ui: Ui, shared: share_code.Shared, *more: Button) -> None:
        text = tr(
            "Paste it into a message. Your friend copies it, and presses Ctrl+V in the arcade."
        )
        super().__init__(ui, tr("Share code copied"), text, Button(tr("OK")), *more)
        self._code = share_code.write(shared)
        self._has_mark = isinstance(shared, Challenge) and shared.to_beat is not None

    def open(self) -> None:
        self.ui.copy(self._code)
        super().open()

    def rows(self) -> Sequence[Row]:
        code = self._code if len(self._code) <= MOST_SHOWN else f"{self._code[:MOST_SHOWN]}…"
        mark = [Row(tr("It carries your result, for them to beat."))] if self._has_mark else []
        return [Row(code, ink="accent"), gap(), Row(self.text), *mark]
