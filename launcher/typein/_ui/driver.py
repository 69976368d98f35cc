"""The interface between the toolkit and a window system. `tk` and `headless` implement it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from typein._graphics.scene import Box, Patch
from typein._ui.code_editor import CodeEditor, EditorPlace, Language
from typein._ui.events import Event


class Driver(Protocol):
    """A window with its event loop, its timers and the clipboard."""

    def connect(
        self, receive: Callable[[Event], None], report: Callable[[BaseException], None]
    ) -> None:
        """Send each event to `receive`, and each exception that a callback raises to `report`."""

    def run(self) -> None:
        """Run the event loop until the window is closed."""

    def close(self) -> None: ...

    def now(self) -> float:
        """Return the seconds on a steady clock."""

    def wall_time(self) -> float:
        """Return the seconds on the wall clock, which goes on while the computer sleeps."""

    def call_later(self, name: str, seconds: float | None, callback: Callable[[], object]) -> None:
        """Set or reset the timer of this name. With None, it goes off once no input is waiting."""

    def call_from_thread(self, name: str, callback: Callable[[], object]) -> None:
        """Have a timer go off once no input is waiting. This never holds up a calling thread."""

    def show(self, patches: Sequence[Patch]) -> None:
        """Replace the window's picture."""

    def flush(self) -> None:
        """Put the last picture on screen now, without running timers or taking input."""

    def expect_text(self, caret: Box | None) -> None:
        """Tell the input method where typed text will go, or with None that none is wanted."""

    def new_editor(
        self, text: str, language: Language, on_change: Callable[[], object] | None
    ) -> CodeEditor:
        """Return an editor that is not yet shown. Without `on_change`, it is read-only."""

    def show_editor(self, place: EditorPlace | None) -> None:
        """Show one editor over the picture, or none. With the focus, it gets the keys first."""

    def clipboard(self, *, selection: bool = False) -> str:
        """Return the text that was copied or, with `selection` on X11, whatever is selected."""

    def copy(self, text: str) -> None: ...

    def toggle_full_screen(self) -> None: ...
