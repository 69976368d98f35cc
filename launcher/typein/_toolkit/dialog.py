"""A form that floats over another screen."""

from typein._draw.scene import Box
from typein._toolkit.form import Form
from typein._toolkit.form_layout import FormLayout
from typein._toolkit.intent import Action
from typein._toolkit.key_bar import Hint, key_bar
from typein._toolkit.node import Callback, Look, Node, Role
from typein._toolkit.row_layout import PAD
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import paragraph, shape, text, veil

MARGIN = 10
HEAD, FOOT = 34, 8  # above the rows, and under the buttons


class Dialog(Form):
    floats = True
    width = 300
    ground = "panel"
    dims = True  # what it stands over
    shows_focus = True
    fills_stage = False  # as a panel does, in place of floating in its middle

    def __init__(self, ui: Ui, title: str) -> None:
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
        hints = [Hint("↑↓←→", "Move"), Hint(Action.ACCEPT, "Choose")]
        return key_bar(view, hints, [Hint(Action.BACK, "Back", self.cancel)])

    def fit(self, view: Viewport) -> None:
        form, _, rows = self._measure(view)
        form.fit_form(rows.h)

    def layout(self, view: Viewport) -> Node:
        form, box, rows = self._measure(view)
        is_plain = self.ground == "panel"
        edge, title_ink = ("wall", "title") if is_plain else ("ink", "ink")
        note_ink = ("danger" if self.error else "dim") if is_plain else "ink"
        size = 2 if 2 * view.width(self.title, bold=True) <= rows.w else 1
        heading = Box(rows.x, box.y + 9, rows.w, 20)
        note = Box(rows.x + PAD, rows.bottom + 3, rows.w - 2 * PAD, form.note_height)
        buttons_top = box.bottom - form.buttons_height - FOOT
        children = (
            shape(box.inset(2), edge=edge),
            text(heading, self.title, title_ink, "centre", bold=True, size=size),
            form.rows(rows),
            paragraph(view, note, form.note, note_ink),
            form.buttons(rows.x, buttons_top, centred=True),
        )
        dialog = Node(Role.DIALOG, box, self.title, children=children, look=Look(self.ground, edge))
        dimmed = veil(self.stage(view).scaled(view.scale), view.rgb("paper"), b"\xc8")
        patches = [dimmed] if self.dims else []
        return Node(Role.SCREEN, view.whole, children=(dialog, self.bar(view)), patches=patches)

    def _measure(self, view: Viewport) -> tuple[FormLayout, Box, Box]:
        """With its own box, and that of the rows."""
        stage = self.stage(view)
        margin = 3 if self.fills_stage else MARGIN
        width = (stage.w - 4 if self.fills_stage else min(self.width, stage.w - 8)) - 2 * margin
        form = FormLayout(self, view, width, width, self.ground, is_active=self.shows_focus)
        buttons = form.buttons_height + 8 if form.buttons_height else 0
        fixed = HEAD + form.note_height + buttons + FOOT
        height = stage.h - 4 if self.fills_stage else min(fixed + form.rows_height, stage.h - 8)
        box = stage.centred(width + 2 * margin, height)
        return form, box, Box(box.x + margin, box.y + HEAD, width, box.h - fixed)
