"""Where a screen's cards go, and how far they are scrolled."""

import math

from typein._graphics.scene import Box
from typein._ui.node import Node
from typein._ui.widgets import scroll_bar

CARD_GAP = 10
MIN_CARD_WIDTH = 140
USUAL_COLUMNS = 3


class CardGrid:
    """Rows of cards of one size, which scroll by whole rows rather than shrink."""

    def __init__(self, height_under_picture: int) -> None:
        self.columns = USUAL_COLUMNS
        self.rows = 1  # in view
        self.follows_selection = True  # until the player scrolls
        self.boxes: dict[int, Box] = {}  # of the cards in view, by their indexes
        self._height_under_picture = height_under_picture
        self._first_row = 0
        self._total_rows = 1
        self._scroll_track = Box(0, 0, 0, 0)

    def scroll(self, rows: int) -> None:
        self._first_row += rows
        self.follows_selection = False

    def will_scroll(self, selected: int) -> bool:
        """Return whether the next call of `fit` will bring other cards into view."""
        if self.follows_selection:
            return bool(self.boxes) and selected not in self.boxes
        return self._first_row * self.columns != min(self.boxes, default=0)

    def fit(self, room: Box, count: int, selected: int, min_size: tuple[int, int]) -> None:
        """Choose the columns and rows for `count` cards, and place those that are in view."""
        self._choose_columns_and_rows(room, count, min_size)
        if self.follows_selection:
            row = selected // self.columns
            self._first_row = min(max(self._first_row, row - self.rows + 1), row)
        self._first_row = max(0, min(self._first_row, self._total_rows - self.rows))
        self._place_cards(room, count)

    def scroll_bars(self) -> list[Node]:
        """Return one scroll bar if some cards are out of view, and otherwise none."""
        if self._total_rows <= self.rows:
            return []
        start = self._first_row / self._total_rows
        share = self.rows / self._total_rows
        return [scroll_bar(self._scroll_track, start, share, self._jump)]

    def _choose_columns_and_rows(self, room: Box, count: int, min_size: tuple[int, int]) -> None:
        min_width, min_height = min_size
        max_columns = max(1, (room.w + CARD_GAP) // (max(min_width, MIN_CARD_WIDTH) + CARD_GAP))
        max_rows = max(1, (room.h + CARD_GAP) // (min_height + CARD_GAP))
        self._total_rows = math.ceil(max(1, count) / max_columns)
        even_columns = math.ceil(count / self._total_rows)  # five cards stand three and two
        self.columns = max(min(USUAL_COLUMNS, max_columns), even_columns)
        self.rows = min(self._total_rows, max_rows)

    def _place_cards(self, room: Box, count: int) -> None:
        column_width = (room.w + CARD_GAP) // self.columns
        best_height = column_width * 3 // 4 + self._height_under_picture
        row_height = min((room.h + CARD_GAP) // self.rows, best_height)
        width = min(count, self.columns) * column_width - CARD_GAP
        area = room.centred(width, self.rows * row_height - CARD_GAP)
        self._scroll_track = Box(room.right + 5, area.y, 3, area.h)

        first = self._first_row * self.columns
        self.boxes = {}
        for index in range(first, min(count, first + self.rows * self.columns)):
            row, column = divmod(index - first, self.columns)
            x = area.x + column * column_width
            y = area.y + row * row_height
            self.boxes[index] = Box(x, y, column_width - CARD_GAP, row_height - CARD_GAP)

    def _jump(self, fraction: float) -> None:
        self.scroll(round(fraction * self._total_rows) - self._first_row)
