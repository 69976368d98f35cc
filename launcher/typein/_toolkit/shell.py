"""The loop: an event goes to the top screen, and then the screens are laid out and painted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Protocol
from weakref import WeakKeyDictionary

from typein._draw.scene import Box, Patch
from typein._files.errors import Refusal
from typein._system.clock import LONGEST_GAP
from typein._toolkit import notices
from typein._toolkit.clicks import Clicks
from typein._toolkit.driver import Driver
from typein._toolkit.events import (
    Close,
    Device,
    Drop,
    Event,
    Focus,
    Phase,
    Pointer,
    Press,
    Release,
    Resize,
    Scroll,
    Text,
)
from typein._toolkit.intent import EVERYWHERE, FULL_SCREEN, Action, Intent
from typein._toolkit.node import Look, Node, Role
from typein._toolkit.paint import paint
from typein._toolkit.pan import NOTCH, Pan
from typein._toolkit.screen import Preferences, Screen
from typein._toolkit.stack import Stack
from typein._toolkit.viewport import Viewport


class Owner(Protocol):
    """The program that the shell runs."""

    def buzz(self) -> None: ...

    def refused(self, refusal: Refusal) -> None: ...

    def crashed(self, error: BaseException) -> None: ...

    def drawn(self) -> None: ...

    def emptied(self) -> None:
        """The last screen has closed."""

    def command(self, name: str) -> None:
        """One of those that mean the same on any screen."""

    def dropped(self, things: Sequence[str]) -> None: ...

    def pasted(self, text: str, *, is_typing: bool) -> bool:
        """Whether it has a use for the text. If not, the top screen gets it."""

    def ask_to_quit(self) -> None: ...

    def quit(self) -> None: ...


class Shell:
    def __init__(self, driver: Driver, usual: Preferences, owner: Owner) -> None:
        self.stack = Stack(driver, usual, owner.buzz, self.redraw)
        self.view: Viewport | None = None
        self.tree: Node | None = None  # of all that is on screen
        self._driver, self._owner = driver, owner
        self._live: Node | None = None  # the part of the tree that takes input
        self._clicks = Clicks()
        self._pans: WeakKeyDictionary[Screen, Pan] = WeakKeyDictionary()
        self._pointer: Pointer | None = None
        self._is_stale = False
        self._last_awake = self._clocks()
        driver.connect(self.receive, self._crashed)

    def receive(self, event: Event) -> None:
        match event:
            case Resize():
                self.stack.size = event.width, event.height
                self.redraw()
            case Close(can_ask=True):
                with self.handling():
                    self._owner.ask_to_quit()
            case Close():
                self._owner.quit()
            case Release():
                self._release(event)
            case Focus() if event.is_in_front == self.stack.is_in_front:
                pass
            case _:
                if isinstance(event, Pointer):
                    self._pointer = event
                if isinstance(event, Pointer) or (isinstance(event, Press) and event.pad):
                    self.catch_up()
                with self.handling():
                    if self.stack.screens:
                        self._deliver(event)

    @contextmanager
    def handling(self) -> Iterator[None]:
        """Around all that a screen does: refusals reach the player, and the window is redrawn."""
        with self.in_background():
            yield
        self.redraw()

    @contextmanager
    def in_background(self) -> Iterator[None]:
        """The same with no redrawing. Do it at least once a second: a long gap is a sleep."""
        with self._driver.when_slow(self._busy_sign):
            try:
                self._notice_sleep()
                yield
            except Refusal as refusal:
                self._owner.refused(refusal)
        self._last_awake = self._clocks()  # long work is not sleep

    def _notice_sleep(self) -> None:
        """On some systems only the calendar runs on in sleep."""
        before, self._last_awake = self._last_awake, self._clocks()
        gap = max(now - then for now, then in zip(self._last_awake, before, strict=True))
        if gap > LONGEST_GAP and self.tree and self.stack.screens:
            self.stack.top.interrupted()

    def redraw(self) -> None:
        if not self._is_stale:
            self._is_stale = True
            self._driver.later("cycle", None, self._cycle)

    def catch_up(self) -> None:
        """Draw now, so that the input which follows meets what the last input brought about."""
        if self._is_stale:
            self._cycle()

    def _deliver(self, event: Event) -> None:
        screen = self.stack.top
        if isinstance(event, Press) or (isinstance(event, Pointer) and event.phase is Phase.DOWN):
            self.stack.on_pad = event.device is Device.PAD
        match event:
            case Press():
                self._press(event)
            case Text():
                screen.type(event)
            case Scroll() if not self._pan(screen).move(NOTCH * event.right, NOTCH * event.down):
                screen.scroll(event)
            case Drop():
                self._owner.dropped(event.things)
            case Pointer() if self._live and self.view:
                self._clicks.handle(
                    event, screen, self._live, self.view.scale, self._pan(screen).offset
                )
            case Focus():
                self.stack.is_in_front = event.is_in_front
                if not event.is_in_front:
                    self._clicks.let_go()
                    screen.interrupted()

    def _press(self, press: Press) -> None:
        screen = self.stack.top
        intent = Intent.of(press, self.stack.preferences.command(press))
        way = {Action.PAGE_UP: -1, Action.PAGE_DOWN: 1}.get(intent.action) if intent.action else 0
        if way and self._pan(screen).turn_page(way):
            return
        if self._is_pasted(intent) or screen.press(press):
            return
        if press.text and screen.type(Text(press.text, press.digit, press.device)):
            return
        if press.device is Device.PAD and intent.action is Action.ACCEPT and self._text_box:
            self._open_letters(screen, self._text_box, press)
        elif intent.command not in EVERYWHERE:
            screen.act(intent)
        elif intent.command == FULL_SCREEN and not intent.is_repeat:
            self._driver.toggle_full_screen()
        elif not intent.is_repeat:
            self._owner.command(intent.command)

    @property
    def _text_box(self) -> Node | None:
        """The one that has the focus."""
        focused = self._live and self._live.focused()
        return focused if focused and focused.role is Role.TEXT_BOX else None

    def _open_letters(self, screen: Screen, box: Node, press: Press) -> None:
        from typein._toolkit.letters import Letters, type_over

        if not press.is_repeat:
            Letters(self.stack, box.label, box.value, partial(type_over, screen)).open()

    def _is_pasted(self, intent: Intent) -> bool:
        if intent.action is not Action.PASTE or intent.is_repeat:
            return False
        focused, caret = (
            (self._live.focused(), self._live.find(Role.CARET)) if self._live else (None, None)
        )
        is_typing = bool(caret and (not focused or focused.role is Role.TEXT_BOX))
        return self._owner.pasted(self._driver.clipboard(), is_typing=is_typing)

    def _release(self, release: Release) -> None:
        """Most change nothing, and drawing for them would double the cost of each key."""
        with self.in_background():
            if self.stack.screens and self.stack.top.release(release):
                self.redraw()

    def _cycle(self) -> None:
        stack = self.stack
        if not stack.screens:
            self._owner.emptied()
        if not stack.screens or self.stack.size is None:
            self._is_stale = False
            return
        self._is_stale, screens, due = True, stack.screens[:], None
        with self.in_background():
            if (wait := stack.top.advance()) is not None:
                due = stack.now() + wait
        if stack.screens == screens:
            with self.in_background():
                self._draw(self.stack.size)
        self._is_stale = False
        if stack.screens != screens:
            self._live = None
            self.redraw()
        elif due is not None:
            self._driver.later("cycle", max(0.0, due - stack.now()), self._cycle)

    def _draw(self, size: tuple[int, int]) -> None:
        view, screens = self.stack.window(size), self.stack.visible
        for screen in screens:
            screen.fit(view.at_least(screen.least_size))
        *behind, top = [self._lay_out(screen, view) for screen in screens]
        front = [top]
        if words := self.stack.toast_text:
            at_foot = screens[0].runs_plugin
            toast = notices.toast(view, words, lambda: self.stack.toast(""), at_foot=at_foot)
            if toast.box.bottom > view.whole.bottom:
                self._tell_instead(words)
                return
            front.append(toast)
        back = Node(Role.GROUP, view.whole, children=behind, look=Look("paper"))
        self._live = Node(Role.GROUP, view.whole, children=front)
        self.view, self.tree = view, Node(Role.GROUP, view.whole, children=(back, self._live))
        pointer = self._pointer and (self._pointer.x // view.scale, self._pointer.y // view.scale)
        self._driver.show(paint(back, view) + paint(self._live, view, pointer))
        self._driver.expect_text(_caret(top, view))
        self._owner.drawn()

    def _lay_out(self, screen: Screen, window: Viewport) -> Node:
        view, pan = window.at_least(screen.least_size), self._pan(screen)
        tree = screen.layout(view)
        pan.fit(window, view.whole, None if view is window else screen.focus_box(view, tree))
        return pan.shown(window, tree)

    def _pan(self, screen: Screen) -> Pan:
        return self._pans.setdefault(screen, Pan())

    def _tell_instead(self, words: str) -> None:
        """A toast that is too long for the window becomes a dialog, which can scroll."""
        from typein._toolkit.dialogs import tell

        self.stack.toast("")
        tell(self.stack, "", words)

    def _clocks(self) -> tuple[float, float]:
        return self._driver.now(), self._driver.calendar()

    def _busy_sign(self) -> list[Patch]:
        return paint(notices.busy_sign(self.view), self.view) if self.view else []

    def _crashed(self, error: BaseException) -> None:
        self._is_stale, self._live = False, None
        self._owner.crashed(error)


def _caret(tree: Node, view: Viewport) -> Box | None:
    """Where typed text would go, in screen pixels."""
    caret = tree.find(Role.CARET)
    return caret.box.scaled(view.scale) if caret else None
