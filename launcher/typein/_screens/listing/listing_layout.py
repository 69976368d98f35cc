"""The parts around a listing's text: its title, its tabs and buttons, and the note below it."""

from collections.abc import Sequence
from typing import NamedTuple

from typein._graphics.scene import Box
from typein._screens.button_rows import BUTTON_GAP, flow_buttons
from typein._ui.node import Node, Role, Style
from typein._ui.rows import Button
from typein._ui.viewport import BUTTON_HEIGHT, LINE_HEIGHT, Viewport
from typein._ui.widgets import button, paragraph, shape, text

MARGIN = 4
PADDING = 10  # in a button or a tab
NOTE_HEIGHT = 3 * LINE_HEIGHT  # at most, for its words


class Note(NamedTuple):
    """What is said below the text: a piece of advice, or a mistake and a way round it."""

    words: str
    is_bad: bool = False
    quote: str = ""
    button: Button | None = None


def row_width(view: Viewport, buttons: Sequence[Button]) -> int:
    return sum(view.width(each.label) + PADDING + BUTTON_GAP for each in buttons) - BUTTON_GAP


def title_row(
    view: Viewport,
    row: Box,
    titles: Sequence[str],
    buttons: Sequence[Button],
    focused: Button | None,
) -> list[Node]:
    """Return the first title that fits, and the buttons at its right. Their first stands out."""
    width = row_width(view, buttons)
    room = row._replace(x=row.right - width, w=width)
    left = row._replace(w=row.w - width - MARGIN)
    title = next((title for title in titles if view.width(title, bold=True) <= left.w), "")
    nodes = [text(left, title, "title", bold=True)]
    for each, box in zip(buttons, flow_buttons(view, room, buttons, PADDING), strict=True):
        node = button(box, each.label, each.callback, each is focused)
        if each is buttons[0] and focused is None:
            label = text(box.inset(1), each.label, "paper", "centre")
            node = node._replace(children=[label], style=Style("good"), hover_style=Style("ink"))
        nodes.append(node)
    return nodes


def tab_row(
    view: Viewport, row: Box, tabs: Sequence[Button], open_tab: Button, focused: Button | None
) -> list[Node]:
    """Return tabs that stand on the text's frame, of which the open one is a part."""
    nodes = []
    for tab, box in zip(tabs, flow_buttons(view, row, tabs, PADDING), strict=True):
        if tab is open_tab and tab is not focused:
            parts = (
                shape(Box(box.x + 1, box.bottom - 1, box.w - 2, 1), "paper"),
                text(box, tab.label, "accent", "centre"),
            )
            style = Style("paper", "accent")
            nodes.append(Node(Role.BUTTON, box, tab.label, "", parts, style, callback=tab.callback))
        else:
            lower = box._replace(y=box.y + 1, h=box.h - 2)
            nodes.append(button(lower, tab.label, tab.callback, tab is focused))
    return nodes


def has_room_for(view: Viewport, note: Note) -> bool:
    return view.height(note.words, view.bounds.w - 4 * MARGIN) <= NOTE_HEIGHT


def note_panel(view: Viewport, room: Box, note: Note, focused: Button | None) -> Node:
    """Return a note that stands at the foot of the room, and is as high as it needs to be."""
    inside = room.inset(MARGIN if note.is_bad else 0)
    words_height = min(view.height(note.words, inside.w), NOTE_HEIGHT)
    quote_height = min(view.height(note.quote, inside.w), 2 * LINE_HEIGHT)
    button_height = BUTTON_HEIGHT + 2 if note.button else 0
    top = inside.bottom - words_height - quote_height - button_height
    words = Box(inside.x, top, inside.w, words_height)
    if not note.is_bad:
        return paragraph(view, words, note.words, "dim")
    children = [paragraph(view, words, note.words, "ink")]
    if note.quote:
        children.append(paragraph(view, words.below(quote_height), note.quote, "dim"))
    if way_round := note.button:
        width = min(row_width(view, [way_round]), inside.w)
        box = Box(inside.x, inside.bottom - BUTTON_HEIGHT, width, BUTTON_HEIGHT)
        children.append(button(box, way_round.label, way_round.callback, way_round is focused))
    panel = Box(room.x, top - MARGIN, room.w, room.bottom - top + MARGIN)
    return Node(Role.NOTICE, panel, note.words, children=children, style=Style("panel", "danger"))
