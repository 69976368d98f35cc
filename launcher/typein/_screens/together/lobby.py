"""What the pages for inviting and for joining share."""

from collections.abc import Sequence

from typein._base.i18n import tr
from typein._graphics.scene import Box
from typein._net import meeting
from typein._ui.node import Node, Role, Style
from typein._ui.page import Page
from typein._ui.rows import Row
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import text

POLL_SECONDS = 0.05
CODE_SIZES = 3, 2  # times the usual size of letters
CODE_PADDING = 5


def whose_server(server: str) -> str:
    """Say whose server the setting `network.server` comes down to."""
    name = meeting.server_name(server)
    if meeting.is_public(server):
        return tr(
            "You meet at {server}, which a volunteer runs. It sees your addresses, but cannot "
            "read your game.",
            server=name,
        )
    return tr("You meet at {server}. Both of you must have that server in Settings.", server=name)


def code_row(page: Page, code: str, height_share: float) -> Row:
    """Return a code in a frame, in the largest letters that fit this share of the page's height."""
    view = page.ui.view_for(page)
    size, lines = 1, [code]
    if view:
        room = Box(0, 0, page.rows_width(view) - 4 * CODE_PADDING, int(view.page.h * height_share))
        size, lines = _fit_code(view, code, room)
    line_height = size * LINE_HEIGHT
    words = code.replace("-", ", ")  # for speech, while it has the focus

    def layout(view: Viewport, box: Box, has_focus: bool) -> Node:
        place = Box(box.x, box.y + CODE_PADDING, box.w, 0)
        children = []
        for line in lines:
            place = place.below(line_height)
            children.append(text(place, line, "accent", "centre", bold=True, size=size))
        style = Style("panel", "accent" if has_focus else "wall")
        return Node(Role.TEXT, box, words, children=children, style=style)

    height = line_height * len(lines) + 2 * CODE_PADDING
    return Row(words, layout=layout, height=height, spoken="")


def _fit_code(view: Viewport, code: str, room: Box) -> tuple[int, list[str]]:
    """Return the size of a code's letters, and its lines, which break only after a dash."""
    parts = code.replace("-", "- ")
    for size in CODE_SIZES:
        width = room.w // size
        lines = view.wrap(parts, width, bold=True)
        is_whole = view.keeps_words_whole(parts, width, bold=True)
        if is_whole and size * LINE_HEIGHT * len(lines) <= room.h:
            return size, _closed_up(lines)
    return 1, _closed_up(view.wrap(parts, room.w, bold=True))


def _closed_up(lines: Sequence[str]) -> list[str]:
    return [line.replace("- ", "-") for line in lines]
