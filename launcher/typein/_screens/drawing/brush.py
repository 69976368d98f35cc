"""What a press, a drag and a release paint. One stroke is one step of undo."""

from enum import Enum, auto

from typein._games.drawing import Drawing, Mirror, Spot, line
from typein._user.draft import Draft


class Tool(Enum):
    PEN = auto()
    LINE = auto()
    FILL = auto()


class Brush:
    def __init__(self, draft: Draft) -> None:
        self.piece = draft.rules.pieces[1]
        self.tool = Tool.PEN
        self.mirror = Mirror.NONE
        self._draft = draft
        self._spots: list[Spot] = []  # of the stroke under way
        self._sign = ""

    @property
    def is_down(self) -> bool:
        return bool(self._spots)

    @property
    def drawing(self) -> Drawing:
        """With the stroke under way."""
        drawing = self._draft.drawing
        return drawing.painted(self._spots, self._sign, self.mirror) if self._spots else drawing

    def down(self, spot: Spot, *, erases: bool = False) -> None:
        self._sign = self._draft.rules.ground if erases else self.piece.sign
        self._spots = self._draft.drawing.area(spot) if self.tool is Tool.FILL else [spot]

    def move(self, spot: Spot) -> None:
        """A quick hand moves many squares between one event and the next."""
        if self._spots and self.tool is Tool.LINE:
            self._spots = line(self._spots[0], spot)
        elif self._spots and self.tool is Tool.PEN:
            self._spots += line(self._spots[-1], spot)[1:]

    def up(self) -> None:
        self._draft.draw(self.drawing)
        self.cancel()

    def cancel(self) -> None:
        self._spots = []
