"""An editor as a part of a screen's tree."""

from typein._graphics.scene import Box
from typein._ui.code_editor import CodeEditor
from typein._ui.node import Callback, Node, Role, Style
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import group, scroll_bar, text

BAR_WIDTH = 4


def editor_node(
    view: Viewport,
    box: Box,
    editor: CodeEditor,
    label: str,
    *,
    has_focus: bool,
    callback: Callback | None = None,
) -> Node:
    """Return an editor in a frame, with its scroll bar. A click on the text calls `callback`.

    The driver's own editor lies over the lines that are laid out here. They show only where it
    cannot: under a dialog, and with no window.
    """
    inside = box.inset(1)
    page = inside._replace(w=inside.w - BAR_WIDTH - 2)
    lines = editor.text.split("\n")
    body = Node(
        Role.EDITOR,
        page,
        label,
        lines[editor.line - 1],
        _layout_lines(view, page, editor, lines),
        has_focus=has_focus,
        callback=callback,
        editor=editor,
    )
    children = [body]
    start, end = editor.part_in_view
    if end - start < 1:
        track = inside._replace(x=inside.right - BAR_WIDTH, w=BAR_WIDTH)
        children.append(scroll_bar(track, start, end - start, editor.scroll_to))
    return group(box, children)._replace(style=Style("paper", "accent" if has_focus else "wall"))


def _layout_lines(view: Viewport, page: Box, editor: CodeEditor, lines: list[str]) -> list[Node]:
    """Return the numbered lines that fit the page, from the top of the part in view."""
    count = page.h // LINE_HEIGHT
    start, _ = editor.part_in_view
    first = max(1 + round(start * len(lines)), editor.line - count + 1)
    margin = view.width("0" * len(str(len(lines)))) + 8
    nodes = []
    for row, line in enumerate(lines[first - 1 : first - 1 + count]):
        number = first + row
        top = page.y + row * LINE_HEIGHT
        ink = "danger" if number == editor.mistake else "ink"
        nodes.append(text(Box(page.x, top, margin - 4, LINE_HEIGHT), str(number), "dim", "right"))
        words = line[: page.w].expandtabs(4)
        nodes.append(text(Box(page.x + margin, top, page.w - margin, LINE_HEIGHT), words, ink))
    return nodes
