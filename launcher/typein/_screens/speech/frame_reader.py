"""Any game's picture in words, made from its letters and from the names of its glyphs."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, product
from typing import NamedTuple

from typein._base.i18n import tr
from typein._graphics.frame import Cell, Frame
from typein._screens.speech.phrases import labelled


class _Mark(NamedTuple):
    """A glyph in its colours."""

    glyph: str
    ink: str
    paper: str | None

    def is_letter(self) -> bool:
        return len(self.glyph) == 1 and self.glyph.isalnum()


class FrameReader:
    """Reads one frame aloud. A square is a target of the frame: a place for the cursor."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame

    @cached_property
    def is_staggered(self) -> bool:
        """Whether the rows are offset by part of a square, as rows of hexagons are."""
        xs, _ = self.frame.axes
        widths = (self.frame.box_of(square).w for square in self.frame.squares)
        return len(xs) > 1 and xs[1] - xs[0] < min(widths, default=0)

    def row_of(self, square: Cell) -> int:
        """Return a square's row, counted from 1."""
        _, ys = self.frame.axes
        _, y = square
        return ys.index(y) + 1

    def column_of(self, square: Cell) -> int:
        """Return a square's column, counted from 1."""
        xs, _ = self.frame.axes
        x, y = square
        if self.is_staggered:
            xs = [other_x for other_x in xs if (other_x, y) in self.frame.targets]
        return xs.index(x) + 1

    def neighbours(self, square: Cell) -> list[Cell]:
        xs, ys = self.frame.axes
        x, y = square
        reach = 2 if self.is_staggered else 1
        nearby = product(_within_reach(xs, x, reach), _within_reach(ys, y, 1))
        return [other for other in nearby if other != square and other in self.frame.targets]

    def contents(self, square: Cell) -> str:
        """Return the words for all that is drawn on a square."""
        if square in self.frame.texts:
            return self.frame.texts[square].words or tr("empty")
        words = []
        for is_text, run in groupby(self._marks_by_square[square], _Mark.is_letter):
            marks = list(run)
            if is_text:
                text = "".join(mark.glyph for mark in marks)
                words.append(self._with_colours(text, marks[0]))
            else:
                names = (self._with_colours(_spoken_name(mark.glyph), mark) for mark in marks)
                words += _count_repeats(names)
        return ", ".join(filter(None, words)) or tr("empty")

    def lines(self, *, with_glyphs: bool = False) -> list[str]:
        """Return what is drawn outside the squares, row by row, without lines of ornaments."""
        rows: dict[int, dict[int, str]] = defaultdict(dict)
        for x, y, glyph, _, _ in self.frame.stamps:
            if (x, y) not in self._square_by_cell:
                rows[y][x] = glyph
        lines = [_read_row(rows[y], with_glyphs=with_glyphs) for y in sorted(rows)]
        return [line for line in lines if line]

    def gauges(self) -> list[str]:
        """Return the words for each gauge, and then the status text."""
        gauges = [labelled(gauge.label.lstrip("▶ "), gauge.value) for gauge in self.frame.gauges]
        return [words for words in (*gauges, self.frame.status_text) if words]

    def _with_colours(self, name: str, mark: _Mark) -> str:
        """Add a mark's colours to its name, where they show a player or tell two things apart."""
        alike = self._marks_by_glyph[mark.glyph]
        ink = self._colour_note(mark.ink, {other.ink for other in alike})
        paper = self._colour_note(mark.paper, {other.paper for other in alike})
        return " ".join(filter(None, dict.fromkeys([name, ink, paper]))).strip()

    def _colour_note(self, colour: str | None, colours_in_use: set[str | None]) -> str:
        if not colour:
            return ""
        if player := self._player_by_colour.get(colour.removesuffix("_fill")):
            return f"({player})"
        if len(colours_in_use) > 1 and colour not in ("ink", "paper"):
            return f"({_spoken_name(colour)})"
        return ""

    @cached_property
    def _player_by_colour(self) -> dict[str, str]:
        names = self.frame.names.values()
        if len(names) < 2:
            return {}
        return {f"player{number}": name for number, name in enumerate(names, 1)}

    @cached_property
    def _square_by_cell(self) -> dict[Cell, Cell]:
        """The square that covers each cell, since a large glyph covers several."""
        squares = {}
        for square in self.frame.targets:
            box = self.frame.box_of(square)
            for cell in product(range(box.x, box.right), range(box.y, box.bottom)):
                squares[cell] = square
        return squares

    @cached_property
    def _marks_by_square(self) -> dict[Cell, list[_Mark]]:
        marks = defaultdict(list)
        for x, y, glyph, ink, paper in self.frame.stamps:
            if square := self._square_by_cell.get((x, y)):
                marks[square].append(_Mark(glyph, ink, paper))
        return marks

    @cached_property
    def _marks_by_glyph(self) -> dict[str, set[_Mark]]:
        """The different colourings in which each glyph stands on a square."""
        colourings = defaultdict(set)
        for marks in self._marks_by_square.values():
            for mark in marks:
                colourings[mark.glyph].add(mark)
        return colourings


def _within_reach(axis: list[int], centre: int, reach: int) -> list[int]:
    index = axis.index(centre)
    return axis[max(0, index - reach) : index + reach + 1]


def _read_row(glyph_by_x: dict[int, str], *, with_glyphs: bool) -> str:
    glyphs = [glyph_by_x.get(x, " ") for x in range(min(glyph_by_x), max(glyph_by_x) + 1)]
    letters = "".join(glyph if len(glyph) == 1 else " " for glyph in glyphs)
    words = []
    if any(letter.isalnum() for letter in letters):
        words.append(" ".join(letters.split()).strip("_ "))
        glyphs = [glyph for glyph in glyphs if len(glyph) > 1]
    if with_glyphs:
        words += _count_repeats(map(_spoken_name, glyphs))
    return ", ".join(words)


def _spoken_name(glyph: str) -> str:
    """Return the words for a character, or for a name such as "red_ball2". A filler has none."""
    if len(glyph) > 1:
        return tr(re.sub(r"[_-]+|(?<=[a-z])(?=\d)", " ", glyph))
    name = unicodedata.name(glyph, "").lower()
    if glyph in " .·" or name.startswith("box drawings"):
        return ""
    return glyph if glyph.isalnum() else name.removeprefix("black ")


def _count_repeats(names: Iterable[str]) -> Iterator[str]:
    for name, run in groupby(filter(None, names)):
        count = len(list(run))
        if count == 1:
            yield name
        else:
            # Translators: spoken for a row of the same picture, as in "match 5 times".
            yield tr.plural("{thing} {n} time", "{thing} {n} times", count, thing=name)
