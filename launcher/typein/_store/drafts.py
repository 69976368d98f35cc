"""The boards that a player draws in the editor: one drawing, and a game's draft with its undo."""

from collections.abc import Iterable, Mapping
from enum import Flag, auto
from typing import Any, NamedTuple, Self

from typein._base import disk, toml, values
from typein._base.decoding import NotText
from typein._base.disk import file_stamp
from typein._base.errors import TooNew, UserError
from typein._base.i18n import tr
from typein._base.paths import Paths
from typein._base.section import Section
from typein._plugins.config import BoardRules
from typein._plugins.loaded_game import LoadedGame

VERSION = 1  # of a draft's file
MAX_UNDO_STEPS = 300

Spot = tuple[int, int]  # a square's x and y, from 0
Signs = tuple[tuple[str, ...], ...]  # the rows, or the columns, of a board


class Mirror(Flag):
    """The directions in which a stroke is reflected."""

    NONE = 0
    ACROSS = auto()
    DOWN = auto()


class Drawing(NamedTuple):
    """One board, as a grid of the signs of its pieces. Each change returns a new drawing."""

    rules: BoardRules
    rows: Signs

    @classmethod
    def new(cls, rules: BoardRules) -> "Drawing":
        """Return bare ground within its edge, with the single pieces spread along the middle."""
        width = rules.columns
        height = rules.rows
        bare_row = (rules.ground,) * width
        drawing = cls(rules, (bare_row,) * height)
        if rules.edge:
            rim = [(x, y) for x, y in drawing.spots if x in (0, width - 1) or y in (0, height - 1)]
            drawing = drawing.painted(rim, rules.edge)
        singles = [piece.sign for piece in rules.pieces if piece.single]
        for number, sign in enumerate(singles):
            x = width * (2 * number + 1) // (2 * len(singles))  # the middle of its equal share
            drawing = drawing.painted([(x, height // 2)], sign)
        return drawing

    @classmethod
    def read(cls, rules: BoardRules, text: str) -> "Drawing":
        """Return the drawing of a board's text. Short rows are filled out with bare ground."""
        if rules.between:
            lines = text.replace(rules.between, " ").replace("/", "\n").splitlines()
            rows = [line.split() for line in lines if line.strip()]
        else:
            rows = [list(line) for line in text.replace("/", " ").split()]
        if not rows:
            return cls.new(rules)
        width = max(len(row) for row in rows)
        for row in rows:
            row += [rules.ground] * (width - len(row))
        piece_signs = {sign: rules.piece(sign).sign for sign in set().union(*rows)}
        return cls(rules, tuple(tuple(piece_signs[sign] for sign in row) for row in rows))

    @property
    def text(self) -> str:
        """The board as the game's option holds it."""
        return "/".join(self.rules.between.join(row) for row in self.rows)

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
        """Return the sign at a spot, or None if the spot is off the board."""
        x, y = spot
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else None

    def painted(self, spots: Iterable[Spot], sign: str, mirror: Mirror = Mirror.NONE) -> "Drawing":
        """Return the drawing with a piece on these spots. A single piece moves to the last."""
        targets = [spot for spot in spots if self.at(spot) is not None]
        if self.rules.piece(sign).single and targets:
            ground = self.rules.ground
            rows = [[ground if old == sign else old for old in row] for row in self.rows]
            targets = targets[-1:]
        else:
            rows = [list(row) for row in self.rows]
            targets += self._reflections(targets, mirror)
        for x, y in targets:
            rows[y][x] = sign
        return self._replace(rows=tuple(tuple(row) for row in rows))

    def area(self, start: Spot) -> list[Spot]:
        """Return the joined spots that have the same sign as `start`, which comes last."""
        sign = self.at(start)
        if sign is None:
            return [start]
        area = [start]
        seen = {start}
        for x, y in area:  # the list grows as it is read
            for neighbor in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if neighbor not in seen and self.at(neighbor) == sign:
                    seen.add(neighbor)
                    area.append(neighbor)
        return area[::-1]

    def resized(self, width: int, height: int) -> "Drawing":
        """Return the drawing grown or cut at the right and the foot, just inside any edge."""
        rows = self._with_line_count(self.rows, height)
        columns = self._with_line_count(_transposed(rows), width)
        return self._replace(rows=_transposed(columns))

    def _with_line_count(self, lines: Signs, count: int) -> Signs:
        """Add or remove rows, or columns, at the end."""
        blank = [self.rules.ground] * len(lines[0])
        edge_line: Signs = ()
        if self.rules.edge:
            blank[0] = blank[-1] = self.rules.edge
            edge_line = lines[-1:]
            lines = lines[:-1]
        padded = lines + (tuple(blank),) * count
        return padded[: count - len(edge_line)] + edge_line

    def _reflections(self, spots: list[Spot], mirror: Mirror) -> list[Spot]:
        """Return the mirror images of some spots."""
        images: list[Spot] = []
        if Mirror.ACROSS in mirror:
            images += [(self.width - 1 - x, y) for x, y in spots]
        if Mirror.DOWN in mirror:
            images += [(x, self.height - 1 - y) for x, y in spots + images]
        # A reflection never wipes out a single piece, since the player is not looking there.
        singles = {piece.sign for piece in self.rules.pieces if piece.single}
        return [spot for spot in images if self.at(spot) not in singles]


def _transposed(lines: Signs) -> Signs:
    return tuple(zip(*lines, strict=True))


def spots_on_line(start: Spot, end: Spot) -> list[Spot]:
    """Return the spots on a straight line, with both of its ends."""
    start_x, start_y = start
    end_x, end_y = end
    right = end_x - start_x
    down = end_y - start_y
    steps = max(abs(right), abs(down), 1)
    return [
        (start_x + round(right * step / steps), start_y + round(down * step / steps))
        for step in range(steps + 1)
    ]


class _Revision(NamedTuple):
    """A draft as it stood at one moment, which undo can go back to."""

    drawings: tuple[Drawing, ...]  # one for each level
    level: int = 0  # the one on show


class Draft:
    """The levels that a player is drawing for one game, with undo. It is a file in `drafts/`.

    The board of a variant that is being made or edited has a draft apart from the game's usual one.
    """

    def __init__(
        self, paths: Paths, game: LoadedGame, rules: BoardRules, *, is_for_variant: bool = False
    ) -> None:
        self.game = game
        self.rules = rules
        self.is_for_variant = is_for_variant
        self.other_options: Mapping[str, Any] = {}  # to play it with, in place of the player's
        self.notice = ""
        self._paths = paths
        self._path = paths.drafts / (
            f"{game.id}.variant.toml" if is_for_variant else f"{game.id}.toml"
        )
        self._file_stamp: object = None  # tells whether another window has written the file
        self._current = self._parse("")
        self._saved_text = self.text
        self._undo_stack: list[_Revision] = []
        self._redo_stack: list[_Revision] = []

    @classmethod
    def load(
        cls, paths: Paths, game: LoadedGame, rules: BoardRules, *, is_for_variant: bool = False
    ) -> Self:
        """Read a game's draft. A damaged file is moved aside, and `notice` says so."""
        draft = cls(paths, game, rules, is_for_variant=is_for_variant)
        draft._current = draft._parse(draft._read_file())
        draft._file_stamp = file_stamp(draft._path)
        draft._saved_text = draft.text
        return draft

    @property
    def drawing(self) -> Drawing:
        """The drawing of the level on show."""
        return self._current.drawings[self.level]

    @property
    def level(self) -> int:
        """The level on show, counted from 0."""
        return self._current.level

    @property
    def levels(self) -> int:
        """The number of levels."""
        return len(self._current.drawings)

    @property
    def text(self) -> str:
        """All the levels, as the game's option holds them."""
        return self.rules.between_levels.join(drawing.text for drawing in self._current.drawings)

    def is_same_as(self, text: str) -> bool:
        """Return whether the draft is this board, however that is laid out."""
        return self._current.drawings == self._parse(text).drawings

    def would_lose_work(self, text: str) -> bool:
        """Return whether starting from this board would replace something that was drawn."""
        return not (self.is_same_as("") or self.is_same_as(text))

    def options(self, level: int = 0) -> dict[str, Any]:
        """Return the game's options that play one of the levels."""
        config = self.game.config
        options = {**self.other_options, self.rules.option: self.text}
        if self.rules.between_levels and config.level_option:
            options[config.level_option] = config.options[config.level_option].min + level
        return options

    def draw(self, drawing: Drawing) -> None:
        """Replace the drawing of the level on show."""
        drawings = list(self._current.drawings)
        drawings[self.level] = drawing
        self._change(_Revision(tuple(drawings), self.level))

    def go_to(self, level: int) -> None:
        self._current = self._current._replace(level=max(0, min(level, self.levels - 1)))

    def add_level(self) -> None:
        self._change(_Revision((*self._current.drawings, Drawing.new(self.rules)), self.levels))

    def remove_level(self) -> None:
        drawings = list(self._current.drawings)
        del drawings[self.level]
        self._change(_Revision(tuple(drawings), min(self.level, len(drawings) - 1)))

    def start_from(self, text: str) -> None:
        """Replace the whole draft. That can be undone, and a copy of the old file is kept."""
        self.save()
        if self._path.exists():
            disk.copy_aside(self._path, "replaced")
        self._change(self._parse(text))

    def undo(self) -> None:
        if not self._undo_stack:
            raise UserError(tr("There is nothing to undo."))
        self._redo_stack.append(self._current)
        self._current = self._undo_stack.pop()

    def redo(self) -> None:
        if not self._redo_stack:
            raise UserError(tr("There is nothing to redo."))
        self._undo_stack.append(self._current)
        self._current = self._redo_stack.pop()

    def save(self) -> None:
        """Write the draft if it has changed. What another window has drawn is kept as a copy."""
        text = self.text
        if text == self._saved_text:
            return
        toml.check_encoding(self._path)
        is_ours = file_stamp(self._path) == self._file_stamp
        write = disk.write if is_ours else disk.write_keeping_old
        self._paths.create_home()
        write(self._path, toml.dumps({"version": VERSION, "board": text}))
        self._saved_text = text
        self._file_stamp = file_stamp(self._path)

    def delete(self) -> None:
        disk.remove(self._path)

    def _read_file(self) -> str:
        if not self._path.exists():
            return ""
        try:
            file = Section.load(self._path)
            file.require_version("version", VERSION)
            return file.require("board", values.multiline)
        except (TooNew, NotText):
            raise
        except UserError as error:
            backup = disk.move_aside(self._path, "damaged")
            self.notice = tr("{problem}. It is kept as {copy}.", problem=error, copy=backup.name)
            return ""

    def _parse(self, text: str) -> _Revision:
        boards = text.split(self.rules.between_levels) if self.rules.between_levels else [text]
        return _Revision(tuple(Drawing.read(self.rules, board) for board in boards))

    def _change(self, revision: _Revision) -> None:
        if revision != self._current:
            self._undo_stack.append(self._current)
            del self._undo_stack[:-MAX_UNDO_STEPS]
            self._redo_stack.clear()
            self._current = revision
