"""A round being played: the player's input goes to the session, and the board comes out."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from typein._api.bots import Advice
from typein._desktop.sound import COUNT
from typein._draw.scene import Box
from typein._files.errors import Refusal
from typein._language.words import tr
from typein._play.controllers import POLL
from typein._screens.board import DIRECTIONS, Board
from typein._screens.playing import bar, hud, panel
from typein._screens.playing.asking import Answer
from typein._screens.playing.countdown import Countdown
from typein._screens.playing.holding import HeldKeys
from typein._screens.playing.mouse import Mouse
from typein._screens.playing.pad_players import PadPlayers
from typein._screens.preferences import Chosen
from typein._screens.services import Beep
from typein._screens.setups import round_facts
from typein._toolkit.events import Phase, Pointer, Press, Release, Scroll, Text
from typein._toolkit.intent import EVERYWHERE, REMOVING, Intent
from typein._toolkit.key_bar import key_bar
from typein._toolkit.node import Callback, Node, Role
from typein._toolkit.rows import Button
from typein._toolkit.screen import Screen, Ui
from typein._toolkit.viewport import Viewport
from typein._user.arcade import Arcade
from typein._user.controls import LAUNCHER, LEAVE, Keymap, main_key
from typein._user.seating import Seating
from typein._user.session import Session

if TYPE_CHECKING:
    from typein._screens.speaking.commentary import Commentary
    from typein._screens.speaking.phrases import Speech

LAST_LOOK = 0.3  # seconds for which the final position stands alone


class GameLinks(NamedTuple):
    help: Callback
    pause: Callback
    leave: Callback
    restart: Button
    announce: Callback  # the result


class GameScreen(Screen):
    runs_plugin = True
    _stage: hud.Stage  # as it was last fitted

    def __init__(
        self,
        ui: Ui,
        session: Session,
        arcade: Arcade,
        beep: Beep,
        seating: Seating,
        links: GameLinks,
    ) -> None:
        super().__init__(ui)
        self.session, self.round = session, session.round
        self.board = Board(self.round)
        self.preferences = Chosen(arcade, self.round.game)
        self._arcade, self._beep, self._links = arcade, beep, links
        self._countdown = Countdown(ui.now, partial(beep, COUNT), self._start_clock)
        self._mouse = Mouse(self.board, session, self._control_of, self._use)
        self._held_keys, self.answer = HeldKeys(session), Answer(self.board, session)
        self._pads = PadPlayers(ui, session, arcade, seating)
        self._level = round_facts(self.round)
        self.commentary: Commentary | None = None  # while speech is on
        self._objection = ""
        self._is_on_top = self._shows_result = False
        self._held_with = ""
        self._result_due: float | None = None
        session.on_step, session.on_hint = self._stepped, self._show_hint

    def commands(self) -> dict[str, Button]:
        """The launcher's controls that apply to this round."""
        session, links = self.session, self._links
        offered: dict[str, tuple[bool, Callback]] = {
            "help": (True, links.help),
            "new": (True, links.restart.act),
            LEAVE: (True, links.leave),
            "pause": (True, links.pause),
            "mute": (True, self._toggle_mute),
            "hint": (session.can_hint, self._ask_hint),
            "overlay": (session.can_overlay, session.toggle_overlay),
            "around": (self._arcade.settings.get("speech"), self._look_around),
            "undo": (
                session.can_undo,
                partial(self._travel, session.undo, tr("There is nothing to undo.")),
            ),
            "redo": (
                session.can_undo,
                partial(self._travel, session.redo, tr("There is nothing to redo.")),
            ),
        }
        usual = {
            name: Button(tr(LAUNCHER[name].label), act) for name, (on, act) in offered.items() if on
        }
        return usual | {"new": links.restart}

    def hold(self, words: str) -> None:
        """Show these until the player does something. A real-time game waits for that."""
        self._countdown.stop()
        self._held_with = words

    def surfaced(self) -> None:
        self._is_on_top = True
        self.session.live_round.pause()
        self.session.wake_bots()
        if not self.round.live:
            self.session.resume()
        elif not self._held_with:
            self._countdown.start()

    def covered(self) -> None:
        self._is_on_top = False
        self._mouse.let_go()
        self._held_keys.forget()
        self.save_work()

    def save_work(self) -> None:
        self._countdown.stop()
        self.session.pause()

    def interrupted(self) -> None:
        if not self.round.result:
            self._links.pause()

    def faulted(self) -> None:
        self.session.give_up()

    def show_refusal(self, refusal: Refusal) -> bool:
        self._objection, self._held_with = str(refusal), ""
        if self.commentary:
            self.commentary.refused(self._objection)
        self.ui.buzz()
        return True

    def advance(self) -> float | None:
        played = self.round
        waits = [self._countdown.advance(), self.session.advance()]
        waits.append(self.board.effects.advance(self.ui.now()))
        if played.result:
            waits.append(self._conclude())
        elif played.timed and self.session.live_round.running:
            waits.append(1 - played.ms / 1000 % 1)
        return min((wait for wait in waits if wait is not None), default=None)

    def press(self, press: Press) -> bool:
        keymap = (
            self._pads.keymap(press.pad)
            if press.pad
            else self._arcade.settings.keymap_in(self.round)
        )
        control, command = keymap.meaning(press.names)
        if command in EVERYWHERE and not (press.text and self.answer.wants_words):
            return False
        if self.round.result or (
            press.pad and command != "pause" and self._pads.takes_a_seat(press)
        ):
            return True
        if press.pad and self.answer.spell(self.ui, Intent.of(press, None)):
            return True
        if self.answer.is_wanted and self.answer.take(Intent.of(press, None), press.text):
            return True
        repeats = control and self.round.game.config.controls[control].repeat
        if press.is_repeat and not (repeats or command in (*DIRECTIONS, "undo", "redo")):
            return True
        if self._held_with and self.round.live and command not in self.commands():
            self._held_with = ""
            self._countdown.start()
            return True
        is_skip = command != LEAVE and any(name in keymap.skip for name in press.names)
        if is_skip and self.session.skip():
            return True
        is_digit = self.round.game.config.coordinates and press.text.isdigit()
        if command in DIRECTIONS and not is_digit:  # as the keypad's are, with Num Lock on
            self.board.typed = self._objection = ""
            if not self.board.move_cursor(command) and self.commentary:
                self.commentary.bumped()
        elif control:
            if self._pads.may_play(press.pad, control) and self._held_keys.down(
                press.names[-1], control, press.pad
            ):
                self._use(control)
        elif command in self.commands():
            self.commands()[command].act()
        elif self.round.game.config.coordinates:
            self._type_coordinate(Intent.of(press, None))
        return True

    def release(self, release: Release) -> bool:
        return self._held_keys.up(release.names[-1], release.pad)

    def type(self, typed: Text) -> bool:
        """What an input method has composed comes from no key."""
        if is_taken := self.answer.wants_words:
            self.answer.add(typed.text)
        return is_taken

    def pointer(self, pointer: Pointer, under: list[Node]) -> None:
        if pointer.phase is Phase.UP:
            self._held_keys.up(pointer.button)
        if self._mouse.handle(pointer):
            self.press(Press((pointer.button,), device=pointer.device))

    def scroll(self, scroll: Scroll) -> None:
        self.board.scroll(scroll.right, scroll.down)

    def fit(self, view: Viewport) -> None:
        self.board.shows_cursor = self.session.seat is not None
        self._stage = hud.stage(view, self.board)
        if not self._stage.panel:  # a long message then takes its room from the board
            self._stage = hud.stage(view, self.board, self._message()[0])
        self.board.fit(view, self._stage.board)

    def focus_box(self, view: Viewport, tree: Node) -> Box | None:
        if cursor := self.board.cursor:
            return Box(*(length // view.scale for length in self.board.box_of(cursor)))
        return self._stage.board.centred(self._stage.board.h, self._stage.board.h)

    def layout(self, view: Viewport) -> Node:
        played, stage, children = self.round, self._stage, []
        if self._is_on_top or played.result:  # a pause must not leave the board in view
            painter, advice = self._arcade.painter(played.game), self.session.advisers.advice
            has_scanlines = self._arcade.settings.get("scanlines")
            children.append(self.board.layout(view, painter, has_scanlines, *advice))
        if self._is_on_top and stage.panel:
            children.append(self._panel(view, stage.panel))
        if self._is_on_top and not played.result:
            children.append(hud.message_line(view, stage.message, *self._message()))
        if self._is_on_top and self.answer.wants_words:
            children.append(Node(Role.CARET, stage.message))
        children.append(self._bar(view))
        return Node(Role.SCREEN, view.whole, played.game.title, children=children)

    def speeches(self, commentary: "Commentary", *, is_new: bool) -> Iterator["Speech"]:
        """What there is to say about the picture that has just been drawn."""
        session, keymap = self.session, self._keymap
        if is_new:
            hints = bar.play_hints(session, keymap, self._use, has_cursor=bool(self.board.cursor))
            keys = [f"{hint.key}: {hint.label}" for hint in hints if hint.key]
            yield commentary.introduction(keys, main_key(keymap.launcher["around"]))
        is_waiting = session.advisers.hint.is_thinking or not (session.seat or self._held_with)
        words, ink = self._message()
        if self._countdown.count:  # which may be in the panel
            words, ink = tr("Get ready: {count}", count=self._countdown.count), "accent"
        elif self.round.result or (is_waiting and ink == "dim"):
            words = ""
        yield from commentary.news(words, is_aside=ink == "dim")

    def _message(self) -> tuple[str, str]:
        """With its ink."""
        if self._held_with:
            return self._held_with, "accent"
        if self._countdown.count and not self._stage.panel:
            return tr("Get ready: {count}", count=self._countdown.count), "accent"
        return (self._objection, "danger") if self._objection else hud.message(self.session)

    def _panel(self, view: Viewport, box: Box) -> Node:
        played, lesson = self.round, self.session.lesson
        if self._countdown.count:
            head = panel.count(box, self._countdown.count)
        else:
            facts = [lesson.title] if lesson else self._level
            head = panel.heading(view, box, played.game.title, tuple(facts))
        foot = [] if self.board.cursor else panel.keys(view, box, played, self._keymap)
        if lesson:
            foot.append(panel.note(view, box, lesson.text, foot))
        gauges = panel.gauges_of(played, self.board.frame)
        return panel.panel(view, box, head, gauges, self._arcade.painter(played.game), foot)

    @property
    def _keymap(self) -> Keymap:
        """Of the device that was used last."""
        settings, played = self._arcade.settings, self.round
        return (
            settings.padmap(played, played.people) if self.ui.on_pad else settings.keymap_in(played)
        )

    def _bar(self, view: Viewport) -> Node:
        session, keymap, commands = self.session, self._keymap, self.commands()
        hints = [
            *(self.answer.hints() if self.answer.is_wanted else ()),
            *bar.play_hints(session, keymap, self._use, has_cursor=bool(self.board.cursor)),
            *bar.command_hints(session, keymap, commands, bar.USUAL),
        ]
        status = hud.status(view, self.board.frame, shows_gauges=bool(self._stage.panel))
        last = bar.command_hints(session, keymap, commands, bar.LAST)
        if self.answer.wants_words and not self.ui.on_pad:
            hints, last = bar.with_ctrl(hints), bar.with_ctrl(last)
        return key_bar(view, hints, last, status)

    def _use(self, name: str) -> None:
        """Work one of the game's own controls."""
        control = self.round.game.config.controls[name]
        move = control.move or self.board.offered(name)
        self.board.typed = ""
        if move or not (self.session.seat and self.board.pick()):
            self.session.play(control.seat or self.session.seat, move)

    def _start_clock(self) -> None:
        self.session.resume()
        for control in self._held_keys.controls:  # these went down during the countdown
            self._use(control)

    def _control_of(self, button: str) -> str | None:
        return self._arcade.settings.keymap_in(self.round).meaning([button])[0]

    def _type_coordinate(self, intent: Intent) -> None:
        if intent.digit and self.session.seat:
            self._objection = ""
            if control := self.board.type_digit(intent.digit):
                self._use(control)
        elif intent.action in REMOVING:
            self.board.typed = ""

    def _stepped(self, before: Any, after: Any) -> None:
        self._objection = self._held_with = ""
        if not self.round.live:
            self.board.picked = ""
        if self.commentary:
            self.commentary.stepped(before)
        tunes, names = self.round.game.config.sounds, self.board.camera.sounds(before, after)
        self._beep(sum((tunes.get(name, ()) for name in names), ()))
        if not self._arcade.settings.get("reduce_motion"):
            effects = self.board.camera.effects(before, after)
            self.board.effects.start(effects, self.ui.now(), self.round.delay)
        elif self.round.busy:
            self.session.live_round.skip()

    def _conclude(self) -> float | None:
        if self._result_due is None:
            self._result_due = self.ui.now() + LAST_LOOK
        if (left := self._result_due - self.ui.now()) > 0:
            return left
        if not self.session.is_stored:
            return POLL
        if not self._shows_result:
            self._shows_result = True
            self._links.announce()
        return None

    def _ask_hint(self) -> None:
        self._objection = self._held_with = ""
        self.session.ask_hint()

    def _show_hint(self, hint: Advice) -> None:
        self.board.go_to(self.board.frame.offering.get(hint.move or ""))
        self.answer.suggest(hint.move or "")
        if self.commentary:
            self.commentary.hinted(hint)
        if self.round.live or not hint.move:  # the next tick would wipe it unread
            self.ui.toast(hint.text or hint.move or tr("Nothing to advise just now."))

    def _look_around(self) -> None:
        if self.commentary:
            self.commentary.look_around()

    def _toggle_mute(self) -> None:
        is_muted = not self._arcade.settings.get("mute")
        self.ui.toast(tr("Sound off") if is_muted else tr("Sound on"))
        self._arcade.store({("mute",): is_muted})

    def _travel(self, go: Callback, refusal: str) -> None:
        if not go():
            raise Refusal(refusal)
        self._shows_result, self._objection, self._result_due = False, "", None
        self.board.picked = ""
        self.surfaced()
        if self.commentary:
            self.commentary.travelled()
