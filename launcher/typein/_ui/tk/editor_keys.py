"""The editing keys that Tk's text widget lacks, or knows only in a Latin layout."""

import re
import tkinter as tk
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from typein._base.errors import UserError
from typein._base.i18n import tr, untranslated
from typein._base.keys import key_label
from typein._ui.code_editor import INDENT, next_indent
from typein._ui.events import Press

# Limits of a paste, in characters. Tk takes seconds over each key in a much longer line.
LONGEST_PASTE = 500_000
LONGEST_PASTED_LINE = 2000
VIRTUAL_EVENTS = {
    "ctrl+c": "<<Copy>>",
    "ctrl+x": "<<Cut>>",
    "ctrl+y": "<<Redo>>",
    "ctrl+z": "<<Undo>>",
}
MENU = {
    untranslated("Undo"): "ctrl+z",
    untranslated("Redo"): "ctrl+y",
    untranslated("Cut"): "ctrl+x",
    untranslated("Copy"): "ctrl+c",
    untranslated("Paste"): "ctrl+v",
    untranslated("Select all"): "ctrl+a",
}


def edit(text: tk.Text, press: Press) -> bool:
    """Do what a key means, or return False to leave it to Tk."""
    key = press.names[0] if press.names else ""
    before_cursor = text.get("insert linestart", "insert")
    has_selection = bool(text.tag_ranges("sel"))
    match key:
        case "ctrl+z" if press.shift:
            text.event_generate("<<Redo>>")
        case _ if key in VIRTUAL_EVENTS:
            text.event_generate(VIRTUAL_EVENTS[key])
        case "ctrl+a":
            text.tag_add("sel", "1.0", "end - 1 chars")  # Tk's would take in a line break more
        case "ctrl+v":
            _paste(text)
        case "insert" if press.shift:
            _paste(text)
        case "enter":
            _type_over_selection(text, "\n" + next_indent(before_cursor))
        case "tab" if press.shift or has_selection:
            _shift_lines(text, outwards=press.shift)
        case "tab":
            _type_over_selection(text, INDENT[len(before_cursor) % len(INDENT) :])
        case "backspace" if re.fullmatch(" +", before_cursor) and not has_selection:
            count = len(before_cursor) % len(INDENT) or len(INDENT)
            text.delete(f"insert - {count} chars", "insert")
        case "ctrl+backspace" | "ctrl+delete":
            if not has_selection:
                word = "<<SelectNextWord>>" if key == "ctrl+delete" else "<<SelectPrevWord>>"
                text.event_generate(word)
            _type_over_selection(text, "")
        case _ if press.text and (has_selection or press.text == " "):
            _type_over_selection(text, press.text)  # so typing is undone a word at a time
        case _ if press.text:  # Tk may take AltGr for Ctrl, and type nothing
            text.insert("insert", press.text)
            text.see("insert")
        case _:
            return False
    return True


def fill_menu(menu: tk.Menu, do: Callable[[Press], object]) -> None:
    """Write the menu of a right click, in the language of the moment."""
    menu.delete(0, "end")
    for label, key in MENU.items():
        command = partial(do, Press((key,)))
        menu.add_command(label=tr(label), accelerator=key_label(key), command=command)


def _paste(text: tk.Text) -> None:
    """Paste in place of the selection, which Tk does not do on X11, and with plain lines."""
    with suppress(tk.TclError):  # the clipboard holds no text
        copied = re.sub(r"\r\n?", "\n", text.clipboard_get())
        if len(copied) > LONGEST_PASTE or max(map(len, copied.split("\n"))) > LONGEST_PASTED_LINE:
            message = tr(
                "That is too long to paste. The most is {total} characters, and {line} in a line.",
                total=LONGEST_PASTE,
                line=LONGEST_PASTED_LINE,
            )
            raise UserError(message)
        _type_over_selection(text, copied.replace("\N{NO-BREAK SPACE}", " "))


def _type_over_selection(text: tk.Text, typed: str) -> None:
    with one_undo_step(text):
        if text.tag_ranges("sel"):
            text.mark_set("insert", "sel.first")
            text.delete("sel.first", "sel.last")
        text.insert("insert", typed)
    text.see("insert")


@contextmanager
def one_undo_step(text: tk.Text) -> Iterator[None]:
    text.edit_separator()
    text.configure(autoseparators=False)
    yield
    text.configure(autoseparators=True)
    text.edit_separator()


def line_of(text: tk.Text, index: str) -> int:
    return int(text.index(index).partition(".")[0])


def _shift_lines(text: tk.Text, *, outwards: bool) -> None:
    """Indent the selected lines, or the cursor's, by one step more or less."""
    has_selection = bool(text.tag_ranges("sel"))
    first = line_of(text, "sel.first" if has_selection else "insert")
    last = line_of(text, "sel.last - 1 chars" if has_selection else "insert")
    with one_undo_step(text):
        for line in range(first, last + 1):
            start = text.get(f"{line}.0", f"{line}.{len(INDENT)}")
            if outwards:
                count = 1 if start.startswith("\t") else len(start) - len(start.lstrip(" "))
                text.delete(f"{line}.0", f"{line}.{count}")
            elif start:
                text.insert(f"{line}.0", INDENT)
    if has_selection:
        text.tag_add("sel", f"{first}.0", "sel.last")
