"""What the player is told without having asked: toasts, and trouble with their files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._files.errors import Refusal
from typein._files.log import complain
from typein._window.pen import LINE, Pen

if TYPE_CHECKING:
    from typein._window.app import App

WATCH_MS = 500  # between looks at the user's files; signals are also noticed this often
TOAST_MS = 6000


class Notices:
    def __init__(self, app: App) -> None:
        self._app = app
        self._toast = ""
        self._failures_told: set[str] = set()
        app.later("watch", 100, self._watch)

    def toast(self, text: str) -> None:
        """A few words that need no answer, and stop nothing."""
        self._toast = text
        if text:
            self._app.later("toast", TOAST_MS + 30 * len(text), self._dismiss)
        self._app.refresh()

    @contextmanager
    def tolerating_disk(self) -> Iterator[None]:
        """If the disk refuses, say so and play on."""
        try:
            yield
        except Refusal as refusal:
            self._report_failure(str(refusal))

    def draw(self, pen: Pen, at_foot: bool) -> None:
        """Over a page's title or a game's message line, where it hides nothing that acts."""
        if not self._toast:
            return
        width = min(pen.width(self._toast[:200]), pen.whole.w - 60)
        height = min(6, len(pen.wrap(self._toast, width))) * LINE
        top = pen.page.bottom - height - 6 if at_foot else 8
        box = Box((pen.whole.w - width) // 2, top, width, height)
        pen.fill(box.inset(-5), "panel")
        pen.border(box.inset(-5), "accent")
        pen.paragraph(box, self._toast)
        pen.spot(box.inset(-5), self._dismiss)

    def _dismiss(self) -> None:
        self.toast("")

    def _watch(self) -> None:
        app = self._app
        app.later("watch", WATCH_MS, self._watch)
        if app.arcade.refresh():
            app.refresh()
        while app.shelf.failures:
            self._report_failure(app.shelf.failures.pop())
        if news := app.arcade.news():
            for problem in news:
                complain(problem)
            if len(news) == 1:
                self.toast(news[0])
            else:
                app.tell("Some files need a look", "\n\n".join(news))

    def _report_failure(self, failure: str) -> None:
        """Once each: an autosave to a full disk fails every second."""
        if failure not in self._failures_told:
            self._failures_told.add(failure)
            complain(failure)
            self.toast(f"{failure}. You can play on, but this will not be kept.")
