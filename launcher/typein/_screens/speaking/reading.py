"""A screen's words and its focus, as read from its tree of nodes."""

from collections.abc import Iterator
from typing import NamedTuple

from typein._language.words import tr
from typein._screens.speaking.phrases import labelled
from typein._toolkit.form import Form
from typein._toolkit.node import Node, Role
from typein._toolkit.rows import Row
from typein._toolkit.screen import Screen


class Control(NamedTuple):
    """Something with the focus. A card and its lit button both have it."""

    label: str
    value: str
    in_full: str
    is_typed: bool = False


class Reading(NamedTuple):
    title: str
    texts: list[str]
    keys: list[str]  # from the key bar
    controls: list[Control]  # the outermost first
    place: object = None  # tells apart two controls that read alike
    caret: int | None = None
    help: str = ""
    error: str = ""


def read(screen: Screen, tree: Node, foot: int) -> Reading:
    """The key bar begins at `foot`."""
    nodes = list(tree.walk())
    title = next((n.label for n in nodes if n.role in (Role.SCREEN, Role.DIALOG) and n.label), "")
    keys = [labelled(n.value, n.label) for n in nodes if n.box.y >= foot and n.label and n.value]
    focused = [node for node in nodes if node.has_focus]
    if focused and focused[-1].role is Role.TEXT_BOX:
        focused = focused[-1:]  # its row has the same label
    reading = Reading(title, list(_texts(tree, foot)), keys, list(map(_control, focused)))
    if isinstance(screen, Form):
        reading = _with_form(reading, screen)
    others = ("", title, title.upper(), reading.help, reading.error)
    # The shortest are the cells of a table, such as a calendar's, and mean nothing in a list.
    texts = (text for text in dict.fromkeys(reading.texts) if len(text) > 2 or "%" in text)
    return reading._replace(texts=[text for text in texts if text not in others])


def _with_form(reading: Reading, form: Form) -> Reading:
    """A form also knows the rows that are scrolled out of view, and what kind each is."""
    rows, stop, controls = form.rows(), form.focused(), reading.controls
    plain = [labelled(row.label, row.value) for row in rows if not (row.takes_focus or row.layout)]
    note = stop.help if isinstance(stop, Row) else ""
    whole = "".join("".join([reading.title, *plain, note, form.error]).split())
    others = [text for text in reading.texts if "".join(text.split()) not in whole]  # not its lines
    texts, edit = [*plain, *others], form.edits.get(form.focus)
    if sum(row.takes_focus for row in rows) > 1:  # headings mean nothing away from their rows
        headings = {row.label for row in rows if row.bold and row.label.isupper()}
        texts = [text for text in texts if text not in headings]
    if isinstance(stop, Row) and stop.step and controls:
        value = edit.text if edit else controls[0].value or stop.value
        label = stop.label or controls[0].label
        words = tr("{setting}, left and right change it", setting=labelled(label, value))
        controls = [Control(label, value, words), *controls[1:]]
    elif stop and not controls and getattr(form, "shows_focus", True):
        value = stop.value if isinstance(stop, Row) else ""
        controls = [Control(stop.label, value, labelled(stop.label, value))]
    return reading._replace(
        texts=texts,
        controls=controls,
        place=form.focus,
        caret=edit.caret if edit else None,
        help=note,
        error=form.error,
    )


def _control(node: Node) -> Control:
    label, value = node.label, node.value
    if node.role is Role.TEXT_BOX:
        words = tr("{label}, text box: {text}", label=label, text=value or tr("empty"))
        return Control(label, value, words, is_typed=True)
    if node.role is Role.BUTTON:
        return Control(label, value, tr("{label}, button", label=labelled(label, value)))
    inside = (text for child in node.children for text in _texts(child))
    more = [text for text in inside if text not in label and text not in value]
    return Control(label, value, "\n".join([labelled(label, value), *more]))


def _texts(node: Node, foot: int | None = None) -> Iterator[str]:
    """Controls are left out: each is read when it gets the focus."""
    is_key = foot is not None and node.box.y >= foot and node.value
    if node.act or node.has_focus or is_key or node.role in (Role.SLIDER, Role.TEXT_BOX):
        return
    if node.role is Role.PROGRESS:
        yield from (node.label, node.value)
    elif node.label and node.role in (Role.TEXT, Role.ROW, Role.PICTURE, Role.NOTICE):
        yield labelled(node.label, node.value)
    else:
        for child in node.children:
            yield from _texts(child, foot)
