"""What every mode of play shares: starting a round, and opening the dialogs around it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from typein._base.i18n import tr
from typein._desktop.sound import RECORD_TUNE
from typein._graphics.camera import Camera
from typein._play.championship import Championship
from typein._play.round import Round
from typein._plugins.config import Lesson
from typein._plugins.loaded_game import LoadedGame
from typein._screens.code_dialog import CodeDialog
from typein._screens.navigator import Navigator
from typein._screens.play.game import GameScreen
from typein._screens.play.handover import HandoverScreen
from typein._screens.play.result import ResultDetails, ResultDialog
from typein._screens.preferences import PlayerPreferences
from typein._screens.services import Services
from typein._store.controls import LAUNCHER_CONTROLS, LEAVE, main_key
from typein._store.daily import note_daily_played
from typein._store.new_rounds import challenge_of, next_level_options
from typein._store.people import People
from typein._store.round_events import FINISHED, announce_finish, announce_start
from typein._store.save_file import SaveFile
from typein._store.session import Session, was_race_at_last_move
from typein._ui.dialogs import Dialog, Message, show_message
from typein._ui.events import Action, Intent
from typein._ui.node import Callback
from typein._ui.rows import Button, Row
from typein._ui.screen import Screen, Ui


class PlayMode(ABC):
    """A way of playing a game, such as casually or in a championship.

    It decides which round comes next, what restarting means, and what a result offers.
    """

    restart_label = LAUNCHER_CONTROLS["new"].label
    screen_class = GameScreen
    session_class = Session
    screen: GameScreen  # of its latest round

    def __init__(self, services: Services, navigator: Navigator, game: LoadedGame) -> None:
        self.services = services
        self.navigator = navigator
        self.ui = services.ui
        self.arcade = services.arcade
        self.storage = services.storage
        self.people = People(self.arcade, self.storage)
        self._game = game

    @property
    def game(self) -> LoadedGame:
        """The game as it is now, since its plugin may have been reloaded."""
        return self.arcade.registry.games.get(self._game.id, self._game)

    @abstractmethod
    def result_details(self) -> ResultDetails:
        """Return what to show with the result of the round that has just ended."""

    @abstractmethod
    def restart(self) -> None:
        """Answer the player's request for a new game in the middle of a round."""

    def play(
        self,
        round_: Round,
        save_file: SaveFile | None = None,
        championship: Championship | None = None,
        lesson: Lesson | None = None,
    ) -> None:
        """Open a game screen for a round, or go back to the one that shows it already."""
        if self._is_already_open(round_, save_file):
            if isinstance(self.ui.screens[-1], PauseMenu):
                self.ui.screens[-1].close()
            return
        note_daily_played(self.storage, round_, self.arcade.registry.games)
        session = self.session_class(
            round_,
            self.storage,
            self.services.bot_process,
            save_file or self.storage.new_save_file(round_),
            championship,
            self.ui.now,
            lesson,
            was_race=was_race_at_last_move(round_),
        )
        is_continued = round_.step > 0 if championship else save_file is not None
        self.open_session(session, is_continued=is_continued)

    def open_session(self, session: Session, *, is_continued: bool) -> None:
        """Open a game screen for a session, and tell the plugins if its round is a new one."""
        services = self.services
        round_ = session.round
        if not (session.lesson or round_.result):
            session.on_first_ending = partial(self._announce_finish, round_)
            if not is_continued:
                announce_start(self.arcade.registry.hooks, round_)
        camera = Camera.of(round_)
        self.screen = self.screen_class(
            self.ui, session, camera, self.arcade, services.beep, services.seating, self
        )
        self.screen.open()

    # What the game screen asks for

    def pause(self) -> None:
        PauseMenu(self.ui, self.screen, self.last_pause_rows()).open()

    def last_pause_rows(self) -> list[Row]:
        """Return the rows that follow the game's commands in the pause menu."""
        navigator = self.navigator
        leave_label = tr("Leave") if self.screen.session.lesson else tr("Save and leave")
        return [
            Row(tr("Options"), callback=partial(navigator.open_options, self.game, in_play=True)),
            Row(tr("Keys"), callback=partial(navigator.open_keys, self.game)),
            Row(tr("Theme"), callback=partial(navigator.open_themes, self.game)),
            Row(leave_label, callback=self._close_round),
        ]

    def leave(self) -> None:
        """Leave the round, which is saved. Ask first only if the window would close with it."""
        session = self.screen.session
        if self.ui.screens[0] is self.screen and session.has_begun and not session.lesson:
            self.navigator.confirm_quit()
        else:
            self._close_round()

    def show_help(self) -> None:
        self.navigator.open_help(
            self.game,
            commands=self.screen.commands(),
            is_typing=self.screen.input.answer.wants_words,
            current_round=self.screen.round,
        )

    def show_result(self) -> None:
        session = self.screen.session
        may_animate = not self.arcade.settings.get("reduce_motion")
        watch_replay = partial(self.navigator.watch, session.round.copy())
        details = self.result_details()
        ResultDialog(self.ui, self.screen, details, watch_replay, may_animate=may_animate).open()
        if session.ending and session.ending.new_record:
            self.services.beep(RECORD_TUNE)

    # For the subclasses

    def open_themed(self, screen: Screen) -> None:
        """Open a screen with the game's own theme and keys."""
        screen.preferences = PlayerPreferences(self.arcade, self.game)
        screen.open()

    def ask_to_restart(self, begin: Callback) -> None:
        """Begin another round in this one's place, asking first if that would lose any moves."""
        restart = self.in_place_of_round(begin)
        if self.screen.session.has_begun:
            _RestartQuestion(self.ui, restart).open()
        else:
            restart()

    def in_place_of_round(self, begin: Callback) -> Callback:
        """Return a callback that closes the round, discards it if unfinished, and calls `begin`."""

        def leave_and_begin() -> None:
            self.screen.session.throw_away()
            self.screen.close()
            begin()

        return leave_and_begin

    def rematch_label(self) -> str:
        return tr("Next level") if next_level_options(self.screen.round) else tr("Another game?")

    def share(self) -> None:
        CodeDialog(self.ui, challenge_of(self.arcade.registry, self.screen.round)).open()

    def _announce_finish(self, round_: Round) -> list[str]:
        hooks = self.arcade.registry.hooks
        if hooks.is_implemented(FINISHED):
            self.storage.write_queue.flush()  # first, since a hook may crash the whole program
            assert self.screen.session.ending
            self.screen.session.ending.note_announced()
        return announce_finish(hooks, round_)

    def _is_already_open(self, round_: Round, save_file: SaveFile | None) -> bool:
        """Return whether this save or challenge is on show, as when a code is pasted twice."""
        covers = PauseMenu, HandoverScreen
        screens = [screen for screen in self.ui.screens if not isinstance(screen, covers)]
        top = screens[-1] if screens else None
        if not isinstance(top, GameScreen) or top.round.result:
            return False
        if save_file:
            return save_file.path == top.session.save_file.path
        return round_.challenge is not None and round_.challenge == top.round.challenge

    def _close_round(self) -> None:
        self.screen.close()
        if problems := self.screen.session.unsaved():
            advice = tr("It is kept, and will be tried again for as long as the arcade stays open.")
            words = "\n".join([*problems, "", advice])
            show_message(self.ui, tr("The game is not saved yet"), words)


class PauseMenu(Dialog):
    """The menu of a paused game, which lists its commands with their keys."""

    width = 200

    def __init__(self, ui: Ui, game_screen: GameScreen, last_rows: Sequence[Row]) -> None:
        super().__init__(ui, tr("Paused"))
        self._game_screen = game_screen
        self._commands = game_screen.commands()
        self._last_rows = last_rows

    def rows(self) -> Sequence[Row]:
        keys = {name: main_key(bound) for name, bound in self._game_screen.keymap.launcher.items()}
        command_rows = [
            Row(command.label, keys[name], self.after_closing(command.callback))
            for name, command in self._commands.items()
            if name not in ("pause", LEAVE)
        ]
        return [
            Row(tr("Resume"), keys["pause"], self.close),
            *command_rows,
            Row(tr("Full screen"), keys["fullscreen"], self.ui.toggle_full_screen),
            *self._last_rows,
        ]

    def buttons(self) -> Sequence[Button]:
        return ()

    def on_intent(self, intent: Intent) -> None:
        works_the_menu = intent.action in (Action.ACCEPT, Action.UP, Action.DOWN)
        if works_the_menu or intent.command not in {"pause", "help", "new"} & set(self._commands):
            super().on_intent(intent)
        elif not intent.is_repeat:
            self.close()
            if intent.command != "pause":
                self._commands[intent.command].callback()


class _RestartQuestion(Message):
    """Asks before a round is thrown away. The key that asked also says yes."""

    def __init__(self, ui: Ui, restart: Callback) -> None:
        words = tr(
            "The game in play will be thrown away. Press {key} again to do so.",
            key=ui.key_for("new"),
        )
        answers = Button(tr("New game"), restart, "y"), Button(tr("Keep playing"), letter="n")
        super().__init__(ui, tr("Start a new game?"), words, *answers, focus=1)

    def on_intent(self, intent: Intent) -> None:
        if intent.command == "new" and intent.action is None and not intent.is_repeat:
            yes, _ = self.buttons()
            yes.callback()
        else:
            super().on_intent(intent)
