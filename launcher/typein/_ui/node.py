"""The tree of nodes that a screen lays out. Painting, clicks, speech and tests only read it."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from typein._graphics.scene import Box, Patch
from typein._ui.code_editor import CodeEditor

Callback = Callable[[], object]
Align = Literal["left", "centre", "right"]


class Role(Enum):
    """What kind of thing a node is. Only its style decides how it looks."""

    SCREEN = auto()
    DIALOG = auto()
    NOTICE = auto()
    GROUP = auto()
    CARD = auto()
    ROW = auto()
    BUTTON = auto()
    TEXT = auto()
    TEXT_BOX = auto()
    EDITOR = auto()
    CARET = auto()
    SLIDER = auto()
    PROGRESS = auto()
    PICTURE = auto()
    SHAPE = auto()


class Style(NamedTuple):
    """How a node is drawn. Each paint is a theme's role or a colour, or "" for none."""

    fill: str = ""
    edge: str = ""
    thickness: int = 1  # of the edge
    ink: str = ""  # of the label, which is not drawn without one
    align: Align = "left"
    bold: bool = False
    size: int = 1  # how many times larger than usual the letters are


class Drag(NamedTuple):
    """The pointer's position during a drag, in font pixels from the node's top left corner."""

    x: int
    y: int
    is_start: bool


class Node(NamedTuple):
    """One thing on the screen. Its box is in font pixels, and its children are drawn over it."""

    role: Role
    box: Box
    label: str = ""
    value: str = ""
    children: Sequence["Node"] = ()
    style: Style = Style()
    hover_style: Style | None = None  # while the pointer is on it, or on its clickable parent
    patches: Sequence[Patch] = ()  # ready-made pixels, for pictures
    has_focus: bool = False
    callback: Callback | None = None  # on a click, as the button comes up
    on_drag: Callable[[Drag], object] | None = None  # as the button goes down, and while it is held
    on_hover: Callback | None = None
    on_middle_click: Callback | None = None
    editor: CodeEditor | None = None  # which the driver shows in the box

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all that are in it, in the order of drawing."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def find(self, role: Role) -> "Node | None":
        """Return the outermost node that has this role."""
        nodes = [self]
        for node in nodes:  # the list grows as the search goes deeper
            if node.role is role:
                return node
            nodes += node.children
        return None

    def at(self, x: int, y: int) -> list["Node"]:
        """Return the nodes that lie under a point, the topmost first."""
        return [node for node in self.walk() if node.box.contains(x, y)][::-1]

    def focused(self) -> "Node | None":
        """Return the innermost node that has the focus."""
        with_focus = [node for node in self.walk() if node.has_focus]
        return with_focus[-1] if with_focus else None
