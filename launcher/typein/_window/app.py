"""A stack of screens, the services they share, and one loop that keeps them drawn."""

from __future__ import annotations

import gc
import math
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from typein._desktop.sound import Speaker
from typein._draw.theme_library import BASE
from typein._files.document import Changes
from typein._files.errors import Refusal
from typein._files.log import complain, log, log_path
from typein._games.config import Tune
from typein._games.guard import PluginFault
from typein._play.bot_process import BotProcess
from typein._user.arcade import Arcade
from typein._user.storage import Storage
from typein._window.events import Events
from typein._window.notices import Notices
from typein._window.pen import Pen
from typein._window.root import open_root
from typein._window.screen import Screen
from typein._window.window import Window


class App:
    def __init__(self, arcade: Arcade, window: Window | None = None) -> None:
        self.arcade = arcade
        self.window = window or Window(open_root())
        self.root, self.surface = self.window.root, self.window.surface
        self.screens: list[Screen] = []
        self.pen: Pen | None = None  # what was drawn last
        self.closed = False
        self.events = Events(self)
        self.notices = Notices(self)
        self.bot_process = BotProcess(arcade.registry.safe_mode)
        self.storage = Storage()
        self.speaker = Speaker()
        self._stale = False
        self._crashes_in_a_row = 0
        self.root.report_callback_exception = lambda kind, error, trace: self.crashed(error)
        self.window.on_close(self.ask_to_quit, self.quit)
        self.later("recover", 300, lambda: self.storage.recover(self.arcade.registry.games))

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def run(self) -> None:
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):  # logging out must save the game
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self.later("quit", 0, self.quit))
        self.root.mainloop()

    def unsaved(self) -> list[str]:
        """Try once more to store everything, and give the reasons for what still is not."""
        self.storage.backlog.flush()
        return [*self.storage.backlog.at_risk, *filter(None, [self.arcade.settings.retry()])]

    def ask_to_quit(self) -> None:
        """Close the window, unless that would lose something."""
        from typein._window.dialogs import Message
        from typein._window.rows import Button

        problems = [problem for screen in self.screens[::-1] if (problem := _put_away(screen))]
        if not (problems := problems + self.unsaved()):
            self.quit()
            return
        text = "\n".join([*problems, "", "If you quit now, it will be lost."])
        answers = Button("Try again", self.ask_to_quit), Button("Quit anyway", self.quit)
        with self.handling():
            Message(self, "Not everything is saved", text, *answers, Button("Stay")).open()

    def quit(self) -> None:
        if self.screens:
            with suppress(Exception):  # whatever happens, the window must close
                self.catch_up()  # a round that has just ended must still be scored
        if self.closed:
            return
        self.closed = True
        for screen in reversed(self.screens):
            _put_away(screen)
            with suppress(Refusal):
                screen.covered()
        for problem in self.unsaved():
            log(problem)
            complain(problem)
        for service in (self.bot_process.stop, self.storage.close, self.speaker.close):
            service()
        self.window.close()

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

    def beep(self, tune: Tune) -> None:
        settings = self.arcade.settings
        if tune and settings.get("volume") and not settings.get("mute"):
            self.speaker.play(tune, settings.get("volume"))

    def store(self, changes: Changes) -> None:
        with self.notices.tolerating_disk():
            self.arcade.settings.change(changes)

    def reload_plugins(self) -> None:
        self.bot_process.stop()
        old, self.arcade = self.arcade, Arcade(self.arcade.registry.safe_mode)
        self.arcade.forced_theme = old.forced_theme
        self.arcade.settings.take_over(old.settings)

    def later(self, name: str, ms: int | None, action: Callable[[], object]) -> None:
        if not self.closed:
            self.window.later(name, ms, action)

    @contextmanager
    def handling(self) -> Iterator[None]:
        """Around all that a screen does: refusals reach the player, and the window is redrawn."""
        try:
            yield
        except PluginFault as fault:
            for screen in [screen for screen in self.screens if screen.runs_game][-1:]:
                screen.runs_game = False  # tells it that there is nothing sound to save
                self.pop(screen)
            self.tell("The game had to stop", f"{fault}\n\nThe details are in {log_path()}")
        except Refusal as refusal:
            if self.screens:
                self.top.refused(refusal)
            else:
                self.tell("That did not work", str(refusal))
        self.refresh()

    def refresh(self) -> None:
        if not self._stale and not self.closed:
            self._stale = True
            self.later("cycle", None, self._cycle)

    def catch_up(self) -> None:
        """Draw now, so that the input which follows meets what the last input brought about."""
        if self._stale and not self.closed:
            self._cycle()

    def crashed(self, error: BaseException) -> None:
        """A fault of our own. The screen that had it goes, or it might fail for ever."""
        log("unexpected error", error)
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
            self.notices.pause_after_sleep()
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
            self.later("cycle", max(1, math.ceil(1000 * (due - time.monotonic()))), self._cycle)

    def _draw(self) -> None:
        first = max((n for n, screen in enumerate(self.screens) if not screen.floats), default=0)
        page, arcade = self.screens[first], self.arcade
        theme = arcade.theme(page.game)
        if page.wears_base or not theme.is_legible:
            theme = arcade.themes.get(BASE)
        pen = Pen(self.surface.size, theme)
        pen.fill(pen.whole, "paper")
        for screen in self.screens[first:]:
            pen.spots.clear()
            if screen is self.top:
                pen.point_at(self.events.mouse)
            screen.draw(pen)
        self.notices.draw(pen, at_foot=page.runs_game)
        self.pen = pen
        self.surface.show(pen.patches)
        self.events.expect_text(self.top.takes_text, pen.caret.scaled(pen.scale))
        self._crashes_in_a_row = 0


def _put_away(screen: Screen) -> str:
    try:
        screen.save_work()
    except Refusal as refusal:
        return str(refusal)
    return ""
