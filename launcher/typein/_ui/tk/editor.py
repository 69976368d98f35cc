"""Tk's text widget as a `CodeEditor`, in a window item of the canvas."""

from __future__ import annotations

import sys
import tkinter as tk
from collections.abc import Callable
from typing import TYPE_CHECKING

from typein._base.colors import mix
from typein._base.errors import UserError
from typein._graphics.theme import Theme
from typein._ui.code_editor import INDENT, EditorPlace, Language, press_for_screen
from typein._ui.events import EditorChange, EditorRefusal, Event, Press
from typein._ui.tk import editor_keys
from typein._ui.tk.editor_keys import line_of, one_undo_step
from typein._ui.tk.listener import InputListener
from typein._ui.tk.syntax import ROLES, colored_spans

if TYPE_CHECKING:
    from typein._ui.tk.keyboard import TkEvent

FAMILY = {"win32": "Consolas", "darwin": "Menlo"}.get(sys.platform, "monospace")
WRAPPED_INDENT = 10  # letters, so that the rest of a long line is not taken for a new one
COLOR_TAGS = {role for _, role in ROLES}


class TkEditor:
    """A text widget with line numbers and colours. `CodeEditor` says what each method does."""

    def __init__(
        self,
        canvas: tk.Canvas,
        listener: InputListener,
        send: Callable[[Event], None],
        text: str,
        language: Language,
        on_change: Callable[[], object] | None,
    ) -> None:
        self.on_change = on_change
        self._canvas = canvas
        self._listener = listener
        self._send = send
        self._language = language
        self._known_text = text  # as the screen last heard of it
        self._place: EditorPlace | None = None
        self._is_stale = True  # whether the colours and numbers may be out of date
        self._is_closed = False
        self._frame = tk.Frame(canvas)
        self._numbers = tk.Canvas(self._frame, highlightthickness=0)
        self._numbers.pack(side="left", fill="y")
        self.widget = tk.Text(self._frame, wrap="word", undo=True, exportselection=False)
        self.widget.configure(borderwidth=0, highlightthickness=0, tabstyle="wordprocessor")
        self.widget.pack(fill="both", expand=True)
        self._item = canvas.create_window(0, 0, anchor="nw", window=self._frame, state="hidden")
        self.widget.insert("1.0", text)
        self.widget.mark_set("insert", "1.0")
        self.widget.edit_reset()
        self._lock_if_read_only()
        self._bind_events()

    @property
    def text(self) -> str:
        return self._known_text if self._is_closed else self.widget.get("1.0", "end - 1 chars")

    @property
    def line(self) -> int:
        return line_of(self.widget, "insert")

    @property
    def column(self) -> int:
        return len(self.widget.get("insert linestart", "insert"))

    @property
    def mistake(self) -> int | None:
        return line_of(self.widget, "mistake.first") if self.widget.tag_ranges("mistake") else None

    @property
    def part_in_view(self) -> tuple[float, float]:
        return self.widget.yview() if self._place else (0.0, 1.0)

    def replace(self, text: str) -> None:
        if text != self.text:
            cursor = self.widget.index("insert")
            top = self.widget.index("@0,0")
            self.widget.configure(state="normal")
            with one_undo_step(self.widget):
                self.widget.replace("1.0", "end - 1 chars", text)
            self._lock_if_read_only()
            self.widget.mark_set("insert", cursor)
            self.widget.yview(top)
            self._is_stale = True
        self._known_text = text

    def mark_mistake(self, line: int | None) -> None:
        self._is_stale = True
        self.widget.tag_remove("mistake", "1.0", "end")
        if line is not None:
            line = max(1, min(line, line_of(self.widget, "end - 1 chars")))
            self.widget.tag_add("mistake", f"{line}.0", f"{line + 1}.0")

    def go_to(self, line: int) -> None:
        self._select(f"{line}.0", f"{line}.0")

    def scroll_to(self, start: float) -> None:
        self.widget.yview_moveto(start)

    def find(self, words: str, *, backwards: bool = False, may_stay: bool = False) -> bool:
        start = "insert"
        if self.widget.tag_ranges("sel"):
            start = "sel.first" if backwards or may_stay else "sel.first + 1 chars"
        found = words and self.widget.search(words, start, backwards=backwards, nocase=True)
        if found:
            self._select(found, f"{found} + {len(words)} chars")
        return bool(found)

    def close(self) -> None:
        self._known_text = self.text
        self._is_closed = True
        self._listener.forget(self.widget)
        self._canvas.delete(self._item)
        self._frame.destroy()

    def show(self, place: EditorPlace) -> None:
        """Put the editor in its place, and bring its colours and numbers up to date."""
        if place == self._place and not self._is_stale:  # as for a frame of a game beside it
            return
        self._is_stale = False
        before = self._place
        self._place = place
        if not before or (before.theme, before.scale) != (place.theme, place.scale):
            self._apply_look(place.theme, place.scale)
        x, y, width, height = place.box
        self.widget.tag_configure(
            "all", lmargin2=min(WRAPPED_INDENT * self._letter_width, width // 6)
        )
        self._canvas.coords(self._item, x, y)
        self._canvas.itemconfigure(self._item, width=width, height=height, state="normal")
        self._color_part_in_view()
        self._draw_numbers(place)

    def hide(self) -> None:
        self._is_stale = True
        if not self._is_closed:
            self._canvas.itemconfigure(self._item, state="hidden")

    def _bind_events(self) -> None:
        text = self.widget
        text.configure(yscrollcommand=lambda start, end: self._report_later())
        # Without the tags `.` and `all`, which would give F10 and Alt to Tk's menus.
        text.bindtags((str(text), "Text"))
        text.bind("<KeyPress>", self._on_key_down)
        menu = tk.Menu(text, tearoff=False)
        menu.configure(postcommand=lambda: editor_keys.fill_menu(menu, self._edit))
        text.bind("<<ContextMenu>>", lambda event: menu.tk_popup(event.x_root, event.y_root))
        text.bind("<<Modified>>", lambda event: self._report_later())
        text.bind("<Configure>", lambda event: self._on_resize())
        self._listener.listen_to(text)

    def _on_key_down(self, event: TkEvent) -> str | None:
        press = self._listener.keyboard.press(event)
        if press is None:
            return None
        if for_screen := press_for_screen(press, is_read_only=self.on_change is None):
            self._report()  # the screen must know of all that was typed before
            self._send(for_screen)
            return "break"
        return "break" if self._edit(press) else None

    def _edit(self, press: Press) -> bool:
        self._report_later()
        try:
            return editor_keys.edit(self.widget, press)
        except UserError as error:
            self._send(EditorRefusal(error))
            return True

    def _on_resize(self) -> None:
        self._show_cursor()
        self._report_later()

    def _report_later(self) -> None:
        self._listener.timers.set(f"editor {self._item}", None, self._report)

    def _report(self) -> None:
        """Tell the shell that the view, the cursor or the text may have changed."""
        if not self._is_closed:
            text = self.text
            is_edited = text != self._known_text
            self._known_text = text
            self._is_stale = True
            self.widget.edit_modified(False)  # or Tk would not tell of the next change
            self._send(EditorChange(self.on_change if is_edited else None))

    def _show_cursor(self) -> None:
        if self.widget.winfo_height() > 1:  # before it has a size, Tk would scroll for nothing
            self.widget.see("insert")

    def _lock_if_read_only(self) -> None:
        self.widget.configure(state="normal" if self.on_change else "disabled")

    def _select(self, start: str, end: str) -> None:
        self._is_stale = True
        self.widget.tag_remove("sel", "1.0", "end")
        self.widget.tag_add("sel", start, end)
        self.widget.mark_set("insert", start)
        self.widget.edit_separator()
        self._show_cursor()

    def _apply_look(self, theme: Theme, scale: int) -> None:
        text = self.widget
        paper, ink, accent = map(theme.color, ("paper", "ink", "accent"))
        self._font = FAMILY, -max(11, 8 * scale)  # a negative size is in pixels
        self._letter_width = int(text.tk.call("font", "measure", self._font, "0"))
        self._numbers.configure(background=theme.color("panel"))
        text.configure(font=self._font, tabs=len(INDENT) * self._letter_width)
        text.configure(background=paper, foreground=ink, padx=3 * scale, pady=scale)
        text.configure(insertbackground=accent, insertwidth=max(2, scale))
        text.configure(selectbackground=accent, inactiveselectbackground=accent)
        text.configure(selectforeground=paper)
        for role in COLOR_TAGS:
            text.tag_configure(role, foreground=theme.color(role))
        text.tag_configure("cursor_line", background=mix(paper, ink, 0.08))
        text.tag_configure("mistake", background=mix(paper, theme.color("danger"), 0.3))
        text.tag_raise("mistake")
        text.tag_raise("sel")
        self._show_cursor()

    def _lines_in_view(self) -> range:
        bottom = f"@0,{self.widget.winfo_height()}"
        return range(line_of(self.widget, "@0,0"), line_of(self.widget, bottom) + 1)

    def _color_part_in_view(self) -> None:
        text = self.widget
        lines = self._lines_in_view()
        source = text.get("1.0", f"{lines.stop}.0")
        for tag in (*COLOR_TAGS, "cursor_line"):
            text.tag_remove(tag, "1.0", "end")
        text.tag_add("cursor_line", "insert linestart", "insert lineend + 1 chars")
        text.tag_add("all", "1.0", "end")
        for role, first, last in colored_spans(source, self._language, lines.start):
            text.tag_add(role, first, last)

    def _draw_numbers(self, place: EditorPlace) -> None:
        digits = len(str(line_of(self.widget, "end - 1 chars")))
        width = (max(2, digits) + 1) * self._letter_width
        self._numbers.configure(width=width)
        self._numbers.delete("all")
        inks = {self.line: "ink", self.mistake: "danger"}
        for line in self._lines_in_view():
            if box := self.widget.dlineinfo(f"{line}.0"):
                color = place.theme.color(inks.get(line, "dim"))
                corner = width - self._letter_width // 2, box[1]
                self._numbers.create_text(
                    corner, text=line, anchor="ne", font=self._font, fill=color
                )
