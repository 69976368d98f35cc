"""The loop: an event goes to the top screen, and then the window is drawn again.

Events come from a driver, such as the one in tk/, to `Shell.receive`. `Shell` decides when to draw,
and `Dispatcher` decides who gets each event.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from typein._base.clock import LONGEST_GAP
from typein._base.errors import UserError
from typein._base.working import working_shown_by
from typein._ui.clicks import ClickTracker
from typein._ui.display import Display
from typein._ui.driver import Driver
from typein._ui.events import (
    FULL_SCREEN,
    GLOBAL_COMMANDS,
    Action,
    Close,
    Device,
    Drop,
    EditorChange,
    EditorRefusal,
    Event,
    Focus,
    Intent,
    Phase,
    Pointer,
    Press,
    Release,
    Resize,
    Scroll,
    TextInput,
)
from typein._ui.node import Node, Role
from typein._ui.screen import Preferences, Screen, ScreenStack


class Application(Protocol):
    """What the shell asks of the program that it runs."""

    def buzz(self) -> None:
        """Play the sound of an error."""

    def show_error(self, error: UserError) -> None: ...

    def on_crash(self, error: BaseException) -> None:
        """Handle an exception that is not a UserError."""

    def on_drawn(self) -> None: ...

    def on_last_screen_closed(self) -> None: ...

    def on_global_command(self, name: str) -> None:
        """Carry out a command that means the same on any screen."""

    def on_drop(self, items: Sequence[str]) -> None:
        """Open the files, or the piece of text, that were dropped on the window."""

    def on_paste(self, text: str, *, is_typing: bool) -> bool:
        """Use pasted text, or return False to let the top screen have it."""

    def ask_to_quit(self) -> None: ...

    def quit(self) -> None: ...


class Shell:
    """Joins a driver to a stack of screens, and draws them whenever they may have changed."""

    def __init__(self, driver: Driver, preferences: Preferences, app: Application) -> None:
        self.stack = ScreenStack(driver, preferences, app.buzz, self.redraw)
        self.display = Display(driver, self.stack)
        self._driver = driver
        self._app = app
        self._dispatcher = Dispatcher(self.stack, self.display, app)
        self._is_stale = False  # whether a new picture has been asked for
        self._drawn_screen: Screen | None = None  # the top one, in the last picture
        self._last_awake = self._read_clocks()
        driver.connect(self.receive, self._on_crash)

    def receive(self, event: Event) -> None:
        """Handle an event from the driver or from a gamepad."""
        match event:
            case Resize():
                self.stack.size = event.width, event.height
                self.redraw()
            case Close(can_ask=True):
                with self.handling():
                    self._app.ask_to_quit()
            case Close():
                self._app.quit()
            case Release():
                self._on_release(event)
            case Focus() if event.is_in_front == self.stack.is_in_front:
                pass
            case _:
                self._on_input(event)

    @contextmanager
    def handling(self) -> Iterator[None]:
        """Run a screen's code: a UserError reaches the player, and the window is drawn again."""
        with self.in_background():
            yield
        self.redraw()

    @contextmanager
    def in_background(self) -> Iterator[None]:
        """Run code so that a UserError reaches the player, without drawing the window again.

        Enter this at least once a second, since a long gap is taken for sleep.
        """
        with working_shown_by(self._show_working):
            try:
                self._notice_sleep()
                yield
            except UserError as error:
                self._app.show_error(error)
        self._last_awake = self._read_clocks()  # long work is not sleep

    def redraw(self) -> None:
        """Ask for a new picture, which is drawn once no input is waiting."""
        if not self._is_stale:
            self._is_stale = True
            self._driver.call_later("cycle", None, self._advance_and_draw)

    def _on_input(self, event: Event) -> None:
        if isinstance(event, Pointer):
            self.display.pointer = event
        # These act on nodes, so they must meet whatever the last input has brought about.
        needs_tree = isinstance(event, Pointer) or (isinstance(event, Press) and event.pad)
        # A screen that has just opened may not know what it holds until it is laid out.
        has_new_screen = bool(self.stack.screens) and self.stack.top is not self._drawn_screen
        if self._is_stale and (needs_tree or (isinstance(event, Press) and has_new_screen)):
            self._advance_and_draw()
        with self.handling():
            if self.stack.screens:
                self._dispatcher.deliver(event)

    def _on_release(self, release: Release) -> None:
        # Most releases change nothing, and drawing for them would double the cost of each key.
        with self.in_background():
            if self.stack.screens and self.stack.top.on_release(release):
                self.redraw()

    def _advance_and_draw(self) -> None:
        """Let the top screen do what is due, draw the window, and set a timer for the next time."""
        stack = self.stack
        if not stack.screens:
            self._app.on_last_screen_closed()
        if not stack.screens or stack.size is None:
            self._is_stale = False
            return

        self._is_stale = True  # so that nothing below asks for a second picture
        screens_before = stack.screens.copy()
        next_due = None
        self._poll()
        with self.in_background():
            wait = stack.top.advance() if stack.screens else None
            if wait is not None:
                next_due = stack.now() + wait
        if stack.screens == screens_before:
            with self.in_background():
                if self.display.draw(stack.size):
                    self._drawn_screen = stack.top
                    self._app.on_drawn()
        self._is_stale = False

        if stack.screens != screens_before:
            self.display.input_tree = None
            self.redraw()
        elif next_due is not None:
            wait = max(0.0, next_due - stack.now())
            self._driver.call_later("cycle", wait, self._advance_and_draw)

    def _poll(self) -> None:
        """Poll every open screen, and set a timer for the first that wants it again."""
        waits = []
        for screen in self.stack.screens.copy():
            with self.in_background():
                if screen in self.stack.screens:
                    waits.append(screen.poll())
        if due := [wait for wait in waits if wait is not None]:
            self._driver.call_later("poll", min(due), self._poll)

    def _show_working(self) -> None:
        self.display.show_busy_sign()
        self.redraw()  # which takes the sign away, once the work is done

    def _notice_sleep(self) -> None:
        """Interrupt the top screen if the computer has slept since the last call."""
        before = self._last_awake
        self._last_awake = self._read_clocks()
        gap = max(now - then for now, then in zip(self._last_awake, before, strict=True))
        if gap > LONGEST_GAP and self.display.tree and self.stack.screens:
            self.stack.top.on_interrupted()

    def _read_clocks(self) -> tuple[float, float]:
        """Return the time on both clocks. On some systems, only the wall clock runs in sleep."""
        return self._driver.now(), self._driver.wall_time()

    def _on_crash(self, error: BaseException) -> None:
        self._is_stale = False
        self.display.input_tree = None
        self._app.on_crash(error)


class Dispatcher:
    """Gives each event to the top screen, to the application, or to the window itself."""

    def __init__(self, stack: ScreenStack, display: Display, app: Application) -> None:
        self._stack = stack
        self._display = display
        self._app = app
        self._clicks = ClickTracker()

    def deliver(self, event: Event) -> None:
        screen = self._stack.top
        pan = self._display.pan(screen)
        match event:
            case Press():
                self._stack.on_pad = event.device is Device.PAD
                self._deliver_press(event)
            case TextInput():
                screen.on_text(event)
            case EditorChange() if event.on_change:
                event.on_change()
            case EditorRefusal():
                self._app.show_error(event.error)
            case Scroll():
                if not pan.scroll(event.right, event.down):
                    screen.on_scroll(event)
            case Drop():
                self._app.on_drop(event.items)
            case Pointer():
                if event.phase is Phase.DOWN:
                    self._stack.on_pad = event.device is Device.PAD
                tree = self._display.input_tree
                view = self._display.view
                if tree and view:
                    self._clicks.handle(event, screen, tree, view.scale, pan.offset)
            case Focus():
                self._stack.is_in_front = event.is_in_front
                if not event.is_in_front:
                    self._clicks.let_go()
                    screen.on_interrupted()

    def _deliver_press(self, press: Press) -> None:
        """Offer a press to the window, the top screen and the application, until one uses it."""
        screen = self._stack.top
        intent = Intent.of(press, self._stack.preferences.command(press))
        if self._turn_page(intent) or self._paste(intent) or screen.on_press(press):
            return
        if press.text and screen.on_text(TextInput(press.text, press.digit, press.device)):
            return
        if self._open_screen_keyboard(press, intent):
            return
        if intent.command not in GLOBAL_COMMANDS:
            screen.on_intent(intent)
        elif intent.command == FULL_SCREEN and not intent.is_repeat:
            self._stack.toggle_full_screen()
        elif not intent.is_repeat:
            self._app.on_global_command(intent.command)

    def _turn_page(self, intent: Intent) -> bool:
        """Page through a screen that is too large for the window. Return whether it moved."""
        if intent.action not in (Action.PAGE_UP, Action.PAGE_DOWN):
            return False
        _, direction = intent.direction(page=1)
        return self._display.pan(self._stack.top).turn_page(direction)

    def _paste(self, intent: Intent) -> bool:
        """Offer pasted text to the application. Return whether it was taken."""
        if intent.action is not Action.PASTE or intent.is_repeat:
            return False
        tree = self._display.input_tree
        has_caret = bool(tree and tree.find(Role.CARET))
        focused = self._focused_node()
        is_typing = has_caret and (not focused or focused.role is Role.TEXT_BOX)
        return self._app.on_paste(self._stack.clipboard(), is_typing=is_typing)

    def _open_screen_keyboard(self, press: Press, intent: Intent) -> bool:
        """Open the keyboard if a gamepad has accepted a text box. Return whether one has."""
        if press.device is not Device.PAD or intent.action is not Action.ACCEPT:
            return False
        focused = self._focused_node()
        if not focused or focused.role is not Role.TEXT_BOX:
            return False
        if not press.is_repeat:
            from typein._ui.screen_keyboard import ScreenKeyboard, type_over  # noqa: PLC0415 (pads)

            type_in_box = partial(type_over, self._stack.top)
            ScreenKeyboard(self._stack, focused.label, focused.value, type_in_box).open()
        return True

    def _focused_node(self) -> Node | None:
        tree = self._display.input_tree
        return tree.focused() if tree else None
