"""Laying out a game's page as one sheet, which may be taller than the window."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from typein._graphics.scene import Box
from typein._screens.button_rows import flow_buttons, stretch_rows
from typein._ui.node import Node, Role, Style
from typein._ui.rows import Button
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import button, fit_title, group, paragraph, shape, text_lines

GAP = 6
PADDING = 5  # inside a panel
MAX_WIDTH = 680
MIN_COLUMN_WIDTH = 104
MIN_WIDTH_FOR_PICTURE = 260


class Note(NamedTuple):
    """A heading and a few words, such as the best record."""

    heading: str
    words: str


class ButtonGroup(NamedTuple):
    heading: str
    buttons: Sequence[Button]


class PageContents(NamedTuple):
    title: str
    facts: str
    summary: str
    picture: Callable[[Viewport, Box], Node]
    top_buttons: Sequence[Button]  # the main one is first
    notes: Sequence[Note]
    groups: Sequence[ButtonGroup]

    @property
    def buttons(self) -> list[Button]:
        """Every button, in the order of reading."""
        return [*self.top_buttons, *(each for group in self.groups for each in group.buttons)]


class GamePageLayout:
    """The picture beside the title and the main button, and under them the groups, in columns."""

    def __init__(
        self, view: Viewport, contents: PageContents, focus: int, click: Callable[[Button], object]
    ) -> None:
        self._view = view
        self._contents = contents
        self._focused = contents.buttons[focus]
        self._click = click

    def sheet(self, top: int) -> Node:
        """Return all of the page but its key bar, starting at a height that may be negative."""
        page = self._view.page
        margin = 8 if self._view.is_narrow else 12
        width = min(page.w - 2 * margin, MAX_WIDTH)
        area = Box((page.w - width) // 2, top + margin, width, 0)
        spare_height = page.h - 2 * margin - GAP - self._groups(area).box.h
        head = self._head(area, spare_height)
        groups = self._groups(head.box.below(0, GAP))
        return group(Box(0, top, page.w, groups.box.bottom + margin - top), [head, groups])

    def _head(self, area: Box, spare_height: int) -> Node:
        """Return all that is above the groups. The picture grows into any height to spare."""
        picture_width = area.w * 2 // 5 if area.w >= MIN_WIDTH_FOR_PICTURE else 0
        indent = picture_width + 2 * GAP if picture_width else 0
        column = area._replace(x=area.x + indent, w=area.w - indent)
        introduction = self._introduction(column)
        if self._view.is_narrow:
            notes = self._notes(area._replace(y=introduction.box.bottom))
            picture = area._replace(w=picture_width, h=introduction.box.h)
        else:
            notes = self._notes(introduction.box.below(0))
            height = max(notes.box.bottom - area.y, min(spare_height, picture_width * 4 // 5))
            picture = area._replace(w=picture_width, h=height)
            notes = self._notes(column._replace(y=picture.bottom - notes.box.h))
        children = [introduction, notes]
        if picture_width:
            children += [self._contents.picture(self._view, picture), shape(picture, edge="wall")]
        return group(area._replace(h=notes.box.bottom - area.y), children)

    def _introduction(self, column: Box) -> Node:
        contents = self._contents
        title = fit_title(self._view, contents.title, column.w)
        heading = title.layout(column._replace(h=title.height), "title")
        facts = self._paragraph(heading.box.below(0, 2), contents.facts, "dim")
        summary = self._paragraph(facts.box.below(0, 2), contents.summary, "ink")
        buttons = self._top_buttons(summary.box.below(0, 4))
        return _stack(column, [heading, facts, summary, buttons])

    def _top_buttons(self, room: Box) -> Node:
        buttons = self._contents.top_buttons
        nodes = []
        boxes = stretch_rows(flow_buttons(self._view, room, buttons), room.right)
        for box, action in zip(boxes, buttons, strict=True):
            lines = self._view.wrap(action.label, box.w - 2)
            edge = "accent" if action is buttons[0] else "wall"
            has_focus = action is self._focused
            click = partial(self._click, action)
            nodes.append(button(box, action.label, click, has_focus, edge, lines))
        return _stack(room, nodes)

    def _notes(self, room: Box) -> Node:
        nodes = []
        box = room
        for note in self._contents.notes:
            inner = Box(room.x + PADDING + 2, box.bottom + GAP + 2, room.w - 2 * PADDING - 2, 0)
            heading = self._heading(inner, note.heading)
            words = self._paragraph(heading.box.below(0), note.words, "ink")
            box = box.below(heading.box.h + words.box.h + 4, GAP)
            parts = [shape(box._replace(w=2), "accent"), heading, words]
            nodes.append(Node(Role.GROUP, box, children=parts, style=Style("panel")))
        return _stack(room, nodes)

    def _groups(self, area: Box) -> Node:
        fitting = (area.w + GAP) // (MIN_COLUMN_WIDTH + GAP)
        columns = next(count for count in (4, 2, 1) if count <= max(1, fitting))
        pitch = (area.w + GAP) // columns
        nodes: list[Node] = []
        top = area.y
        groups = self._contents.groups
        for first in range(0, len(groups), columns):
            row = [
                self._group(Box(area.x + column * pitch, top, pitch - GAP, 0), each)
                for column, each in enumerate(groups[first : first + columns])
            ]
            height = max(node.box.h for node in row)
            nodes += [node._replace(box=node.box._replace(h=height)) for node in row]
            top += height + GAP
        return _stack(area, nodes)

    def _group(self, room: Box, buttons: ButtonGroup) -> Node:
        inner = Box(room.x + PADDING, room.y + 3, room.w - 2 * PADDING, 0)
        heading = self._heading(inner, buttons.heading)
        nodes = [heading, shape(heading.box.below(1, 1), "wall")]
        top = heading.box.bottom + 4
        for action in buttons.buttons:
            nodes.append(self._entry(inner._replace(y=top), action))
            top = nodes[-1].box.bottom
        # A group that has the focus is named when the focus enters it.
        has_focus = any(node.has_focus for node in nodes)
        box = room._replace(h=top + 2 - room.y)
        style = Style("panel")
        return Node(Role.GROUP, box, buttons.heading, "", nodes, style, has_focus=has_focus)

    def _entry(self, room: Box, action: Button) -> Node:
        """Return a quiet button, which has no edge and reads from the left."""
        has_focus = action is self._focused
        lines = self._view.wrap(action.label, room.w)
        box = room._replace(h=LINE_HEIGHT * len(lines) + 2)
        label = text_lines(box, lines, "paper" if has_focus else "ink")
        frame = box._replace(x=box.x - 3, w=box.w + 6)
        node = button(frame, action.label, partial(self._click, action), has_focus, edge="")
        return node._replace(children=[label])

    def _heading(self, room: Box, words: str) -> Node:
        lines = self._view.wrap(words, room.w, bold=True)
        return text_lines(room._replace(h=LINE_HEIGHT * len(lines)), lines, "title", bold=True)

    def _paragraph(self, room: Box, words: str, ink: str) -> Node:
        return paragraph(self._view, room._replace(h=self._view.height(words, room.w)), words, ink)


def _stack(room: Box, nodes: Sequence[Node]) -> Node:
    """Return a group that reaches from the top of the room to the foot of its lowest node."""
    bottom = max((node.box.bottom for node in nodes), default=room.y)
    return group(room._replace(h=bottom - room.y), nodes)
