"""The board editor: a drawing, beside a form of tools. The focus is on one or the other."""

from collections.abc import Sequence
from functools import partial

from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._base.paths import Paths
from typein._graphics.painter import Painter
from typein._plugins.loaded_game import LoadedGame
from typein._screens.editor.actions import DrawingActions, DrawingFault
from typein._screens.editor.brush import Brush, BrushInput, Tool
from typein._screens.editor.drawing_view import DrawingView
from typein._screens.editor.editor_layout import EditorLayout
from typein._screens.editor.tool_panel import ToolPanel
from typein._screens.navigator import Navigator
from typein._store.arcade import Arcade
from typein._store.drafts import Draft
from typein._ui.dialogs import confirm
from typein._ui.events import (
    ACCEPT_ACTIONS,
    REMOVE_ACTIONS,
    Action,
    Intent,
    Phase,
    Pointer,
    Scroll,
    TextInput,
)
from typein._ui.form import Form
from typein._ui.key_bar import Hint, KeyboardOnly, key_bar
from typein._ui.node import Callback, Node, Role
from typein._ui.rows import Button, Row
from typein._ui.screen import Ui
from typein._ui.viewport import Viewport

SQUARES_PER_PAGE = 8  # for Page Up and Page Down


class BoardEditor(Form):
    """Edits a game's draft. If it is given a board, that takes the place of the last drawing."""

    title = untranslated("Draw a board")

    def __init__(
        self, ui: Ui, arcade: Arcade, draft: Draft, navigator: Navigator, board: str = ""
    ) -> None:
        super().__init__(ui)
        self.draft = draft
        self.error = draft.notice
        self.drawing_view = DrawingView()
        self.brush = Brush(draft)
        self._arcade = arcade
        self.board_to_edit = board
        self._brush_input = BrushInput(self.drawing_view, self.brush)
        self._tool_panel = ToolPanel(draft, self.brush)
        self.actions = DrawingActions(ui, arcade, draft, navigator)
        self._drawing_has_focus = True
        self._shows_drawing = True
        self._fault: DrawingFault | None = None
        self._checked_version: tuple[str, int] | None = None

    def open(self) -> None:
        super().open()
        if not self.board_to_edit:
            return
        replace = partial(self.draft.start_from, self.board_to_edit)
        if self.draft.would_lose_work(self.board_to_edit):
            words = tr("To keep yours, cancel, and choose More and then Save as variant.")
            confirm(self.ui, tr("Replace your drawing?"), words, tr("Replace"), replace)
        else:
            replace()

    def rows(self) -> Sequence[Row]:
        return list(self._tool_panel.rows(self._painter))

    def buttons(self) -> Sequence[Button]:
        return [
            Button(tr("▶ Test"), self.actions.test, "t"),
            Button(tr("Share"), self.actions.share, "c"),
            Button(tr("More"), self.actions.open_menu),
            Button(tr("Undo"), self.draft.undo),
            Button(tr("Redo"), self.draft.redo),
            Button(tr("Back"), self.cancel),
        ]

    def advance(self) -> float | None:
        """Check and store the drawing whenever it has changed, as at the end of each stroke."""
        version = self.draft.text, self.draft.level
        if version != self._checked_version:
            self._fault = self.actions.find_fault(self.draft.level)
            self._checked_version = version
            self.draft.save()
        return None

    def save_work(self) -> None:
        self.draft.save()

    def cancel(self) -> None:
        try:
            self.draft.save()
        except UserError as error:
            title = tr("The drawing is not saved")
            confirm(self.ui, title, str(error), tr("Leave anyway"), self.close)
        else:
            self.close()

    # Input

    def on_interrupted(self) -> None:
        self._brush_input.let_go()

    def on_covered(self) -> None:
        self._brush_input.let_go()

    def click(self, focus: int, callback: Callback | None = None, chip: int = 0) -> None:
        self._drawing_has_focus = False
        super().click(focus, callback, chip)

    def on_text(self, typed: TextInput) -> bool:
        return not self._drawing_has_focus and super().on_text(typed)

    def on_intent(self, intent: Intent) -> None:
        self.error = ""
        if shortcut := self._shortcut_for(intent):
            self._brush_input.let_go()
            self.commit()
            shortcut()
        elif self._drawing_has_focus:
            self._handle_drawing_key(intent)
        elif self._leaves_the_tools(intent):
            self._switch_focus()
        else:
            super().on_intent(intent)

    def on_pointer(self, pointer: Pointer, under: list[Node]) -> None:
        is_on_drawing = self._shows_drawing and self.drawing_view.contains(pointer.x, pointer.y)
        is_dragging = bool(self._brush_input.held_button)
        if pointer.phase is Phase.DOWN and is_on_drawing and not is_dragging:
            self.commit()
            self.error = ""
            self._drawing_has_focus = True
        if is_on_drawing or is_dragging:
            self._brush_input.handle_pointer(pointer)

    def on_scroll(self, scroll: Scroll) -> None:
        if self._drawing_has_focus:
            self.drawing_view.scroll(scroll.right, scroll.down)
        else:
            super().on_scroll(scroll)

    def _shortcut_for(self, intent: Intent) -> Callback | None:
        # A gamepad's button for redo is also its only way to the tools.
        if intent.command in ("undo", "redo") and intent.action is not Action.NEXT:
            return self.draft.undo if intent.command == "undo" else self.draft.redo
        if intent.is_repeat:
            return None
        if intent.command == "pause" and self.ui.on_pad:
            return self.actions.test
        if intent.action is Action.COPY:
            return self.actions.share
        if intent.digit and not intent.action and self._drawing_has_focus:
            return partial(self._tool_panel.choose_piece, int(intent.digit) - 1)
        by_letter: dict[str, Callback] = {
            "t": self.actions.test,
            "p": partial(self.brush.choose_tool, Tool.PEN),
            "l": partial(self.brush.choose_tool, Tool.LINE),
            "f": partial(self.brush.choose_tool, Tool.FILL),
            "m": self._tool_panel.step_mirror,
        }
        return by_letter.get(intent.letter)

    def _handle_drawing_key(self, intent: Intent) -> None:
        right, down = intent.direction(page=SQUARES_PER_PAGE)
        if right or down:
            self._brush_input.move_cursor(right, down, paints=intent.shift)
        elif intent.is_repeat:
            return
        elif intent.action is Action.SECONDARY and not self.brush.is_down:
            self._tool_panel.step_piece()
        elif intent.action in (*ACCEPT_ACTIONS, *REMOVE_ACTIONS):
            self._brush_input.paint_at_cursor(erases=intent.action in REMOVE_ACTIONS)
        elif intent.action in (Action.NEXT, Action.PREVIOUS):
            self._switch_focus()
        elif intent.action is Action.BACK and self.brush.is_down:
            self.brush.cancel_stroke()
        elif intent.action is Action.BACK:
            self.cancel()

    def _leaves_the_tools(self, intent: Intent) -> bool:
        is_back = intent.action is Action.BACK and self.focus not in self.edits
        return is_back or intent.action in (Action.NEXT, Action.PREVIOUS)

    def _switch_focus(self) -> None:
        """Move the focus from the drawing to the tools, or back."""
        self.commit()
        self.brush.cancel_stroke()
        self._drawing_has_focus = not self._drawing_has_focus
        self.follows_focus = True

    # Layout

    def prepare_layout(self, view: Viewport) -> None:
        parts = self._measure(view)
        parts.prepare_form()
        self._shows_drawing = parts.is_side_by_side or self._drawing_has_focus
        self.drawing_view.fit(view, parts.drawing_box, self.draft.drawing, self._painter)

    def layout(self, view: Viewport) -> Node:
        parts = self._measure(view)
        children = []
        if self._shows_drawing:
            _, ink = self._message_and_ink()
            children += [self._layout_drawing(view), parts.message(ink)]
        if parts.is_side_by_side or not self._drawing_has_focus:
            children += parts.panel()
        switch_label = tr("Tools") if self._drawing_has_focus else tr("Back to the board")
        children += parts.header(tr(self.title), Button(switch_label, self._switch_focus))
        children.append(key_bar(view, self._hints(), [Hint(Action.BACK, tr("Back"), self.cancel)]))
        return Node(Role.SCREEN, view.bounds, tr(self.title), children=children)

    @property
    def _painter(self) -> Painter:
        return self._arcade.painter(self.draft.game)

    def _measure(self, view: Viewport) -> EditorLayout:
        message, _ = self._message_and_ink()
        return EditorLayout(view, self, message, tools_have_focus=not self._drawing_has_focus)

    def _layout_drawing(self, view: Viewport) -> Node:
        brush = self.brush
        faults = self._fault.spots if self._fault and not brush.is_down else ()
        has_focus = self._drawing_has_focus
        return self.drawing_view.layout(
            view, brush.drawing, self._painter, faults, brush.mirror, has_focus=has_focus
        )

    def _message_and_ink(self) -> tuple[str, str]:
        if self.error:
            return self.error, "danger"
        if self._fault:
            return self._fault.reason, "danger"
        if self._brush_input.awaits_end_of_line:
            key = "A" if self.ui.on_pad else tr("Enter")
            return tr("Move to the other end of the line, and press {key}.", key=key), "accent"
        return tr("This board is ready to play."), "good"

    def _hints(self) -> list[Hint]:
        if not self._drawing_has_focus:
            return [
                Hint("↑↓", tr("Move")),
                Hint("←→", tr("Change")),
                Hint(Action.NEXT, tr("Back to the board")),
            ]
        on_pad = self.ui.on_pad
        return [
            Hint(Action.ACCEPT, tr("Paint")),
            Hint(Action.SECONDARY, tr("Next piece"), self._tool_panel.step_piece),
            Hint(self.ui.key_for("pause") if on_pad else "T", tr("Test"), self.actions.test),
            Hint(Action.NEXT, tr("Tools")),
            Hint(Action.DELETE, tr("Erase")),
            Hint(KeyboardOnly(tr("Shift+↑↓←→")), tr("Draw")),
            Hint(self.ui.key_for("undo") if on_pad else "", tr("Undo")),
        ]


def load_draft(ui: Ui, paths: Paths, game: LoadedGame) -> Draft:
    """Return a game's draft. An editor that is open already shares its own, so none goes stale."""
    rules = game.config.board
    assert rules
    open_drafts = [screen.draft for screen in ui.screens if isinstance(screen, BoardEditor)]
    for draft in open_drafts:
        if draft.game.id == game.id and draft.rules == rules and not draft.is_for_variant:
            return draft
    return Draft.load(paths, game, rules)
