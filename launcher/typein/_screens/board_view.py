"""A round's picture in the window, with its scale, scrolling, cursor and any advice on show."""

from collections.abc import Iterator, Sequence

from typein._api.bots import Advice
from typein._base.errors import UserError
from typein._base.i18n import tr
from typein._base.pixel_art import CELL
from typein._graphics.camera import Camera
from typein._graphics.frame import Cell, Frame
from typein._graphics.painter import Painter
from typein._graphics.replay_pointer import PointerPlace
from typein._graphics.scene import Box, Patch, Rgb, outline
from typein._screens.effects import BoardEffects
from typein._ui.node import Node, Role
from typein._ui.viewport import Viewport
from typein._ui.widgets import scanlines, scroll_bar, shape

CURSOR_STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
MAX_ZOOM = 5  # times the scale of the window's text
CELLS_PER_NOTCH = 4  # of the mouse wheel
STRONGEST_TINT = 0.4  # with more of danger's colour behind it, a label is hard to read
LABEL_CELLS = 3  # the width of advice's label beside a text
SCROLL_MARGIN = 6  # the cells that stay in view beyond the cursor


class BoardView:
    """The board of a round that is being played or watched."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.effects = BoardEffects()
        self.cursor: Cell | None = None
        self.shows_cursor = False
        self.pointer: PointerPlace | None = None  # in a replay
        # The game's view is told of these three, so that it can draw them.
        self.typed = ""
        self.pressed = ""
        self.picked = ""
        self.picture_box = Box(0, 0, 0, 0)  # the whole frame, in screen pixels
        self._room = Box(0, 0, 0, 0)  # what the board may use, in font pixels
        self._pixel_room = Box(0, 0, 0, 0)  # the same, in screen pixels
        self._scale = 1
        self._scroll_x = 0
        self._scroll_y = 0
        self._should_scroll_to_cursor = True
        self._frame: Frame | None = None
        self._frame_inputs: object = None
        self._cursor_by_viewer: dict[str | None, Cell | None] = {}

    @property
    def frame(self) -> Frame:
        """The current frame. A cursor that is on none of its targets moves to the nearest."""
        frame = self._cached_frame()
        if self.cursor not in frame.targets and (self.cursor or frame.targets):
            middle = (frame.columns // 2 - 1, frame.rows // 2 - 1)
            start = middle if frame.squares else next(iter(frame.texts), middle)  # a menu's top
            self.cursor = frame.target_near(self.cursor or start)
            return self._cached_frame()
        return frame

    def show_to(self, viewer: str | None) -> None:
        """Turn the board to another viewer, and leave no trace of what the last one was doing."""
        self._cursor_by_viewer[self.camera.viewer] = self.cursor
        self.camera.viewer = viewer
        self.cursor = self._cursor_by_viewer.get(viewer)
        self.effects = BoardEffects()
        self.typed = ""
        self.pressed = ""
        self.picked = ""
        self._scroll_x = 0
        self._scroll_y = 0
        self._should_scroll_to_cursor = True
        self._frame = None

    def move_at_cursor(self, control: str, *, by_mouse: bool = False) -> str | None:
        """Return the move that a control plays at the cursor, if it plays any."""
        frame = self.frame
        if self.cursor not in frame.targets:
            return None
        if by_mouse and control in frame.keys_only.get(self.cursor, ()):
            return None
        _, moves = frame.targets[self.cursor]
        return moves.get(control)

    def toggle_pick(self) -> bool:
        """Pick up the piece at the cursor, or put it down again. Return False if there is none."""
        frame = self.frame
        if self.cursor not in frame.picks:
            return False
        piece = frame.picks[self.cursor]
        self.picked = "" if piece == self.picked else piece
        return True

    def set_cursor(self, cell: Cell | None) -> None:
        """Put the cursor on a cell, if one is given, and scroll to it."""
        self.cursor = cell or self.cursor
        self._should_scroll_to_cursor = True

    def show_pointer(self, pointer: PointerPlace | None) -> None:
        """Show a replay's pointer, and scroll to each square as it sets out for it."""
        if pointer and (not self.pointer or pointer.goal != self.pointer.goal):
            self.set_cursor(pointer.goal)
        self.pointer = pointer

    def move_cursor(self, direction: str) -> bool:
        """Move the cursor to the next target. Return False if the board's edge stopped it."""
        frame = self.frame
        start = self.cursor
        if not start:
            return True
        self.set_cursor(frame.target_beside(start, *CURSOR_STEPS[direction]))
        return self.cursor != start

    def move_cursor_to_pointer(self, x: int, y: int) -> bool:
        """Put the cursor under the mouse. Return False if no target is there."""
        if not self._pixel_room.contains(x, y):
            return False
        column = (x - self.picture_box.x) // self._cell_size
        row = (y - self.picture_box.y) // self._cell_size
        target = self.frame.target_at(column, row)
        self.cursor = target or self.cursor
        return target is not None

    def type_digit(self, digit: str) -> str | None:
        """Take a digit of a cell's row and column. After the second, return its first control."""
        columns, rows = self.frame.axes
        if not self.typed:
            if not 1 <= int(digit) <= len(rows):
                raise UserError(tr("Type a row from 1 to {last}.", last=len(rows)))
            self.typed = digit
            return None
        if not 1 <= int(digit) <= len(columns):
            raise UserError(tr("Type a column from 1 to {last}.", last=len(columns)))
        cell = (columns[int(digit) - 1], rows[int(self.typed) - 1])
        self.typed = ""
        if cell not in self.frame.targets:
            return None
        self.set_cursor(cell)
        _, moves = self.frame.targets[cell]
        return next(iter(moves or self.camera.round.game.config.controls))

    def scroll(self, right: int, down: int) -> None:
        """Scroll by notches of the mouse wheel."""
        self._scroll_x += right * CELLS_PER_NOTCH * self._cell_size
        self._scroll_y += down * CELLS_PER_NOTCH * self._cell_size

    def scale_in(self, view: Viewport, room: Box) -> int:
        """Return the largest whole scale that fits, or a legible one for a board with a cursor."""
        frame = self.frame
        pixels = room.scaled(view.scale)
        fitting = min(pixels.w // frame.columns, pixels.h // frame.rows) // CELL
        smallest = max(1, view.scale // 2) if frame.targets else 1
        return max(smallest, min(fitting, MAX_ZOOM * view.scale))

    def fits_in(self, view: Viewport, room: Box) -> bool:
        """Return whether all of the board would show in a room, with no scrolling."""
        cell_size = CELL * self.scale_in(view, room)
        pixels = room.scaled(view.scale)
        frame = self.frame
        return frame.columns * cell_size <= pixels.w and frame.rows * cell_size <= pixels.h

    def fit(self, view: Viewport, room: Box) -> None:
        """Scale the board to its room, and centre it there or scroll it."""
        self._room = room
        self._pixel_room = pixels = room.scaled(view.scale)
        self._scale = self.scale_in(view, room)
        frame = self.frame
        size = self._cell_size
        if self._should_scroll_to_cursor and self.cursor:
            column, row = self.cursor
            self._scroll_x = _scroll_to_show(column, size, self._scroll_x, pixels.w)
            self._scroll_y = _scroll_to_show(row, size, self._scroll_y, pixels.h)
        self._should_scroll_to_cursor = False

        width = frame.columns * size
        height = frame.rows * size
        self._scroll_x = max(0, min(self._scroll_x, width - pixels.w))
        self._scroll_y = max(0, min(self._scroll_y, height - pixels.h))
        x = pixels.x + max(0, pixels.w - width) // 2 - self._scroll_x
        y = pixels.y + max(0, pixels.h - height) // 2 - self._scroll_y
        self.picture_box = Box(x, y, width, height)

    def layout(
        self, view: Viewport, painter: Painter, has_scanlines: bool, *all_advice: Advice
    ) -> Node:
        frame = self._cached_frame()
        whole = self.picture_box
        visible = whole.intersection(self._pixel_room)
        patches: list[Patch] = []
        if painter.theme is not view.theme:
            patches.append((*visible, painter.rgb("paper"), None))
        patches += painter.patches(frame, whole.x, whole.y, self._scale, self._pixel_room)
        if has_scanlines and self._scale > 1:
            patches.append(scanlines(visible, self._scale))
        for advice in all_advice:
            patches += self._advice_patches(view, painter, advice)
        if self.shows_cursor and self.cursor:
            patches += self._cursor_patches(view, painter, self.cursor, all_advice)
        moving = list(self.effects.patches(painter, whole, self._scale))
        if self.pointer:
            moving += self.pointer.patches(whole.x, whole.y, self._scale, painter.rgb("accent"))
        patches += [patch for patch in moving if self._pixel_room.contains(*patch[:2])]
        children = [] if visible == whole else [*self._margins(view), *self._scroll_bars()]
        title = self.camera.round.game.title
        return Node(Role.PICTURE, self._room, title, frame.summary, children, patches=patches)

    def box_of(self, cell: Cell) -> Box:
        """Return where a target is, in screen pixels."""
        box = self._cached_frame().box_of(cell).scaled(self._cell_size)
        return Box(self.picture_box.x + box.x, self.picture_box.y + box.y, box.w, box.h)

    @property
    def _cell_size(self) -> int:
        return CELL * self._scale

    def _cached_frame(self) -> Frame:
        """Return the frame, asking the game's view anew only if what it is told has changed."""
        round_ = self.camera.round
        pointed = self.cursor if self.shows_cursor else None
        inputs = (pointed, self.typed, self.pressed, self.picked, int(round_.ms // 1000))
        if not self._frame or self._frame.state is not round_.state or self._frame_inputs != inputs:
            self._frame = self.camera.frame(pointed, self.typed, self.pressed, self.picked)
            self._frame_inputs = inputs
        return self._frame

    def _cursor_patches(
        self, view: Viewport, painter: Painter, cell: Cell, all_advice: Sequence[Advice]
    ) -> list[Patch]:
        """Outline a cell. On an advised move, the outline has the colour of the mark it hides."""
        is_text = cell in self._cached_frame().texts
        ink = "accent" if is_text else "ink"
        for advice in all_advice:
            move = advice.move or ""
            if self._cached_frame().cell_by_move.get(move) == cell:
                ink = advice.marks.get(move, "ink")
        box = self.box_of(cell)
        color = _mark_color(view, painter, ink)
        if is_text:
            return self._text_outline(box, color)
        thickness = 3 if box.w > 2 * self._cell_size else 1
        return outline(box, color, thickness * self._scale)

    def _text_outline(self, box: Box, color: Rgb) -> list[Patch]:
        """Outline a text from outside, so that none of its letters is covered."""
        pixel = self._scale
        around = Box(box.x - 2 * pixel, box.y - pixel, box.w + 4 * pixel, box.h + 2 * pixel)
        return outline(around, color, pixel)

    def _label_box(self, text_box: Box) -> Box:
        """Return a place for advice's label that hides as little of a text as it can."""
        width = LABEL_CELLS * self._cell_size
        x = min(text_box.right + 2 * self._scale, self._pixel_room.right - width)
        return Box(x, text_box.y, width, self._cell_size)

    def _advice_patches(self, view: Viewport, painter: Painter, advice: Advice) -> Iterator[Patch]:
        frame = self._cached_frame()
        for move in advice.marks.keys() | advice.labels.keys() | advice.heat.keys():
            if move not in frame.cell_by_move:
                continue
            box = self.box_of(frame.cell_by_move[move])
            if not box.intersection(self._pixel_room).area:
                continue
            color = _mark_color(view, painter, advice.marks.get(move, "ink"))
            is_text = frame.cell_by_move[move] in frame.texts
            if is_text:
                if move in advice.marks:
                    yield from self._text_outline(box, color)
                box = self._label_box(box)
            inside = box.inset(self._scale)
            heat = advice.heat.get(move, 0.0)
            if label := advice.labels.get(move):
                font = view.fonts[False]
                scale = max(1, min(self._scale, box.w // (font.width("00") + 4)))
                mask = font.line(font.fit(label, box.w // scale), scale)
                yield (*inside, _heat_tint(view, heat), None)
                yield (*box.centred(*mask.image.size), color, mask)
            elif move in advice.marks and not is_text:
                yield from outline(box.inset(-self._scale), color, 2 * self._scale)
            if heat:  # the bar's length says it too, for those who cannot tell the tints apart
                height = max(1, inside.h // 7)
                width = max(self._scale, round(heat * inside.w))
                yield (inside.x, inside.bottom - height, width, height, view.rgb("danger"), None)

    def _margins(self, view: Viewport) -> list[Node]:
        """Return paper that covers whatever a scrolled board spills out of its room."""
        room = self._room
        window = view.bounds
        margins = (
            Box(0, 0, window.w, room.y),
            Box(0, room.bottom, window.w, window.h),
            Box(0, 0, room.x, window.h),
            Box(room.right, 0, window.w, window.h),
        )
        return [shape(margin.intersection(window), "paper") for margin in margins]

    def _scroll_bars(self) -> Iterator[Node]:
        room = self._room
        whole = self.picture_box
        if whole.w > self._pixel_room.w:
            track = Box(room.x, room.bottom - 3, room.w, 3)
            share = self._pixel_room.w / whole.w
            yield scroll_bar(track, self._scroll_x / whole.w, share, self._jump_across)
        if whole.h > self._pixel_room.h:
            track = Box(room.right - 3, room.y, 3, room.h)
            share = self._pixel_room.h / whole.h
            yield scroll_bar(track, self._scroll_y / whole.h, share, self._jump_down)

    def _jump_across(self, fraction: float) -> None:
        self._scroll_x = round(fraction * self.picture_box.w)

    def _jump_down(self, fraction: float) -> None:
        self._scroll_y = round(fraction * self.picture_box.h)


def _mark_color(view: Viewport, painter: Painter, ink: str) -> Rgb:
    """Return a mark's colour in the window's theme, unless it is one of the game's own."""
    return painter.rgb(ink) if ink in painter.game.config.colors else view.rgb(ink)


def _heat_tint(view: Viewport, heat: float) -> Rgb:
    """Return the ground of a label: paper where it is safe, and ever more of danger's colour."""
    share = STRONGEST_TINT * heat
    channels = zip(view.rgb("paper"), view.rgb("danger"), strict=True)
    red, green, blue = (round(cold + share * (hot - cold)) for cold, hot in channels)
    return red, green, blue


def _scroll_to_show(cell: int, cell_size: int, scroll: int, room: int) -> int:
    """Return how far to scroll along one axis, in pixels, to keep a cell clear of the edges."""
    position = cell * cell_size
    margin = min(SCROLL_MARGIN * cell_size, room // 3)
    if position + cell_size + margin - room <= scroll <= position - margin:
        return scroll
    return position - room // 2  # a leap now and then spares a repaint at every step
