"""Where the gallery's cards go, and how far they are scrolled."""

from typein._draw.scene import Box
from typein._window.browsing.cards import BLURB, FOOT
from typein._window.pen import Pen

GAP = 10
NARROWEST, LOWEST = 140, FOOT + 40


class Grid:
    def __init__(self) -> None:
        self.columns, self.rows = 3, 1  # in view
        self.roomy = True  # whether the cards have room for their summaries
        self.follows = True  # whether it keeps the selected card in view
        self._first_row = 0

    def scroll(self, rows: int) -> None:
        self._first_row, self.follows = self._first_row + rows, False

    def lay_out(self, pen: Pen, room: Box, count: int, selected: int) -> dict[int, Box]:
        """The box of each card that is in view. Draws a scroll bar if some are not."""
        all_rows = -(-max(1, count) // max(3, (room.w + GAP) // (NARROWEST + GAP)))
        self.columns = max(3, -(-count // all_rows))  # five cards stand three and two
        self.roomy = all_rows == 1
        self.rows = max(1, min(all_rows, (room.h + GAP) // (LOWEST + GAP)))
        across = (room.w + GAP) // self.columns
        down = min((room.h + GAP) // self.rows, across * 3 // 4 + FOOT + BLURB * self.roomy)
        if self.follows:
            row = selected // self.columns
            self._first_row = min(max(self._first_row, row - self.rows + 1), row)
        self._first_row = max(0, min(self._first_row, all_rows - self.rows))

        area = room.centred(min(count, self.columns) * across - GAP, self.rows * down - GAP)
        if all_rows > self.rows:
            pen.scrollbar(
                Box(room.right + 5, area.y, 3, area.h),
                self._first_row / all_rows,
                self.rows / all_rows,
                lambda start: self.scroll(round(start * all_rows) - self._first_row),
            )
        first, boxes = self._first_row * self.columns, {}
        for number in range(first, min(count, first + self.rows * self.columns)):
            row, column = divmod(number - first, self.columns)
            x, y = area.x + column * across, area.y + row * down
            boxes[number] = Box(x, y, across - GAP, down - GAP)
        return boxes
