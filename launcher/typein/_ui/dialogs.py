"""Dialogs, which are forms that float over another screen, and the usual kinds of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._ui.events import Action
from typein._ui.form import Form
from typein._ui.form_layout import FormLayout
from typein._ui.key_bar import Hint, key_bar
from typein._ui.node import Callback, Node, Role, Style
from typein._ui.row_layout import ROW_PADDING
from typein._ui.rows import Button, Row, gap
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport
from typein._ui.widgets import Title, fit_title, paragraph, shape, veil

TITLE_MARGIN = 7  # at least, which keeps a long title clear of the double frame
MAX_CENTRED_LENGTH = 110  # characters; a longer message reads better flush left


class _DialogAreas(NamedTuple):
    frame: Box
    title: Title
    title_box: Box
    rows: Box
    buttons_top: int


class Dialog(Form):
    """A form in a frame, over the screen beneath it."""

    is_floating = True
    width = 300
    background = "panel"
    dims_background = True  # whether the screen beneath is dimmed
    shows_focus = True
    fills_area = False  # as a panel does, in place of floating in the middle of `available_area`

    def __init__(self, ui: Ui, title: str) -> None:
        """Make a dialog, whose title must already be translated."""
        super().__init__(ui)
        self.title = title

    def after_closing(self, callback: Callback | None) -> Callback:
        """Return a callback that closes the dialog first, so that what it opens stays open."""

        def close_and_call() -> None:
            self.close()
            if callback:
                callback()

        return close_and_call

    def available_area(self, view: Viewport) -> Box:
        """Return the part of the window in which the dialog may stand."""
        return view.page

    def title_ink(self, view: Viewport) -> str:
        return "title" if self.background == "panel" else "ink"

    def layout_key_bar(self, view: Viewport) -> Node:
        hints = [Hint("↑↓←→", tr("Move")), Hint(Action.ACCEPT, tr("Choose"))]
        return key_bar(view, hints, [Hint(Action.BACK, tr("Back"), self.cancel)])

    def prepare_layout(self, view: Viewport) -> None:
        form, areas = self._measure(view)
        form.prepare_form(areas.rows.h)

    def layout(self, view: Viewport) -> Node:
        form, areas = self._measure(view)
        is_plain = self.background == "panel"  # on any other, only "ink" is sure to be legible
        edge = "wall" if is_plain else "ink"
        rows = areas.rows
        note = Box(
            rows.x + ROW_PADDING, rows.bottom + 3, rows.w - 2 * ROW_PADDING, form.note_height
        )
        children = (
            shape(areas.frame.inset(2), edge=edge),
            areas.title.layout(areas.title_box, self.title_ink(view), "centre"),
            form.rows(rows),
            paragraph(view, note, form.note, form.note_ink),
            form.buttons(rows.x, areas.buttons_top, centred=True),
        )
        style = Style(self.background, edge)
        dialog = Node(Role.DIALOG, areas.frame, self.title, children=children, style=style)
        dimming = veil(self.available_area(view).scaled(view.scale), view.rgb("paper"), b"\xc8")
        return Node(
            Role.SCREEN,
            view.bounds,
            children=(dialog, self.layout_key_bar(view)),
            patches=[dimming] if self.dims_background else [],
        )

    def _measure(self, view: Viewport) -> tuple[FormLayout, _DialogAreas]:
        area = self.available_area(view)
        largest = area.inset(2 if self.fills_area or view.is_low else 4)
        if self.fills_area:
            margin = 3
            frame_width = largest.w
        else:
            margin = 9 if view.is_narrow else 10
            frame_width = min(self.width, largest.w)
        width = frame_width - 2 * margin

        title_width = frame_width - 2 * max(margin, TITLE_MARGIN)
        title = fit_title(view, self.title, title_width)
        is_tight = view.is_low or self.fills_area
        title_height = title.height if is_tight else max(20, title.height)
        if not self.title:
            title_height = 0
        above_title = 6 if is_tight else 9
        above_rows = above_title + title_height + (1 if is_tight else 5)
        above_buttons = 3 if is_tight else 8
        below_buttons = 2 if is_tight else 8

        room = largest.h - above_rows - above_buttons - below_buttons
        form = FormLayout(
            self,
            self.all_rows(),
            view,
            width,
            width,
            self.background,
            is_active=self.shows_focus,
            height=room,
        )
        below_rows = form.note_height + form.buttons_height + below_buttons
        if form.buttons_height or view.is_low:
            below_rows += above_buttons
        wanted_height = above_rows + form.rows_height + below_rows
        height = largest.h if self.fills_area else min(wanted_height, largest.h)

        frame = area.centred(frame_width, height)
        left = frame.x + margin
        return form, _DialogAreas(
            frame=frame,
            title=title,
            title_box=frame.centred(title_width, title_height)._replace(y=frame.y + above_title),
            rows=Box(left, frame.y + above_rows, width, height - above_rows - below_rows),
            buttons_top=frame.bottom - form.buttons_height - below_buttons,
        )


class Message(Dialog):
    """A dialog with some text, and a button for each answer. Going back gives no answer."""

    width = 340

    def __init__(self, ui: Ui, title: str, text: str, *answers: Button, focus: int = 0) -> None:
        super().__init__(ui, title)
        self.text = text
        self._answers = answers or [Button(tr("OK"))]
        self.focus = focus

    def rows(self) -> Sequence[Row]:
        return [Row(self.text, centred=len(self.text) < MAX_CENTRED_LENGTH)]

    def buttons(self) -> Sequence[Button]:
        return [
            answer._replace(callback=self.after_closing(answer.callback))
            for answer in self._answers
        ]


def show_message(ui: Ui, title: str, text: str) -> None:
    Message(ui, title, text).open()


def confirm(ui: Ui, title: str, text: str, verb: str, callback: Callback) -> None:
    """Ask before doing something. Cancel has the focus, so that a stray Enter does nothing."""
    yes = Button(verb, callback, letter="y")
    no = Button(tr("Cancel"), letter="n")
    Message(ui, title, text, yes, no, focus=1).open()


class Prompt(Dialog):
    """A dialog that asks for a line of text. If `accept` raises UserError, it stays open."""

    width = 360

    def __init__(
        self, ui: Ui, title: str, text: str, label: str, value: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(ui, title)
        self._text = text
        self._label = label
        self._value = value
        self._accept = accept

    def rows(self) -> Sequence[Row]:
        text_box = Row(self._label, self._value, callback=self._submit, edit=self._set_value)
        return [Row(self._text), gap(), text_box]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("OK"), self._submit), Button(tr("Cancel"), self.cancel)]

    def _set_value(self, value: str) -> None:
        self._value = value

    def _submit(self) -> None:
        self.close()
        try:
            self._accept(self._value)
        except UserError:
            self.open()
            raise


class Menu(Dialog):
    """A dialog that lists things to do, and closes when one is chosen."""

    width = 230

    def __init__(self, ui: Ui, title: str, entries: Sequence[Row]) -> None:
        super().__init__(ui, title)
        self._entries = entries

    def rows(self) -> Sequence[Row]:
        return [
            row._replace(callback=self.after_closing(row.callback)) if row.callback else row
            for row in self._entries
        ]


class Progress(Dialog):
    """A dialog with a progress bar, for long work that can be cancelled."""

    width = 340
    status = ""
    share: float | None = None  # of the work that is done, if that is known

    def rows(self) -> Sequence[Row]:
        return [Row(self.status), gap(), Row(layout=self._layout_progress, height=10)]

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Cancel"), self.cancel)]

    def _layout_progress(self, view: Viewport, box: Box, has_focus: bool) -> Node:
        track = Box(box.x + 5, box.y, box.w - 10, box.h)
        inner = track.inset(2)
        if self.share is None:  # a block that runs to and fro
            swing = abs(self.ui.now() / 1.5 % 2 - 1)
            filled = inner._replace(x=inner.x + int(swing * (inner.w - 40)), w=40)
            value = ""
        else:
            filled = inner._replace(w=int(self.share * inner.w))
            value = f"{self.share:.0%}"
        children = [shape(filled, "accent")]
        return Node(Role.PROGRESS, track, self.status, value, children, Style(edge="wall"))


class SteppedWork(Progress):
    """A dialog that does long work a step at a time, so that the window stays alive.

    Each step yields the share that is done. `on_done` is called once the dialog has closed.
    """

    def __init__(
        self, ui: Ui, title: str, status: str, steps: Iterator[float], on_done: Callback
    ) -> None:
        super().__init__(ui, title)
        self.status = status
        self.steps = steps
        self._on_done = on_done

    def open(self) -> None:
        """Take the first step, and show the dialog only if there are more."""
        if self.advance() is not None:
            super().open()

    def advance(self) -> float | None:
        try:
            self.share = next(self.steps, None)
        except UserError:
            self.close()
            raise
        if self.share is not None:
            return 0
        self.close()
        self._on_done()
        return None
