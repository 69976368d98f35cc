"""The window: a stack of screens, the services they share, and one loop that keeps them drawn."""

from __future__ import annotations

import gc
import math
import signal
import sys
import time
import tkinter as tk
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from typein._desktop.logbook import log_path
from typein._desktop.sound import Speaker
from typein._draw.wardrobe import BASE
from typein._files import values
from typein._files.document import Changes, Document
from typein._files.errors import Refusal
from typein._files.folders import home
from typein._files.section import Section
from typein._games.config import Tune
from typein._games.guard import Guard, PluginFault, log
from typein._play.thinker import Thinker
from typein._user.arcade import Arcade
from typein._user.shelf import Shelf
from typein._window.events import Events
from typein._window.pen import Pen
from typein._window.root import SMALLEST, open_root, opening_size, scale_for
from typein._window.screen import Screen
from typein._window.surface import Surface, window_icon

if TYPE_CHECKING:
    from typein._user.scores import Scores

WATCH_MS = 500  # between looks at the user's files; signals are also noticed this often
TOAST_MS = 6000


class App:
    def __init__(self, arcade: Arcade, root: tk.Tk | None = None) -> None:
        self.arcade = arcade
        self.root = root or open_root()
        self.memory = Document(home() / "window.toml")  # small things that are not settings
        screen = self.root.winfo_screenwidth(), self.root.winfo_screenheight()
        self._opening_size = opening_size(
            screen, self.recall("size", values.several(values.whole(300, 20_000)), ())
        )
        least = min(2, scale_for(*opening_size(screen, ())))
        self.root.minsize(SMALLEST[0] * least, SMALLEST[1] * least)
        self.root.geometry("{}x{}".format(*self._opening_size))
        self.surface = Surface(self.root, self._opening_size)
        self.events = Events(self)
        self.thinker = Thinker(arcade.catalog.safe_mode)
        self.shelf = Shelf()
        self.speaker = Speaker()
        self.screens: list[Screen] = []
        self.pen: Pen | None = None  # what was drawn last
        self.toast_text = ""
        self.closed = False
        self._timers: dict[str, str] = {}
        self._failures_told: set[str] = set()
        self._stale = False
        self._crashes_in_a_row = 0
        self.root.report_callback_exception = lambda kind, error, trace: self.crashed(error)
        for protocol in ("WM_DELETE_WINDOW", "WM_SAVE_YOURSELF"):
            self.root.protocol(protocol, self.quit)
        if sys.platform == "darwin":
            self.root.createcommand("::tk::mac::Quit", self.quit)
        self._later("icon", 100, lambda: self.root.iconphoto(True, window_icon(self.root)))
        self._later("watch", 100, self._watch)

    @cached_property
    def scores(self) -> Scores:
        from typein._user.scores import Scores

        return Scores()

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def run(self) -> None:
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):  # logging out must save the game
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self._later("quit", 0, self.quit))
        self.root.mainloop()

    def quit(self) -> None:
        if self.screens:
            with suppress(Exception):  # whatever happens, the window must close
                self.catch_up()  # a round that has just ended must still be scored
        if self.closed:
            return
        self.closed = True
        for screen in reversed(self.screens):
            with suppress(Refusal):
                screen.covered()
        if self.surface.size != self._opening_size and not self.root.attributes("-fullscreen"):
            self.remember("size", list(self.surface.size))
        for service in (self.thinker.stop, self.shelf.close, self.speaker.close):
            service()
        if Guard.breadcrumb:
            Guard.breadcrumb.close()
        for timer in self._timers.values():
            self.root.after_cancel(timer)
        self.root.destroy()

    def push(self, screen: Screen) -> None:
        beneath = self.screens[-1:]
        self.screens.append(screen)
        for covered in beneath:
            covered.covered()
        screen.surfaced()
        self.refresh()

    def pop(self, screen: Screen) -> None:
        """Close a screen, and any above it. When the last has gone, so does the window."""
        if screen in self.screens:
            place = self.screens.index(screen)
            closing, self.screens = self.screens[place:], self.screens[:place]
            for one in reversed(closing):
                one.covered()
            if self.screens:
                self.top.surfaced()
            gc.collect()  # screens refer to themselves, and hold pictures
            self.refresh()

    def tell(self, title: str, text: str) -> None:
        from typein._window.dialogs import Message

        Message(self, title, text).open()

    def toast(self, text: str) -> None:
        """A few words that need no answer, and stop nothing."""
        self.toast_text = text
        if text:
            self._later("toast", TOAST_MS + 30 * len(text), lambda: self.toast(""))
        self.refresh()

    def beep(self, tune: Tune) -> None:
        settings = self.arcade.settings
        if tune and settings.get("volume") and not settings.get("mute"):
            self.speaker.play(tune, settings.get("volume"))

    def store(self, changes: Changes) -> None:
        """Change settings. If the disk refuses, say so and play on."""
        with self.tolerating_disk():
            self.arcade.settings.change(changes)

    @contextmanager
    def tolerating_disk(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._report_failure(str(refusal))

    def recall(self, key: str, read: Callable[[Any], Any], default: Any) -> Any:
        return Section.of_file(self.memory.data, "").get(key, read, default)

    def remember(self, key: str, value: object) -> None:
        with suppress(Refusal):
            self.memory.change({(key,): value})

    def reload_plugins(self) -> None:
        self.thinker.stop()
        old, self.arcade = self.arcade, Arcade(self.arcade.catalog.safe_mode)
        self.arcade.forced_theme = old.forced_theme

    def toggle_full_screen(self) -> None:
        self.root.attributes("-fullscreen", not self.root.attributes("-fullscreen"))

    @contextmanager
    def handling(self) -> Iterator[None]:
        """Around all that a screen does: refusals reach the player, and the window is redrawn."""
        try:
            yield
        except Refusal as refusal:
            playing = [screen for screen in self.screens if screen.runs_game]
            if isinstance(refusal, PluginFault):
                for screen in playing[-1:]:
                    screen.runs_game = False  # tells it that there is nothing sound to save
                    self.pop(screen)
                self.tell("The game had to stop", f"{refusal}\n\nThe details are in {log_path()}")
            elif self.screens:
                self.top.refused(refusal)
            else:
                self.tell("That did not work", str(refusal))
        self.refresh()

    def refresh(self) -> None:
        if not self._stale and not self.closed:
            self._stale = True
            self._later("cycle", None, self._cycle)

    def catch_up(self) -> None:
        """Draw now, so that the input which follows meets what the last input brought about."""
        if self._stale and not self.closed:
            self._cycle()

    def crashed(self, error: BaseException) -> None:
        """A fault of our own. The screen that had it goes, or it might fail for ever."""
        log.error("unexpected error", exc_info=error)
        self._stale = False
        if self._crashes_in_a_row > 3:
            self.quit()
        elif not self.closed:
            self._crashes_in_a_row += 1
            with suppress(Exception):
                self.pop(self.top)
            self.tell("Something went wrong", f"Sorry. The details are in {log_path()}")

    def _cycle(self) -> None:
        if not self.screens:
            self.quit()
            return
        if not self.events.has_appeared:  # Tk would hold the window back until it was painted
            self._stale = False
            return
        self._stale, screens, due = True, self.screens[:], None
        with self.handling():
            if (wait := self.top.advance()) is not None:
                due = time.monotonic() + wait
        if self.screens == screens:
            with self.handling():
                self._draw()
        self._stale = False
        if self.screens != screens:
            self.refresh()
        elif due is not None:
            # At least a millisecond: chained timers of none would starve the redraws.
            self._later("cycle", max(1, math.ceil(1000 * (due - time.monotonic()))), self._cycle)

    def _draw(self) -> None:
        first = max((n for n, screen in enumerate(self.screens) if not screen.floats), default=0)
        page, arcade = self.screens[first], self.arcade
        theme = arcade.theme(page.game)
        if page.wears_base or not theme.is_legible:
            theme = arcade.wardrobe.get(BASE)
        pen = Pen(self.surface.size, theme)
        pen.fill(pen.whole, "paper")
        for screen in self.screens[first:]:
            pen.spots.clear()
            if screen is self.top:
                pen.point_at(self.events.mouse)
            screen.draw(pen)
        if self.toast_text:
            pen.toast(self.toast_text, lambda: self.toast(""), at_foot=page.runs_game)
        self.pen = pen
        self.surface.show(pen.patches)
        self.events.expect_text(self.top.takes_text)
        self._crashes_in_a_row = 0

    def _watch(self) -> None:
        self._later("watch", WATCH_MS, self._watch)
        if self.arcade.refresh():
            self.refresh()
        while self.shelf.failures:
            self._report_failure(self.shelf.failures.pop())
        if news := self.arcade.news():
            print(*(f"typein: {problem}" for problem in news), sep="\n", file=sys.stderr)
            if len(news) == 1:
                self.toast(news[0])
            else:
                self.tell("Some files need a look", "\n\n".join(news))

    def _report_failure(self, failure: str) -> None:
        """Once each: an autosave to a full disk fails every second."""
        if failure not in self._failures_told:
            self._failures_told.add(failure)
            print(f"typein: {failure}", file=sys.stderr)
            self.toast(f"{failure}. You can play on, but this will not be kept.")

    def _later(self, name: str, ms: int | None, action: Callable[[], object]) -> None:
        """Set the timer of this name. With no time, it goes off when Tk has nothing else to do."""
        if not self.closed:
            if name in self._timers:
                self.root.after_cancel(self._timers[name])
            self._timers[name] = self.root.after("idle" if ms is None else ms, action)
