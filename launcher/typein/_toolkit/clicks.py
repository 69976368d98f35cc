"""From pointer events to the callbacks of the nodes under them."""

from collections.abc import Sequence
from typing import NamedTuple

from typein._toolkit.events import Phase, Pointer
from typein._toolkit.node import Drag, Node
from typein._toolkit.screen import Screen

DOUBLE_CLICK_SECONDS = 0.5
DOUBLE_CLICK_PIXELS = 4


def is_double(first: Pointer, second: Pointer) -> bool:
    """Whether it is the same button again, soon enough for a double click, wherever it is."""
    is_soon = 0 <= second.seconds - first.seconds < DOUBLE_CLICK_SECONDS
    return is_soon and second.button == first.button


class _Target(NamedTuple):
    """Trees are laid out afresh, so this is how a node is known again."""

    screen: Screen
    place: object


class Clicks:
    def __init__(self) -> None:
        self._held: tuple[_Target, Node] | None = None
        self._last_down: tuple[Pointer, _Target] | None = None

    def handle(
        self, pointer: Pointer, screen: Screen, tree: Node, scale: int, pan: Sequence[int]
    ) -> None:
        """The screen is given the pointer as it would be, were the screen not panned."""
        x, y = pointer.x // scale, pointer.y // scale
        unpanned = pointer._replace(x=pointer.x + pan[0] * scale, y=pointer.y + pan[1] * scale)
        under = tree.at(x, y)
        node = next((one for one in under if one.act or one.drag), None)
        target = _Target(screen, node and (node.role, node.box, node.label))
        if pointer.phase is Phase.DOWN and self._lands_on_something_new(pointer, target):
            return
        held = self._held[1] if self._held and self._held[0].screen is screen else None
        match pointer.phase, pointer.button:
            case Phase.DOWN, "click" if node:
                self._held = target, node
                if node.drag:
                    node.drag(Drag(x - node.box.x, y - node.box.y, is_start=True))
            case Phase.DOWN, "middle-click" if node and node.paste:
                node.paste()
            case Phase.UP, "click" if self._held:
                pressed, self._held = self._held[0], None
                if node and node.act and pressed == target:
                    node.act()
            case Phase.MOVE, _:
                if held and held.drag:
                    held.drag(Drag(x - held.box.x, y - held.box.y, is_start=False))
                if point := next((one.point for one in under if one.point), None):
                    point()
                screen.pointer(unpanned, under)
            case _:
                screen.pointer(unpanned, under)

    def let_go(self) -> None:
        """No release may follow, once the window has lost the focus."""
        self._held = None

    def _lands_on_something_new(self, pointer: Pointer, target: _Target) -> bool:
        """Whether this is the second half of a double click, and the first uncovered its target."""
        if self._last_down:
            first, meant = self._last_down
            is_near = max(abs(pointer.x - first.x), abs(pointer.y - first.y)) <= DOUBLE_CLICK_PIXELS
            if is_double(first, pointer) and is_near and target != meant:
                return True
        self._last_down = pointer, target
        return False
