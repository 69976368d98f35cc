"""The rows beside a drawing."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeVar

from typein._draw.painter import Painter
from typein._draw.scene import Box
from typein._files import values
from typein._games.drawing import Mirror
from typein._language.words import tr, untranslated
from typein._screens.drawing.brush import Brush, Tool
from typein._screens.drawing.tiles import tile
from typein._toolkit.node import Look, Node, Role
from typein._toolkit.rows import Chip, Row
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import shape, text
from typein._user.draft import Draft

T = TypeVar("T")

SWATCH, PITCH, ACROSS = 16, 21, 7
# Translators: drawing tools, side by side in little room.
TOOLS = {
    Tool.PEN: untranslated("Pen"),
    Tool.LINE: untranslated("Line"),
    Tool.FILL: untranslated("Fill"),
}
MIRRORS = {
    Mirror.NONE: untranslated("Off"),
    Mirror.ACROSS: "← →",
    Mirror.DOWN: "↑ ↓",
    Mirror.ACROSS | Mirror.DOWN: untranslated("Both"),
}


class Tools:
    def __init__(self, draft: Draft, brush: Brush) -> None:
        self._draft, self._brush, self._pieces = draft, brush, draft.rules.pieces

    def rows(self, painter: Painter) -> Iterator[Row]:
        draft, brush = self._draft, self._brush
        height = -(-len(self._pieces) // ACROSS) * PITCH + LINE + 7
        yield Row(step=self.step_piece, layout=partial(self._swatches, painter), height=height)
        chips = [
            Chip(tr(name), partial(self.take, tool), tool is brush.tool)
            for tool, name in TOOLS.items()
        ]
        yield Row(tr("Tool"), tr(TOOLS[brush.tool]), chips=chips, step=self.step_tool)
        yield Row(tr("Mirror"), tr(MIRRORS[brush.mirror]), step=self.step_mirror)
        yield self._side_row(tr("Columns"), 0)
        yield self._side_row(tr("Rows"), 1)
        if draft.rules.between_levels:
            place = f"{draft.level + 1} / {draft.levels}"
            yield Row(tr("Level"), place, step=lambda by: draft.go_to(draft.level + by))

    def step_mirror(self, by: int = 1) -> None:
        self._brush.mirror = _along(list(MIRRORS), self._brush.mirror, by)

    def choose_piece(self, number: int) -> None:
        if 0 <= number < len(self._pieces):
            self._brush.piece = self._pieces[number]

    def step_piece(self, by: int = 1) -> None:
        self._brush.piece = _along(self._pieces, self._brush.piece, by)

    def take(self, tool: Tool) -> None:
        self._brush.cancel()
        self._brush.tool = tool

    def step_tool(self, by: int = 1) -> None:
        self.take(_along(list(Tool), self._brush.tool, by))

    def _side_row(self, label: str, axis: int) -> Row:
        drawing, rules = self._draft.drawing, self._draft.rules
        size = [drawing.width, drawing.height]

        def resize(length: int) -> None:
            size[axis] = max(rules.smallest, min(length, rules.largest))
            self._draft.draw(self._draft.drawing.resized(*size))

        read = values.whole(rules.smallest, rules.largest)
        return Row(
            label,
            str(size[axis]),
            step=lambda by: resize(size[axis] + by),
            edit=lambda typed: resize(read(typed)),
        )

    def _swatches(self, painter: Painter, view: Viewport, box: Box, has_focus: bool) -> Node:
        chosen, children = self._brush.piece, []
        for number, piece in enumerate(self._pieces):
            row, column = divmod(number, ACROSS)
            place = Box(box.x + 6 + column * PITCH, box.y + 4 + row * PITCH, SWATCH, SWATCH)
            art = tile(painter, self._draft.rules, piece, SWATCH * view.scale)
            children.append(
                Node(
                    Role.BUTTON,
                    place.inset(-2),
                    piece.label,
                    look=Look("accent") if piece == chosen else Look(edge="wall"),
                    hovered=Look("accent") if piece == chosen else Look(edge="ink"),
                    patches=[(*place.scaled(view.scale), None, art)],
                    act=partial(self.choose_piece, number),
                )
            )
        name = Box(box.x + 5, box.bottom - LINE - 1, box.w - 10, LINE)
        children.append(text(name, chosen.label, "accent" if has_focus else "ink"))
        if has_focus:
            children.append(shape(box._replace(w=2), "accent"))
        look = Look("paper", "wall") if has_focus else Look()
        return Node(Role.ROW, box, tr("Piece"), chosen.label, children, look, has_focus=has_focus)


def _along(ring: Sequence[T], current: T, by: int) -> T:
    return ring[(ring.index(current) + by) % len(ring)]
