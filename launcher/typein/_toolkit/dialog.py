"""A form that floats over another screen."""

from typing import NamedTuple

from typein._draw.scene import Box
from typein._language.words import tr
from typein._toolkit.form import Form
from typein._toolkit.form_layout import FormLayout
from typein._toolkit.intent import Action
from typein._toolkit.key_bar import Hint, key_bar
from typein._toolkit.node import Callback, Look, Node, Role
from typein._toolkit.row_fit import PAD
from typein._toolkit.screen import Ui
from typein._toolkit.titles import Title, fit_title
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import paragraph, shape, veil


class _Areas(NamedTuple):
    whole: Box
    title: Title
    head: Box
    rows: Box
    buttons_top: int


class Dialog(Form):
    floats = True
    width = 300
    ground = "panel"
    dims = True  # what it stands over
    shows_focus = True
    fills_stage = False  # as a panel does, in place of floating in its middle

    def __init__(self, ui: Ui, title: str) -> None:
        """The title is shown as it is given, so translate it first."""
        super().__init__(ui)
        self.title = title

    def then(self, act: Callback | None) -> Callback:
        """Close first, so that whatever the callback opens stays open."""

        def close_and_act() -> None:
            self.close()
            if act:
                act()

        return close_and_act

    def stage(self, view: Viewport) -> Box:
        """Where it may stand."""
        return view.page

    def bar(self, view: Viewport) -> Node:
        hints = [Hint("↑↓←→", tr("Move")), Hint(Action.ACCEPT, tr("Choose"))]
        return key_bar(view, hints, [Hint(Action.BACK, tr("Back"), self.cancel)])

    def fit(self, view: Viewport) -> None:
        form, areas = self._measure(view)
        form.fit_form(areas.rows.h)

    def layout(self, view: Viewport) -> Node:
        form, (box, title, head, rows, buttons_top) = self._measure(view)
        is_plain = self.ground == "panel"
        edge, title_ink = ("wall", "title") if is_plain else ("ink", "ink")
        note_ink = ("danger" if self.error else "dim") if is_plain else "ink"
        note = Box(rows.x + PAD, rows.bottom + 3, rows.w - 2 * PAD, form.note_height)
        children = (
            shape(box.inset(2), edge=edge),
            title.layout(head, title_ink, "centre"),
            form.rows(rows),
            paragraph(view, note, form.note, note_ink),
            form.buttons(rows.x, buttons_top, centred=True),
        )
        dialog = Node(Role.DIALOG, box, self.title, children=children, look=Look(self.ground, edge))
        dimmed = veil(self.stage(view).scaled(view.scale), view.rgb("paper"), b"\xc8")
        patches = [dimmed] if self.dims else []
        return Node(Role.SCREEN, view.whole, children=(dialog, self.bar(view)), patches=patches)

    def _measure(self, view: Viewport) -> tuple[FormLayout, _Areas]:
        stage, is_low = self.stage(view), view.is_low
        margin = 3 if self.fills_stage else 9 if view.is_narrow else 10
        most = stage.inset(2 if self.fills_stage or is_low else 4)
        width = (most.w if self.fills_stage else min(self.width, most.w)) - 2 * margin
        title = fit_title(view, self.title, width - 2)
        top, foot, gap = (5, 2, 3) if is_low else (9, 8, 8)
        head = (title.height if is_low else max(20, title.height)) if self.title else 0
        above = top + head + (2 if is_low else 5)
        room = most.h - above - foot - gap
        form = FormLayout(
            self, view, width, width, self.ground, is_active=self.shows_focus, height=room
        )
        under = form.buttons_height + gap if form.buttons_height else 3 * is_low
        fixed = above + form.note_height + under + foot
        height = most.h if self.fills_stage else min(fixed + form.rows_height, most.h)
        box = stage.centred(width + 2 * margin, height)
        rows = Box(box.x + margin, box.y + above, width, box.h - fixed)
        buttons_top = box.bottom - form.buttons_height - foot
        return form, _Areas(box, title, Box(rows.x, box.y + top, width, head), rows, buttons_top)
