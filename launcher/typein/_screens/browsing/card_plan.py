"""Where the parts of a card go. Words that need more room take it from the picture."""

from collections.abc import Sequence
from typing import NamedTuple

from typein._draw.scene import Box
from typein._screens.browsing.flow import SPACE, filled, flow
from typein._toolkit.rows import Button
from typein._toolkit.sizes import BUTTON, LINE
from typein._toolkit.viewport import Viewport

FOOT = 52  # what a card needs under its picture
BLURB = 3  # the lines of its summary, at least, if it is large enough for that
MARGIN, PADDING = 7, 8  # of the card, and of each button
LEAST_PICTURE, LEAST_WORDS = 20, 90
STRIP = BUTTON - 3  # the height of the buttons for levels


class Words(NamedTuple):
    title: str
    facts: Sequence[str]  # from the fullest to the shortest
    blurb: str


class Plan(NamedTuple):
    picture: Box
    levels: Box
    words: Box
    title: Sequence[str]  # its lines
    facts: Sequence[str]
    blurb: int  # how many lines there are for it
    buttons: Sequence[Box]


def width_for(view: Viewport, labels: Sequence[str]) -> int:
    """Of a card on which these buttons stand in one row."""
    return sum(view.width(label) + PADDING + SPACE for label in labels) - SPACE + 2 * MARGIN


def plan(
    view: Viewport, box: Box, words: Words, buttons: Sequence[Button], has_levels: bool, blurb: int
) -> Plan:
    foot = Box(box.x + MARGIN, box.bottom - BUTTON - 5, box.w - 2 * MARGIN, BUTTON)
    places = filled(flow(view, foot, buttons, PADDING), foot.right)
    rise = places[-1].bottom - foot.bottom
    places = [place._replace(y=place.y - rise) for place in places]
    above = Box(box.x + 1, box.y + 1, box.w - 2, places[0].y - box.y - 4)
    levels = BUTTON if has_levels else 0
    if box.w >= 2 * box.h or above.h < levels + LEAST_PICTURE + 2 * LINE + 6:
        return _side_by_side(view, above, words, levels, places)
    spare = above.h - levels - LEAST_PICTURE - 5 - (blurb and blurb * LINE + 3)
    title, facts = _lines(view, words, foot.w, max(2, spare // (LINE + 1)))
    height = len([*title, *facts]) * (LINE + 1) + (blurb and blurb * LINE + 3)
    top = above._replace(h=above.h - height - 3)
    strip = Box(top.x + 2, top.bottom - BUTTON + 1, top.w - 4, STRIP)
    below = Box(foot.x, top.bottom + 4, foot.w, height)
    return Plan(top._replace(h=top.h - levels), strip, below, title, facts, blurb, places)


def _side_by_side(
    view: Viewport, room: Box, words: Words, levels: int, buttons: Sequence[Box]
) -> Plan:
    """For a low card. Its summary shows only if all of it fits."""
    spare = room.w - max(view.width(words.title, bold=True), LEAST_WORDS) - MARGIN - 4
    width = min(room.h * 4 // 3, room.w // (3 if words.blurb else 2), spare)
    picture = room._replace(w=width if width >= LEAST_PICTURE else 0)
    beside = Box(picture.right + 5, room.y + 3, room.w - picture.w - MARGIN - 4, room.h - 3)
    lines = max(1, (beside.h - levels + 2) // (LINE + 1))
    title, facts = _lines(view, words, beside.w, lines)
    blurb = len(view.wrap(words.blurb, beside.w)) if words.blurb else 0
    blurb = blurb if len(title) + len(facts) + blurb <= lines else 0
    strip = Box(beside.x, beside.bottom - STRIP, beside.w, STRIP)
    return Plan(picture, strip, beside, title, facts, blurb, buttons)


def _lines(
    view: Viewport, words: Words, width: int, most: int
) -> tuple[Sequence[str], Sequence[str]]:
    """Those of the title and those of the facts, which are left out if they do not fit."""
    title = view.wrap(words.title, width, bold=True)
    last = min(most, 2) - 1
    title = [*title[:last], " ".join(title[last:])] if len(title) > 1 else title
    facts = min((view.wrap(one, width) for one in words.facts), key=len)
    return title, facts if len(title) + len(facts) <= most else ()
