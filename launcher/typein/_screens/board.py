"""A round's picture in the window: its scale, scrolling, the cursor and any advice on show."""

from collections.abc import Iterator, Sequence
from functools import partial

from typein._api.bots import Advice
from typein._draw.camera import Camera
from typein._draw.frame import Cell, Frame
from typein._draw.painter import Painter
from typein._draw.scene import Box, Patch, outline
from typein._files.errors import Refusal
from typein._formats.art import CELL
from typein._language.words import tr
from typein._play.round import Round
from typein._screens.effects import Effects
from typein._toolkit.node import Node, Role
from typein._toolkit.viewport import Viewport
from typein._toolkit.widgets import scanlines, scroll_bar, shape

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Board:
    def __init__(self, played: Round) -> None:
        self.camera = Camera(played)
        self.cursor: Cell | None = None
        self.shows_cursor = False
        self.typed = self.pressed = self.picked = ""
        self.effects = Effects()
        self.picture = Box(0, 0, 0, 0)  # the whole frame, in screen pixels
        self._room = self._view = self.picture  # what it may use, in font and in screen pixels
        self._scale = 1
        self._offset = [0, 0]  # how far it is scrolled
        self._follow = True
        self._frame: Frame | None = None
        self._moment: object = None

    @property
    def frame(self) -> Frame:
        frame = self._drawn()
        if self.cursor not in frame.targets and (self.cursor or frame.targets):
            middle = frame.columns // 2 - 1, frame.rows // 2 - 1
            self.cursor = frame.target_near(self.cursor or middle)
            return self._drawn()
        return frame

    def offered(self, control: str, *, by_mouse: bool = False) -> str | None:
        """The move that this control plays at the cursor."""
        frame = self.frame
        if self.cursor not in frame.targets:
            return None
        if by_mouse and control in frame.keys_only.get(self.cursor, ()):
            return None
        return frame.targets[self.cursor][1].get(control)

    def pick(self) -> bool:
        """Pick up what is at the cursor, or put it down again. Gives whether that can be done."""
        frame = self.frame
        if self.cursor not in frame.picks:
            return False
        piece = frame.picks[self.cursor]
        self.picked = "" if piece == self.picked else piece
        return True

    def move_cursor(self, direction: str) -> bool:
        """Gives False if the edge of the board stopped it."""
        frame, start = self.frame, self.cursor
        if start:
            self.go_to(frame.target_beside(start, *DIRECTIONS[direction]))
        return not start or self.cursor != start

    def go_to(self, cell: Cell | None) -> None:
        self.cursor, self._follow = cell or self.cursor, True

    def type_digit(self, digit: str) -> str | None:
        """Two digits name a cell, by row and column. The second gives the cell's first control."""
        xs, ys = self.frame.axes
        if self.typed and not 1 <= int(digit) <= len(xs):
            raise Refusal(tr("Type a column from 1 to {last}.", last=len(xs)))
        if not self.typed and not 1 <= int(digit) <= len(ys):
            raise Refusal(tr("Type a row from 1 to {last}.", last=len(ys)))
        if not self.typed:
            self.typed = digit
            return None
        cell, self.typed = (xs[int(digit) - 1], ys[int(self.typed) - 1]), ""
        if cell not in self.frame.targets:
            return None
        self.go_to(cell)
        return next(iter(self.frame.targets[cell][1] or self.camera.round.game.config.controls))

    def point(self, x: int, y: int) -> bool:
        """Put the cursor under the mouse, if a target is there."""
        size = CELL * self._scale
        cell = (x - self.picture.x) // size, (y - self.picture.y) // size
        target = self.frame.target_at(*cell) if self._view.holds(x, y) else None
        self.cursor = target or self.cursor
        return target is not None

    def scroll(self, right: int, down: int) -> None:
        notch = 4 * CELL * self._scale
        self._offset = [self._offset[0] + right * notch, self._offset[1] + down * notch]

    def scale_in(self, view: Viewport, room: Box) -> int:
        """The largest whole scale. Below a legible one, a board with a cursor scrolls."""
        frame = self.frame
        fits = min(room.w * view.scale // frame.columns, room.h * view.scale // frame.rows) // CELL
        return max(min(fits, 5 * view.scale), view.scale // 2 if frame.targets else 1, 1)

    def fit(self, view: Viewport, room: Box) -> None:
        self._room, self._view = room, room.scaled(view.scale)
        self._scale = self.scale_in(view, room)
        self._place(self.frame)

    def layout(self, view: Viewport, painter: Painter, has_lines: bool, *advice: Advice) -> Node:
        frame, visible = self._drawn(), self.picture.within(self._view)
        patches: list[Patch] = []
        if painter.theme is not view.theme:
            patches.append((*visible, painter.rgb("paper"), None))
        patches += painter.patches(frame, self.picture.x, self.picture.y, self._scale, self._view)
        if has_lines and self._scale > 1:
            patches.append(scanlines(visible, self._scale))
        for one in advice:
            patches += self._advice(view, frame, one)
        if self.shows_cursor and self.cursor:
            patches += self._cursor(view, self.cursor, advice)
        flying = self.effects.patches(painter, self.picture, self._scale)
        patches += [one for one in flying if self._view.holds(one[0], one[1])]
        bars = [] if visible == self.picture else self._scroll_bars(view)
        title = self.camera.round.game.title
        return Node(Role.PICTURE, self._room, title, frame.summary, bars, patches=patches)

    def box_of(self, cell: Cell) -> Box:
        """A target's place, in screen pixels."""
        glyph, _ = self._drawn().targets[cell]
        x, y, w, h = Box(*cell, *self._drawn().span(glyph)).scaled(CELL * self._scale)
        return Box(self.picture.x + x, self.picture.y + y, w, h)

    def _drawn(self) -> Frame:
        """The view is asked again only when something that it is told has changed."""
        played, pointed = self.camera.round, self.cursor if self.shows_cursor else None
        moment = pointed, self.typed, self.pressed, self.picked, int(played.ms // 1000)
        if not self._frame or self._frame.state is not played.state or self._moment != moment:
            self._frame = self.camera.frame(pointed, self.typed, self.pressed, self.picked)
            self._moment = moment
        return self._frame

    def _place(self, frame: Frame) -> None:
        size, corner = CELL * self._scale, []
        lengths = frame.columns * size, frame.rows * size
        for axis in (0, 1):
            start, room, offset = self._view[axis], self._view[2 + axis], self._offset[axis]
            if self._follow and self.cursor:
                at, margin = self.cursor[axis] * size, min(6 * size, room // 3)
                if not at + size + margin - room <= offset <= at - margin:
                    offset = at - room // 2  # a leap now and then, not a repaint at every step
            self._offset[axis] = max(0, min(offset, lengths[axis] - room))
            corner.append(start + max(0, room - lengths[axis]) // 2 - self._offset[axis])
        self.picture, self._follow = Box(corner[0], corner[1], *lengths), False

    def _cursor(self, view: Viewport, cell: Cell, advice: Sequence[Advice]) -> list[Patch]:
        """On an advised move it takes the colour of that move's mark, which it would hide."""
        advised = [one for one in advice if self._drawn().offering.get(one.move or "") == cell]
        role = advised[-1].marks.get(advised[-1].move or "", "ink") if advised else "ink"
        box = self.box_of(cell)
        is_large = box.w > 2 * CELL * self._scale
        return outline(box, view.rgb(role), self._scale * (3 if is_large else 1))

    def _advice(self, view: Viewport, frame: Frame, advice: Advice) -> Iterator[Patch]:
        for move in advice.marks.keys() | advice.labels.keys():
            box = self.box_of(frame.offering[move]) if move in frame.offering else None
            if box is None or not box.within(self._view).area:
                continue
            color = view.rgb(advice.marks.get(move, "ink"))
            if label := advice.labels.get(move):
                font = view.fonts[False]
                scale = max(1, min(self._scale, box.w // (font.width("00") + 4)))
                mask = font.line(font.fit(label, box.w // scale), scale)
                yield (*box.inset(self._scale), view.rgb("paper"), None)
                yield (*box.centred(*mask.image.size), color, mask)
            else:
                yield from outline(box.inset(-self._scale), color, 2 * self._scale)

    def _scroll_bars(self, view: Viewport) -> list[Node]:
        """With paper over whatever spills out of its room."""
        room, whole = self._room, view.whole
        edges = (
            Box(0, 0, whole.w, room.y),
            Box(0, room.bottom, whole.w, whole.h),
            Box(0, 0, room.x, whole.h),
            Box(room.right, 0, whole.w, whole.h),
        )
        nodes = [shape(edge.within(whole), "paper") for edge in edges]
        tracks = Box(room.x, room.bottom - 3, room.w, 3), Box(room.right - 3, room.y, 3, room.h)
        for axis, track in enumerate(tracks):
            length, visible = self.picture[2 + axis], self._view[2 + axis]
            if length > visible:
                jump = partial(self._jump, axis)
                nodes.append(scroll_bar(track, self._offset[axis] / length, visible / length, jump))
        return nodes

    def _jump(self, axis: int, start: float) -> None:
        self._offset[axis] = round(start * self.picture[2 + axis])
