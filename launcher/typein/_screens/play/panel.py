"""The panel beside a board: what is being played, the figures that matter, and whose keys.

Its parts are laid out at every step and seldom change, so the costly ones are cached.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from typein._base.i18n import tr
from typein._base.pixel_art import CELL, Glyph
from typein._graphics.frame import MOST_GAUGES, Frame, Gauge
from typein._graphics.painter import Painter
from typein._graphics.scene import Box
from typein._play.round import Round
from typein._plugins.player_names import display_name
from typein._store.controls import Keymap, seat_keys
from typein._ui.node import Node, Role, Style
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import group, label_and_value, paragraph, picture, shape, text, text_lines

PADDING = 9
HEADER_HEIGHT = 34
MIN_GAUGE_HEIGHT = 9
MAX_GAUGE_HEIGHT = 66
ROOM_FOR_GAUGES = MOST_GAUGES * LINE_HEIGHT


class _KeyEntry(NamedTuple):
    """A control and its key or, with no key, the name of the person whose keys follow."""

    label: str
    key: str = ""


def side_panel(
    view: Viewport,
    box: Box,
    header: Node,
    gauges: Sequence[Gauge],
    painter: Painter,
    footer: Sequence[Node] = (),
) -> Node:
    """Lay out the panel, with its gauges as large as the header and the footer allow."""
    room = box.inset(PADDING)
    top = room.y + HEADER_HEIGHT + 4
    bottom = min((node.box.y for node in footer), default=room.bottom)
    height = min(MAX_GAUGE_HEIGHT, (bottom - top) // max(1, len(gauges)))
    if not footer:  # it ends with its gauges, so that a large window adds no empty panel
        box = box._replace(h=top + height * len(gauges) + PADDING - box.y)
    children = [header, *footer]
    if height >= MIN_GAUGE_HEIGHT:
        for index, gauge in enumerate(gauges):
            gauge_box = Box(room.x, top + index * height, room.w, height)
            children.append(_layout_gauge(view, gauge_box, gauge, painter))
    return Node(Role.GROUP, box.inset(2), children=children, style=Style("panel", "wall"))


@lru_cache(maxsize=1)
def title_header(view: Viewport, box: Box, title: str, facts: tuple[str, ...]) -> Node:
    """Lay out the game's title, above as many of the round's facts as fit."""
    line = box.inset(PADDING)._replace(h=LINE_HEIGHT + 1)
    while view.width(" · ".join(facts)) > line.w:
        facts = facts[:-1]
    subtitle = " · ".join(facts)
    if view.width(title, bold=True) <= line.w:
        children = [
            text(line, title, "title", bold=True),
            text(line.below(line.h), subtitle, "dim"),
        ]
    else:
        first, *rest = view.wrap(title, line.w, bold=True)
        both_lines = line._replace(h=2 * line.h)
        children = [text_lines(both_lines, [first, " ".join(rest)], "title", bold=True)]
    children.append(shape(line.below(1, gap=HEADER_HEIGHT - line.h - 6), "wall"))
    return Node(Role.GROUP, line._replace(h=HEADER_HEIGHT), title, subtitle, children)


def countdown_header(box: Box, count: int) -> Node:
    """Lay out the count that takes the title's place before a real-time game's clock runs."""
    area = box.inset(PADDING)._replace(h=HEADER_HEIGHT - 3)
    words_box = area._replace(x=area.x + 8, w=area.w - 40)
    count_box = area.inset(4)._replace(w=area.w - 12)
    children = (
        # Translators: there is room for about twelve letters.
        text(words_box, tr("Get ready"), "paper", bold=True),
        text(count_box, str(count), "paper", "right", bold=True, size=3),
    )
    return Node(Role.NOTICE, area, str(count), children=children, style=Style("accent"))


def gauges_of(round_: Round, frame: Frame) -> Sequence[Gauge]:
    """Return the game's own gauges or, if it has none, its players or its stopwatch."""
    if frame.gauges:
        return frame.gauges
    if len(round_.players) > 1:
        return [_player_gauge(round_, seat) for seat in round_.players]
    return [Gauge(tr("Time"), str(int(round_.ms // 1000)), "ink", glyph="")]


def key_list(view: Viewport, box: Box, round_: Round, keymap: Keymap) -> list[Node]:
    """Lay out one plain key for each control of each person, at the foot of the panel."""
    game = round_.game
    entries = []
    for seat in round_.people:
        if len(round_.players) > 1:
            entries.append(_KeyEntry(display_name(game, round_.players[seat].name)))
        entries += [_KeyEntry(label, key) for label, key in seat_keys(game.config, keymap, seat)]
    return list(_layout_keys(view, box.inset(PADDING), tuple(entries)))


def lesson_text(view: Viewport, box: Box, words: str, nodes_below: Sequence[Node]) -> Node:
    """Lay out a lesson's words, or nothing if they would crowd out the gauges."""
    room = box.inset(PADDING)
    height = LINE_HEIGHT * len(view.wrap(words, room.w))
    bottom = min((node.box.y - 6 for node in nodes_below), default=room.bottom)
    top = bottom - height
    if top < room.y + HEADER_HEIGHT + ROOM_FOR_GAUGES // 2:
        return group(room.below(0), [])
    return paragraph(view, Box(room.x, top, room.w, height), words)


def _player_gauge(round_: Round, seat: str) -> Gauge:
    name = display_name(round_.game, round_.players[seat].name)
    ink = "accent" if seat in round_.active else "dim"
    return Gauge(round_.game.config.seats[seat].label, name, ink, glyph="")


@lru_cache(maxsize=MOST_GAUGES)
def _layout_gauge(view: Viewport, box: Box, gauge: Gauge, painter: Painter) -> Node:
    """Lay out a label above a large value, or both on one line where there is little room."""
    label_lines = view.wrap(gauge.label, box.w)
    label_box = box._replace(h=LINE_HEIGHT * len(label_lines))
    is_own_role = gauge.ink in painter.game.config.colors
    ink = painter.color(gauge.ink) if is_own_role else gauge.ink
    if box.h < label_box.h + 8:
        return label_and_value(view, box, gauge.label, gauge.value, "ink", ink)
    value_box = label_box.below(min(box.h - label_box.h, 44))
    children = []
    if gauge.glyph:
        children.append(_gauge_icon(view, value_box._replace(w=20), gauge, painter))
        value_box = value_box._replace(x=box.x + 24, w=box.w - 24)
    value_width = max(1, view.width(gauge.value, bold=True))
    size = max(1, min(value_box.h // 8, value_box.w // value_width))
    children.append(text_lines(label_box, label_lines))
    children.append(text(value_box, gauge.value, ink, bold=True, size=size))
    return Node(Role.ROW, box, gauge.label, gauge.value, children)


def _gauge_icon(view: Viewport, box: Box, gauge: Gauge, painter: Painter) -> Node:
    cells = max(painter.game.config.glyphs.get(gauge.glyph, Glyph()).cells)
    scale = max(1, view.scale * min(18, box.h) // (CELL * cells))
    tile, _, _, width, height = painter.tile(gauge.glyph, gauge.ink, None, scale)
    patch = (*box.scaled(view.scale).centred(width, height), None, tile)
    return picture(box, [patch], gauge.glyph)


@lru_cache(maxsize=1)
def _layout_keys(view: Viewport, room: Box, entries: tuple[_KeyEntry, ...]) -> Sequence[Node]:
    """Lay out as many entries as leave room for the gauges. The help page lists them all."""
    heights = [LINE_HEIGHT * len(_wrap_label(view, room.w, entry)) + 2 for entry in entries]
    while heights and sum(heights) > room.h - HEADER_HEIGHT - ROOM_FOR_GAUGES:
        heights.pop()
    nodes: list[Node] = []
    top = room.bottom - sum(heights)
    for entry, height in zip(entries, heights, strict=False):
        nodes += _layout_key(view, Box(room.x, top, room.w, height - 2), entry)
        top += height
    return nodes


def _layout_key(view: Viewport, box: Box, entry: _KeyEntry) -> Iterator[Node]:
    lines = _wrap_label(view, box.w, entry)
    if not entry.key:
        yield text_lines(box, lines, "title", bold=True)
        return
    width = view.width(entry.key) + 6
    key_cap = Box(box.right - width, box.y, width, LINE_HEIGHT)
    yield text_lines(box._replace(w=box.w - width - 3), lines)
    yield shape(key_cap, "accent")
    yield text(key_cap, entry.key, "paper", "centre")


def _wrap_label(view: Viewport, width: int, entry: _KeyEntry) -> Sequence[str]:
    if entry.key:
        return view.wrap(entry.label, width - view.width(entry.key) - 9)
    return view.wrap(entry.label, width, bold=True)
