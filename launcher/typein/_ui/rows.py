"""The rows and buttons from which a form is made. They are data, which `row_layout` draws."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from typein._graphics.scene import Box
from typein._ui.events import Intent
from typein._ui.node import Callback, Node, Role
from typein._ui.viewport import Viewport

ROW_HEIGHT = 16
TABLE_ROW_HEIGHT = 12


class Chip(NamedTuple):
    """A small button within a row."""

    label: str
    callback: Callback
    is_chosen: bool = False
    color: str = ""  # shown in place of the label
    remove: Callback | None = None


class Row(NamedTuple):
    """One row of a form. Its callbacks decide what kind of row it is.

    With `step` it is a choice between arrows, and with `edit` a text box. With both it is a number.
    With no callbacks it is only text, which wraps if it has no value either.
    """

    label: str = ""
    value: str = ""
    callback: Callback | None = None  # when it is accepted or clicked
    step: Callable[[int], object] | None = None  # on left or right
    edit: Callable[[str], object] | None = None  # on what was typed, once it is finished
    remove: Callback | None = None  # on Delete or Backspace
    intercept: Callable[[Intent], bool] | None = None  # returns whether it has taken the intent
    chips: Sequence[Chip] = ()
    # For a row that draws itself. It is told whether it has the focus. If it has a callback too,
    # the form adds the usual highlight, and takes its clicks.
    layout: Callable[[Viewport, Box, bool], Node] | None = None
    spreads: bool = False  # its chips share its width evenly
    values: Collection[str] = ()  # all that stepping can show, so that room is kept for them
    help: str = ""  # shown while it has the focus
    spoken: str | None = None  # what speech says in place of a row that takes no focus
    ink: str = "ink"
    bold: bool = False
    centred: bool = False  # for text that wraps
    height: int = ROW_HEIGHT

    @property
    def takes_focus(self) -> bool:
        return bool(self.callback or self.step or self.edit or self.intercept or self.chips)

    @property
    def is_text_box(self) -> bool:
        return bool(self.edit and not self.step)


class Button(NamedTuple):
    """A button at the foot of a form."""

    label: str
    callback: Callback = lambda: None  # in a message, it only closes
    letter: str = ""  # a key that presses it


def heading(text: str) -> Row:
    return Row(text.upper(), ink="title", bold=True)


def gap(height: int = 6) -> Row:
    return Row(layout=lambda view, box, has_focus: Node(Role.SHAPE, box), height=height)


def section(title: str, rows: Iterable[Row]) -> list[Row]:
    """Return some rows under a gap and a heading, or nothing if there are none."""
    rows = list(rows)
    return [gap(), heading(title), *rows] if rows else []


def choice_row(
    label: str, choices: dict[Any, str], value: Any, change: Callable[[Any], object]
) -> Row:
    """Return a row that steps round the keys of `choices`, and shows their labels."""
    keys = list(choices)

    def step(by: int) -> None:
        index = keys.index(value) + by if value in choices else min(by, 0)
        change(keys[index % len(keys)])

    return Row(label, choices.get(value, str(value)), step=step, values=choices.values())
