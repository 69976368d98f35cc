"""A driver with no window, for tests and scripts."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from typein._graphics.scene import Box, Patch
from typein._ui.code_editor import CodeEditor, EditorPlace, Language, press_for_screen
from typein._ui.events import Device, EditorChange, Event, Press, TextInput
from typein._ui.headless_editor import HeadlessEditor

SHORTEST_WAIT = 0.001  # as in Tk


class _Timer(NamedTuple):
    due: float
    callback: Callable[[], object]


class HeadlessDriver:
    """A `Driver` that keeps its picture in memory, and whose clock moves only when told to."""

    def __init__(self) -> None:
        self.picture: Sequence[Patch] = ()
        self.flushed: list[Sequence[Patch]] = []  # the pictures shown in the middle of work
        self.editor_place: EditorPlace | None = None
        self.copied = ""
        self.selected = ""
        self.is_full_screen = False
        self.slept = 0.0  # seconds that only the wall clock has seen
        self._now = 0.0
        self._timers: dict[str, _Timer] = {}
        self._from_threads: deque[tuple[str, Callable[[], object]]] = deque()
        self._is_closed = False

    def send(self, event: Event) -> None:
        if not self._is_closed:
            self._call(lambda: self._receive(self._through_editor(event)))

    def pass_time(self, seconds: float) -> None:
        """Set off each timer that falls due, at its own moment."""
        while self._from_threads:
            name, callback = self._from_threads.popleft()
            self.call_later(name, None, callback)
        end = self._now + seconds
        while self._timers and not self._is_closed and self.next_due <= end:
            name = min(self._timers, key=lambda name: self._timers[name].due)
            timer = self._timers.pop(name)
            self._now = timer.due
            self._call(timer.callback)
        self._now = end

    @property
    def next_due(self) -> float:
        """The time at which the next timer goes off."""
        return min(timer.due for timer in self._timers.values())

    def connect(
        self, receive: Callable[[Event], None], report: Callable[[BaseException], None]
    ) -> None:
        self._receive = receive
        self._report = report

    def run(self) -> None:
        while not self._is_closed:
            self.pass_time(1)

    def close(self) -> None:
        self._is_closed = True

    def now(self) -> float:
        return self._now

    def wall_time(self) -> float:
        return self._now + self.slept

    def call_later(self, name: str, seconds: float | None, callback: Callable[[], object]) -> None:
        wait = 0.0 if seconds is None else max(seconds, SHORTEST_WAIT)
        self._timers[name] = _Timer(self._now + wait, callback)

    def call_from_thread(self, name: str, callback: Callable[[], object]) -> None:
        self._from_threads.append((name, callback))

    def show(self, patches: Sequence[Patch]) -> None:
        self.picture = patches

    def flush(self) -> None:
        self.flushed.append(self.picture)

    def expect_text(self, caret: Box | None) -> None:
        pass

    def new_editor(
        self, text: str, language: Language, on_change: Callable[[], object] | None
    ) -> CodeEditor:
        return HeadlessEditor(text, on_change)

    def show_editor(self, place: EditorPlace | None) -> None:
        self.editor_place = place

    def clipboard(self, *, selection: bool = False) -> str:
        return self.selected if selection and self.selected else self.copied

    def copy(self, text: str) -> None:
        self.copied = text

    def toggle_full_screen(self) -> None:
        self.is_full_screen = not self.is_full_screen

    def _through_editor(self, event: Event) -> Event:
        """Give typing to the editor that has the focus. Return what the shell is to hear of it."""
        place = self.editor_place
        is_typing = isinstance(event, Press | TextInput) and event.device is Device.KEYBOARD
        if not (is_typing and place and place.has_focus):
            return event
        editor = place.editor
        assert isinstance(editor, HeadlessEditor) and isinstance(event, Press | TextInput)
        before = editor.text
        if isinstance(event, TextInput) or event.text:
            editor.insert(event.text)
        elif for_screen := press_for_screen(event, is_read_only=editor.on_change is None):
            return for_screen
        else:
            editor.press(event.names[0], self.copied)
        return EditorChange(editor.on_change if editor.text != before else None)

    def _call(self, callback: Callable[[], object]) -> None:
        try:
            callback()
        except Exception as error:
            self._report(error)
