"""How a row fits a width: side by side if it can, and else wrapped or stacked."""

from collections.abc import Sequence
from typing import NamedTuple

from typein._toolkit.rows import ROW, Row
from typein._toolkit.sizes import LINE
from typein._toolkit.viewport import Viewport

PAD = 5
GAP = 4  # after a label
ARROW = 14
CHIP_GAP = 3
SWATCH = 14
WIDEST_LETTER = 9
LEAST_NUMBER, LEAST_TEXT_BOX = 30, 90


class ChipPlace(NamedTuple):
    """From the corner of the row's chips."""

    x: int
    y: int
    w: int
    lines: Sequence[str]

    @property
    def h(self) -> int:
        return ROW + LINE * (len(self.lines) - 1)


class FittedRow(NamedTuple):
    """Its control is whatever goes with the label: a value, a field or chips."""

    row: Row
    height: int
    label: Sequence[str]
    value: Sequence[str] = ()
    control_width: int = 0
    control_top: int = 0  # more than 0 if it stands under the label
    chips: Sequence[ChipPlace] = ()

    def reach(self, chip: int) -> int:
        """How far down the part that the keys work ends."""
        if not self.chips:
            return self.height if self.row.step or self.row.edit else 1
        chosen = next((n for n, one in enumerate(self.row.chips) if one.is_chosen), 0)
        place = self.chips[chosen if self.row.step else min(chip, len(self.chips) - 1)]
        return self.control_top + place.y + place.h


def fit_row(view: Viewport, row: Row, width: int) -> FittedRow:
    room = width - 2 * PAD
    if row.layout:
        return FittedRow(row, row.height, ())
    if row.chips:
        return _with_chips(view, row, room)
    if row.step or row.edit:
        return _with_field(view, row, room)
    return _with_value(view, row, room)


def _with_value(view: Viewport, row: Row, room: int) -> FittedRow:
    value = view.width(row.value) if row.value else 0
    beside = room - value - GAP if value else room
    if len(row.label) * WIDEST_LETTER <= beside:  # a long list is spared its measuring
        return FittedRow(row, row.height, [row.label], [row.value], value)
    if not value or _fits_beside(view, row, beside):
        label = view.wrap(row.label, beside, row.bold)
        return FittedRow(row, _taller(row, len(label)), label, [row.value], value)
    return _stacked(view, row, room, view.wrap(row.value, room))


def _with_field(view: Viewport, row: Row, room: int) -> FittedRow:
    """It is measured for the widest of its values, so that it holds still as they change."""
    usual = max(min(120, room * 3 // 5), min(room * 2 // 3, room - 150))
    if row.is_text_box:
        needed = LEAST_TEXT_BOX
    else:
        needed = 2 * ARROW + max(LEAST_NUMBER, *map(view.width, (row.value, *row.values)))
    width = max(needed, min(usual, room - view.width(row.label, row.bold) - GAP))
    if _fits_beside(view, row, room - width - GAP):
        label = view.wrap(row.label, room - width - GAP, row.bold)
        return FittedRow(row, _taller(row, len(label)), label, [row.value], width)
    value = [row.value] if row.is_text_box else view.wrap(row.value, room - 2 * ARROW)
    return _stacked(view, row, room, value)


def _with_chips(view: Viewport, row: Row, room: int) -> FittedRow:
    beside = room - view.width(row.label, row.bold) - GAP if row.label else room
    widths = [SWATCH if chip.color else view.width(chip.label) + 10 for chip in row.chips]
    if row.spreads or all(chip.color for chip in row.chips):
        widths = _spread(widths, beside if row.spreads else min(beside, _span(widths)))
    if _span(widths) <= beside:
        places = _flow(view, row, widths, beside)
        return FittedRow(row, row.height, [row.label], (), _span(widths), 0, places)
    places, fitted = _flow(view, row, widths, room), _stacked(view, row, room, ())
    height = fitted.control_top + places[-1].y + places[-1].h + 1
    return fitted._replace(height=height, chips=places)


def _stacked(view: Viewport, row: Row, room: int, value: Sequence[str]) -> FittedRow:
    label = view.wrap(row.label, room, row.bold) if row.label else ()
    top = LINE * len(label) + 2 if label else 0
    first = min(row.height, ROW)
    return FittedRow(row, top + first + LINE * (len(value) - 1), label, value, room, top)


def _fits_beside(view: Viewport, row: Row, room: int) -> bool:
    """In two lines at most, with no word broken."""
    if room < 0 or view.width(row.label, row.bold) <= room:
        return room >= 0
    return view.keeps_words_whole(row.label, room, row.bold) and (
        len(view.wrap(row.label, room, row.bold)) <= 2
    )


def _taller(row: Row, lines: int) -> int:
    return row.height + LINE * (lines - 1)


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + CHIP_GAP * (len(widths) - 1)


def _spread(widths: Sequence[int], room: int) -> list[int]:
    """All alike if that leaves each its words. Else each gains or loses the same."""
    even = (room + CHIP_GAP) // len(widths) - CHIP_GAP
    if even >= max(widths) - 8:
        return [even] * len(widths)
    change = max(-8, (room - _span(widths)) // len(widths))
    return [width + change for width in widths]


def _flow(view: Viewport, row: Row, widths: Sequence[int], room: int) -> list[ChipPlace]:
    places: list[ChipPlace] = []
    x = y = 0
    for chip, width in zip(row.chips, widths, strict=True):
        if x and x + width > room:
            x, y = 0, y + places[-1].h
        lines = view.wrap(chip.label, room - 4) if width > room else [chip.label]
        places.append(ChipPlace(x, y, min(width, room), lines))
        x += width + CHIP_GAP
    return places
