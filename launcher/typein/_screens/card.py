"""A card, as the gallery and the shop show them: a picture, a few lines of text and buttons."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from typein._graphics.frame import Frame
from typein._graphics.scene import Box
from typein._screens.button_rows import BUTTON_GAP, flow_buttons, stretch_rows
from typein._ui.node import Node, Role, Style
from typein._ui.rows import Button
from typein._ui.viewport import BUTTON_HEIGHT, LINE_HEIGHT, Viewport
from typein._ui.widgets import at_most, button, shape, text_lines

CARD_MARGIN = 7
BUTTON_PADDING = 8
MIN_PICTURE_SIDE = 20
MIN_TEXT_WIDTH = 90

CardT = TypeVar("CardT", bound="Card")


class _Words(NamedTuple):
    """All that is written on a card. With the room that it has, this decides its layout."""

    title: str
    facts: str
    short_facts: str
    blurb: str
    highlights: tuple[str, ...]
    button_labels: tuple[str, ...]


class _Paragraph(NamedTuple):
    lines: Sequence[str]
    ink: str = "ink"
    bold: bool = False


class _Parts(NamedTuple):
    """Where the parts of a card go, and the texts that fit on it."""

    picture: Box
    texts: Sequence[Node]
    buttons: Sequence[Box]


class Card(ABC):
    """The base of every card. Text that needs more room takes it from the picture."""

    name = ""  # the same in every language
    title = ""
    facts = ""
    short_facts = ""  # shown instead, if they take fewer lines
    blurb = ""
    highlights: tuple[str, ...] = ()  # sentences that stand out, the most important first
    aliases = ""  # further words that a search finds it by

    @abstractmethod
    def buttons(self) -> Sequence[Button]:
        """Return the card's buttons. Enter presses the first, and Space the last."""

    @abstractmethod
    def picture(self, view: Viewport, box: Box, demo_frame: Frame | None) -> Node:
        """Return the card's picture, or in its place a frame of a demo that is playing."""

    def line_count(self, view: Viewport, box: Box) -> int:
        """Return how many lines of text it shows in a box of this size."""
        parts = _arrange(view, box, self._words(self.buttons()), 0)
        return sum(node.box.h for node in parts.texts) // LINE_HEIGHT

    def layout(
        self,
        view: Viewport,
        box: Box,
        *,
        has_focus: bool,
        focused_button: int = 0,
        min_lines: int = 0,
        demo_frame: Frame | None = None,
    ) -> Node:
        """Lay out the card. Room is kept for `min_lines` of text, so that pictures can line up."""
        buttons = self.buttons()
        parts = _arrange(view, box, self._words(buttons), min_lines)
        if has_focus:
            children = [shape(box.inset(-1), edge="accent", thickness=2)]
        else:
            children = [shape(box, edge="wall")]
        if parts.picture.w:
            children.append(self.picture(view, parts.picture, demo_frame))
        children += parts.texts
        focus = focused_button if has_focus else None
        children += _button_nodes(view, parts.buttons, buttons, focus)
        spoken = ". ".join(filter(None, [self.facts, self.blurb]))  # even where they do not fit
        node = Node(Role.CARD, box, self.title, spoken, children, Style("panel"))
        return node._replace(has_focus=has_focus, callback=buttons[0].callback)

    def _words(self, buttons: Sequence[Button]) -> _Words:
        labels = tuple(action.label for action in buttons)
        return _Words(self.title, self.facts, self.short_facts, self.blurb, self.highlights, labels)


def card_width_for(view: Viewport, labels: Sequence[str]) -> int:
    """Return the width of a card on which buttons with these labels stand in one row."""
    row = sum(view.width(label) + BUTTON_PADDING + BUTTON_GAP for label in labels) - BUTTON_GAP
    return row + 2 * CARD_MARGIN


def matching_cards(cards: Sequence[CardT], typed: str) -> list[CardT]:
    """Return the cards that a search finds. Those that it finds by their titles come first."""
    matches = [
        card for card in cards if _matches(typed, f"{card.title} {card.facts} {card.aliases}")
    ]
    return sorted(matches, key=lambda card: not _matches(typed, card.title))


def _matches(typed: str, phrase: str) -> bool:
    """Return whether each word that was typed begins a word of the phrase."""
    words = _search_words(phrase)
    return all(any(word.startswith(start) for word in words) for start in _search_words(typed))


@lru_cache(maxsize=16384)
def _search_words(phrase: str) -> list[str]:
    """Return a phrase's words, without the case, accents and punctuation that nobody types."""
    decomposed = unicodedata.normalize("NFKD", phrase.casefold())
    unaccented = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return re.findall(r"\w+", unaccented)


@lru_cache(maxsize=128)  # cards are laid out again for every key, scroll and frame of a demo
def _arrange(view: Viewport, card: Box, words: _Words, min_lines: int) -> _Parts:
    """Place a card's text under its picture or, on a low card, beside it."""
    buttons = _button_boxes(view, card, [Button(label) for label in words.button_labels])
    room = Box(card.x + 1, card.y + 1, card.w - 2, buttons[0].y - card.y - 4)
    if card.w >= 2 * card.h or room.h < MIN_PICTURE_SIDE + 2 * LINE_HEIGHT + 6:
        usable_width = room.w - CARD_MARGIN - 4
        text_width = max(view.width(words.title, bold=True), MIN_TEXT_WIDTH)
        picture_width = min(room.h * 4 // 3, room.w * 2 // 5, usable_width - text_width)
        picture = room._replace(w=picture_width if picture_width >= MIN_PICTURE_SIDE else 0)
        column = Box(picture.right + 5, room.y + 3, usable_width - picture.w, room.h - 3)
        paragraphs = _paragraphs(view, words, column.w, max(1, (column.h + 2) // LINE_HEIGHT))
    else:
        column = room.inset(CARD_MARGIN - 1)  # the room is already inside the card's edge
        min_picture_height = max(MIN_PICTURE_SIDE, min(room.w // 2, room.h - 7 * LINE_HEIGHT))
        max_lines = max(2, (room.h - min_picture_height - 4) // LINE_HEIGHT)
        paragraphs = _paragraphs(view, words, column.w, max_lines)
        used_lines = sum(len(paragraph.lines) for paragraph in paragraphs)
        line_count = min(max(used_lines, min_lines), max_lines)
        picture = room._replace(h=room.h - line_count * LINE_HEIGHT - 4)
        column = column._replace(y=picture.bottom + 4)
    nodes = []
    box = column._replace(h=0)
    for lines, ink, bold in paragraphs:
        box = box.below(len(lines) * LINE_HEIGHT)
        nodes.append(text_lines(box, lines, ink, bold=bold))
    return _Parts(picture, nodes, buttons)


def _paragraphs(view: Viewport, words: _Words, width: int, max_lines: int) -> list[_Paragraph]:
    """Return the title, and each further text that fits whole. Highlights get their room first."""
    title = at_most(view.wrap(words.title, width, bold=True), min(max_lines, 2))
    spare = max_lines - len(title)

    def take(sentence: str, ink: str) -> _Paragraph | None:
        nonlocal spare
        lines = view.wrap(sentence, width)
        if not sentence or len(lines) > spare:
            return None
        spare -= len(lines)
        return _Paragraph(lines, ink)

    highlights = [take(sentence, "accent") for sentence in words.highlights]
    shorter_facts = min(words.facts, words.short_facts, key=partial(view.height, width=width))
    facts = take(shorter_facts, "dim")
    blurb = take(words.blurb, "ink")
    return [_Paragraph(title, bold=True), *filter(None, [facts, blurb, *highlights])]


def _button_boxes(view: Viewport, card: Box, buttons: Sequence[Button]) -> list[Box]:
    """Return boxes for the buttons, in full rows that end at the foot of the card."""
    room = Box(card.x + CARD_MARGIN, 0, card.w - 2 * CARD_MARGIN, BUTTON_HEIGHT)
    boxes = stretch_rows(flow_buttons(view, room, buttons, BUTTON_PADDING), room.right)
    top = card.bottom - 5 - boxes[-1].bottom
    return [box._replace(y=top + box.y) for box in boxes]


def _button_nodes(
    view: Viewport, boxes: Sequence[Box], buttons: Sequence[Button], focus: int | None
) -> Iterator[Node]:
    for index, (box, action) in enumerate(zip(boxes, buttons, strict=True)):
        lines = view.wrap(action.label, box.w - 2)
        edge = "wall" if index == 0 else ""  # the others are quiet
        yield button(box, action.label, action.callback, index == focus, edge, lines)
