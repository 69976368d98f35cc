"""What the player is told without having asked: toasts, and trouble with their files."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from typein._draw.scene import Box
from typein._files.errors import Refusal
from typein._files.log import complain
from typein._system.clock import LONGEST_GAP
from typein._window.pen import LINE, Pen

if TYPE_CHECKING:
    from typein._window.app import App

WATCH_MS = 500  # between looks at the user's files; signals are also noticed this often
TOAST_MS = 6000
LOOKS_TO_A_RETRY = 6


class Notices:
    def __init__(self, app: App) -> None:
        self._app = app
        self._toast = ""
        self._failures_told: set[str] = set()
        self._last_awake = time.monotonic(), time.time()
        self._looks = 0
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

    def pause_after_sleep(self) -> bool:
        """Some systems' steady clocks stand still in sleep, so the calendar is asked too."""
        before, self._last_awake = self._last_awake, (time.monotonic(), time.time())
        slept = max(now - then for now, then in zip(self._last_awake, before, strict=True))
        if slept > LONGEST_GAP and self._app.screens:
            self._app.top.blurred()
        return slept > LONGEST_GAP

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
        if self.pause_after_sleep() | app.arcade.refresh():
            app.refresh()
        self._looks += 1
        failures = app.storage.backlog.failures
        if self._looks % LOOKS_TO_A_RETRY == 0:
            app.arcade.settings.retry()
        for failure in failures:
            self._report_failure(failure)
        if self._failures_told and not failures and not app.arcade.settings.document.unsaved:
            self._failures_told.clear()
            self.toast("Everything has been saved now.")
        while app.storage.scores.notices:
            self.toast(app.storage.scores.notices.pop())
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
            self.toast(f"{failure}. You can play on, and it will be tried again.")
