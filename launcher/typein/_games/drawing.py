"""One board as a grid of signs, and the strokes that change it. Each gives a new drawing."""

from collections.abc import Iterable
from enum import Flag, auto
from typing import NamedTuple

from typein._games.pieces import BoardRules

Spot = tuple[int, int]  # x and y, from 0


class Mirror(Flag):
    NONE = 0
    ACROSS = auto()
    DOWN = auto()


class Drawing(NamedTuple):
    rules: BoardRules
    rows: tuple[tuple[str, ...], ...]

    @classmethod
    def new(cls, rules: BoardRules) -> "Drawing":
        """Bare ground within its edge, with the single pieces spread along the middle."""
        width, height = rules.columns, rules.rows
        drawing = cls(rules, ((rules.ground,) * width,) * height)
        if rules.edge:
            rim = [(x, y) for x, y in drawing.spots if x in (0, width - 1) or y in (0, height - 1)]
            drawing = drawing.painted(rim, rules.edge)
        singles = [piece.sign for piece in rules.pieces if piece.single]
        for number, sign in enumerate(singles):
            x = width * (2 * number + 1) // (2 * len(singles))
            drawing = drawing.painted([(x, height // 2)], sign)
        return drawing

    @classmethod
    def read(cls, rules: BoardRules, text: str) -> "Drawing":
        """Short rows are filled out."""
        if rules.between:
            lines = text.replace(rules.between, " ").replace("/", "\n").splitlines()
            rows = [line.split() for line in lines if line.strip()]
        else:
            rows = [list(line) for line in text.replace("/", " ").split()]
        if not rows:
            return cls.new(rules)
        width = max(map(len, rows))
        signs = {sign: rules.piece(sign).sign for sign in set().union(*rows, [rules.ground])}
        filled = (row + [rules.ground] * (width - len(row)) for row in rows)
        return cls(rules, tuple(tuple(signs[sign] for sign in row) for row in filled))

    @property
    def text(self) -> str:
        return "/".join(map(self.rules.between.join, self.rows))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def spots(self) -> list[Spot]:
        return [(x, y) for y in range(self.height) for x in range(self.width)]

    def at(self, spot: Spot) -> str | None:
        x, y = spot
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else None

    def painted(self, spots: Iterable[Spot], sign: str, mirror: Mirror = Mirror.NONE) -> "Drawing":
        """A single piece moves to the last of the spots."""
        inside = [spot for spot in spots if self.at(spot) is not None]
        rows = [list(row) for row in self.rows]
        if self.rules.piece(sign).single and inside:
            rows = [[self.rules.ground if one == sign else one for one in row] for row in rows]
            inside = inside[-1:]
        else:
            inside += self._reflections(inside, mirror)
        for x, y in inside:
            rows[y][x] = sign
        return self._replace(rows=tuple(map(tuple, rows)))

    def area(self, start: Spot) -> list[Spot]:
        """The spots of the same sign that are joined to this one, which comes last."""
        found, seen = [start], {start}
        for x, y in found:  # it grows as it goes
            for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if near not in seen and self.at(near) == self.at(start) is not None:
                    seen.add(near)
                    found.append(near)
        return found[::-1]

    def resized(self, width: int, height: int) -> "Drawing":
        """It grows and shrinks at the right and the foot, just inside any edge."""
        rows = self._lengthened(self.rows, height)
        columns = self._lengthened(tuple(zip(*rows, strict=True)), width)
        return self._replace(rows=tuple(zip(*columns, strict=True)))

    def _lengthened(
        self, lines: tuple[tuple[str, ...], ...], length: int
    ) -> tuple[tuple[str, ...], ...]:
        fresh = [self.rules.ground] * len(lines[0])
        body, last = lines, lines[:0]
        if self.rules.edge:
            fresh[0] = fresh[-1] = self.rules.edge
            body, last = lines[:-1], lines[-1:]
        return (*(body + (tuple(fresh),) * length)[: length - len(last)], *last)

    def _reflections(self, spots: list[Spot], mirror: Mirror) -> list[Spot]:
        """A reflection never wipes out a single piece: the painter is not looking there."""
        images: list[Spot] = []
        if Mirror.ACROSS in mirror:
            images += [(self.width - 1 - x, y) for x, y in spots]
        if Mirror.DOWN in mirror:
            images += [(x, self.height - 1 - y) for x, y in spots + images]
        singles = {piece.sign for piece in self.rules.pieces if piece.single}
        return [spot for spot in images if self.at(spot) not in singles]


def line(start: Spot, end: Spot) -> list[Spot]:
    right, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(right), abs(down), 1)
    return [
        (start[0] + round(right * step / steps), start[1] + round(down * step / steps))
        for step in range(steps + 1)
    ]
