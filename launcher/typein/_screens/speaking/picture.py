"""Any game's picture in words, from the names of its glyphs and from its letters."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, product

from typein._draw.frame import Cell, Frame, Stamp
from typein._language.words import tr
from typein._screens.speaking.phrases import labelled


class Picture:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame

    def place(self, cell: Cell) -> tuple[int, int]:
        """Its row and its column, counted from 1."""
        xs, ys = self.frame.axes
        xs = self._xs_in(cell) if self.is_staggered else xs
        return ys.index(cell[1]) + 1, xs.index(cell[0]) + 1

    @cached_property
    def is_staggered(self) -> bool:
        """Whether rows are set off by part of a square, as those of hexagons are."""
        frame, xs = self.frame, self.frame.axes[0]
        narrowest = min((frame.span(glyph)[0] for glyph, _ in frame.targets.values()), default=1)
        return len(xs) > 1 and xs[1] - xs[0] < narrowest

    def around(self, cell: Cell) -> list[Cell]:
        xs, ys = self.frame.axes
        column, row, reach = xs.index(cell[0]), ys.index(cell[1]), 1 + self.is_staggered
        near = product(
            ys[max(0, row - 1) : row + 2], xs[max(0, column - reach) : column + reach + 1]
        )
        return [(x, y) for y, x in near if (x, y) != cell and (x, y) in self.frame.targets]

    def what(self, cell: Cell) -> str:
        """All that is drawn on a target."""
        words = []
        for is_letter, stamps in groupby(
            self._on_targets[cell], lambda one: one[2].isalnum() and len(one[2]) == 1
        ):
            run = list(stamps)
            if is_letter:
                words.append(self._coloured("".join(one[2] for one in run), run[0]))
            else:
                words += _counted(self._coloured(_name(one[2]), one) for one in run)
        return ", ".join(filter(None, words)) or tr("empty")

    def lines(self, *, with_glyphs: bool = False) -> list[str]:
        """What is drawn outside the targets, row by row. A line of ornaments is left out."""
        rows: dict[int, dict[int, str]] = defaultdict(dict)
        for x, y, glyph, _, _ in self.frame.stamps:
            if (x, y) not in self._owners:
                rows[y][x] = glyph
        found = []
        for _, row in sorted(rows.items()):
            glyphs = [row.get(x, " ") for x in range(min(row), max(row) + 1)]
            text = " ".join("".join(one if len(one) == 1 else " " for one in glyphs).split())
            parts = [text.strip("_ ")] if any(map(str.isalnum, text)) else []
            if with_glyphs:
                parts += _counted(_name(one) for one in glyphs if len(one) > 1 or not parts)
            found.append(", ".join(parts))
        return list(filter(None, found))

    def gauges(self) -> list[str]:
        figures = [labelled(gauge.label.lstrip("▶ "), gauge.value) for gauge in self.frame.gauges]
        return list(filter(None, [*figures, self.frame.status_text]))

    def _xs_in(self, cell: Cell) -> list[int]:
        return [x for x in self.frame.axes[0] if (x, cell[1]) in self.frame.targets]

    def _coloured(self, name: str, stamp: Stamp) -> str:
        """A colour is told only where it is all that sets two things apart."""
        looks, players = self._looks[stamp[2]], list(self.frame.names.values())
        owners = {f"player{number}": one for number, one in enumerate(players, 1) if players[1:]}
        told = [name]
        for side, colour in enumerate(stamp[3:]):
            if colour and (owner := owners.get(colour.removesuffix("_fill"))):
                told.append(f"({owner})")
            elif (
                colour and colour not in ("ink", "paper") and len({one[side] for one in looks}) > 1
            ):
                told.append(f"({_name(colour)})")
        return " ".join(dict.fromkeys(told)).strip()

    @cached_property
    def _owners(self) -> dict[Cell, Cell]:
        """The target that covers each cell."""
        return {
            (x + right, y + down): (x, y)
            for (x, y), (glyph, _) in self.frame.targets.items()
            for right, down in product(*map(range, self.frame.span(glyph)))
        }

    @cached_property
    def _on_targets(self) -> dict[Cell, list[Stamp]]:
        found = defaultdict(list)
        for stamp in self.frame.stamps:
            if owner := self._owners.get(stamp[:2]):
                found[owner].append(stamp)
        return found

    @cached_property
    def _looks(self) -> dict[str, set[tuple[str, str | None]]]:
        """The inks and papers in which each glyph stands on a target."""
        found = defaultdict(set)
        for stamps in self._on_targets.values():
            for _, _, glyph, ink, paper in stamps:
                found[glyph].add((ink, paper))
        return found


def _name(glyph: str) -> str:
    if len(glyph) > 1:
        return tr(re.sub(r"[_-]+|(?<=[a-z])(?=\d)", " ", glyph))
    name = unicodedata.name(glyph, "").lower()
    is_nothing = glyph in " .·" or name.startswith("box drawings")
    return "" if is_nothing else glyph if glyph.isalnum() else name.removeprefix("black ")


def _counted(names: Iterable[str]) -> Iterator[str]:
    for name, run in groupby(filter(None, names)):
        count = len(list(run))
        # Translators: spoken for a row of the same picture, as in "match 5 times".
        many = tr.plural("{thing} {n} time", "{thing} {n} times", count, thing=name)
        yield many if count > 1 else name
