"""A championship's standings: a table, or two lines a player where that would not fit."""

from collections.abc import Sequence
from functools import partial

from typein._draw.scene import Box
from typein._games.names import shown_name
from typein._language.words import tr
from typein._play.championship import Championship
from typein._toolkit.node import Node, Role
from typein._toolkit.rows import Row, gap
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import shape, text

PLACE, COLUMN = 18, 34  # their widths, at the least


def fits(view: Viewport, championship: Championship, width: int) -> bool:
    names = (shown_name(championship.game, one.name) for one in championship.standings())
    return PLACE + max(map(view.width, names)) + sum(_columns(view)) <= width


def rows(championship: Championship, *, as_table: bool) -> list[Row]:
    lines = [Row(layout=partial(_line, ("", "", *_heads()), "dim"), height=13)] if as_table else []
    for place, stored, *figures in championship.standings():
        name = shown_name(championship.game, stored)
        ink = "accent" if place == 1 and championship.outcomes else "ink"
        if as_table:
            cells = str(place), name, *map(str, figures)
            lines.append(Row(layout=partial(_line, cells, ink), height=15))
        else:
            *record, points = (f"{head}: {n}" for head, n in zip(_heads(), figures, strict=True))
            lines.append(Row(f"{place}. {name}", points, ink=ink, height=12))
            lines += [Row(" · ".join(record), ink="dim"), gap(4)]
    return lines


def _heads() -> Sequence[str]:
    # Translators: these head the narrow columns of a championship's table.
    return tr("Won"), tr("Drawn"), tr("Lost"), tr("Points")


def _columns(view: Viewport) -> list[int]:
    return [max(COLUMN, view.width(head) + 4) for head in _heads()]


def _line(cells: Sequence[str], ink: str, view: Viewport, box: Box, has_focus: bool) -> Node:
    (place, name, *figures), widths = cells, _columns(view)
    cell = Box(box.x + PLACE, box.y, box.w - PLACE - sum(widths), box.h)
    children = [text(Box(box.x + 5, box.y, 12, box.h), place, ink), text(cell, name, ink)]
    for figure, width in zip(figures, widths, strict=True):
        cell = cell._replace(x=cell.right, w=width)
        is_points = cell.right == box.right and bool(place)
        children.append(text(cell, figure, ink, "centre", bold=is_points))
    children.append(shape(Box(box.x, box.bottom - 1, box.w, 1), "panel"))
    told = ", ".join(f"{head}: {n}" for head, n in zip(_heads(), figures, strict=True))
    return Node(Role.ROW, box, name, told if place else "", children)
