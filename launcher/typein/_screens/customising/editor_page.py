"""What the pages that edit a theme share."""

from collections.abc import Sequence

from typein._draw.scene import Box
from typein._language.words import tr
from typein._screens.customising.theme_draft import ThemeDraft
from typein._screens.preview import Preview
from typein._toolkit.intent import Intent
from typein._toolkit.key_bar import Hint
from typein._toolkit.node import Node
from typein._toolkit.page import Page
from typein._toolkit.rows import Row
from typein._toolkit.screen import Ui
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import group


class EditorPage(Page):
    has_aside = True

    def __init__(self, ui: Ui, draft: ThemeDraft, preview: Preview | None) -> None:
        super().__init__(ui)
        self.draft, self.preview = draft, preview

    def hints(self, row: Row | None) -> Sequence[Hint]:
        return [*super().hints(row), self.undo_hint()]

    def undo_hint(self) -> Hint:
        return Hint(self.ui.key_for("undo"), tr("Undo"), self.draft.undo)

    def act(self, intent: Intent) -> None:
        if intent.command == "undo":
            self.draft.undo()
        else:
            super().act(intent)

    def aside(self, view: Viewport, box: Box) -> Node:
        return self.preview.framed(view, box, self.draft.look) if self.preview else group(box, [])
