"""The rows that forms are made of, and how each kind looks."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from typein._draw.scene import Box
from typein._games.option import Option
from typein._window.keyboard import Press
from typein._window.pen import Action, Pen

ROW = 16


class Chip(NamedTuple):
    """A small button within a row."""

    label: str
    act: Action
    chosen: bool = False
    color: str = ""  # shown in place of the label
    remove: Action | None = None


class Row(NamedTuple):
    """With none of its callbacks, a row is only text. With no value either, that text wraps."""

    label: str = ""
    value: str = ""
    act: Action | None = None  # on Enter or a click
    step: Callable[[int], object] | None = None  # on Left or Right
    edit: Callable[[str], object] | None = None  # on what was typed, once it is finished
    key: Callable[[Press], bool] | None = None  # sees each key first, and says if it took it
    chips: Sequence[Chip] = ()
    paint: Callable[[Pen, Box, bool], object] | None = None  # draws it, told if it has the focus
    help: str = ""
    ink: str = "ink"
    bold: bool = False
    centred: bool = False  # for text that wraps
    height: int = ROW

    @property
    def takes_focus(self) -> bool:
        return bool(self.act or self.step or self.edit or self.key or self.chips)


class Button(NamedTuple):
    label: str
    act: Action = lambda: None  # in a message, it only closes
    letter: str = ""  # a key that presses it


def heading(text: str) -> Row:
    return Row(text.upper(), ink="title", bold=True)


def gap(height: int = 6) -> Row:
    return Row(paint=lambda *_: None, height=height)


def option_row(option: Option, value: Any, change: Callable[[Any], object]) -> Row:
    def typed(text: str) -> None:
        change(option.read(text))

    if option.is_text:
        return Row(option.label, value.replace("\n", "/"), edit=typed, help=option.help)
    needs_span = option.is_number and not option.help.startswith("From")
    span = f"From {option.min} to {option.max}. " * needs_span
    return Row(
        option.label,
        option.shown(value),
        step=lambda by: change(option.stepped(value, by)),
        edit=typed if option.is_number else None,
        help=span + option.help,
    )


def choice_row(
    label: str, choices: dict[Any, str], value: Any, change: Callable[[Any], object]
) -> Row:
    ring = list(choices)

    def step(by: int) -> None:
        place = ring.index(value) + by if value in choices else min(by, 0)
        change(ring[place % len(ring)])

    return Row(label, choices.get(value, str(value)), step=step)
