"""The small parts that screens are built from: shapes, text, buttons, scroll bars and titles."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from typein._graphics.scene import Box, Patch, Rgb, Veil
from typein._ui.node import Align, Callback, Drag, Node, Role, Style
from typein._ui.viewport import LINE_HEIGHT, SMALL_SIZE, Viewport

MAX_TITLE_LINES = 4  # a stranger's title must leave room for the rest


def group(box: Box, children: Iterable[Node], label: str = "") -> Node:
    return Node(Role.GROUP, box, label, children=list(children))


def shape(box: Box, fill: str = "", edge: str = "", thickness: int = 1) -> Node:
    return Node(Role.SHAPE, box, style=Style(fill, edge, thickness))


def picture(box: Box, patches: Sequence[Patch], label: str = "") -> Node:
    return Node(Role.PICTURE, box, label, patches=patches)


def dots(area: Box, art: Sequence[str], size: int, ink: str) -> list[Node]:
    """Return a square for each "#" in some rows of text, from an area's top left corner."""
    return [
        shape(Box(area.x + x * size, area.y + y * size, size, size), ink)
        for y, row in enumerate(art)
        for x, sign in enumerate(row)
        if sign == "#"
    ]


def text(
    box: Box,
    words: str,
    ink: str = "ink",
    align: Align = "left",
    *,
    bold: bool = False,
    size: int = 1,
) -> Node:
    return Node(Role.TEXT, box, words, style=Style(ink=ink, align=align, bold=bold, size=size))


def text_lines(
    box: Box, lines: Sequence[str], ink: str = "ink", align: Align = "left", *, bold: bool = False
) -> Node:
    """Return lines of text that are already wrapped, centred on the box's height."""
    if len(lines) == 1:
        return text(box, lines[0], ink, align, bold=bold)
    top = box.y + (box.h - LINE_HEIGHT * len(lines)) // 2
    children = [
        text(Box(box.x, top + row * LINE_HEIGHT, box.w, LINE_HEIGHT), line, ink, align, bold=bold)
        for row, line in enumerate(lines)
    ]
    return Node(Role.TEXT, box, " ".join(lines), children=children)


def cropped(node: Node, area: Box) -> Node:
    """Return a node cut to an area, without the lines of text that stick out above or below."""
    children = [cropped(child, area) for child in node.children if _shows_in(child, area)]
    box = node.box if node.style.ink else node.box.intersection(area)
    return node._replace(box=box, children=children)


def _shows_in(node: Node, area: Box) -> bool:
    needed_height = node.box.h - 2 if node.style.ink else 1
    return node.box.intersection(area).h >= needed_height


def paragraph(
    view: Viewport, box: Box, words: str, ink: str = "ink", align: Align = "left"
) -> Node:
    """Return text wrapped to a box. What does not fit is cut short on the last line."""
    lines = at_most(view.wrap(words, box.w), max(1, (box.h + 2) // LINE_HEIGHT))
    children = [
        text(Box(box.x, box.y + row * LINE_HEIGHT, box.w, LINE_HEIGHT - 1), line, ink, align)
        for row, line in enumerate(lines)
    ]
    return Node(Role.TEXT, box, words, children=children)


def label_and_value(
    view: Viewport, line: Box, label: str, value: str, ink: str, value_ink: str
) -> Node:
    """Return a label at the left, and a value in what room it leaves at the right."""
    label_width = view.width_within(line.w, label) + 4
    rest = line._replace(x=line.x + label_width, w=line.w - label_width)
    children = text(line, label, ink), text(rest, value, value_ink, "right")
    return Node(Role.ROW, line, label, value, children)


def button(
    box: Box,
    label: str,
    callback: Callback,
    has_focus: bool,
    edge: str = "wall",
    lines: Sequence[str] = (),
) -> Node:
    """Return a button. Give `lines` if its label has been wrapped."""
    ink = "paper" if has_focus else "ink"
    return Node(
        Role.BUTTON,
        box,
        label,
        children=[text_lines(box.inset(1), lines or [label], ink, "centre")],
        style=Style(fill="accent") if has_focus else Style(edge=edge),
        hover_style=None if has_focus else Style(edge="ink"),
        has_focus=has_focus,
        callback=callback,
    )


def scroll_bar(track: Box, start: float, share: float, jump: Callable[[float], object]) -> Node:
    """Return a scroll bar that calls `jump` with a new start as it is dragged.

    `start` is where the part in view begins, and `share` is its size. Both are fractions.
    """
    is_vertical = track.h > track.w
    length = max(track.w, track.h)
    thumb_start = round(start * length)
    thumb_length = max(6, round(share * length))
    if is_vertical:
        thumb = track._replace(y=track.y + thumb_start, h=thumb_length)
    else:
        thumb = track._replace(x=track.x + thumb_start, w=thumb_length)

    def on_drag(drag: Drag) -> None:
        position = drag.y if is_vertical else drag.x
        jump(position / length - share / 2)

    parts = shape(track, "panel"), shape(thumb.intersection(track), "wall")
    return Node(Role.SLIDER, track.inset(-2), value=f"{start:.0%}", children=parts, on_drag=on_drag)


def veil(box: Box, color: Rgb, shades: bytes) -> Patch:
    """Return a tint over a box of screen pixels. `shades` is a repeating opacity for each row."""
    return (*box, color, Veil(shades))


def scanlines(box: Box, pitch: int) -> Patch:
    """Return a veil that darkens one row in every `pitch`, over a box of screen pixels."""
    return veil(box, (0, 0, 0), bytes(pitch - 1) + b"\x60")


class Title(NamedTuple):
    """A title that has been fitted to a width."""

    lines: Sequence[str]
    size: int

    @property
    def height(self) -> int:
        return 18 if self.size > 1 else LINE_HEIGHT * len(self.lines)

    def layout(self, box: Box, ink: str, align: Align = "left") -> Node:
        if self.size > 1:
            return text(box, self.lines[0], ink, align, bold=True, size=self.size)
        return text_lines(box, self.lines, ink, align, bold=True)


def fit_title(view: Viewport, words: str, width: int) -> Title:
    """Return a title that is large if there is room, or else small and wrapped."""
    if view.bounds.h >= SMALL_SIZE[1] and 2 * view.width(words, bold=True) <= width:
        return Title([words], 2)
    return Title(at_most(view.wrap(words, width, bold=True), MAX_TITLE_LINES), 1)


def at_most(lines: Sequence[str], count: int) -> list[str]:
    """Return no more than `count` lines, the last of which takes in any that are left over."""
    if len(lines) <= count:
        return list(lines)
    return [*lines[: count - 1], " ".join(lines[count - 1 :])]
