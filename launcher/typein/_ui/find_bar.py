"""The line in which a player types what to find in an editor."""

from dataclasses import replace

from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._ui.code_editor import CodeEditor
from typein._ui.events import Action, Intent, Press, TextInput
from typein._ui.node import Node, Role, Style
from typein._ui.screen import Ui
from typein._ui.text_edit import TextEdit
from typein._ui.viewport import Viewport
from typein._ui.widgets import button, group, text


class FindBar:
    """Ctrl+F opens it, and it finds as one types. Enter or F3 goes on, and with Shift back."""

    def __init__(self, ui: Ui) -> None:
        self.is_open = False
        self._ui = ui
        self._edit = TextEdit()
        self._is_found = True

    def open(self) -> None:
        self.is_open = True
        self._edit = TextEdit.all_of(self._edit.text)
        self._is_found = True

    def close(self) -> None:
        self.is_open = False

    def on_press(self, press: Press, editor: CodeEditor) -> bool:
        """Handle a key of the bar's. Return whether it was one."""
        intent = Intent.of(press, None)
        if "ctrl+f" in press.names or ("f3" in press.names and not self._edit.text):
            self.open()
        elif "f3" in press.names:
            self._find(editor, backwards=press.shift)
        elif not self.is_open:
            return False
        elif press.text:
            self.on_text(TextInput(press.text), editor)
        elif intent.action in (Action.ACCEPT, Action.UP, Action.DOWN):
            self._find(editor, backwards=press.shift or intent.action is Action.UP)
        elif intent.action in (Action.BACK, Action.NEXT, Action.PREVIOUS):
            self.close()
        elif self._edit.on_intent(intent, self._ui):
            self._find(editor, may_stay=True)
        else:
            return False
        return True

    def on_text(self, typed: TextInput, editor: CodeEditor) -> bool:
        if self.is_open:
            self._edit.insert(typed.text)
            self._find(editor, may_stay=True)
        return self.is_open

    def layout(self, view: Viewport, box: Box, editor: CodeEditor) -> Node:
        """Return the bar, for a box as high as a button."""
        label = tr("Find") if self._is_found else tr("Not found")
        buttons = {
            "↑": lambda: self._find(editor, backwards=True),
            "↓": lambda: self._find(editor),
            "×": self.close,
        }
        left = box.x + view.width(label) + 4
        right = box.right - len(buttons) * (box.h + 2)
        field = Box(left, box.y, right - left, box.h)
        inside = field.inset(2)
        edit = replace(self._edit)
        edit.scroll_to_caret(view, inside.w)
        children = [
            text(box, label, "ink" if self._is_found else "danger"),
            Node(
                Role.TEXT_BOX,
                field,
                tr("Find"),
                edit.text,
                edit.layout(view, inside, has_focus=True),
                Style("paper", "accent"),
                has_focus=True,
            ),
        ]
        for index, (sign, callback) in enumerate(buttons.items()):
            place = Box(right + 2 + index * (box.h + 2), box.y, box.h, box.h)
            children.append(button(place, sign, callback, has_focus=False))
        return group(box, children)

    def _find(self, editor: CodeEditor, *, backwards: bool = False, may_stay: bool = False) -> None:
        words = self._edit.text
        self._is_found = editor.find(words, backwards=backwards, may_stay=may_stay) or not words
        if not self._is_found:
            self._ui.buzz()
