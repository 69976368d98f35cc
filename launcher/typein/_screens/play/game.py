"""The screen of a round in play: its board, what stands around it, and the launcher's commands."""

from functools import partial
from typing import Any, Protocol

from typein._api.bots import Advice
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._desktop.sound import COUNTDOWN_TUNE
from typein._graphics.camera import Camera
from typein._graphics.scene import Box
from typein._play.live_round import POLL_SECONDS
from typein._plugins.player_names import display_name
from typein._screens.board_view import BoardView
from typein._screens.descriptions import round_facts
from typein._screens.pad_watch import PadSeating
from typein._screens.play import key_hints, panel, play_layout
from typein._screens.play.caption import Caption, Countdown
from typein._screens.play.game_input import GameInput
from typein._screens.play.handover import HandoverScreen
from typein._screens.preferences import PlayerPreferences
from typein._screens.services import Beep
from typein._store.arcade import Arcade
from typein._store.controls import LAUNCHER_CONTROLS, LEAVE, Keymap, main_key
from typein._store.session import Session
from typein._ui.clicks import DOUBLE_CLICK_SECONDS
from typein._ui.events import (
    ACCEPT_ACTIONS,
    Action,
    Intent,
    Phase,
    Pointer,
    Press,
    Release,
    Scroll,
    TextInput,
)
from typein._ui.key_bar import Hint, key_bar
from typein._ui.node import Callback, Node, Role
from typein._ui.rows import Button
from typein._ui.screen import Screen, Ui
from typein._ui.screen_keyboard import ScreenKeyboard
from typein._ui.viewport import Viewport

RESULT_DELAY = 0.3  # seconds for which the final position stands alone


class GameScreenOwner(Protocol):
    """What a game screen asks of the `PlayMode` that opened it."""

    restart_label: str  # untranslated

    def restart(self) -> None: ...

    def pause(self) -> None: ...

    def leave(self) -> None: ...

    def show_help(self) -> None: ...

    def show_result(self) -> None: ...


class GameScreen(Screen):
    """Shows a session, to which it listens, and hands the player's input to `GameInput`."""

    runs_plugin = True
    areas: play_layout.PlayAreas  # set by prepare_layout

    def __init__(
        self,
        ui: Ui,
        session: Session,
        camera: Camera,
        arcade: Arcade,
        beep: Beep,
        seating: PadSeating,
        owner: GameScreenOwner,
    ) -> None:
        super().__init__(ui)
        self.session = session
        self.round = session.round
        self.board = BoardView(camera)
        self.board.show_to(session.hot_seat.viewer)
        self.preferences = PlayerPreferences(arcade, self.round.game, current_round=self.round)
        self.added_commands: dict[str, Callback] = {}  # by whatever else follows this round
        self._arcade = arcade
        self._beep = beep
        self._owner = owner
        self._facts = round_facts(self.round)
        self._hot_seat = session.hot_seat
        self._usable_controls = key_hints.UsableControls(session, self.board)
        self._last_step_at = 0.0
        self._is_hint_waiting = False  # for the person who asked to take the keyboard back
        self._is_on_top = False
        self._result_due: float | None = None
        self._has_shown_result = False
        self.countdown = Countdown(ui.now, partial(beep, COUNTDOWN_TUNE), self._start_clock)
        self.caption = Caption(session, self.countdown)
        self.input = GameInput(
            ui, session, arcade, seating, self.board, self.caption, self.commands
        )
        session.listeners.append(self)
        session.skips_animations = self._reduces_motion

    @property
    def keymap(self) -> Keymap:
        """The keys of the device that was used last."""
        return self._arcade.settings.keymap(self.round.game, self.round, on_pad=self.ui.on_pad)

    @property
    def shows_board(self) -> bool:
        """Whether the board is drawn. A pause must not leave it in view."""
        return self._is_on_top or self.round.result is not None

    def commands(self) -> dict[str, Button]:
        """Return the launcher's commands that apply to this round, in the pause menu's order."""
        callbacks: dict[str, Callback] = {
            "help": self._owner.show_help,
            "new": self._owner.restart,
            LEAVE: self._owner.leave,
            "pause": self._owner.pause,
            "mute": self._toggle_mute,
        }
        if self.session.can_hint:
            callbacks["hint"] = self._ask_for_hint
        if self.session.can_overlay:
            callbacks["overlay"] = self.session.toggle_overlay
        callbacks |= self.added_commands
        if self.session.can_undo:
            callbacks["undo"] = self._undo
            callbacks["redo"] = self._redo
        labels = {name: LAUNCHER_CONTROLS[name].label for name in callbacks}
        labels["new"] = self._owner.restart_label
        return {name: Button(tr(labels[name]), callback) for name, callback in callbacks.items()}

    def play_hints(self) -> list[Hint]:
        """Return the key bar's hints for the game's own controls."""
        if self._hot_seat.awaited:
            return [Hint(Action.ACCEPT, tr("Pass the keyboard"), self._pass_keyboard)]
        return key_hints.play_hints(
            self.session,
            self.keymap,
            self._usable_controls.names,
            self.input.use_control,
            has_cursor=self.board.cursor is not None,
        )

    # What happens in the window

    def on_shown(self) -> None:
        self._is_on_top = True
        self.session.live_round.pause()
        self.session.wake_bots()
        if self._hot_seat.awaited:
            return
        if self._is_hint_waiting:
            self._ask_for_hint()
        if not self.round.is_real_time:
            self.session.resume()
        elif not self.caption.held_text:
            self.countdown.start()

    def on_covered(self) -> None:
        self._is_on_top = False
        self.input.let_go()
        if not any(isinstance(screen, ScreenKeyboard) for screen in self.ui.screens):
            self._hot_seat.look_away()
            self._follow_viewer()
        self.save_work()

    def save_work(self) -> None:
        self.countdown.stop()
        self.session.pause()

    def on_interrupted(self) -> None:
        if not self.round.result:
            self._owner.pause()

    def on_plugin_fault(self) -> None:
        self.session.give_up()

    def show_error(self, error: UserError) -> bool:
        """Show an error, such as the reason why a move is illegal, in the caption."""
        self.caption.show_objection(str(error))
        self.ui.buzz()
        return True

    def on_press(self, press: Press) -> bool:
        if self._hot_seat.awaited and Intent.of(press, None).action in ACCEPT_ACTIONS:
            if not press.is_repeat:
                self._pass_keyboard()
            return True
        return self.input.on_press(press)

    def on_release(self, release: Release) -> bool:
        return self.input.on_release(release)

    def on_text(self, typed: TextInput) -> bool:
        """Take text that an input method has composed, which comes from no key."""
        if not self.input.answer.wants_words:
            return False
        self.input.answer.add_text(typed.text)
        return True

    def on_pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if self._hot_seat.awaited and pointer.phase is Phase.DOWN:
            self._pass_keyboard()
        else:
            self.input.on_pointer(pointer)

    def on_scroll(self, scroll: Scroll) -> None:
        self.board.scroll(scroll.right, scroll.down)

    def advance(self) -> float | None:
        waits = [
            self.countdown.advance(),
            self.advance_session(),
            self.board.effects.advance(self.ui.now()),
        ]
        if self._hot_seat.awaited and not self._hot_seat.viewer:
            self._open_handover()
        elif self.round.result:
            waits.append(self._show_result_when_due())
        elif self.round.is_stopwatch_due and self.session.live_round.running:
            waits.append(1 - self.round.ms / 1000 % 1)  # until the stopwatch's next second
        return min((wait for wait in waits if wait is not None), default=None)

    def advance_session(self) -> float | None:
        return self.session.advance()

    # What happens in the session

    def on_step(self, before: Any, after: Any) -> None:
        self._last_step_at = self.ui.now()
        self._follow_viewer()
        self.caption.clear()
        if not self.round.is_real_time:
            self.board.picked = ""
        tunes = self.round.game.config.sounds
        sounds = self.board.camera.sounds(before, after, is_overheard=self._hot_seat.is_needed)
        self._beep(tuple(note for sound in sounds for note in tunes.get(sound, ())))
        if not self._reduces_motion():
            effects = self.board.camera.effects(before, after)
            self.board.effects.start(effects, self.ui.now(), self.round.delay)

    def on_hint(self, hint: Advice) -> None:
        self.board.set_cursor(self.board.frame.cell_by_move.get(hint.move or ""))
        self.input.answer.suggest(hint.move or "")
        if self.round.is_real_time or not hint.move:  # the next tick would wipe a caption unread
            self.ui.toast(hint.text or hint.move or tr("Nothing to advise just now."))

    def on_undo_or_redo(self) -> None:
        self._result_due = None
        self._has_shown_result = False
        self.board.picked = ""
        self.caption.objection = ""
        self.on_shown()

    # Layout

    def prepare_layout(self, view: Viewport) -> None:
        self.board.shows_cursor = self.session.seat is not None
        self._usable_controls.update()
        self.areas = self.arrange(view)
        if not self.areas.panel:
            caption = self.caption.message(with_countdown=True)
            self.areas = self.areas.making_way_for(view, caption.text)
        self.board.fit(view, self.areas.board)

    def arrange(self, view: Viewport) -> play_layout.PlayAreas:
        """Return where the board, the caption and any panel stand."""
        areas = play_layout.arrange(view, self.board, is_lesson=bool(self.session.lesson))
        if self._has_shown_result:
            return play_layout.arrange_for_result(view, self.board, areas)
        return areas

    def focus_box(self, view: Viewport, tree: Node) -> Box | None:
        if cursor := self.board.cursor:
            return Box(*(length // view.scale for length in self.board.box_of(cursor)))
        return self.areas.middle_of_board

    def layout(self, view: Viewport) -> Node:
        areas = self.areas
        children = []
        if self.shows_board:
            children.append(self._layout_board(view))
        if self._is_on_top and areas.panel:
            children.append(self._layout_panel(view, areas.panel))
        if self._is_on_top and not self.round.result:
            words, ink = self.caption.message(with_countdown=not areas.has_wide_panel)
            if self.round.is_animating and self.session.people and not words:
                words = f"{main_key(self.keymap.skip)}: {tr('Skip')}"
            children.append(play_layout.caption_line(view, areas.caption, words, ink))
        if self._is_on_top and self.input.answer.wants_words:
            children.append(Node(Role.CARET, areas.caption))
        children.append(self._layout_key_bar(view))
        return Node(Role.SCREEN, view.bounds, self.round.game.title, children=children)

    def _layout_board(self, view: Viewport) -> Node:
        painter = self._arcade.painter(self.round.game)
        has_scanlines = self._arcade.settings.get("scanlines")
        return self.board.layout(view, painter, has_scanlines, *self.session.advisers.advice)

    def _layout_panel(self, view: Viewport, box: Box) -> Node:
        game = self.round.game
        lesson = self.session.lesson
        if self.countdown.count and self.areas.has_wide_panel:
            header = panel.countdown_header(box, self.countdown.count)
        else:
            facts = [lesson.title] if lesson else self._facts
            header = panel.title_header(view, box, game.title, tuple(facts))
        footer = [] if self.board.cursor else panel.key_list(view, box, self.round, self.keymap)
        if lesson:
            footer.append(panel.lesson_text(view, box, lesson.text, footer))
        gauges = panel.gauges_of(self.round, self.board.frame)
        return panel.side_panel(view, box, header, gauges, self._arcade.painter(game), footer)

    def _layout_key_bar(self, view: Viewport) -> Node:
        answer = self.input.answer
        is_over = self.round.result is not None
        commands = key_hints.command_hints(self.commands(), self.keymap, is_over=is_over)
        left = [*answer.hints(), *self.play_hints(), *commands.left]
        right = commands.right
        if answer.wants_words and not self.ui.on_pad:
            left = key_hints.with_ctrl(left)
            right = key_hints.with_ctrl(right)
        status = play_layout.status_text(self.board.frame, has_panel=bool(self.areas.panel))
        return key_bar(view, left, right, status)

    # Passing the keyboard, in a game with secrets

    def _follow_viewer(self) -> None:
        """If someone else is looking now, clear away all that was meant for the last viewer."""
        last_viewer = self.board.camera.viewer
        if last_viewer == self._hot_seat.viewer:
            return
        self.board.show_to(self._hot_seat.viewer)
        self.session.advisers.forget()
        self.caption.objection = ""
        if last_viewer:
            self.ui.toast("")  # it may hold a hint

    def _pass_keyboard(self) -> None:
        # Any sooner, it is a second press of what made the move, whose result nobody has seen.
        if self._hot_seat.viewer and self.ui.now() >= self._last_step_at + DOUBLE_CLICK_SECONDS:
            self._hot_seat.let_go()
            self._follow_viewer()

    def _open_handover(self) -> None:
        names = {
            seat: display_name(self.round.game, self.round.players[seat].name)
            for seat in self._hot_seat.awaited
        }
        HandoverScreen(self.ui, names, self._hand_to, self._owner.leave).open()

    def _hand_to(self, seat: str) -> None:
        self._hot_seat.hand_to(seat)
        self._follow_viewer()

    # Commands and timers

    def _reduces_motion(self) -> bool:
        return bool(self._arcade.settings.get("reduce_motion"))

    def _start_clock(self) -> None:
        self.session.resume()
        self.input.use_held_controls()  # their keys went down during the countdown

    def _show_result_when_due(self) -> float | None:
        """Show the result after a pause, once the score is stored. Return any seconds to wait."""
        now = self.ui.now()
        if self._result_due is None:
            self._result_due = now + RESULT_DELAY
        if now < self._result_due:
            return self._result_due - now
        if not self.session.is_stored:
            return POLL_SECONDS
        if not self._has_shown_result:
            self._has_shown_result = True
            self._owner.show_result()
        return None

    def _ask_for_hint(self) -> None:
        self.caption.clear()
        self._is_hint_waiting = bool(self._hot_seat.awaited and self.session.seat)
        self.session.ask_hint()

    def _toggle_mute(self) -> None:
        is_muted = not self._arcade.settings.get("mute")
        self.ui.toast(tr("Sound off") if is_muted else tr("Sound on"))
        self._arcade.store({("mute",): is_muted})

    def _undo(self) -> None:
        if not self.session.undo():
            raise UserError(tr("There is nothing to undo."))

    def _redo(self) -> None:
        if not self.session.redo():
            raise UserError(tr("There is nothing to redo."))
