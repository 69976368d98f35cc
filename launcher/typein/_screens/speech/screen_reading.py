"""A screen's words and its focus, as they are read from its tree of nodes."""

from collections.abc import Iterator
from typing import NamedTuple

from typein._base.i18n import tr
from typein._screens.speech.phrases import labelled, spoken_letters, typing_echo
from typein._ui.form import Form
from typein._ui.node import Node, Role
from typein._ui.rows import Row
from typein._ui.screen import Screen

TITLED_ROLES = Role.SCREEN, Role.DIALOG
TEXT_ROLES = Role.TEXT, Role.ROW, Role.PICTURE, Role.NOTICE
CONTROL_ROLES = Role.SLIDER, Role.TEXT_BOX, Role.EDITOR


class FocusedControl(NamedTuple):
    """Something that has the focus. There may be several, such as a card and its lit button."""

    label: str
    value: str
    description: str
    is_text_box: bool = False
    line: int = 0  # the cursor's in an editor, where the value is that line's text


class ScreenReading(NamedTuple):
    """All that can be said about a screen at one moment."""

    title: str
    texts: list[str]
    key_hints: list[str]
    controls: list[FocusedControl]  # the outermost first
    form_focus: int | None = None  # tells apart two controls that read alike
    caret: int | None = None
    help: str = ""
    error: str = ""


def read_screen(screen: Screen, tree: Node, key_bar_top: int) -> ScreenReading:
    nodes = list(tree.walk())
    title = next((node.label for node in nodes if node.role in TITLED_ROLES and node.label), "")
    in_key_bar = [node for node in nodes if node.box.y >= key_bar_top]
    key_hints = [
        labelled(node.value, node.label) for node in in_key_bar if node.label and node.value
    ]
    focused = [node for node in nodes if node.has_focus]
    if focused and focused[-1].role is Role.TEXT_BOX:
        focused = focused[-1:]  # its row has the same label
    controls = [_read_control(node) for node in focused]
    reading = ScreenReading(title, list(_texts(tree, key_bar_top)), key_hints, controls)
    if focused and (editor := focused[-1].editor):
        reading = reading._replace(caret=editor.column)
    if notice := tree.find(Role.NOTICE):
        reading = reading._replace(error=notice.label)
    if isinstance(screen, Form):
        reading = _add_form_details(reading, screen)
    return reading._replace(texts=_texts_worth_saying(reading))


def focus_change(old: ScreenReading, new: ScreenReading) -> list[str]:
    """Return the words for a move of the focus, or for a change in the control that has it."""
    old_labels = [control.label for control in old.controls]
    new_labels = [control.label for control in new.controls]
    if old.form_focus != new.form_focus or old_labels != new_labels:
        return _focus_move(old, new)
    for before, after in zip(old.controls, new.controls, strict=True):
        if before.line != after.line:
            return [_line_reading(after.line, after.value)]
        if before.value != after.value and after.is_text_box:
            return [typing_echo(before.value, after.value)]
        if before.value != after.value:
            return [after.value or after.description]
        if before.description != after.description:
            return [after.description]
        if after.is_text_box and new.caret is not None and new.caret != old.caret:
            next_letter = after.value[new.caret : new.caret + 1]
            # Translators: spoken when the caret reaches the end of a text box.
            return [spoken_letters(next_letter) or tr("end of the text")]
    return []


def _focus_move(old: ScreenReading, new: ScreenReading) -> list[str]:
    entered = [control for control in new.controls[:-1] if control not in old.controls]
    phrases = [control.description for control in entered + new.controls[-1:]]
    if new.help and (old.form_focus != new.form_focus or old.help != new.help):
        phrases.append(new.help)
    return phrases


def _line_reading(number: int, text: str) -> str:
    return tr("line {number}: {text}", number=number, text=text.strip() or tr("empty"))


def _read_control(node: Node) -> FocusedControl:
    if node.editor:
        line = node.editor.line
        words = tr("{label}, editor", label=node.label) + "\n" + _line_reading(line, node.value)
        return FocusedControl(node.label, node.value, words, is_text_box=True, line=line)
    if node.role is Role.TEXT_BOX:
        words = tr("{label}, text box: {text}", label=node.label, text=node.value or tr("empty"))
        return FocusedControl(node.label, node.value, words, is_text_box=True)
    name = labelled(node.label, node.value)
    if node.role is Role.BUTTON:
        return FocusedControl(node.label, node.value, tr("{label}, button", label=name))
    inside = [text for child in node.children for text in _texts(child)]
    details = [text for text in inside if text not in node.label and text not in node.value]
    return FocusedControl(node.label, node.value, "\n".join([name, *details]))


def _texts(node: Node, key_bar_top: int | None = None) -> Iterator[str]:
    """Yield a tree's words, but not its key hints, nor controls, which are read when focused."""
    is_key_hint = key_bar_top is not None and node.box.y >= key_bar_top and node.value
    is_control = node.callback or node.has_focus or node.role in CONTROL_ROLES
    if is_key_hint or is_control:
        return
    if node.role is Role.PROGRESS:
        yield node.label
        yield node.value
    elif node.label and node.role in TEXT_ROLES:
        yield labelled(node.label, node.value)
    else:
        for child in node.children:
            yield from _texts(child, key_bar_top)


def _texts_worth_saying(reading: ScreenReading) -> list[str]:
    said_separately = reading.title, reading.title.upper(), reading.help, reading.error
    texts = [text for text in dict.fromkeys(reading.texts) if text not in said_separately]
    # The shortest are the cells of a table, such as a calendar's, and mean nothing in a list.
    return [text for text in texts if len(text) > 2 or "%" in text]


def _add_form_details(reading: ScreenReading, form: Form) -> ScreenReading:
    """Add what only a form knows: the rows that are scrolled out of view, and each row's kind."""
    focused = form.focused()
    edit = form.edits.get(form.focus)
    reading = reading._replace(
        controls=_form_controls(form, reading.controls),
        form_focus=form.focus,
        caret=edit.caret if edit else None,
        help=focused.help if isinstance(focused, Row) else "",
        error=form.error,
    )
    return reading._replace(texts=_form_texts(form, reading))


def _form_texts(form: Form, reading: ScreenReading) -> list[str]:
    rows = form.rows()
    text_rows = [row for row in rows if not row.takes_focus]
    texts = [_row_text(row) for row in text_rows]
    written = [labelled(row.label, row.value) for row in text_rows if row.spoken is not None]
    # The tree holds the same words again, wrapped into lines.
    known = _without_spaces("".join([reading.title, *texts, *written, reading.help, reading.error]))
    texts += [text for text in reading.texts if _without_spaces(text) not in known]
    if sum(row.takes_focus for row in rows) > 1:  # headings mean nothing away from their rows
        headings = {row.label for row in rows if row.bold and row.label.isupper()}
        texts = [text for text in texts if text not in headings]
    return texts


def _row_text(row: Row) -> str:
    if row.spoken is not None:
        return row.spoken
    return "" if row.layout else labelled(row.label, row.value)


def _form_controls(form: Form, in_tree: list[FocusedControl]) -> list[FocusedControl]:
    focused = form.focused()
    if isinstance(focused, Row) and focused.step and in_tree:
        outermost, *inner = in_tree
        edit = form.edits.get(form.focus)
        label = focused.label or outermost.label
        value = edit.text if edit else (outermost.value or focused.value)
        words = tr("{setting}, left and right change it", setting=labelled(label, value))
        return [FocusedControl(label, value, words), *inner]
    if focused and not in_tree and getattr(form, "shows_focus", True):  # it is scrolled away
        value = focused.value if isinstance(focused, Row) else ""
        return [FocusedControl(focused.label, value, labelled(focused.label, value))]
    return in_tree


def _without_spaces(text: str) -> str:
    return "".join(text.split())
