"""Letters of any size in the font's 8×8 pixels.

Plain scaling loses thin strokes and closes the gaps between them. So a letter shrinks by merging
the neighbouring rows, and then columns, that are most alike.
"""

from collections.abc import Mapping, Sequence

from PIL import Image

from typein._formats.art import CELL, CLEAR, PEN

Letter = tuple[str, ...]
Lines = Sequence[Sequence[float]]  # rows or columns, of ink from 0 to 1

BASELINE = 7  # capitals stand in the rows above this one
SMALL_HEIGHT = 5  # of a letter such as x
CAPITAL_WIDTH = 6


def fitted(cells: Mapping[str, Image.Image]) -> dict[str, Letter]:
    """The cells are black and white, all of one size, and none is empty."""
    width, height = cells["H"].size
    if width <= CELL and height <= CELL:
        top = (CELL - height) // 2
        return {char: _placed(_rows(cell), top) for char, cell in cells.items()}
    return {char: _shrunk(cell, cells["H"], cells.get("x")) for char, cell in cells.items()}


def _shrunk(cell: Image.Image, capital: Image.Image, small: Image.Image | None) -> Letter:
    left, top, right, bottom = _box(cell)
    capital_left, capital_top, capital_right, baseline = _box(capital)
    waist = _box(small or capital)[1]

    def row_of(y: int) -> int:
        if y > baseline:
            return BASELINE + (BASELINE * (y - baseline) >= baseline - capital_top)
        if y >= waist > capital_top:
            return BASELINE - round(SMALL_HEIGHT * (baseline - y) / max(1, baseline - waist))
        return max(0, round(BASELINE * (y - capital_top) / (baseline - capital_top)))

    end = max(1, row_of(bottom))
    scale = CAPITAL_WIDTH / (capital_right - capital_left)
    width = min(CELL - 1, max(1, round(scale * (right - left))))
    rows = _merged(_rows(cell.crop((left, top, right, bottom))), max(1, end - row_of(top)))
    rows = _turned(_merged(_turned(rows), width))
    return _placed(rows, max(0, end - len(rows)))


def _merged(lines: Lines, count: int) -> Lines:
    groups = [[line] for line in lines]
    while len(groups) > count:
        means = list(map(_mean, groups))
        losses = [
            _loss(means[n], means[n + 1], len(groups[n]), len(groups[n + 1]))
            for n in range(len(groups) - 1)
        ]
        place = losses.index(min(losses))
        groups[place : place + 2] = [groups[place] + groups[place + 1]]
    return list(map(_mean, groups))


def _loss(first: Sequence[float], second: Sequence[float], weight: int, other_weight: int) -> float:
    """Even equal lines cost a little, so that a long stem shrinks evenly."""
    difference = sum((one - other) ** 2 for one, other in zip(first, second, strict=True))
    return (difference + 0.5) * weight * other_weight / (weight + other_weight)


def _mean(lines: Lines) -> list[float]:
    return [sum(across) / len(lines) for across in _turned(lines)]


def _turned(lines: Lines) -> Lines:
    return list(zip(*lines, strict=True))


def _box(cell: Image.Image) -> tuple[int, int, int, int]:
    return cell.getbbox() or (0, 0, *cell.size)


def _rows(cell: Image.Image) -> Lines:
    inks = [shade / 255 for shade in cell.tobytes()]
    return [inks[n : n + cell.width] for n in range(0, len(inks), cell.width)]


def _placed(rows: Lines, top: int) -> Letter:
    drawn = ["".join(PEN if ink >= 0.45 else CLEAR for ink in row) for row in rows]
    padded = [*[""] * top, *drawn, *[""] * CELL][:CELL]
    return tuple(row.center(CELL, CLEAR) for row in padded)
