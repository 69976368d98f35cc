"""A form as a list of lines, which is what scrolls."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from typein._toolkit.row_fit import PAD, FittedRow, fit_row
from typein._toolkit.rows import Button, Row
from typein._toolkit.sizes import BUTTON, LINE
from typein._toolkit.viewport import Viewport

NARROW = 150  # in less room than this, buttons are set closely
BUTTON_GAP = 6


class FittedButton(NamedTuple):
    button: Button
    focus: int
    width: int
    label: Sequence[str]


class Line(NamedTuple):
    """A row, a slice of one that is too tall to be seen at once, or some buttons."""

    height: int
    fitted: FittedRow | None = None
    focus: int | None = None  # of the row
    offset: int = 0  # of the slice, from the top of its row
    buttons: Sequence[FittedButton] = ()


def row_lines(view: Viewport, rows: Sequence[Row], width: int) -> Iterator[Line]:
    focus = 0
    for row in rows:
        if row.takes_focus:
            fitted = fit_row(view, row, width)
            yield Line(fitted.height, fitted, focus)
            focus += 1
        elif row.value or row.layout or row.bold:
            fitted = fit_row(view, row, width)
            yield Line(fitted.height, fitted)
        else:
            for words in view.wrap(row.label, width - 2 * PAD):
                height = LINE if words else 6
                yield Line(height, FittedRow(row._replace(label=words), height, [words]))


def button_lines(view: Viewport, buttons: Sequence[Button], first: int, width: int) -> list[Line]:
    """`first` is the focus of the first."""
    groups: list[list[FittedButton]] = []
    room, padding = 0, 16 if width > NARROW else 8
    for focus, one in enumerate(buttons, first):
        span = min(width, max(44, view.width(one.label) + padding))
        if span > room:
            groups.append([])
            room = width
        groups[-1].append(FittedButton(one, focus, span, view.wrap(one.label, span - 4)))
        room -= span + BUTTON_GAP
    return [Line(BUTTON + 4 + LINE * (len(own[0].label) - 1), buttons=own) for own in groups]


def sliced(lines: Sequence[Line], room: int) -> Iterator[Line]:
    """So that none is taller than the room. A row that draws itself is given less instead."""
    for line in lines:
        if line.height <= room or not line.fitted:
            yield line
        elif line.fitted.row.layout:
            yield line._replace(height=room, fitted=line.fitted._replace(height=room))
        else:
            for offset in range(0, line.height, LINE):
                yield line._replace(height=min(LINE, line.height - offset), offset=offset)


def start_showing(lines: Sequence[Line], line: int, room: int) -> int:
    """The lowest first line from which this one is still in view."""
    for start in range(line, -1, -1):
        room -= lines[start].height
        if room < 0:
            return min(start + 1, line)
    return 0


def end_showing(lines: Sequence[Line], first: int, room: int) -> int:
    """The first line that is out of view below."""
    for end in range(first, len(lines)):
        room -= lines[end].height
        if room < 0:
            return end
    return len(lines)
