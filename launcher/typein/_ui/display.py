"""Making the window's picture: the visible screens are laid out as nodes, and then painted."""

from functools import lru_cache
from weakref import WeakKeyDictionary

from typein._base.i18n import tr
from typein._graphics.scene import Box, Patch, box_of, outline
from typein._ui.code_editor import EditorPlace
from typein._ui.driver import Driver
from typein._ui.events import Pointer
from typein._ui.node import Callback, Node, Role, Style
from typein._ui.pan import Pan
from typein._ui.screen import Screen, ScreenStack
from typein._ui.viewport import LINE_HEIGHT, Viewport
from typein._ui.widgets import paragraph, text

NOTICE_STYLE = Style("panel", "accent")


class Display:
    """Draws the visible screens and any toast, and remembers what it last drew."""

    def __init__(self, driver: Driver, stack: ScreenStack) -> None:
        self.view: Viewport | None = None
        self.tree: Node | None = None  # of all that is on screen
        self.input_tree: Node | None = None  # the part that takes input: the top screen and a toast
        self.pointer: Pointer | None = None
        self._driver = driver
        self._stack = stack
        self._picture: list[Patch] = []
        self._pans: WeakKeyDictionary[Screen, Pan] = WeakKeyDictionary()

    def draw(self, size: tuple[int, int]) -> bool:
        """Draw the window. Return False if a toast was too long, and has become a dialog first."""
        view = self._stack.window_view(size)
        screens = self._stack.visible
        for screen in screens:
            screen.prepare_layout(view.at_least(screen.min_size))
        *behind, top = [self._layout_screen(screen, view) for screen in screens]

        front = [top]
        if words := self._stack.toast_text:
            toast = _toast(view, words, self._dismiss_toast, at_foot=screens[0].runs_plugin)
            if toast.box.bottom > view.bounds.bottom:
                from typein._ui.dialogs import show_message  # noqa: PLC0415 (not for the first screen)

                self._dismiss_toast()
                show_message(self._stack, "", words)  # a dialog can scroll
                return False
            front.append(toast)

        back = Node(Role.GROUP, view.bounds, children=behind, style=Style("paper"))
        self.view = view
        self.input_tree = Node(Role.GROUP, view.bounds, children=front)
        self.tree = Node(Role.GROUP, view.bounds, children=(back, self.input_tree))
        self._picture = paint(back, view) + paint(self.input_tree, view, self._pointer_in(view))
        self._driver.show(self._picture)
        self._driver.show_editor(_place_editor(view, [*behind, top], front[1:]))
        caret = top.find(Role.CARET)
        self._driver.expect_text(caret.box.scaled(view.scale) if caret else None)
        return True

    def pan(self, screen: Screen) -> Pan:
        if screen not in self._pans:
            self._pans[screen] = Pan()
        return self._pans[screen]

    def show_busy_sign(self) -> None:
        """Put "Working…" on screen at once, over the last picture."""
        if self.view:
            self._driver.show(self._picture + paint(busy_sign(self.view), self.view))
            self._driver.flush()

    def _layout_screen(self, screen: Screen, window: Viewport) -> Node:
        view = window.at_least(screen.min_size)
        tree = screen.layout(view)
        focus = None if view is window else screen.focus_box(view, tree)
        pan = self.pan(screen)
        pan.fit(window.bounds, view.bounds, focus)
        return pan.layout(window, tree)

    def _pointer_in(self, view: Viewport) -> tuple[int, int] | None:
        """Return the pointer's position in font pixels."""
        if self.pointer is None:
            return None
        return self.pointer.x // view.scale, self.pointer.y // view.scale

    def _dismiss_toast(self) -> None:
        self._stack.toast("")


def _place_editor(view: Viewport, screens: list[Node], toasts: list[Node]) -> EditorPlace | None:
    """Return where the driver's editor goes. Nothing can be drawn over it, so it must give way."""
    node = screens[0].find(Role.EDITOR)
    if node is None or node.editor is None:
        return None
    box = node.box.intersection(view.bounds)
    for toast in toasts:
        if toast.box.intersection(box).area:
            over = box.intersection(view.bounds._replace(h=toast.box.y))
            under = box.intersection(view.bounds._replace(y=toast.box.bottom))
            box = over if over.area > under.area else under
    box = box.scaled(view.scale)
    above = (patch for screen in screens[1:] for patch in paint(screen, view))
    if not box.area or any(box_of(patch).intersection(box).area for patch in above):
        return None
    has_focus = node.has_focus and len(screens) == 1
    return EditorPlace(node.editor, box, view.scale, view.theme, has_focus)


def paint(root: Node, view: Viewport, pointer: tuple[int, int] | None = None) -> list[Patch]:
    """Return the patches of pixels that draw a tree. The pointer is in font pixels."""
    patches: list[Patch] = []
    waiting = [(root, False)]
    while waiting:
        node, is_hovered = waiting.pop()
        if node.callback:
            is_hovered = pointer is not None and node.box.contains(*pointer)
        style = node.hover_style if is_hovered and node.hover_style else node.style
        if style.fill:
            patches.append((*node.box.scaled(view.scale), view.rgb(style.fill), None))
        if style.edge:
            thickness = style.thickness * view.scale
            patches += outline(node.box.scaled(view.scale), view.rgb(style.edge), thickness)
        patches += node.patches
        if style.ink and node.label:
            patches.append(_paint_label(node.label, node.box, style, view))
        if node.children:
            waiting += [(child, is_hovered) for child in reversed(node.children)]
    return patches


@lru_cache(maxsize=128)
def _paint_label(label: str, box: Box, style: Style, view: Viewport) -> Patch:
    """Return one line of text, cut short to fit the box and centred on its height."""
    font = view.fonts[style.bold]
    label = font.fit(label, box.w // style.size)
    width = font.width(label) * style.size
    spare = box.w - width
    x = box.x + {"left": 0, "centre": spare // 2, "right": spare}[style.align]
    y = box.y + (box.h - 7 * style.size) // 2  # a letter's eighth row is only for descenders
    area = Box(x, y, width, 8 * style.size).scaled(view.scale)
    return (*area, view.rgb(style.ink), font.line(label, view.scale * style.size))


def busy_sign(view: Viewport) -> Node:
    words = tr("Working…")
    width = view.width(words) + 12
    box = Box(view.bounds.w - width - 4, 4, width, LINE_HEIGHT + 5)
    children = [text(box, words, "ink", "centre")]
    return Node(Role.NOTICE, box, words, children=children, style=NOTICE_STYLE)


def _toast(view: Viewport, words: str, dismiss: Callback, *, at_foot: bool) -> Node:
    """Return a toast over a page's title or a game's message line, where it hides no control."""
    margins = 16 if view.is_narrow else 60
    width = min(view.width(words[:200]), view.bounds.w - margins)
    height = view.height(words, width)
    top = max(5, view.page.bottom - height - 6) if at_foot else 8
    box = Box((view.bounds.w - width) // 2, top, width, height)
    children = [paragraph(view, box, words)]
    return Node(
        Role.NOTICE, box.inset(-5), words, children=children, style=NOTICE_STYLE, callback=dismiss
    )
