"""The running launcher: it starts the services, deals with faults, and shuts down safely."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from typein._base.document import WindowMemory
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.log import print_problem
from typein._desktop.sound import REFUSED_TUNE, Speaker
from typein._play.bot_process import BotProcess
from typein._plugins.config import Tune
from typein._plugins.guard import PluginFault
from typein._plugins.watchdog import watchdog
from typein._screens.file_watch import FileWatch
from typein._screens.pad_watch import PadSeating, PadWatch
from typein._screens.preferences import PlayerPreferences
from typein._screens.routes import Routes
from typein._screens.services import Services
from typein._store.arcade import Arcade
from typein._store.storage import Storage
from typein._ui.driver import Driver
from typein._ui.rows import Button
from typein._ui.shell import Shell

if TYPE_CHECKING:  # these are imported where they are first needed
    from typein._desktop.voice import Voice
    from typein._screens.reloading import Reloader
    from typein._screens.speech.narrator import Narrator

logger = logging.getLogger(__name__)

WATCH_SECONDS = 0.5  # between looks at the user's files; signals are also noticed this often
FIRST_WATCH_SECONDS = 0.2  # so that the first picture comes first
RECOVER_AFTER_SECONDS = 0.4
MAX_CRASHES = 4  # in a row, with no picture drawn between them


class Launcher:
    """The application that the shell runs. No screen imports it or is given it."""

    def __init__(
        self,
        driver: Driver,
        arcade: Arcade,
        memory: WindowMemory,
        *,
        bot_process: BotProcess | None = None,
        speaker: Speaker | None = None,
        voice: Voice | None = None,
        on_crash: Callable[[BaseException], None] = lambda error: None,
    ) -> None:
        self.arcade = arcade
        self.storage = Storage(arcade.paths)
        self.shell = Shell(driver, PlayerPreferences(arcade), self)
        self.is_closed = False
        self._driver = driver
        self._stack = self.shell.stack
        self._bot_process = bot_process or BotProcess(arcade.paths, arcade.registry.safe_mode)
        self._speaker = speaker or Speaker()
        self._voice = voice
        self._report_crash = on_crash
        self._crashes = 0
        self._narrator: Narrator | None = None  # while speech is on
        self._reloader: Reloader | None = None  # once there is an editable plugin
        self._file_watch = FileWatch(self._stack, arcade, self.storage)

        seating = PadSeating()
        self.pads = PadWatch(driver, self.shell, seating)
        services = Services(
            self._stack, arcade, self.storage, self._bot_process, memory, self._beep, seating
        )
        self.routes = Routes(services, self.ask_to_quit, self._confirm_quit)

        watchdog.save_work = self._save_everything
        driver.call_later("watch", FIRST_WATCH_SECONDS, self._watch)
        driver.call_later("recover", RECOVER_AFTER_SECONDS, self._recover)

    def run(self) -> None:
        self._driver.run()

    def ask_to_quit(self) -> None:
        """Close the window, unless that would lose something."""
        problems = self._save_everything()
        if not problems:
            self.quit()
            return
        text = "\n".join([*problems, "", tr("If you quit now, it will be lost.")])
        answers = [Button(tr("Try again"), self.ask_to_quit), Button(tr("Quit anyway"), self.quit)]
        if self._stack.screens:
            answers.append(Button(tr("Stay")))
        self._show_message(tr("Not everything is saved"), text, *answers)

    def quit(self) -> None:
        """Save whatever can be saved, stop the services and close the window."""
        if self.is_closed:
            return
        self.is_closed = True
        try:
            for problem in self._save_everything():
                logger.error(problem)
                print_problem(problem)
        finally:  # whatever happens, the window must close
            watchdog.save_work = None
            while self._stack.screens:
                self._stack.screens.pop().on_closed()
            self._bot_process.stop()
            self.storage.close()
            self._speaker.close()
            self.pads.close()
            if self._narrator:
                self._narrator.hush()
            self._driver.close()

    def on_last_screen_closed(self) -> None:
        if not self.is_closed:
            self.ask_to_quit()

    def on_global_command(self, name: str) -> None:
        if name == "speech":
            self._toggle_speech()
        else:
            self.arcade.step_text_size(1 if name == "larger" else -1)

    def on_drop(self, items: Sequence[str]) -> None:
        self.routes.opener().open_all(items)

    def on_paste(self, text: str, *, is_typing: bool) -> bool:
        return self.routes.opener().paste(text, is_typing=is_typing)

    def buzz(self) -> None:
        self._beep(REFUSED_TUNE)
        if self._narrator:
            self._narrator.on_objection()

    def show_error(self, error: UserError) -> None:
        if isinstance(error, PluginFault):
            self._stop_game(error)
        elif not (self._stack.screens and self._stack.top.show_error(error)):
            self._show_message(tr("That did not work"), str(error))

    def on_crash(self, error: BaseException) -> None:
        """Handle a bug in the launcher. The top screen is closed, or it might fail for ever."""
        logger.error("unexpected error", exc_info=error)
        self._report_crash(error)
        self._crashes += 1
        if self._crashes > MAX_CRASHES:
            self.quit()
        elif not self.is_closed:
            with suppress(Exception):
                self._stack.top.close()
            text = tr("Sorry. The details are in {log}", log=self.arcade.paths.log)
            self._show_message(tr("Something went wrong"), text)

    def on_drawn(self) -> None:
        if self.arcade.settings.get("speech"):
            self._narrator = self._narrator or self._new_narrator()
            self._narrator.on_drawn()
        elif self._narrator:
            self._narrator.close()
            self._narrator = None
        self._crashes = 0

    def _toggle_speech(self) -> None:
        is_on = not self.arcade.settings.get("speech")
        if is_on:
            key = self._stack.key_for("speech")
            self._stack.toast(tr("Speech is on. {key} turns it off.", key=key))
        else:
            self._stack.toast(tr("Speech is off."))
        self.arcade.store({("speech",): is_on})

    def _new_narrator(self) -> Narrator:
        from typein._desktop.voice import Voice  # noqa: PLC0415 (speech is usually off)
        from typein._screens.speech.narrator import Narrator  # noqa: PLC0415 (likewise)

        return Narrator(self.shell, self._voice or Voice())

    def _stop_game(self, fault: PluginFault) -> None:
        """Close the topmost screen that runs a plugin, and say what went wrong."""
        will_come_back = False
        for screen in reversed(self._stack.screens):
            if screen.runs_plugin:
                if self._reloader:
                    will_come_back = self._reloader.remember_round(screen)
                screen.on_plugin_fault()
                screen.close()
                break
        if self._stack.screens and self._stack.top.show_fault(fault):
            return
        if self._reloader and will_come_back:
            self._reloader.show_mistake(fault)
        else:
            details = tr("The details are in {log}", log=self.arcade.paths.log)
            self._show_message(tr("The game had to stop"), f"{fault}\n\n{details}")

    def _confirm_quit(self) -> None:
        problems = self._save_everything()
        if problems:
            self.ask_to_quit()
            return
        answers = Button(tr("Quit"), self.ask_to_quit, "y"), Button(tr("Stay"), letter="n")
        text = tr("Your games, scores and settings are saved.")
        self._show_message(tr("Quit the arcade?"), text, *answers)

    def _show_message(self, title: str, text: str, *answers: Button) -> None:
        from typein._ui.dialogs import Message  # noqa: PLC0415 (not for the first screen)

        Message(self._stack, title, text, *answers).open()

    def _save_everything(self) -> list[str]:
        """Store all unsaved work, and return the reasons for whatever could not be stored."""
        problems = []
        for screen in self._stack.screens[::-1]:
            try:
                screen.save_work()
            except UserError as error:
                problems.append(str(error))
        self.arcade.retry()
        self.storage.write_queue.flush()
        reasons = [*problems, *self.storage.write_queue.at_risk, self.arcade.unsaved]
        return [reason for reason in reasons if reason]

    def _recover(self) -> None:
        self.storage.recover(self.arcade.registry.games)

    def _announce_recovered(self) -> None:
        """Tell the plugins of a round whose ending a crash had cut short."""
        from typein._store import round_events  # noqa: PLC0415 (the gallery does not need it)

        registry = self.arcade.registry
        round_ = self.storage.recovered.pop(0).unannounced_round(registry.games)
        if round_ and (remarks := round_events.announce_finish(registry.hooks, round_)):
            self._stack.toast(" ".join(remarks))

    def _beep(self, tune: Tune) -> None:
        settings = self.arcade.settings
        if tune and settings.get("volume") and not settings.get("mute"):
            self._speaker.play(tune, settings.get("volume"))

    def _watch(self) -> None:
        """Look for whatever sends no event: gamepads, edited files and edited plugins."""
        self._driver.call_later("watch", WATCH_SECONDS, self._watch)
        with self.shell.in_background():
            self.pads.start_if_wanted()
            while self.storage.recovered:
                self._announce_recovered()
            if self._narrator:
                self._narrator.look_for_problem()
            if self._file_watch.check():
                self.shell.redraw()
            if self._reloader:
                self._reloader.check()
            elif any(plugin.editable for plugin in self.arcade.registry.plugins):
                from typein._screens.reloading import Reloader  # noqa: PLC0415 (only authors need it)

                self._reloader = Reloader(self._stack, self.arcade, self.routes)
                self._reloader.check()  # notes how the files stand now
