"""A form that fills the window."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._toolkit.form import Form
from typein._toolkit.form_layout import FormLayout
from typein._toolkit.intent import Action
from typein._toolkit.key_bar import Hint, key_bar
from typein._toolkit.node import Node, Role
from typein._toolkit.row_layout import PAD
from typein._toolkit.rows import Row
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import paragraph, shape, text

HEADER = 36


class Page(Form):
    has_aside = False

    def aside(self, view: Viewport, box: Box) -> Node:
        """What stands beside the rows, such as a preview."""
        raise NotImplementedError

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [*self.moving_hints(row), Hint(Action.ACCEPT, "Choose")]

    def moving_hints(self, row: Row | None) -> Sequence[Hint]:
        if row and (row.step or row.chips):
            return [Hint("↑↓", "Move"), Hint("←→", "Change" if row.step else "Pick")]
        return [Hint("↑↓", "Move")]

    def fit(self, view: Viewport) -> None:
        form, rows = self._measure(view)
        form.fit_form(rows.h)

    def layout(self, view: Viewport) -> Node:
        area, _ = _areas(view, self.has_aside)
        form, rows = self._measure(view)
        children = [
            text(Box(area.x + PAD, 8, area.w, 22), self.title, "title", bold=True, size=2),
            shape(Box(area.x, HEADER - 2, area.w, 1), "wall"),
            form.rows(rows),
        ]
        if self.has_aside:
            beside = Box(rows.right + 12, area.y, area.w - rows.w - 12, rows.h)
            children.append(self.aside(view, beside))
        note = Box(area.x + PAD, rows.bottom + 4, area.w - 2 * PAD, form.note_height)
        children += [
            paragraph(view, note, form.note, "danger" if self.error else "dim"),
            form.buttons(area.x, area.bottom - form.buttons_height, centred=False),
            key_bar(view, self.hints(form.focused_row), [Hint(Action.BACK, "Back", self.cancel)]),
        ]
        return Node(Role.SCREEN, view.whole, self.title, children=children)

    def _measure(self, view: Viewport) -> tuple[FormLayout, Box]:
        """With the box of the rows."""
        area, column = _areas(view, self.has_aside)
        form = FormLayout(self, view, column.w, area.w, "paper")
        return form, column._replace(h=area.h - form.buttons_height - form.note_height - 8)


def aside_begins(view: Viewport) -> int:
    return _areas(view, has_aside=True)[1].right + 8


def _areas(view: Viewport, has_aside: bool) -> tuple[Box, Box]:
    """All that is under the title, and the part of it that holds the rows."""
    width = min(view.page.w - 28, 680 if has_aside else 440)
    area = Box((view.page.w - width) // 2, HEADER + 6, width, view.page.h - HEADER - 8)
    return area, area._replace(w=width * 11 // 20 if has_aside else width)
