"""Where a screen's cards go, and how far they are scrolled."""

from typein._draw.scene import Box
from typein._screens.browsing.card_plan import BLURB, FOOT
from typein._toolkit.node import Node
from typein._toolkit.sizes import LINE
from typein._toolkit.widgets import scroll_bar

GAP = 10
NARROWEST, LOWEST = 140, FOOT + 40


class Grid:
    def __init__(self) -> None:
        self.columns, self.rows = 3, 1  # in view
        self.roomy = True  # whether the cards have room for their summaries
        self.follows = True  # whether it keeps the selected card in view
        self.boxes: dict[int, Box] = {}  # of the cards in view, by their numbers
        self._first_row, self._all_rows = 0, 1
        self._track = Box(0, 0, 0, 0)

    def scroll(self, rows: int) -> None:
        self._first_row, self.follows = self._first_row + rows, False

    def will_move(self, selected: int) -> bool:
        """Whether it shows other cards once it has been fitted again."""
        if self.follows:
            return bool(self.boxes) and selected not in self.boxes
        return self._first_row * self.columns != min(self.boxes, default=0)

    def fit(self, room: Box, count: int, selected: int, narrowest: int) -> None:
        most = max(1, (room.w + GAP) // (max(narrowest, NARROWEST) + GAP))
        all_rows = -(-max(1, count) // most)
        self.columns = max(min(3, most), -(-count // all_rows))  # five cards stand three and two
        self.roomy = all_rows == 1
        self.rows = max(1, min(all_rows, (room.h + GAP) // (LOWEST + GAP)))
        across = (room.w + GAP) // self.columns
        down = min(
            (room.h + GAP) // self.rows,
            across * 3 // 4 + FOOT + (BLURB * LINE + 3 if self.roomy else 0),
        )
        if self.follows:
            row = selected // self.columns
            self._first_row = min(max(self._first_row, row - self.rows + 1), row)
        self._first_row = max(0, min(self._first_row, all_rows - self.rows))

        area = room.centred(min(count, self.columns) * across - GAP, self.rows * down - GAP)
        self._all_rows, self._track = all_rows, Box(room.right + 5, area.y, 3, area.h)
        first, self.boxes = self._first_row * self.columns, {}
        for number in range(first, min(count, first + self.rows * self.columns)):
            row, column = divmod(number - first, self.columns)
            x, y = area.x + column * across, area.y + row * down
            self.boxes[number] = Box(x, y, across - GAP, down - GAP)

    def scroll_bars(self) -> list[Node]:
        """One, if some cards are out of view."""
        if self._all_rows <= self.rows:
            return []
        start, share = self._first_row / self._all_rows, self.rows / self._all_rows
        return [scroll_bar(self._track, start, share, self._jump)]

    def _jump(self, start: float) -> None:
        self.scroll(round(start * self._all_rows) - self._first_row)
